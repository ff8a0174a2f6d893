//! The form in which subjects and senders are searched.

use unicode_normalization::UnicodeNormalization;

use super::fold;

const QUOTE: char = '\'';

/// `text` on one line, with no letter case, no accents and one kind of quote.
pub fn searchable(text: &str) -> String {
    // Folding would take the acute accent, which people type for an apostrophe, apart.
    let folded = fold(&text.replace(['"', '`', '´'], "'"));
    if folded.is_ascii() {
        return folded;
    }
    let plain = folded.replace('ß', "ss").replace('æ', "ae").replace('œ', "oe");
    let letter = |c: char| match c {
        // Other scripts' marks tell words apart.
        '\u{300}'..='\u{36F}' => None,
        '\u{2018}'..='\u{201F}' | '«' | '»' | '‹' | '›' | 'ʼ' | '′' | '"' => Some(QUOTE),
        'ø' => Some('o'),
        'ł' => Some('l'),
        'đ' => Some('d'),
        'ı' => Some('i'),
        'ς' => Some('σ'),
        _ => Some(c),
    };
    plain.nfd().filter_map(letter).nfc().collect()
}

/// The words that a search asks for. Quotes around them don't count.
pub fn search_words(typed: &str) -> Vec<String> {
    let word = |word: &str| Some(word.trim_matches(QUOTE)).filter(|bare| !bare.is_empty()).unwrap_or(word).to_owned();
    searchable(typed).split(' ').map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_quotes_make_no_difference() {
        assert_eq!(searchable("L’ÉCOLE „Größe“  Łódź Dad´s"), "l'ecole 'grosse' lodz dad's");
        assert_eq!(search_words("\"Parents' evening\" Müller"), ["parents", "evening", "muller"]);
        assert_eq!(searchable("ガス"), "ガス");
    }
}
