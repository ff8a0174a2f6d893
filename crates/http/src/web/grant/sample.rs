//! The preview beside a grant's form, which also vouches for the grant that it shows.

use std::collections::BTreeSet;

use askama::Template;
use axum::response::{Html, IntoResponse};
use jiff::Timestamp;
use mailtag_app::owner::agents::{Preview, PreviewGrant};
use mailtag_app::owner::privacy::{SenderCount, Withheld};
use mailtag_model::{Fact, Field, GrantSpec, Mark, NewSenders, Result, Sender};
use serde::Deserialize;
use serde_json::json;

use super::spec;
use crate::oauth::Fields;
use crate::web::page::Page;
use crate::web::visit::{Posted, Visit};
use crate::web::words::{self, Problem, Times};

/// The field of the boxes that make senders private.
pub(super) const PRIVATE_SENDER: &str = "private_sender";
const SAMPLE_SIZE: usize = 3;
/// The other senders are folded away.
const SENDERS_SHOWN: usize = 5;
/// The fields that previews have a place for. Any other is listed as the agent gets it.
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

#[derive(Template)]
#[template(path = "sample.html")]
pub struct Sample {
    /// What the grant reveals, or why there is no grant to show yet.
    shown: Result<Shown, Problem>,
    /// The senders that are to become private.
    ticked: Vec<String>,
    times: Times,
}

pub(super) struct Shown {
    /// A digest of the grant. It is part of the preview, so the form can't send it without showing that.
    pub fingerprint: String,
    preview: Preview,
    newest: Vec<SeenEmail>,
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
    #[serde(default)]
    pub needs_reply: bool,
    #[serde(default)]
    pub facts: Vec<Fact>,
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

impl Sample {
    /// The preview of `form`, as an edit of `agent` unless that is empty.
    pub(super) async fn new(visit: &Visit, form: &Fields, agent: &str) -> Result<Self> {
        let catalog = visit.owner.catalog().await?;
        let shown = async { Shown::new(visit, spec(form, &catalog)?, agent).await }.await.map_err(Problem);
        Ok(Self { shown, ticked: form.all(PRIVATE_SENDER), times: visit.times().await? })
    }

    /// What the form says beside the box of `mark`. It is empty while there is no grant to show.
    pub(super) fn note(&self, mark: &Mark) -> String {
        let Ok(Shown { preview, .. }) = &self.shown else { return String::new() };
        match preview.withheld.marks.iter().find(|by| by.mark == *mark) {
            Some(by) => format!("{} withheld", words::count(&by.emails, "email")),
            None if preview.agent.allowed_marks.contains(*mark) => "Allowed".into(),
            None => String::new(),
        }
    }

    fn senders(&self) -> &[SenderCount] {
        self.shown.as_ref().map_or(&[], |shown| &shown.preview.senders)
    }

    /// The ticked senders that the grant no longer reaches. Their ticks stay, in case it is widened again.
    fn ticked_elsewhere(&self) -> Vec<&String> {
        self.ticked.iter().filter(|address| self.senders().iter().all(|sender| sender.address != **address)).collect()
    }

    fn has_ended(&self, shown: &Shown) -> bool {
        shown.preview.agent.permissions.expires.is_some_and(|end| self.times.is_past(&end))
    }
}

impl Shown {
    /// The fingerprint covers the choices and what they mean now: the things that their names stand for, the filters
    /// of their views, whether mail is checked, and the senders that holding new ones would let through.
    pub(super) async fn new(visit: &Visit, spec: GrantSpec, agent: &str) -> Result<Self> {
        let (catalog, agent) = (visit.owner.catalog().await?, Some(agent.to_owned()).filter(|name| !name.is_empty()));
        let preview = visit.run(PreviewGrant { agent, grant: spec.clone(), limit: SAMPLE_SIZE }).await?;
        // A fixed time keeps "in a day" the same from one moment to the next.
        let grant = spec.resolve(None, &catalog, Timestamp::UNIX_EPOCH)?;
        let views = catalog.views.iter().filter(|view| grant.depends_on_view(view.id));
        let filters: Vec<_> = views.map(|view| &view.filters).collect();
        let cleared = preview.senders.iter().filter(|_| grant.new_senders == NewSenders::Hold);
        let cleared: BTreeSet<_> = cleared.map(|sender| &sender.address).collect();
        let meaning = json!([spec, grant, filters, catalog.settings.safety_check, cleared]);
        let fingerprint = blake3::hash(meaning.to_string().as_bytes()).to_string();
        Ok(Self { fingerprint, newest: SeenEmail::all(&preview), preview })
    }
}

/// Whether a preview has anything to say of withheld mail.
pub fn withholds_any(withheld: &Withheld) -> bool {
    let Withheld { marks, unsure, unexamined, new_senders } = withheld;
    marks.iter().any(|by| by.emails > 0) || unsure + unexamined > 0 || !new_senders.is_empty()
}

/// The preview alone, for the script.
pub async fn sample(Posted(visit, form): Posted) -> Page {
    Ok(Html(Sample::new(&visit, &form, form.text("agent")).await?.render()?).into_response())
}
