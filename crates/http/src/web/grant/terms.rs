//! The words for each part of a grant. The form offers them, and an agent's card repeats those that were chosen.

use askama::Template;
use mailtag_app::owner::agents::AgentRecord;
use mailtag_model::{Control, EmailsSummary, Listed, Mark, Permissions, Window, word};

use crate::web::words::Times;

/// One box, radio button or option of the form.
pub struct Term {
    /// What the form sends for it.
    pub value: &'static str,
    pub label: &'static str,
    /// The small print under it, which may be empty.
    pub help: &'static str,
}

const fn term(value: &'static str, label: &'static str, help: &'static str) -> Term {
    Term { value, label, help }
}

pub const EMAILS: &str = "Which emails";
pub const CATEGORIES: Term = term("categories", "Only these categories", "");
pub const VIEWS: Term =
    term("views", "Only these saved views", "A view with dates of its own uses them, up to 30 days back.");
pub const ALL_EMAILS: Term = term("all", "All emails", "");

pub const MAILBOXES: &str = "From which mailboxes";
pub const FUTURE_MAILBOXES: Term = term("all", "All, and any that you add later", "");

pub const WINDOW: &str = "How far back";
pub const WINDOWS: [Term; 4] = [
    term("from-now", "Only mail newer than this choice", ""),
    term("today", "Today", ""),
    term("7d", "The last 7 days", ""),
    term("30d", "The last 30 days", ""),
];
pub const OLDER_FACTS: &str = "From older mail, the facts that still lie ahead";

pub const FLAGGED: &str = "Mail that looks unsafe";
pub const FLAGGED_CHOICES: [Term; 3] = [
    term("hide-doubtful", "Hide all but safe mail", ""),
    term("hide-dangerous", "Hide dangerous mail", ""),
    term("show", "Show it, with its warning", ""),
];
pub const SAFETY_CHECK_OFF: &str = "Your safety check is off, so nothing is hidden.";

pub const PRIVATE: &str = "Private mail that it gets too";

/// Where `mark` is allowed without its tick. It may be empty.
pub fn comes_with(mark: &Mark) -> &'static str {
    match mark {
        Mark::Money => "Comes with Finance or all emails.",
        Mark::Access => "Comes with Security or all emails.",
        Mark::Health | Mark::Legal | Mark::Intimate | Mark::Manual => "",
    }
}

pub const NEW_SENDERS: &str = "Mail from new senders";
pub const NEW_SENDER_CHOICES: [Term; 2] = [
    term("show", "Show it, unless it looks private", "MailTag can miss a private email."),
    term(
        "hold",
        "Hold it until you clear the sender",
        "It gets only the senders in the preview, and those that you clear later in Review.",
    ),
];

pub const FIELDS: &str = "What it learns about each";
pub const ALWAYS_LEARNS: &str =
    "Always the category, date, mailbox and safety level. Never the text or what is in an attachment.";

pub const ALL_MESSAGE_IDS: Term = term(
    "on",
    "Even Message-IDs that name a hidden sender's domain",
    "Otherwise those are left out while the sender is hidden.",
);

pub const CHANGES: &str = "What it may change";
pub const CHANGE_CHOICES: [Term; 4] = [
    term(
        "labels",
        "Move emails between categories",
        "This shows in your mailbox, and can put mail where another agent sees it.",
    ),
    term(
        "done",
        "Tick emails as done",
        "They leave your list of what needs a reply, and clean-up offers to archive them.",
    ),
    term(
        "categories",
        "Create, edit and delete categories",
        "Needs all emails, also of mailboxes that you add later. A description that it writes hints to it what later \
         mail is about.",
    ),
    term("views", "Create, edit and delete views", "Needs all emails, also of mailboxes that you add later."),
];
pub const CLEANUP: Term = term(
    "on",
    "Suggest clean-up, for you to approve",
    "Needs to know what you read. Its totals cover your whole mail history, not only recent mail.",
);

