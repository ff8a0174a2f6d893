//! The preview beside a grant's form, which also vouches for the grant that it shows.

use askama::Template;
use axum::response::{Html, IntoResponse};
use jiff::Timestamp;
use mailtag_app::owner::agents::{Preview, PreviewGrant};
use mailtag_model::{Catalog, Field, GrantSpec, Result, Sender};
use serde::Deserialize;
use serde_json::json;

use super::spec;
use crate::oauth::Fields;
use crate::web::page::Page;
use crate::web::visit::{Posted, Visit};
use crate::web::words::{self, Problem, Times};

const SAMPLE_SIZE: usize = 3;
/// The fields that previews have a place for. Any other is listed as the agent gets it.
const PLACED: &[Field] = &[Field::SenderDomain, Field::Sender, Field::Subject, Field::MessageId, Field::ReadState];

#[derive(Template)]
#[template(path = "sample.html")]
pub struct Sample {
    /// What the grant reveals, or why there is no grant to show yet.
    shown: Result<Shown, Problem>,
    times: Times,
}

struct Shown {
    /// The [`fingerprint`] of the grant. It is part of the preview, so the form can't send it without showing that.
    fingerprint: String,
    has_ended: bool,
    total: u64,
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
        let (catalog, times) = (visit.owner.catalog().await?, visit.times().await?);
        let shown = async {
            let (grant, agent) = (spec(form, &catalog)?, Some(agent.to_owned()).filter(|name| !name.is_empty()));
            let fingerprint = fingerprint(&grant, &catalog)?;
            let preview = visit.run(PreviewGrant { agent, grant, limit: SAMPLE_SIZE }).await?;
            let has_ended = preview.agent.permissions.expires.is_some_and(|end| times.is_past(&end));
            Ok(Shown { fingerprint, has_ended, total: preview.total, newest: SeenEmail::all(&preview) })
        };
        Ok(Self { shown: shown.await.map_err(Problem), times })
    }
}

/// A digest of the choices, and of what they mean now: the things that their names stand for, the filters of their
/// views, and whether mail is checked. It doesn't depend on the time.
pub(super) fn fingerprint(spec: &GrantSpec, catalog: &Catalog) -> Result<String> {
    let grant = spec.resolve(None, catalog, Timestamp::UNIX_EPOCH)?;
    let views = catalog.views.iter().filter(|view| grant.depends_on_view(view.id));
    let filters: Vec<_> = views.map(|view| &view.filters).collect();
    let meaning = json!([spec, grant, filters, catalog.settings.safety_check]);
    Ok(blake3::hash(meaning.to_string().as_bytes()).to_string())
}

/// The preview alone, for the script.
pub async fn sample(Posted(visit, form): Posted) -> Page {
    Ok(Html(Sample::new(&visit, &form, form.text("agent")).await?.render()?).into_response())
}
