//! What the operator does about users. None of it is a command that a server takes from elsewhere.

use jiff::SignedDuration;
use mailtag_model::{Code, Error, OwnerId, Result, address_as_typed};
use mailtag_store::hosting::User;
use serde::Serialize;

use crate::Engine;
use crate::auth::session::new_link;

/// How long an invitation's link is good for.
pub const INVITATION_DAYS: i64 = 7;

/// A user, with a new invitation.
#[derive(Serialize)]
pub struct Invited {
    /// Who is invited.
    #[serde(flatten)]
    pub user: User,
    /// Signs them in once, and lets them choose a password.
    pub url: String,
}

fn address(typed: &str) -> Result<String> {
    address_as_typed(typed).map_err(|_| Error::invalid("A user's address must look like name@example.org."))
}

fn unknown() -> Error {
    Error::not_found("There is no user with that address.").remedy("See `mailtag users list`.")
}

/// The user with this address.
pub async fn find(engine: &Engine, email: &str) -> Result<OwnerId> {
    engine.store.find_owner(&address(email)?).await?.ok_or_else(unknown)
}

async fn record(engine: &Engine, owner: OwnerId) -> Result<User> {
    engine.store.users(Some(owner)).await?.pop().ok_or_else(unknown)
}

/// Makes a user, and invites them.
pub async fn add(engine: &Engine, email: &str) -> Result<Invited> {
    let email = address(email)?;
    if engine.store.find_owner(&email).await?.is_some() {
        return Err(Error::new(Code::NameTaken, "There is a user with that address already.")
            .remedy("For a new sign-in link, run `mailtag users invite EMAIL`."));
    }
    invite(engine, engine.store.ensure_owner(&email).await?).await
}

/// Makes a new invitation for an existing user.
pub async fn invite(engine: &Engine, owner: OwnerId) -> Result<Invited> {
    let url = new_link(engine, owner, SignedDuration::from_hours(INVITATION_DAYS * 24)).await?;
    Ok(Invited { user: record(engine, owner).await?, url })
}

/// Lets a user use clean-up, or no longer.
pub async fn entitle(engine: &Engine, owner: OwnerId, entitled: bool) -> Result<User> {
    let tx = engine.store.of(owner).begin().await?;
    tx.set_entitled(entitled).await?;
    tx.commit().await?;
    record(engine, owner).await
}

/// Says who they are at the external OIDC issuer, in place of any earlier link.
pub async fn link(engine: &Engine, owner: OwnerId, subject: &str) -> Result<User> {
    let issuer = engine.issuer.as_ref().ok_or_else(|| Error::invalid("MAILTAG_ISSUER is not set."))?.name();
    if engine.store.owner_of_subject(issuer, subject.trim()).await?.is_some_and(|linked| linked != owner) {
        return Err(Error::new(Code::NameTaken, "That subject is linked to another user."));
    }
    let tx = engine.store.of(owner).begin().await?;
    tx.unlink_subjects().await?;
    tx.link_subject(issuer, subject.trim()).await?;
    tx.commit().await?;
    record(engine, owner).await
}

/// Erases a user and all their data.
pub async fn remove(engine: &Engine, owner: OwnerId) -> Result<User> {
    let user = record(engine, owner).await?;
    engine.store.remove_owner(owner).await.map(|()| user)
}
