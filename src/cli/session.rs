//! One run of `mailtag`: its global flags, and the way to the owner's commands.

use serde::Serialize;
use tokio::sync::OnceCell;

use super::{output, prompt};
use crate::config::Config;
use crate::model::{Clock, Error, Result};
use crate::owner::{Command, Owner};
use crate::sync::Engine;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Globals {
    /// Print one JSON value
    #[arg(long, global = true)]
    json: bool,
    /// Don't ask before something that can't be undone
    #[arg(long, short, global = true)]
    yes: bool,
    /// Act for this user of a hosted MailTag (for its operator)
    #[arg(long = "as", global = true, value_name = "EMAIL")]
    acting_for: Option<String>,
}

pub struct Session {
    globals: Globals,
    engine: OnceCell<Engine>,
}

impl Session {
    pub fn new(globals: Globals) -> Self {
        Self { globals, engine: OnceCell::new() }
    }

    /// The first command makes what it needs.
    pub async fn engine(&self) -> Result<&Engine> {
        self.engine.get_or_try_init(|| async { Engine::open(Config::load(&[])?, Clock::default()).await }).await
    }

    pub async fn call<C: Command>(&self, command: C) -> Result<C::Output> {
        let engine = self.engine().await?;
        let owner = match &self.globals.acting_for {
            None => Owner::local(engine).await?,
            Some(email) => {
                let id = engine.store.find_owner(email).await?;
                Owner::new(engine, id.ok_or_else(|| Error::not_found("There is no user with that address."))?)
            }
        };
        command.run(&owner).await
    }

    /// Runs a command and prints its result.
    pub async fn show<C: Command>(&self, command: C, text: impl FnOnce(&C::Output) -> String) -> Result<()> {
        self.print(&self.call(command).await?, text)
    }

    /// One value, as JSON or as `text` words it.
    pub fn print<T: Serialize>(&self, value: &T, text: impl FnOnce(&T) -> String) -> Result<()> {
        output::write(&if self.globals.json { output::json(value) } else { text(value) })
    }

    pub fn is_json(&self) -> bool {
        self.globals.json
    }

    /// A hint for a person, on standard error.
    pub fn hint(&self, text: &str) {
        if !self.globals.json {
            output::note(text);
        }
    }

    pub fn will_ask(&self) -> bool {
        !self.globals.yes && !self.globals.json && prompt::is_interactive()
    }

    pub fn confirm(&self, consequence: &str) -> Result<()> {
        if self.globals.yes { Ok(()) } else { prompt::confirm(consequence) }
    }

    pub async fn close(&self) {
        if let Some(engine) = self.engine.get() {
            engine.close().await;
        }
    }
}
