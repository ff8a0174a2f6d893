//! Plain types and rules. No I/O.

mod agent;
mod agent_email;
mod catalog;
mod category;
mod clock;
mod condition;
mod cursor;
mod email;
mod error;
mod filter_spec;
mod flags;
mod grant;
mod id;
mod mailbox;
mod moment;
mod name;
mod plan;
mod plan_spec;
mod safety;
mod scope;
mod secret;
mod selection;
mod source;
mod text;
mod token;
mod totals;
mod track;
mod view;

pub use agent::{Activity, Agent, AgentKind, Call};
pub use agent_email::{AgentEmail, AgentVerdict};
pub use catalog::{Catalog, Settings};
pub use category::{AgentEdit, Category, MAX_CATEGORIES, Webhook};
pub use clock::Clock;
pub use condition::Condition;
pub use cursor::{Cursor, Page};
pub use email::{Actor, Email, LabelledBy, Relabelling, Sender, email_path, message_id_as_typed, message_id_hash};
pub use error::{Code, Error, Outcome, Result};
pub use filter_spec::{FilterSpec, ViewRecord, address_as_typed};
pub use flags::Flags;
pub use grant::{
    Change, Choice, Control, Emails, EmailsSummary, Field, FieldInfo, FieldSet, FieldSpec, Flagged, Grant, GrantSpec,
    Listed, Permissions, Window,
};
pub use id::{
    AgentId, CategoryId, EmailId, FolderId, Id, MailboxId, OwnerId, ViewId, hash_number, random_bytes, random_number,
};
pub use mailbox::{LabelWith, Mailbox, MailboxOptions, MailboxState};
pub use moment::{Moment, duration_as_typed, whole_seconds};
pub use name::{Named, checked_name, choice, domain_as_typed, fold, word};
pub use plan::*;
pub use plan_spec::PlanSpec;
pub use safety::*;
pub use scope::{RECORD_AGE, Scope};
pub use secret::Secret;
pub use selection::Selection;
pub use source::{FolderRole, ImapAccount, Service, Source, Tls, Trust};
pub use text::*;
pub use token::{AGENT_KEY_PREFIX, TokenHash, challenge_of, new_token};
pub use totals::*;
pub use track::{Track, TrackReason};
pub use view::{Filters, MAX_VIEWS, View};
