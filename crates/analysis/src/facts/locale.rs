//! Where an email comes from, which settles `$`, `kr` and 04/05.

use std::sync::LazyLock;

use super::page::Page;
use crate::message::Message;
use crate::text::{Phrases, Profile, WordSet, word_list};

/// The label is `english`, `foreign`, or a country's code in lower case.
static SIGNS: LazyLock<Phrases<&str>> =
    LazyLock::new(|| Phrases::new(word_list!("facts/locale.txt"), Profile::Words, Some));
static STATES: WordSet = LazyLock::new(|| word_list!("facts/joining.txt").words("us-state"));

pub(super) struct Locale {
    pub is_english: bool,
    /// The ending of the sender's domain if that is a country's, or else the one country that the text points to.
    pub country: Option<String>,
    has_pounds_or_euros: bool,
}

impl Locale {
    pub fn of(message: &Message, page: &Page) -> Self {
        let signs = page.find(&SIGNS);
        let count = |label| signs.iter().filter(|sign| sign.label == label).count();
        let is_english = count("english") > count("foreign");
        let domain = message.from.as_ref().and_then(|from| from.domain.as_deref()).unwrap_or_default();
        // These endings are sold to anyone.
        let is_country = |end: &&str| end.len() == 2 && !["io", "co", "ai", "me", "tv", "fm", "ly", "so"].contains(end);
        let has_zip_code = page.tokens.windows(2).any(|pair| {
            pair[1].is_number() && pair[1].text.len() == 5 && !pair[1].is_joined && STATES.contains(pair[0].text)
        });
        let named = signs.iter().map(|sign| sign.label).filter(|label| label.len() == 2);
        let mut named = named.chain((has_zip_code && is_english).then_some("us"));
        let only = named.next().filter(|first| named.all(|other| other == *first));
        let has_pounds_or_euros = page.tokens.iter().any(|it| it.is_any_of("£€") || matches!(it.text, "GBP" | "EUR"));
        Self {
            is_english,
            country: domain.rsplit('.').next().filter(is_country).or(only).map(str::to_owned),
            has_pounds_or_euros,
        }
    }

    /// Whether 04/05 is in April.
    pub fn is_month_first(&self) -> Option<bool> {
        match self.country.as_deref() {
            _ if !self.is_english => Some(false),
            Some("us") => Some(true),
            Some("ca" | "ph") => None,
            Some(_) => Some(false),
            None => self.has_pounds_or_euros.then_some(false),
        }
    }
}
