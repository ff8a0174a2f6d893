//! `mailtag evaluate`: measures by running the owner's own commands in a throw-away installation, so the figures are a
//! real sync's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use mailtag_app::Engine;
use mailtag_app::owner::categories::{CategoryDetails, CreateCategory, UpdateCategory};
use mailtag_app::owner::emails::{EmailRecord, Resort};
use mailtag_app::owner::{Command, Owner};
use mailtag_model::{Category, Clock, Level, Named, Result, Source, fold};
use mailtag_platform::config::Paths;
use serde::Serialize;

use super::Session;
use super::output::{count, table};
use super::scratch::{Scratch, add_and_sync};

#[derive(clap::Args)]
pub struct Evaluate {
    /// An mbox file, or a folder of .eml and mbox files. Mail in a folder or mbox that is named after a category
    /// should be sorted into it. With NAME/earlier and NAME/later, NAME is learned from the first and tested on
    /// the second
    path: PathBuf,
}

#[derive(Default, Serialize)]
struct Rollup {
    emails: u64,
    /// Of those that have a right category.
    labelled: u64,
    sorted_right: u64,
    sorted_into: BTreeMap<String, u64>,
    doubtful: u64,
    dangerous: u64,
}

impl Rollup {
    fn add(&mut self, email: &EmailRecord, right: Option<&str>) {
        let level = email.safety.as_ref().map(|safety| safety.level);
        self.emails += 1;
        self.labelled += u64::from(right.is_some());
        self.sorted_right += u64::from(right.is_some() && right == email.category.as_deref());
        *self.sorted_into.entry(email.category.clone().unwrap_or_default()).or_default() += 1;
        self.doubtful += u64::from(level == Some(Level::Doubtful));
        self.dangerous += u64::from(level == Some(Level::Dangerous));
    }

    fn row(&self, name: &str) -> [String; 5] {
        let share = |part: u64, whole: u64| match whole {
            0 => "-".to_owned(),
            _ => format!("{:.1}% ({part})", 100.0 * part as f64 / whole as f64),
        };
        let (right, flagged) =
            (share(self.sorted_right, self.labelled), share(self.doubtful + self.dangerous, self.emails));
        [name.into(), self.emails.to_string(), right, flagged, share(self.dangerous, self.emails)]
    }
}

#[derive(Default, Serialize)]
struct Figures {
    learned_from: usize,
    folders: BTreeMap<String, Rollup>,
    total: Rollup,
}

impl Evaluate {
    pub async fn run(self, session: &Session) -> Result<()> {
        let scratch = Scratch::new()?;
        let engine = Engine::open(scratch.config(None)?, Clock::default()).await?;
        let figures = measure(&Owner::local(&engine).await?, Paths::absolute(&self.path, Path::new("."))?).await;
        engine.close().await;
        session.print(&figures?, |figures| {
            let rows = figures.folders.iter().map(|(name, tally)| tally.row(name)).chain([figures.total.row("(all)")]);
            let table = table(["FOLDER", "EMAILS", "SORTED RIGHT", "FLAGGED", "DANGEROUS"], rows, "");
            format!("{table}\n\nThe sorter learned from {} first.", count(figures.learned_from, "email"))
        })
    }
}

async fn measure(owner: &Owner, path: PathBuf) -> Result<Figures> {
    add_and_sync(owner, "Mail", Source::Mbox { path }).await?;
    let mut figures = Figures::default();
    let subject = |folder: &str, part: &str| {
        folder.strip_suffix(part).map(|name| name.rsplit('/').next().unwrap_or(name).to_owned())
    };
    let folders = owner.shown_folders().await?;
    for folder in &folders {
        let Some(name) = subject(&folder.name, "/earlier") else { continue };
        let details = CategoryDetails { learn_from: vec![folder.name.clone()], ..CategoryDetails::default() };
        let saved = match Category::find(&owner.catalog().await?.categories, &name) {
            Ok(_) => UpdateCategory { name, new_name: None, details, no_webhook: false }.run(owner).await?,
            Err(_) => CreateCategory { name, details }.run(owner).await?,
        };
        figures.learned_from += saved.learned;
    }
    if figures.learned_from > 0 {
        Resort::default().run(owner).await?;
    }
    let catalog = owner.catalog().await?;
    for folder in folders.iter().filter(|folder| !folder.name.ends_with("/earlier")) {
        let name = subject(&folder.name, "/later").or_else(|| subject(&folder.name, "")).unwrap_or_default();
        let right = catalog.categories.iter().find(|category| fold(&category.name) == fold(&name));
        for email in owner.emails_in(folder).await? {
            for tally in [figures.folders.entry(folder.name.clone()).or_default(), &mut figures.total] {
                tally.add(&email, right.map(Named::name));
            }
        }
    }
    Ok(figures)
}
