//! Seeded properties of header and link reading.

use fastrand::Rng;
use mailtag_analysis::message::{Link, Target, ascii_domain};
use mailtag_analysis::text::clean;
use mailtag_model::{Level, is_invisible};
use url::{Host, Url};

use super::safety_support::{SERVER, html, parse, verdict};

fn jumble(random: &mut Rng, pieces: &[&str], most: usize) -> String {
    (0..random.usize(..=most)).map(|_| *random.choice(pieces).unwrap()).collect()
}

#[test]
fn any_headers_give_well_formed_facts() {
    let names = [
        "From",
        "To",
        "Reply-To",
        "Subject",
        "Message-ID",
        "References",
        "Date",
        "Received",
        "List-Id",
        "Return-Path",
        "Content-Type",
        "Content-Disposition",
        "Authentication-Results",
    ];
    let pieces = [
        "a",
        "B",
        "ü",
        "例",
        "example.org",
        "<a@b.example>",
        "<",
        ">",
        "@",
        "\"",
        "\\",
        "(",
        ")",
        ",",
        ";",
        ":",
        ".",
        " ",
        "\n ",
        "\r",
        "\0",
        "\u{202E}",
        "=?utf-8?q?",
        "=?utf-8?b?",
        "=0A",
        "?=",
        "xn--",
        "dkim=pass",
        "multipart/mixed",
        "boundary=",
        "name*0*=",
        "31 Feb 99999 25:61 +9999",
    ];
    let mut random = Rng::with_seed(2);
    for _ in 0..1500 {
        let mail: String = (0..6)
            .map(|_| format!("{}: {}\n", random.choice(names).unwrap(), jumble(&mut random, &pieces, 10)))
            .collect();
        let message = parse(&mail);
        for id in message.message_id.iter().chain(&message.references) {
            let inner = id.strip_prefix('<').and_then(|id| id.strip_suffix('>')).unwrap();
            assert!(
                inner.contains('@') && inner.chars().all(|c| c.is_ascii_graphic() && !"\"<>".contains(c)),
                "{mail:?}"
            );
        }
        for person in message.from.iter().chain(&message.recipients).chain(&message.reply_to) {
            assert_eq!(person.domain.as_deref().and_then(ascii_domain), person.domain, "{mail:?}");
            assert_eq!(person.address.rsplit_once('@').map(|(_, domain)| domain), person.domain.as_deref(), "{mail:?}");
            assert!(
                !person.address.contains(|c: char| c.is_whitespace() || is_invisible(c) || c.is_uppercase()),
                "{mail:?}"
            );
            assert_eq!(clean(person.name.as_str()), person.name);
        }
        assert!(!message.subject.as_str().contains(is_invisible), "{mail:?}");
        assert!(verdict(&message, Some(SERVER)).score <= 100);
    }
}

#[test]
fn a_link_leads_where_a_browser_would_go() {
    let starts = ["https://", "HTTP://", "https:", "http:\\\\", " https:///", "ht\ntp://"];
    let pieces = [
        "bank", "example", ".", ".", "@", ":", "/", "\\", "?", "#", "80", "0x7f", "%2e", "ü", "。", "\t", "\u{AD}",
        "[::1]",
    ];
    let mut random = Rng::with_seed(3);
    for _ in 0..5000 {
        let href = format!("{}{}", random.choice(starts).unwrap(), jumble(&mut random, &pieces, 7));
        let expected = Url::parse(&href).ok().map(|url| match url.host().unwrap() {
            Host::Domain(name) => Target::Site(name.trim_end_matches('.').to_owned()),
            Host::Ipv4(address) => Target::IpAddress(address.into()),
            Host::Ipv6(address) => Target::IpAddress(address.into()),
        });
        assert_eq!(Link::new(&href).map(|link| link.target), expected, "{href:?}");
    }
}

#[test]
fn no_markup_before_it_hides_a_link_to_an_ip_address() {
    let pieces = [
        "<div>",
        "</div>",
        "<p hidden>",
        "</p>",
        "<a href='https://example.org'>",
        "<a>",
        "</a>",
        "<br>",
        "<b style='font-size:0'>",
        "</b>",
        "é ",
        "://",
        "http://",
        "&amp;",
        "<!-- -->",
        "<td>",
        "<img src=x>",
    ];
    let mut random = Rng::with_seed(4);
    for _ in 0..500 {
        let body = jumble(&mut random, &pieces, 20) + "<a href='http://3221225991/'>Go";
        let links = parse(html("a@example.org", "", &body)).body.links;
        assert_eq!(links.last().unwrap().target, Target::IpAddress([192, 0, 2, 7].into()), "{body}");
    }
}

#[test]
fn damaged_mail_always_gets_a_verdict_that_fits_its_score() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/awkward")).unwrap();
    for mail in folder.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()) {
        let mut random = Rng::with_seed(5);
        for _ in 0..30 {
            let mut damaged = mail.clone();
            for _ in 0..8 {
                damaged[random.usize(..mail.len())] = random.u8(..);
            }
            damaged.truncate(random.usize(..2 * mail.len()));
            let verdict = verdict(&parse(damaged), Some(SERVER));
            let range = match verdict.level {
                Level::Safe => 0..40,
                Level::Doubtful => 40..70,
                Level::Dangerous => 70..101,
            };
            assert!(range.contains(&verdict.score) && range.contains(&verdict.agent_score), "{verdict:?}");
        }
    }
}
