//! As much of inline CSS as it takes to tell whether text can be seen.

type Colour = [u8; 3];

const WHITE: Colour = [255; 3];

/// How an element looks. It starts as a copy of its parent's.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// No child can undo this.
    removed: bool,
    invisible: bool,
    tiny: bool,
    /// `None` where it isn't known, as under a picture or a style sheet's class.
    colour: Option<Colour>,
    background: Option<Colour>,
    /// Whether `background` is only the page's white.
    unpainted: bool,
}

impl Style {
    pub const PAGE: Self =
        Self { removed: false, invisible: false, tiny: false, colour: None, background: Some(WHITE), unpainted: true };

    pub fn is_removed(self) -> bool {
        self.removed || self.invisible
    }

    pub fn hides_text(self) -> bool {
        let blends = |(text, ground): (Colour, Colour)| text.iter().zip(ground).all(|(a, b)| a.abs_diff(b) < 8);
        self.is_removed() || self.tiny || self.colour.zip(self.background).is_some_and(blends)
    }

    pub fn remove(&mut self) {
        self.removed = true;
    }

    pub fn set_colour(&mut self, value: &str) {
        self.colour = colour(value);
    }

    pub fn set_background(&mut self, value: &str) {
        if !matches!(value, "transparent" | "none" | "inherit") {
            (self.background, self.unpainted) = (colour(value), false);
        }
    }

    /// A class may paint a background.
    pub fn forget_page_colour(&mut self) {
        self.background = self.background.filter(|_| !self.unpainted);
    }

    /// Applies a `style` attribute that is in lower case.
    pub fn apply(&mut self, style: &str) {
        let (mut flat, mut clipped) = (false, false);
        for (property, value) in style.split(';').filter_map(|declaration| declaration.split_once(':')) {
            let value = || value.split('!').next().unwrap_or_default().trim_ascii();
            match property.trim_ascii() {
                "display" => self.removed |= value() == "none",
                "visibility" => self.invisible = matches!(value(), "hidden" | "collapse"),
                "opacity" => self.removed |= number(value()).is_some_and(|(opacity, _)| opacity < 0.05),
                "font-size" => self.set_size(value()),
                "font" => self.tiny = value().starts_with('0'),
                "color" if value() == "transparent" => self.tiny = true,
                "color" => self.set_colour(value()),
                "background" | "background-color" | "background-image" => self.set_background(value()),
                "height" | "max-height" | "width" | "max-width" => {
                    flat |= number(value()).is_some_and(|(size, unit)| size <= 1.0 && matches!(unit, "" | "px"))
                }
                "overflow" => clipped = value() == "hidden",
                "left" | "top" | "text-indent" | "margin-left" => {
                    self.removed |= number(value()).is_some_and(|(offset, _)| offset < -900.0)
                }
                _ => {}
            }
        }
        self.removed |= flat && clipped;
    }

    fn set_size(&mut self, value: &str) {
        self.tiny = match number(value) {
            Some((size, "" | "px" | "pt")) => size <= 2.0,
            Some((size, "%")) => self.tiny || size <= 15.0,
            Some((size, "em")) => self.tiny || size <= 0.15,
            Some((size, _)) => size == 0.0,
            None => false,
        };
    }
}

fn number(value: &str) -> Option<(f32, &str)> {
    let (digits, unit) =
        value.split_at(value.find(|c: char| c.is_ascii_alphabetic() || c == '%').unwrap_or(value.len()));
    Some((digits.parse().ok()?, unit))
}

fn colour(value: &str) -> Option<Colour> {
    if let Some(channels) = value.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')')) {
        let mut channels = channels.split(',').map(|channel| channel.trim().parse().ok());
        return Some([channels.next()??, channels.next()??, channels.next()??]);
    }
    let hex = match value {
        "white" => return Some(WHITE),
        "black" => return Some([0; 3]),
        _ => value.strip_prefix('#')?,
    };
    let [_, red, green, blue] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
    match hex.len() {
        3 => Some([green * 17, (blue >> 4) * 17, (blue & 15) * 17]),
        6 => Some([red, green, blue]),
        _ => None,
    }
}
