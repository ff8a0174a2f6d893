//! Offers the owner's own folders as categories.

use mailtag_app::owner::emails::Resort;
use mailtag_app::owner::filing::{FolderOffer, LearnFolder, ListFolderOffers};
use mailtag_model::{Result, fold, one_line};

use crate::cli::output::{count, report};
use crate::cli::{Session, prompt};

pub async fn offer(session: &Session) -> Result<()> {
    let offers = session.call(ListFolderOffers).await?;
    if offers.is_empty() {
        return Ok(());
    }
    eprintln!("\nYour folders can be categories too. The mail in them teaches the sorter.");
    for (number, offer) in (1..).zip(&offers) {
        eprintln!("  {number}. {} ({})", one_line(&offer.folder), count(offer.emails, "email"));
    }
    let chosen = loop {
        match chosen(&offers, &prompt::ask_or("Which? Their numbers, all or none", Some("none"))?) {
            Some(chosen) => break chosen,
            None => eprintln!("Type numbers from 1 to {}, such as 1, 3.", offers.len()),
        }
    };
    for FolderOffer { folder, category, .. } in chosen.iter().copied().cloned() {
        session.call(LearnFolder { folder, category }).await.inspect_err(report).ok();
    }
    if !chosen.is_empty() {
        session.call(Resort::default()).await?;
    }
    Ok(())
}

fn chosen<'a>(offers: &'a [FolderOffer], typed: &str) -> Option<Vec<&'a FolderOffer>> {
    let numbers = typed.split([',', ' ', '.']).filter(|number| !number.is_empty());
    match fold(typed).as_str() {
        "none" => Some(Vec::new()),
        "all" => Some(offers.iter().collect()),
        _ => numbers.map(|number| offers.get(number.parse::<usize>().ok()?.checked_sub(1)?)).collect(),
    }
}