pub const END: &str = "Access ends";
pub const NEVER_ENDS: Term = term("never", "When you revoke it", "");
pub const ENDS: [Term; 5] = [
    term("1h", "In an hour", ""),
    term("1d", "In a day", ""),
    term("7d", "In 7 days", ""),
    term("30d", "In 30 days", ""),
    NEVER_ENDS,
];

/// The words for a grant's present end, if it has one.
pub fn end(permissions: &Permissions, times: &Times) -> Option<String> {
    let end = permissions.expires?;
    Some(format!("{} {}", if times.is_past(&end) { "Ended on" } else { "On" }, times.full(&end)))
}

/// A grant as the rows of a description list.
#[derive(Template)]
#[template(path = "grant_summary.html")]
pub struct Summary {
    rows: Vec<Row>,
}

struct Row {
    heading: &'static str,
    chosen: Vec<String>,
    /// What qualifies the choices. It may be empty.
    note: &'static str,
}

impl Summary {
    pub fn new(agent: &AgentRecord, safety_check: &bool, times: &Times) -> Self {
        let permissions = &agent.permissions;
        // No `..` here: a new part of a grant must not compile until it has words.
        let Permissions {
            mailboxes,
            emails,
            window,
            flagged,
            private: _,
            new_senders,
            all_message_ids,
            fields,
            changes,
            cleanup,
            expires: _,
        } = permissions;
        let row = |heading, chosen, note| Row { heading, chosen, note };
        let listed = |names: &[String]| if names.is_empty() { "none left".into() } else { names.join(", ") };
        let labels = |terms: &[Term], values: &[String]| -> Vec<String> {
            let chosen = terms.iter().filter(|term| values.iter().any(|value| value == term.value));
            chosen.map(|term| term.label.to_owned()).collect()
        };
        let (emails, own_dates) = match emails {
            EmailsSummary::All => (ALL_EMAILS.label.to_owned(), ""),
            EmailsSummary::Categories(names) => (format!("{}: {}", CATEGORIES.label, listed(names)), ""),
            EmailsSummary::Views(names) => (format!("{}: {}", VIEWS.label, listed(names)), VIEWS.help),
        };
        let mailboxes = match mailboxes {
            Listed::All => FUTURE_MAILBOXES.label.to_owned(),
            Listed::Only(names) => listed(names),
        };
        let flagged = match safety_check {
            true => labels(&FLAGGED_CHOICES, &[word(flagged)]),
            false => vec![SAFETY_CHECK_OFF.to_owned()],
        };
        let older = (*window == Window::Month && fields.has_upcoming()).then(|| OLDER_FACTS.to_owned());
        let fields = Control::all().iter().flat_map(|control| control.chosen(*fields)).map(|one| one.label.to_owned());
        let all_ids = all_message_ids.unwrap_or_default().then(|| ALL_MESSAGE_IDS.label.to_owned());
        let mut marks: Vec<_> = agent.allowed_marks.iter().map(|mark| mark.label().to_owned()).collect();
        if marks.is_empty() {
            marks.push("None".into());
        }
        let mut changes = labels(&CHANGE_CHOICES, &changes.iter().map(word).collect::<Vec<_>>());
        changes.extend(cleanup.then(|| CLEANUP.label.to_owned()));
        if changes.is_empty() {
            changes.push("Nothing".into());
        }
        let rows = vec![
            row(EMAILS, vec![emails], ""),
            row(MAILBOXES, vec![mailboxes], ""),
            row(WINDOW, labels(&WINDOWS, &[word(window)]).into_iter().chain(older).collect(), own_dates),
            row(FLAGGED, flagged, ""),
            row(PRIVATE, marks, ""),
            row(NEW_SENDERS, labels(&NEW_SENDER_CHOICES, &[word(&new_senders.unwrap_or_default())]), ""),
            row(FIELDS, fields.chain(all_ids).collect(), ALWAYS_LEARNS),
            row(CHANGES, changes, if *cleanup { CLEANUP.help } else { "" }),
            row(END, vec![end(permissions, times).unwrap_or_else(|| NEVER_ENDS.label.into())], ""),
        ];
        Self { rows }
    }
}
