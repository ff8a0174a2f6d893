//! `mailtag agents`: grants and previews as text.

use mailtag_app::owner::agents::{AgentRecord, ListAgents, Preview, PreviewAgent, RevokeAgent, ShowAgent, UpdateAgent};
use mailtag_app::owner::privacy::{ListSeen, Seen, SenderCount, Withheld};
use mailtag_app::owner::sessions::Readmit;
use mailtag_model::{EmailsSummary, Field, Listed, Permissions, Result, word};
use serde_json::Value;

use super::Session;
use super::output::{count, cut, fields, table, time};

/// The fields that the preview's columns are designed for. Any other follows the subject, as the agent gets it.
const PLACED: &[Field] = &[
    Field::SenderDomain,
    Field::Sender,
    Field::Subject,
    Field::MessageId,
    Field::ReadState,
    Field::Amounts,
    Field::Dates,
    Field::Parcels,
    Field::Attachments,
];

#[derive(clap::Subcommand)]
pub enum Verb {
    /// List the agents and what each may do
    List,
    /// Show one agent's grant
    Show(ShowAgent),
    /// Change an agent's grant, from its next call on. What you leave out stays as it is
    Update(UpdateAgent),
    /// End an agent's access, from its next call on
    Revoke(RevokeAgent),
    /// Show exactly what an agent would get now
    Preview(PreviewAgent),
    /// List the emails that an agent received in the last 90 days, also after a revoke
    Seen(ListSeen),
    /// Let revoked apps that sign in at an external OIDC issuer ask for approval again
    Readmit,
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::List => session.show(ListAgents, |all| list(all)).await,
            Self::Show(show) => session.show(show, details).await,
            Self::Update(update) => session.show(update, details).await,
            Self::Revoke(revoke) => session.show(revoke, |agent| format!("Revoked {}.", agent.name)).await,
            Self::Preview(command) => session.show(command, preview).await,
            Self::Seen(list) => {
                let header = ["FIRST SEEN", "ID", "FROM", "SUBJECT"];
                session.show(list, |all| table(header, all.iter().map(seen), "It has received no emails.")).await
            }
            Self::Readmit => {
                let apps = session.call(Readmit).await?;
                session.print(&serde_json::json!({"apps": apps}), |_| format!("{} may ask again.", count(apps, "app")))
            }
        }
    }
}

fn or_none(words: &[String]) -> String {
    if words.is_empty() { "none".into() } else { words.join(", ") }
}

fn emails(permissions: &Permissions) -> String {
    match &permissions.emails {
        EmailsSummary::All => "all".into(),
        EmailsSummary::Categories(names) => or_none(names),
        EmailsSummary::Views(names) => format!("views: {}", or_none(names)),
    }
}

fn shared_fields(permissions: &Permissions) -> String {
    or_none(&permissions.fields.names().into_iter().map(str::to_owned).collect::<Vec<_>>())
}

fn changes(permissions: &Permissions) -> String {
    let cleanup = permissions.cleanup.then(|| "clean-up".to_owned());
    or_none(&permissions.changes.iter().map(word).chain(cleanup).collect::<Vec<_>>())
}

pub fn list(agents: &[AgentRecord]) -> String {
    let row = |AgentRecord { name, kind, permissions, last_used, .. }: &AgentRecord| {
        let (emails, window) = (cut(&emails(permissions), 30), word(&permissions.window));
        [
            name.clone(),
            word(kind),
            emails,
            window,
            time(*last_used),
            time(permissions.expires),
            changes(permissions),
            shared_fields(permissions),
        ]
    };
    let header = ["NAME", "KIND", "EMAILS", "WINDOW", "LAST USED", "EXPIRES", "CHANGES", "FIELDS"];
    table(header, agents.iter().map(row), "No agents yet. Make one with `mailtag keys create`.")
}

fn details(AgentRecord { name, kind, permissions, created, last_used, .. }: &AgentRecord) -> String {
    let mailboxes = match &permissions.mailboxes {
        Listed::All => "all".into(),
        Listed::Only(names) => or_none(names),
    };
    fields([
        ("Agent", format!("{name} ({})", word(kind))),
        ("Mailboxes", mailboxes),
        ("Emails", emails(permissions)),
        ("Window", word(&permissions.window)),
        ("Flagged mail", word(&permissions.flagged)),
        (
            "Private mail",
            or_none(&permissions.private.unwrap_or_default().iter().map(|mark| word(&mark)).collect::<Vec<_>>()),
        ),
        ("New senders", word(&permissions.new_senders.unwrap_or_default())),
        ("Fields", shared_fields(permissions)),
        ("Changes", changes(permissions)),
        ("Expires", time(permissions.expires)),
        ("Created", time(*created)),
        ("Last used", time(*last_used)),
    ])
}

fn preview(preview: &Preview) -> String {
    let text = |value: &Value| value.as_str().unwrap_or("-").to_owned();
    let names = |records: &[Value]| or_none(&records.iter().map(|record| text(&record["name"])).collect::<Vec<_>>());
    let row = |email: &Value| {
        let from = email["sender"].get("address").unwrap_or(&email["sender_domain"]);
        let cells = [
            &email["date"],
            &email["category"],
            &email["safety"]["level"],
            from,
            &email["message_id"],
            &email["subject"],
        ];
        let mut cells = cells.map(|cell| cut(&text(cell), 48));
        let [.., last] = &mut cells;
        last.extend(Preview::facts_of(email).iter().map(|fact| format!(" · {fact}")));
        last.extend(Preview::other_fields(email, PLACED).iter().map(|other| format!(" · {other}")));
        cells
    };
    let sees = fields([
        ("It sees", count(preview.total, "email")),
        ("Withheld", withheld(&preview.withheld)),
        ("Categories", names(&preview.categories)),
        ("Views", names(&preview.views)),
    ]);
    let emails =
        table(["DATE", "CATEGORY", "SAFETY", "FROM", "MESSAGE-ID", "SUBJECT"], preview.emails.iter().map(row), "");
    let senders = [senders("SENDER", &preview.senders), senders("NEW SENDER, HELD", &preview.withheld.new_senders)];
    let ahead = table(["WHAT LIES AHEAD"], preview.upcoming.iter().map(|fact| [fact.to_string()]), "");
    let totals = table(["TOTALS"], preview.totals.iter().map(|total| [total.to_string()]), "");
    let parts = [details(&preview.agent), sees, emails, ahead, totals].into_iter().chain(senders);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn withheld(withheld: &Withheld) -> String {
    let marks = (withheld.marks.iter().filter(|by| by.emails > 0))
        .map(|by| format!("{} {} (allowing it shows {})", by.emails, by.mark, by.would_show));
    let others = [(withheld.unsure, "of unsure category"), (withheld.unexamined, "not yet examined")];
    let others = others.into_iter().filter(|(emails, _)| *emails > 0).map(|(emails, why)| format!("{emails} {why}"));
    or_none(&marks.chain(others).collect::<Vec<_>>())
}

/// A table of `senders`, or nothing if there are none.
fn senders(heading: &str, senders: &[SenderCount]) -> String {
    let row = |sender: &SenderCount| [sender.address.clone(), sender.emails.to_string(), sender.name.clone()];
    table([heading, "EMAILS", "NAME"], senders.iter().map(row), "")
}

fn seen(Seen { first_seen, email }: &Seen) -> [String; 4] {
    let from = cut(email.sender.address.as_deref().unwrap_or_default(), 32);
    [time(*first_seen), email.id.to_string(), from, email.subject.clone()]
}
