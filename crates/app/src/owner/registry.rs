//! Every command that `mailtag` can run, here or on a server: its name, and when it takes the owner's password.

use futures_util::future::BoxFuture;
use mailtag_model::{Error, Result, RuleState, Secret};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::cleanup::{plans, rules, suggestions};
pub use super::lock::Sharing;
use super::lock::{self, always, never};
use super::{
    Command, Owner, activity, agents, categories, emails, facts, filing, mailboxes, privacy, senders, sessions,
    settings, views,
};
use crate::auth::password;

/// A command that the owner API takes, and that the password lock covers.
pub trait Registered: Command + Serialize + DeserializeOwned + Sync {
    /// Its name in the owner API.
    const NAME: &'static str;

    /// Whether it shows mail, approves something, or lets anyone see or do more.
    fn is_sensitive(&self, sharing: &Sharing) -> bool;
}

/// What the owner API replies.
pub enum Answer {
    /// The command's output.
    Done(Value),
    /// Nothing was done, since the command takes the owner's password.
    NeedsPassword,
}

macro_rules! registry {
    ($($name:literal: $command:ty => $is_sensitive:expr;)*) => {
        $(impl Registered for $command {
            const NAME: &'static str = $name;

            fn is_sensitive(&self, sharing: &Sharing) -> bool {
                let is_sensitive: fn(&Self, &Sharing) -> bool = $is_sensitive;
                is_sensitive(self, sharing)
            }
        })*

        /// Of all commands that the owner API takes.
        pub const NAMES: &[&str] = &[$($name),*];

        /// Runs a command that came as JSON.
        pub async fn answer(owner: &Owner, name: &str, command: Value, password: Option<Secret>) -> Result<Answer> {
            let run: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match name {
                $($name => Box::pin(run::<$command>(owner, command, password)),)*
                _ => return Err(Error::not_found("The server has no such command.").remedy(SAME_VERSION)),
            };
            run.await
        }
    };
}

registry! {
    "activity.count": activity::CountCalls => never;
    "activity.list": activity::ListActivity => never;
    "agents.list": agents::ListAgents => never;
    "agents.preview": agents::PreviewAgent => always;
    "agents.preview-grant": agents::PreviewGrant => always;
    "agents.readmit": sessions::Readmit => never;
    "agents.revoke": agents::RevokeAgent => never;
    "agents.seen": privacy::ListSeen => always;
    "agents.show": agents::ShowAgent => never;
    "agents.update": agents::UpdateAgent => lock::widens_grant;
    "categories.create": categories::CreateCategory => lock::widens_by_new_category;
    "categories.delete": categories::DeleteCategory => |_, sharing| sharing.goes_by_sorting();
    "categories.learn": filing::LearnFolder => |_, sharing| sharing.goes_by_sorting();
    "categories.list": categories::ListCategories => never;
    "categories.offers": filing::ListFolderOffers => never;
    "categories.update": categories::UpdateCategory => lock::widens_category;
    "cleanup.candidates": rules::ListCandidates => always;
    "cleanup.decide": plans::Decide => |decide, _| decide.decision == plans::Decision::Approve;
    "cleanup.outline": plans::OutlinePlan => never;
    "cleanup.plans": plans::ListPlans => never;
    "cleanup.prepare": plans::Prepare => never;
    "cleanup.protect": rules::SetProtected => |set, _| !set.protected;
    "cleanup.protected": rules::ListProtected => never;
    "cleanup.senders": suggestions::TopSenders => always;
    "cleanup.show": plans::ShowPlan => always;
    "cleanup.subscriptions": suggestions::ListSubscriptions => always;
    "cleanup.suggestions": suggestions::ListSuggestions => always;
    "emails.done": emails::MarkDone => always;
    "emails.explain": emails::Explain => always;
    "emails.link": mailboxes::WebMailLink => always;
    "emails.list": emails::ListEmails => always;
    "emails.private": privacy::MarkPrivate => |mark, _| mark.off;
    "emails.relabel": emails::Relabel => always;
    "emails.relabel-many": emails::RelabelMany => always;
    "emails.resort": emails::Resort => |_, sharing| sharing.goes_by_sorting();
    "emails.trust": privacy::TrustEmails => |trust, _| !trust.off;
    "facts.spending": facts::SumSpending => always;
    "facts.upcoming": facts::ListUpcoming => always;
    "keys.check": agents::CheckKey => never;
    "keys.create": agents::CreateKey => always;
    "keys.rotate": agents::RotateKey => always;
    "mailboxes.add": mailboxes::AddMailbox => |_, sharing| sharing.any(|grant| grant.mailboxes.is_all());
    "mailboxes.can-add": mailboxes::CanAddMailbox => never;
    "mailboxes.check": mailboxes::CheckMailbox => never;
    "mailboxes.list": mailboxes::ListMailboxes => never;
    "mailboxes.reconnect": mailboxes::Reconnect => |reconnect, _| reconnect.trust.is_some();
    "mailboxes.remove": mailboxes::RemoveMailbox => never;
    "mailboxes.sync": mailboxes::SyncMailbox => never;
    "mailboxes.update": mailboxes::UpdateMailbox => lock::uncovers_folders;
    "open": sessions::CreateSignInLink => always;
    "password.set": sessions::SetPassword => always;
    "rules.add": rules::AddRule => always;
    "rules.list": rules::ListRules => never;
    "rules.set": rules::SetRule => |set, _| set.state == Some(RuleState::Active);
    "senders.list": senders::ListSenders => always;
    "senders.set": senders::SetSenders => |set, _| set.may_show_more();
    "senders.unset": senders::UnsetSenders => always;
    "settings.list": settings::ListSettings => never;
    "settings.set": settings::SetSetting => |set, _| set.turns_safety_check_off();
    "views.create": views::CreateView => never;
    "views.delete": views::DeleteView => never;
    "views.list": views::ListViews => never;
    "views.update": views::UpdateView => lock::changes_shared_view;
}

const SAME_VERSION: &str = "Use the same version of MailTag as the server.";

async fn run<C: Registered>(owner: &Owner, command: Value, typed: Option<Secret>) -> Result<Answer> {
    // Serde's own message could quote a password.
    let command: C = serde_path_to_error::deserialize(command).map_err(|error| {
        Error::invalid(format!("The server can't read the command {} at {}.", C::NAME, error.path()))
            .remedy(SAME_VERSION)
    })?;
    if !is_unlocked(owner, &|sharing| command.is_sensitive(sharing), typed).await? {
        return Ok(Answer::NeedsPassword);
    }
    Ok(Answer::Done(serde_json::json!(command.run(owner).await?)))
}

/// False if the command takes the password and none was typed. Boxed, so that it is compiled once for all commands.
fn is_unlocked<'a>(
    owner: &'a Owner,
    is_sensitive: &'a (dyn Fn(&Sharing) -> bool + Sync),
    typed: Option<Secret>,
) -> BoxFuture<'a, Result<bool>> {
    Box::pin(async move {
        let (engine, id) = (&owner.engine, owner.store.owner());
        if password::is_set(engine, id).await? && is_sensitive(&owner.sharing().await?) {
            let Some(typed) = typed else { return Ok(false) };
            password::check(engine, id, &typed).await?;
        }
        Ok(true)
    })
}
