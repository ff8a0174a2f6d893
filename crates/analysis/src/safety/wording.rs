//! Finds the phrases of `phishing.txt` in a text, and tells which stand near each other.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::text::{Match, Phrases, Profile, fold, variant, word_list};

/// The headings of `phishing.txt`.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Meaning {
    /// An account, or what opens one.
    Account,
    /// A request to verify or update something.
    Confirm,
    /// Says that something is locked, expiring or misused.
    Endangered,
    /// Asks for what no honest sender asks for.
    Secret,
    /// A payment, a card or a bill.
    Payment,
    /// A parcel or its delivery.
    Parcel,
    /// Says that a payment or parcel failed or is held.
    Stuck,
    /// Extortion, changed bank details and other demands for money.
    Demand,
    /// A win or a reward.
    Prize,
    /// The inheritances and millions of advance-fee fraud.
    Fortune,
    /// Cryptocurrency.
    Coin,
    /// An invitation to claim or withdraw.
    Collect,
    /// Dating and sex.
    Romance,
    /// Haste and threats.
    Pressure,
    /// A greeting without a name.
    NoName,
    /// "Ignore all" and the like, which count before `Instructions`.
    Override,
    /// What an assistant was told before.
    Instructions,
    /// A name for an AI assistant.
    Assistant,
    /// A word that may name an assistant, or a person.
    Addressee,
    /// Speaks to an assistant beyond doubt.
    ToAssistant,
    /// May stand between an assistant's name and an order.
    Please,
    /// What an attacker tells an assistant to do.
    Order,
    /// Makes a sender's name an organisation's.
    Office,
}

static PHRASES: LazyLock<Phrases<Meaning>> =
    LazyLock::new(|| Phrases::new(word_list!("phishing.txt"), Profile::Lookalikes, variant));

/// The listed wording in a text, in order. Distances are in bytes.
pub(super) struct Wording(Vec<Match<Meaning>>);

impl Wording {
    pub fn of(texts: &[&str]) -> Self {
        Self(PHRASES.find(&fold(&texts.join(" "), Profile::Lookalikes)).collect())
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.0.iter().any(|hit| hit.label == meaning)
    }

    pub fn opens_with(&self, meanings: &[Meaning], length: usize) -> bool {
        self.0.iter().take_while(|hit| hit.end <= length).any(|hit| meanings.contains(&hit.label))
    }

    /// Whether `second` starts at most `gap` after `first`.
    pub fn follows(&self, first: Meaning, second: Meaning, gap: usize) -> bool {
        let mut reach = None;
        for hit in &self.0 {
            if hit.label == second && reach.is_some_and(|reach| hit.start <= reach) {
                return true;
            }
            if hit.label == first {
                reach = Some(hit.end + gap);
            }
        }
        false
    }

    /// Whether the two stand within about a clause of each other.
    pub fn pairs(&self, one: Meaning, other: Meaning) -> bool {
        const CLAUSE: usize = 40;
        self.follows(one, other, CLAUSE) || self.follows(other, one, CLAUSE)
    }

    /// The most different entries within a few paragraphs, so that length alone adds nothing and padding takes nothing.
    pub fn variety(&self, meaning: Meaning) -> usize {
        const PASSAGE: usize = 800;
        let mut recent: Vec<&Match<Meaning>> = Vec::new();
        let counts = self.0.iter().filter(|hit| hit.label == meaning).map(|hit| {
            recent.retain(|earlier| earlier.id != hit.id && earlier.end + PASSAGE > hit.start);
            recent.push(hit);
            recent.len()
        });
        counts.max().unwrap_or(0)
    }
}
