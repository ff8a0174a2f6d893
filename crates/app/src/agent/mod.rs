//! The tools that agents call.
//!
//! A tool is one type, whose fields are its arguments, with a line in [`DECLARATIONS`]. All that it is given is a
//! [`Scoped`] handle, which reads and changes only what the agent's grant covers.

pub(crate) mod categories;
mod changes;
mod cleanup;
mod emails;
pub(crate) mod facts;
pub(crate) mod lists;
mod page;
mod prompts;
mod scoped;
mod status;
mod tool;
pub(crate) mod views;

use self::cleanup::{automation, plans, suggestions};
pub use self::prompts::{PROMPTS, Prompt};
pub use self::scoped::Scoped;
pub(crate) use self::tool::Tool;
pub use self::tool::{Answer, Declaration, Effect};
use self::tool::{Nothing, declare};

/// Every tool, in the order in which they are listed.
pub static DECLARATIONS: &[Declaration] = &[
    declare::<status::GetConnectionStatus>(),
    declare::<categories::ListCategories>(),
    declare::<lists::ListEmails>(),
    declare::<lists::FindBySender>(),
    declare::<changes::ListChanges>(),
    declare::<facts::ListUpcoming>(),
    declare::<facts::SumAmounts>(),
    declare::<emails::GetEmail>(),
    declare::<emails::GetSafety>(),
    declare::<views::ListViews>(),
    declare::<emails::RelabelEmail>(),
    declare::<emails::MarkDone>(),
    declare::<categories::CreateCategory>(),
    declare::<categories::UpdateCategory>(),
    declare::<categories::DeleteCategory>(),
    declare::<views::CreateView>(),
    declare::<views::UpdateView>(),
    declare::<views::DeleteView>(),
    declare::<suggestions::GetSuggestionStats>(),
    declare::<suggestions::ListSuggestions>(),
    declare::<suggestions::ListTopSenders>(),
    declare::<suggestions::ListSubscriptions>(),
    declare::<plans::PrepareApplyPlan>(),
    declare::<plans::ApplyPlan>(),
    declare::<plans::GetApplyPlan>(),
    declare::<automation::ListAutomationCandidates>(),
    declare::<automation::EnableAutomation>(),
    declare::<plans::ListCleanupHistory>(),
];
