//! The mail to measure on: the labelled test mail, and longer emails made from its words.

use fastrand::Rng;
use mail_parser::MessageParser;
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
///
/// Each takes its sender's name and mailbox, subject, list header and opening from a labelled email. These decide how
/// much of it the extraction of facts reads, so receipts, letters and adverts each cost what they do in real mail.
pub fn made_up(count: usize, size: usize) -> Vec<Vec<u8>> {
    let text = |emails: &Vec<Vec<u8>>| emails.iter().map(|bytes| parse(bytes, bytes.len() as u64).text + " ").collect();
    let categories = labelled();
    let texts: Vec<String> = categories.iter().map(text).collect();
    let vocabularies: Vec<Vec<&str>> = texts
        .iter()
        .map(|text| text.split_whitespace().filter(|word| !word.contains(['<', '@', '/'])).collect())
        .collect();
    let mut random = Rng::with_seed(1);
    let made = |number: usize| {
        let category = number % categories.len();
        let model = random.choice(&categories[category]).unwrap();
        email(&mut random, model, &vocabularies[category], number, size).into()
    };
    (0..count).map(made).collect()
}

fn email(random: &mut Rng, model: &[u8], words: &[&str], number: usize, size: usize) -> String {
    let mut phrase = |length: usize| words[random.usize(..words.len() - length)..][..length].join(" ");
    let (site, date) = (format!("sender{number}.example"), "Mon, 2 Mar 2026 09:00:00 +0000");
    let (headers, opening) =
        (MessageParser::new().parse_headers(model).unwrap(), parse(model, model.len() as u64).text);
    let from = headers.from().and_then(|from| from.first()).unwrap();
    let (name, (mailbox, _)) = (from.name().unwrap_or_default(), from.address().unwrap().split_once('@').unwrap());
    let bulk = headers.header("List-Unsubscribe").map(|_| format!("List-Unsubscribe: <https://{site}/leave>\n"));
    let (subject, bulk) = (headers.subject().unwrap_or_default(), bulk.unwrap_or_default());
    let head = format!(
        "Received: from out.{site} by mx.example.com; {date}\n\
         Authentication-Results: mx.example.com; spf=pass smtp.mailfrom={site}; dkim=pass header.d={site}\n\
         From: \"{name}\" <{mailbox}@{site}>\nTo: owner@example.com\nSubject: {subject}\nDate: {date}\n\
         Message-ID: <{number}@{site}>\n{bulk}Content-Type: multipart/alternative; boundary=part\n\n"
    );
    let mut text = String::from("--part\nContent-Type: text/plain; charset=utf-8\n\n");
    let mut html = String::from("--part\nContent-Type: text/html; charset=utf-8\n\n<table>");
    for line in opening[..opening.floor_char_boundary(size / 8)].lines() {
        text += &format!("{line}\n");
        html += &format!("<tr><td>{}</td></tr>\n", line.replace('<', "&lt;"));
    }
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
