//! `mailtag settings`: lists and changes the owner's own settings.

use mailtag_app::owner::settings::{ListSettings, SetSetting, Setting};
use mailtag_model::Result;

use super::Session;
use super::output::table;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// List the settings
    List,
    /// Change a setting
    Set(SetSetting),
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        let row = |setting: &Setting| [setting.key.clone(), setting.value.clone()];
        match self {
            Self::List => session.show(ListSettings, |all| table(["KEY", "VALUE"], all.iter().map(row), "")).await,
            Self::Set(set) => session.show(set, |setting| format!("{} is {}.", setting.key, setting.value)).await,
        }
    }
}
