//! The owner's own settings.

use async_trait::async_trait;
use jiff::tz::TimeZone;
use mailtag_model::{Error, Result, fold};
use serde::{Deserialize, Serialize};

use super::{Command, Owner};

/// One of the owner's settings, as it is typed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setting {
    /// Such as `time-zone`.
    pub key: String,
    /// Such as `Europe/Berlin`.
    pub value: String,
}

/// Lists the owner's settings.
#[derive(Serialize, Deserialize)]
pub struct ListSettings;

#[async_trait]
impl Command for ListSettings {
    type Output = Vec<Setting>;

    async fn run(self, owner: &Owner) -> Result<Vec<Setting>> {
        let settings = &owner.catalog().await?.settings;
        let safety_check = if settings.safety_check { "on" } else { "off" };
        let pairs = [("safety-check", safety_check), ("time-zone", settings.time_zone.iana_name().unwrap_or("system"))];
        Ok(pairs.map(|(key, value)| Setting { key: key.into(), value: value.into() }).into())
    }
}

/// Changes one of the owner's settings.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct SetSetting {
    /// safety-check or time-zone
    pub key: String,
    /// on or off; or a zone such as Europe/Berlin, or system
    pub value: String,
}

const ON: [&str; 4] = ["on", "true", "yes", "1"];

impl SetSetting {
    fn folded(&self) -> (String, String) {
        (fold(&self.key).replace("timezone", "time-zone").replace(['_', ' '], "-"), fold(&self.value))
    }

    pub(super) fn turns_safety_check_off(&self) -> bool {
        let (key, value) = self.folded();
        key == "safety-check" && !ON.contains(&value.as_str())
    }
}

#[async_trait]
impl Command for SetSetting {
    type Output = Setting;

    async fn run(self, owner: &Owner) -> Result<Setting> {
        let (key, value) = self.folded();
        let tx = owner.store.begin().await?;
        match (key.as_str(), value.as_str()) {
            ("safety-check", on) if ON.contains(&on) => {
                tx.set_safety_check(true).await?;
                tx.queue_missing_checks().await?;
            }
            ("safety-check", "off" | "false" | "no" | "0") => tx.set_safety_check(false).await?,
            ("safety-check", _) => return Err(Error::invalid("safety-check must be on or off.")),
            ("time-zone", "system") => tx.set_time_zone(None).await?,
            ("time-zone", name) => {
                let zone = TimeZone::get(&name.replace(' ', "_")).ok().filter(|zone| zone.iana_name().is_some());
                let unknown = || Error::invalid("time-zone must be a name such as Europe/Berlin or UTC, or system.");
                tx.set_time_zone(zone.ok_or_else(unknown)?.iana_name()).await?;
            }
            _ => return Err(unknown_setting()),
        }
        tx.commit().await?;
        ListSettings.run(owner).await?.into_iter().find(|setting| setting.key == key).ok_or_else(unknown_setting)
    }
}

fn unknown_setting() -> Error {
    Error::invalid("There is no such setting.").remedy("The settings are safety-check and time-zone.")
}
