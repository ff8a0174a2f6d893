//! Tests of how signs add up to a level.

use mailtag_model::{Level, Reason, Verdict};

use super::{Context, Correspondents, check};
use crate::message::parse;

fn verdict(from: &str, html: &str, first_time_sender: bool) -> Verdict {
    let mail = format!("From: {from}\nTo: owner@example.com\nSubject: News\nContent-Type: text/html\n\n{html}");
    let context = Context { usual_server: None, first_time_sender, correspondents: &Correspondents::default() };
    check(&parse(mail.as_bytes(), mail.len() as u64), &context)
}

#[test]
fn a_first_email_is_flagged_only_when_its_sender_is_in_doubt() {
    let levels = |from, html| [false, true].map(|is_first| verdict(from, html, is_first).level);
    assert_eq!(levels("Jo <jo@example.org>", "The mirror is at http://203.0.113.7/files"), [Level::Safe; 2]);
    assert_eq!(levels("\"boss@example.com\" <jo@example.org>", "Are you in?"), [Level::Safe, Level::Doubtful]);
}

#[test]
fn other_signs_grow_with_the_lure() {
    let level = |text: &str| {
        verdict("Daily <feed@example.org>", &format!("{text} <a href=https://other.test/a>More</a>"), true).level
    };
    let lure = "Congratulations, you have won! Claim your prize.";
    assert_eq!(level("The winner was a tortoise."), Level::Safe);
    assert_eq!(level(lure), Level::Doubtful);

    let article = "A long walk by the river. ".repeat(200);
    let score = |text: String| {
        verdict("Daily <feed@example.org>", &format!("{text} <a href=https://other.test/a>More</a>"), false).score
    };
    assert!(score(format!("{article} {lure}")) < score(format!("{lure} {article}")));
}

#[test]
fn stand_ins_for_letters_disguise_a_name() {
    let is_disguised =
        |name| verdict(&format!("{name} <a@example.org>"), "Hi", false).reasons.contains(&Reason::DisguisedText);
    assert!(["Supp0rt", "lNVOICE Desk", "PortaI"].into_iter().all(is_disguised));
    assert!(
        !["OpenAI", "LinkedIn", "Auth0", "McINTYRE", "Web2.0", "Al GORE", "Elizabeth II"].into_iter().any(is_disguised)
    );
}
