//! Apps: those that register (RFC 7591), and those whose id is the URL of a document.

use jiff::SignedDuration;
use mailtag_model::{Error, Result, first_chars, new_token, one_line};
use serde::Deserialize;

use super::{Client, Redirect, document};
use crate::Engine;
use crate::auth::throttle::{ClientAddress, Throttle};

/// How long an app is kept if no owner approves it.
pub(super) const UNUSED_LIFETIME: SignedDuration = SignedDuration::from_hours(3 * 24);
pub(super) const MAX_REDIRECTS: usize = 16;
/// Leaves room in an agent's name for a number.
const MAX_NAME_CHARS: usize = 56;
const FROM_ONE_ADDRESS: Throttle = Throttle { what: "registrations", limit: 60, period: SignedDuration::from_mins(1) };
const FROM_ALL: Throttle = Throttle { limit: 600, ..FROM_ONE_ADDRESS };

/// What an app says of itself. All else that it says is passed over.
#[derive(Deserialize)]
pub struct Metadata {
    /// In a metadata document, the document's own URL.
    pub client_id: Option<String>,
    /// The name for the consent page.
    pub client_name: Option<String>,
    /// Where it wants the owner sent back to.
    pub redirect_uris: Option<Vec<String>>,
    /// The OAuth grants that it means to use.
    pub grant_types: Option<Vec<String>>,
    /// How it would prefer to authenticate.
    pub token_endpoint_auth_method: Option<String>,
    /// Every way in which it can authenticate. MailTag needs `none`.
    pub token_endpoint_auth_methods_supported: Option<Vec<String>>,
}

impl Metadata {
    pub(super) fn name_or(&self, otherwise: &str) -> String {
        let name = one_line(self.client_name.as_deref().unwrap_or_default());
        one_line(first_chars(if name.is_empty() { otherwise } else { &name }, MAX_NAME_CHARS))
    }
}

/// Registers an app under a new id. An `InvalidArgument` error is about its redirects.
pub async fn register(engine: &Engine, from: &ClientAddress, metadata: &Metadata) -> Result<Client> {
    let redirects = metadata.redirect_uris.clone().unwrap_or_default();
    if !(1..=MAX_REDIRECTS).contains(&redirects.len()) {
        return Err(Error::invalid(format!("redirect_uris must list from 1 to {MAX_REDIRECTS} addresses.")));
    }
    redirects.iter().try_for_each(|text| Redirect::parse(text).map(drop))?;
    FROM_ONE_ADDRESS.admit(engine, &from.0.to_string(), None).await?;
    FROM_ALL.admit(engine, "", None).await?;
    let id = new_token("mtc_").expose().to_owned();
    let client = Client { id, name: metadata.name_or("Unnamed app"), redirects, stale_at: None };
    engine.store.save_client(&client, engine.clock.now() + UNUSED_LIFETIME).await?;
    Ok(client)
}

/// The app that registered under `id`, or whose metadata document is at that URL.
pub async fn find_client(engine: &Engine, id: &str) -> Result<Client> {
    if id.contains("://") { document::client(engine, id).await } else { stored_client(engine, id).await }
}

pub(super) async fn stored_client(engine: &Engine, id: &str) -> Result<Client> {
    engine.store.client(id).await?.ok_or_else(|| {
        Error::not_found("MailTag doesn't know this app.").remedy("Remove MailTag from the app, and add it again.")
    })
}
