//! The form in which the owner chooses a grant, and the preview beside it. Consent and the agents' pages share them.

use askama::Template;
use axum::response::{Html, IntoResponse};
use jiff::Timestamp;
use mailtag_app::owner::agents::{Preview, PreviewGrant};
use mailtag_model::{
    Control, Emails, EmailsSummary, Error, Field, FieldSpec, Grant, GrantSpec, Listed, Named, Permissions, Result,
    Sender, choice, word,
};
use serde::Deserialize;

use super::page::Page;
use super::visit::{Posted, Visit};
use super::words::{self, Problem, Times};
use crate::oauth::Fields;

const SAMPLE_SIZE: usize = 3;
/// The fields that previews have a place for. Any other is listed as the agent gets it.
const PLACED: &[Field] = &[Field::SenderDomain, Field::Sender, Field::Subject, Field::MessageId, Field::ReadState];

#[derive(Template)]
#[template(path = "grant.html")]
pub struct GrantForm {
    form: Fields,
    categories: Vec<String>,
    views: Vec<String>,
    mailboxes: Vec<String>,
    safety_check: bool,
    /// When the present grant ends, if that is still to come.
    ends: Option<String>,
    /// The agent whose grant this is to replace.
    agent: String,
    pub sample: Sample,
}

#[derive(Template)]
#[template(path = "sample.html")]
pub struct Sample {
    /// How many emails the grant covers and the newest of them, or why there is no grant to show yet.
    seen: Result<(u64, Vec<SeenEmail>), Problem>,
    times: Times,
}

/// An agent's record of an email, read back from the very JSON that the agent gets.
#[derive(Deserialize)]
pub struct SeenEmail {
    pub date: Timestamp,
    pub category: Option<String>,
    pub mailbox: String,
    pub safety: Option<SeenSafety>,
    pub message_id: Option<String>,
    pub sender_domain: Option<String>,
    pub sender: Option<Sender>,
    pub subject: Option<String>,
    pub read: Option<bool>,
    #[serde(skip)]
    pub other_fields: Vec<String>,
}

#[derive(Deserialize)]
pub struct SeenSafety {
    pub level: String,
}

impl SeenEmail {
    pub fn all(preview: &Preview) -> Vec<Self> {
        let read =
            |email| Some(Self { other_fields: Preview::other_fields(email, PLACED), ..Self::deserialize(email).ok()? });
        preview.emails.iter().filter_map(read).collect()
    }

    pub fn shown_sender(&self) -> Option<String> {
        self.sender.as_ref().map(words::sender).or_else(|| self.sender_domain.clone())
    }
}

impl GrantForm {
    /// Shows what was `typed`, or else the agent's `present` grant, or else the defaults with no mail chosen.
    pub async fn new(visit: &Visit, typed: Option<Fields>, present: Option<(&str, &Permissions)>) -> Result<Self> {
        fn names<T: Named>(all: &[T]) -> Vec<String> {
            all.iter().map(|item| item.name().to_owned()).collect()
        }
        let (catalog, times) = (visit.owner.catalog().await?, visit.times().await?);
        let nothing = Permissions::of(&Grant::new(Emails::Categories(Vec::new()), times.now), &catalog);
        let (agent, permissions) = present.unwrap_or(("", &nothing));
        let form = typed.unwrap_or_else(|| fields(permissions, times.now));
        Ok(Self {
            sample: Sample::new(visit, &form, agent).await?,
            form,
            categories: names(&catalog.categories),
            views: names(&catalog.views),
            mailboxes: names(&catalog.mailboxes),
            safety_check: catalog.settings.safety_check,
            ends: permissions.expires.filter(|end| *end > times.now).map(|end| times.full(&end)),
            agent: agent.into(),
        })
    }

    pub fn fields(&self) -> &Fields {
        &self.form
    }
}

impl Sample {
    async fn new(visit: &Visit, form: &Fields, agent: &str) -> Result<Self> {
        let agent = Some(agent.to_owned()).filter(|name| !name.is_empty());
        let preview = async { visit.run(PreviewGrant { agent, grant: spec(form)?, limit: SAMPLE_SIZE }).await }.await;
        let seen = preview.map(|preview| (preview.total, SeenEmail::all(&preview))).map_err(Problem);
        Ok(Self { seen, times: visit.times().await? })
    }
}

/// The preview alone, for the script.
pub async fn sample(Posted(visit, form): Posted) -> Page {
    Ok(Html(Sample::new(&visit, &form, form.text("agent")).await?.render()?).into_response())
}

fn fields(permissions: &Permissions, now: Timestamp) -> Fields {
    let form = match &permissions.emails {
        EmailsSummary::All => Fields::default().with("emails", ["all"]),
        EmailsSummary::Categories(names) => Fields::default().with("emails", ["categories"]).with("category", names),
        EmailsSummary::Views(names) => Fields::default().with("emails", ["views"]).with("view", names),
    };
    let form = match &permissions.mailboxes {
        Listed::All => form.with("mailboxes", ["all"]),
        Listed::Only(names) => form.with("mailboxes", ["some"]).with("mailbox", names),
    };
    let form = Control::all().iter().fold(form, |form, control| {
        form.with(&control.key, control.chosen(permissions.fields).map(|choice| choice.word))
    });
    // A grant that has ended comes back for a day, not for good.
    let expires = permissions.expires.map_or("never", |end| if end > now { "" } else { "1d" });
    form.with("window", [word(&permissions.window)])
        .with("flagged", [word(&permissions.flagged)])
        .with("change", permissions.changes.iter().map(word))
        .with("cleanup", permissions.cleanup.then_some("on"))
        .with("expires", [expires])
}

/// The grant that a posted form asks for. A box that is not ticked takes its permission away.
pub fn spec(form: &Fields) -> Result<GrantSpec> {
    let emails = form.text("emails");
    if !["all", "categories", "views"].contains(&emails) {
        return Err(Error::invalid("Choose which emails it may see."));
    }
    let cleanup = form.has("cleanup", "on");
    Ok(GrantSpec {
        all_emails: emails == "all",
        categories: (emails == "categories").then(|| form.all("category")),
        views: (emails == "views").then(|| form.all("view")),
        all_mailboxes: form.has("mailboxes", "all"),
        mailboxes: form.has("mailboxes", "some").then(|| form.all("mailbox")),
        window: form.given("window").map(|typed| choice("window", typed)).transpose()?,
        flagged: form.given("flagged").map(|typed| choice("flagged", typed)).transpose()?,
        fields: FieldSpec::from_form(|key| form.all(key))?,
        cleanup,
        no_cleanup: !cleanup,
        changes: Some(form.all("change")),
        expires: form.owned("expires"),
        // The box for Message-IDs comes ticked, so it is no explicit choice.
        all_message_ids: Some(false),
        ..GrantSpec::default()
    })
}
