//! The mail to measure on: the labelled test mail, and longer emails made from its words.

use fastrand::Rng;
use mail_parser::mailbox::mbox::MessageIterator;
use mailtag_analysis::message::parse;
use mailtag_analysis::sort::DEFAULT_CATEGORIES;

/// The emails of each default category, in the order of [`DEFAULT_CATEGORIES`].
pub fn labelled() -> Vec<Vec<Vec<u8>>> {
    let read = |(name, _)| {
        let mbox =
            std::fs::read(format!("{}/../../tests/data/modern/{name}.mbox", env!("CARGO_MANIFEST_DIR"))).unwrap();
        MessageIterator::new(&mbox[..]).map(|email| email.unwrap().unwrap_contents()).collect()
    };
    DEFAULT_CATEGORIES.into_iter().map(read).collect()
}

/// `count` emails of about `size` bytes, with a text part, an HTML part and a link in each paragraph.
pub fn made_up(count: usize, size: usize) -> Vec<Vec<u8>> {
    let text = |emails: &Vec<Vec<u8>>| emails.iter().map(|bytes| parse(bytes, bytes.len() as u64).text + " ").collect();
    let texts: Vec<String> = labelled().iter().map(text).collect();
    let vocabularies: Vec<Vec<&str>> = texts
        .iter()
        .map(|text| text.split_whitespace().filter(|word| !word.contains(['<', '@', '/'])).collect())
        .collect();
    let mut random = Rng::with_seed(1);
    (0..count).map(|number| email(&mut random, &vocabularies[number % texts.len()], number, size).into()).collect()
}

fn email(random: &mut Rng, words: &[&str], number: usize, size: usize) -> String {
    let mut phrase = |length: usize| words[random.usize(..words.len() - length)..][..length].join(" ");
    let (site, date) = (format!("sender{number}.example"), "Mon, 2 Mar 2026 09:00:00 +0000");
    let bulk = if number % 4 == 1 { String::new() } else { format!("List-Unsubscribe: <https://{site}/leave>\n") };
    let head = format!(
        "Received: from out.{site} by mx.example.com; {date}\n\
         Authentication-Results: mx.example.com; spf=pass smtp.mailfrom={site}; dkim=pass header.d={site}\n\
         From: Sender {number} <news@{site}>\nTo: owner@example.com\nSubject: {}\nDate: {date}\n\
         Message-ID: <{number}@{site}>\n{bulk}Content-Type: multipart/alternative; boundary=part\n\n",
        phrase(6)
    );
    let mut text = String::from("--part\nContent-Type: text/plain; charset=utf-8\n\n");
    let mut html = String::from("--part\nContent-Type: text/html; charset=utf-8\n\n<table>");
    while head.len() + text.len() + html.len() + 250 < size {
        let (sentence, link, at) = (phrase(20), phrase(3), html.len());
        text += &format!("{sentence}\n");
        html += &format!(
            "<tr><td style=\"padding:12px;font-family:Arial;color:#222\"><p>{sentence}</p>\n\
             <a href=\"https://click.{site}/c/{number}?at={at}\" style=\"color:#06c\">{link}</a></td></tr>\n"
        );
    }
    format!("{head}{text}{html}</table>\n--part--\n")
}
