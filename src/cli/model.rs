//! `mailtag model`: the sentence encoder's files.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use indicatif::{ProgressBar, ProgressStyle};
use mailtag_app::model::{self, Status};
use mailtag_model::Result;
use mailtag_platform::config::{Config, Paths};

use super::Session;
use super::sync::report_to;

#[derive(Subcommand)]
pub enum Verb {
    /// Download it (480 MB) from the model hub, and check it
    Install {
        /// Copy model.safetensors and tokenizer.json from this folder instead
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
    },
    /// Say whether it is installed, and where
    Status,
    /// Delete it. More new mail is then unsure
    Remove,
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        session.refuse_remote("The server's operator installs its model. For this machine, run `mailtag logout`.")?;
        let config = Config::load(&[])?;
        match self {
            Self::Install { from } => {
                let from = from.map(|folder| Paths::absolute(&folder, Path::new("."))).transpose()?;
                install(&config, from.as_deref()).await?;
                session.hint(
                    "The next sync reads recent mail with it. After that, `mailtag emails resort` sorts it anew.",
                );
            }
            Self::Status => {}
            Self::Remove => model::remove(&session.operator().await?.config)?,
        }
        session.print(&Status::of(&config)?, |status| match status.installed {
            true => format!("The model is installed in {}.", status.folder.display()),
            false => "The model is not installed. `mailtag model install` fetches it.".into(),
        })
    }
}

/// Installs it, with a progress bar on a terminal.
pub async fn install(config: &Config, from: Option<&Path>) -> Result<()> {
    let style = ProgressStyle::with_template("{bar:30} {decimal_bytes}/{decimal_total_bytes}, {eta} left");
    let bar = ProgressBar::new(model::BYTES).with_style(style.expect("the template is valid"));
    let installed = model::install(config, from, report_to(&bar)).await;
    bar.finish_and_clear();
    installed
}
