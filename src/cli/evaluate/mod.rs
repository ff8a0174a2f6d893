//! `mailtag evaluate`: measures by running the owner's own commands in a throw-away installation, so the figures are a
//! real sync's.

mod figures;

use std::path::{Path, PathBuf};

use mailtag_app::owner::emails::{EmailRecord, Resort};
use mailtag_app::owner::filing::LearnFolder;
use mailtag_app::owner::{Command, Owner};
use mailtag_app::{Engine, model};
use mailtag_model::{Category, Clock, Mark, Named, Result, Source, choice, hash_number};
use mailtag_platform::config::{Config, Paths};

use self::figures::{Figures, Mistake, Truth};
use super::Session;
use super::scratch::{Scratch, add_and_sync};

#[derive(clap::Args)]
pub struct Evaluate {
    /// An mbox file, or a folder of .eml and mbox files. Mail in a folder or mbox that is named after a category
    /// should be sorted into it, and in one named after a private mark should get that. With NAME/earlier and
    /// NAME/later, NAME is learned from the first and tested on the second
    path: PathBuf,
    /// Decides which senders are on the tuning side, and which on the held-out side
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// List the wrong categories and missed marks of the tuning side
    #[arg(long)]
    errors: bool,
    /// Leave out the language model, though it is installed
    #[arg(long)]
    no_model: bool,
}

impl Evaluate {
    pub async fn run(self, session: &Session) -> Result<()> {
        let scratch = Scratch::new()?;
        let mut config = Config { encodes_old_mail: true, ..scratch.config(None)? };
        if !self.no_model {
            config.model_dir = Config::load(&[])?.model_dir;
        }
        let figures = Figures { seed: self.seed, encoder: model::is_installed(&config), ..Figures::default() };
        let engine = Engine::open(config, Clock::default()).await?;
        let figures = self.measure(&Owner::local(&engine).await?, figures).await;
        engine.close().await;
        session.print(&figures?, Figures::describe)
    }

    async fn measure(&self, owner: &Owner, mut figures: Figures) -> Result<Figures> {
        add_and_sync(owner, "Mail", Source::Mbox { path: Paths::absolute(&self.path, Path::new("."))? }).await?;
        let subject = |folder: &str, part: &str| {
            folder.strip_suffix(part).map(|name| name.rsplit('/').next().unwrap_or(name).to_owned())
        };
        let folders = owner.shown_folders().await?;
        for folder in &folders {
            let Some(category) = subject(&folder.name, "/earlier") else { continue };
            figures.learned_from += LearnFolder { folder: folder.name.clone(), category }.run(owner).await?.learned;
        }
        if figures.learned_from > 0 {
            Resort::default().run(owner).await?;
        }
        let (catalog, mut errors) = (owner.catalog().await?, Vec::new());
        for folder in folders.iter().filter(|folder| !folder.name.ends_with("/earlier")) {
            let name = subject(&folder.name, "/later").or_else(|| subject(&folder.name, "")).unwrap_or_default();
            let category = Category::find(&catalog.categories, &name).ok().map(Named::name);
            let truth = Truth { category, mark: choice::<Mark>("", &name).ok().filter(|_| category.is_none()) };
            for email in owner.emails_in(folder).await? {
                let is_held_out = self.is_held_out(&email);
                let side = if is_held_out { &mut figures.held_out } else { &mut figures.tuning };
                for counts in [figures.folders.entry(folder.name.clone()).or_default(), &mut figures.total, side] {
                    counts.add(&email, truth);
                }
                if !is_held_out && truth.is_missed_by(&email) {
                    errors.push(Mistake { folder: folder.name.clone(), email });
                }
            }
        }
        Ok(Figures { errors: self.errors.then_some(errors), ..figures })
    }

    /// Half of all senders are, each with all their mail.
    fn is_held_out(&self, email: &EmailRecord) -> bool {
        let sender = format!("{} {}", self.seed, email.sender.address.as_deref().unwrap_or_default());
        hash_number(blake3::hash(sender.as_bytes())) % 2 == 0
    }
}
