//! `mailtag emails`.

use mailtag_app::owner::emails::{EmailRecord, Explain, Explained, ListEmails, MarkDone, Relabel, Resort, Weighted};
use mailtag_model::{LabelledBy, Result, word};

use super::Session;
use super::output::{count, cut, fields, table, time};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// List emails of any age, newest first
    List(Box<ListEmails>),
    /// Correct an email's category. The sorter learns from it
    Relabel(Relabel),
    /// Say why an email was sorted and checked as it was
    Explain(Explain),
    /// Tick an email as done
    Done(MarkDone),
    /// Sort again all that the sorter labelled, with what it has learned since
    Resort(Resort),
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::List(list) => {
                let page = session.call(*list).await?;
                let header = ["ID", "DATE", "CATEGORY", "SAFETY", "FROM", "SUBJECT"];
                session.print(&page.emails, |emails| table(header, emails.iter().map(row), "No emails match."))
            }
            Self::Relabel(relabel) => {
                session.show(relabel, |email| format!("{} is now in {}.", email.id, category(email))).await
            }
            Self::Explain(explain) => session.show(explain, explanation).await,
            Self::Done(done) => {
                session
                    .show(done, |email| format!("{} is {}.", email.id, if email.done { "done" } else { "not done" }))
                    .await
            }
            Self::Resort(resort) => {
                session
                    .show(resort, |done| {
                        format!("Sorted {} again; {} changed.", count(done.examined, "email"), done.changed)
                    })
                    .await
            }
        }
    }
}

fn origin(by: LabelledBy) -> String {
    match by {
        LabelledBy::Mailbox => "as found in the mailbox".into(),
        LabelledBy::Sorter | LabelledBy::Agent | LabelledBy::Owner => format!("set by the {}", word(&by)),
    }
}

fn category(email: &EmailRecord) -> String {
    email.category.clone().unwrap_or_else(|| "(unsorted)".into())
}

fn level(email: &EmailRecord) -> String {
    email.safety.as_ref().map_or("unchecked", |safety| safety.level.as_str()).into()
}

fn row(email: &EmailRecord) -> [String; 6] {
    let from = email.sender.address.as_ref().or(email.sender.name.as_ref()).map_or("", String::as_str);
    [email.id.to_string(), time(email.date), category(email), level(email), cut(from, 32), email.subject.clone()]
}

fn explanation(Explained { email, categories, rule, evidence, history }: &Explained) -> String {
    let weighted = |one: &Weighted| format!("{} ({:+.2})", one.name, one.weight);
    let sender = [&email.sender.name, &email.sender.address].map(|part| part.clone().unwrap_or_default()).join(" ");
    let mut lines = vec![
        ("Subject", email.subject.clone()),
        ("From", sender),
        ("Category", format!("{}, {}", category(email), origin(email.labelled_by))),
        ("The sorter", categories.iter().map(weighted).collect::<Vec<_>>().join(", ")),
    ];
    lines.extend(rule.clone().map(|rule| ("Rule", rule)));
    lines.extend(evidence.iter().map(|one| ("Evidence", weighted(one))));
    lines.push((
        "Safety",
        level(email) + &email.safety.as_ref().map(|safety| format!(", score {}", safety.score)).unwrap_or_default(),
    ));
    let reasons = email.safety.iter().flat_map(|safety| &safety.reasons);
    lines.extend(reasons.map(|reason| ("Reason", format!("{}: {}", reason.code(), reason.explanation()))));
    lines.extend(
        history
            .iter()
            .map(|change| ("History", format!("{}: put in {} by {}", time(change.time), change.category, change.by))),
    );
    fields(lines)
}
