//! `mailtag senders`: the owner's word on all the mail of a sender.

use mailtag_app::owner::senders::{ListSenders, SenderRecord, SetSenders, UnsetSenders};
use mailtag_model::Result;

use super::Session;
use super::emails::seen_already;
use super::output::{count, table};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// List the senders that you have said something about
    List,
    /// Give a sender a category, or make it private, cleared or trusted. It holds for past and future mail
    Set(SetSenders),
    /// Take back all that you said about a sender, its protection from clean-up included
    Unset(UnsetSenders),
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::List => {
                let none = "No senders yet. Add one with `mailtag senders set`.";
                session.show(ListSenders, |all| table(["SENDER", "CATEGORY", "IS"], all.iter().map(row), none)).await
            }
            Self::Set(set) => {
                session
                    .show(set, |set| {
                        format!("Set {}.{}", count(set.senders.len(), "sender"), seen_already(&set.seen_by))
                    })
                    .await
            }
            Self::Unset(unset) => {
                let before = session.call(unset).await?;
                if before.iter().any(|record| record.category.is_some()) {
                    session.hint("Earlier mail keeps its category until you run `mailtag emails resort`.");
                }
                session.print(&before, |before| format!("Unset {}.", count(before.len(), "sender")))
            }
        }
    }
}

fn row(record: &SenderRecord) -> [String; 3] {
    let words = [
        (record.private, "private"),
        (record.cleared, "cleared"),
        (record.trusted, "trusted"),
        (record.protected, "protected"),
    ];
    let words: Vec<&str> = words.into_iter().filter_map(|(holds, word)| holds.then_some(word)).collect();
    [record.sender.clone(), record.category.clone().unwrap_or_else(|| "-".into()), words.join(", ")]
}
