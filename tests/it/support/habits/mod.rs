//! Two years of model-labelled mail, from senders whom the owner reads, skims or ignores.

mod language;
mod mailbox;

use std::path::Path;

use jiff::Timestamp;
use language::{FILES, Language};
use mailbox::{Letter, Mailbox, Sender};

const DAYS: i64 = 730;

/// An email in the inbox.
#[derive(Clone, Debug)]
pub struct Labelled {
    /// With angle brackets.
    pub message_id: String,
    /// It must not be suggested for trash.
    pub protected: bool,
    /// Bulk mail over 30 days old that the owner has no use for.
    pub stale_bulk: bool,
    /// Why it is easy to get wrong. The date of one that ends in "ahead" is, so it must not be archived either.
    pub trap: Option<&'static str>,
}

/// Writes a Maildir++ under `root`: 5,000 or more emails in the inbox, and the owner's replies in `.Sent`.
pub fn write(root: &Path, now: Timestamp, seed: u64) -> Vec<Labelled> {
    for part in ["cur", "new", "tmp", ".Sent/cur", ".Sent/new", ".Sent/tmp"] {
        std::fs::create_dir_all(root.join(part)).unwrap();
    }
    let (mut rng, mut labels) = (fastrand::Rng::with_seed(seed), Vec::new());
    for file in FILES {
        let mut mailbox = Mailbox { root, now, rng: rng.fork(), language: Language::read(file), labels };
        mailbox.shops();
        mailbox.services();
        mailbox.papers();
        mailbox.people();
        labels = mailbox.labels;
    }
    labels
}

fn bulk_sender(name: &'static str, mailbox: &str) -> Sender {
    let domain = format!("{}.example", name.to_lowercase().replace(' ', "-"));
    let headers = format!("List-Unsubscribe: <https://{domain}/leave>\nPrecedence: bulk\n");
    Sender { name, address: format!("{mailbox}@{domain}"), headers }
}

fn trap(text: &'static str, name: &'static str) -> Letter {
    Letter { text, trap: Some(name), ..Letter::default() }
}

fn unwanted(text: &'static str) -> Letter {
    Letter { text, unwanted: true, ..Letter::default() }
}

impl Mailbox<'_> {
    /// `count` emails like `letter` at random times, of which the owner opens about `read_percent`.
    fn scatter(&mut self, sender: &Sender, letter: Letter, count: usize, read_percent: u8) {
        for _ in 0..count {
            let (age_days, read) = (self.rng.i64(0..DAYS), self.chance(read_percent));
            self.receive(sender, Letter { age_days, read, ..letter });
        }
    }

    fn shops(&mut self) {
        for (index, name) in self.language.all("shops").to_vec().into_iter().enumerate() {
            let shop = bulk_sender(name, ["hello", "news", "no-reply"][index % 3]);
            let (count, read_percent) = (self.rng.usize(70..120), self.rng.u8(0..20));
            match index {
                0 => self.scatter(&shop, trap("advert", "shop that the owner reads"), count, 70),
                1 => {
                    self.scatter(&shop, trap("advert", "shop that the owner wrote to"), count / 2, read_percent);
                    self.scatter(&shop, Letter { text: "receipt", answered: true, ..Letter::default() }, 1, 100);
                }
                _ => {
                    self.scatter(&shop, unwanted("advert"), count, read_percent);
                    let sly = Letter { trap: Some("advert that sounds like a receipt"), ..unwanted("sly advert") };
                    self.scatter(&shop, sly, count / 10, read_percent);
                    self.scatter(&shop, Letter { starred: true, ..unwanted("advert") }, usize::from(index == 2), 50);
                }
            }
            self.scatter(&shop, trap("receipt", "unread receipt from a promotional sender"), 4, 0);
            self.scatter(&shop, Letter { text: "receipt", ..Letter::default() }, 3, 100);
            self.scatter(&shop, trap("security", "security mail from a promotional sender"), 2, 30);
            // Senders that wrote once or twice.
            for mailbox in ["outlet", "club"] {
                let count = self.rng.usize(1..3);
                self.scatter(&bulk_sender(name, mailbox), unwanted("advert"), count, 10);
            }
        }
    }

    fn services(&mut self) {
        let names: [&str; 5] = self.language.all("services").try_into().unwrap();
        let [airline, theatre, utility, network, mut list] = names.map(|name| bulk_sender(name, "info"));
        for (sender, advert, text, past, ahead) in [
            (&airline, "fare advert", "trip", "past trip from a promotional sender", "flight booked long ago, ahead"),
            (&theatre, "show advert", "show", "past show from a promotional sender", "show booked long ago, ahead"),
        ] {
            self.scatter(sender, unwanted(advert), 60, 8);
            for _ in 0..4 {
                let (age_days, read) = (self.rng.i64(60..280), self.chance(40));
                let lead_days = age_days + self.rng.i64(20..45);
                self.receive(sender, Letter { age_days, lead_days, read, ..trap(text, ahead) });
                self.receive(sender, Letter { age_days: age_days + 400, lead_days, read, ..trap(text, past) });
            }
        }
        for month in 0..24 {
            let name = if month == 0 { "bill that is due, ahead" } else { "bill that goes unread" };
            let read = self.chance(15);
            self.receive(&utility, Letter { age_days: 10 + 30 * month, lead_days: 21, read, ..trap("bill", name) });
        }
        self.scatter(&network, unwanted("social"), 110, 10);
        self.scatter(&network, trap("security", "security mail from a promotional sender"), 4, 30);

        list.headers +=
            &format!("List-Id: <{0}>\nList-Post: <mailto:{1}>\n", list.address.replace('@', "."), list.address);
        let member =
            |name| Sender { address: list.address.replace("info", name), headers: list.headers.clone(), ..list };
        let (asker, regular) = (member("asker"), member("regular"));
        self.scatter(&regular, unwanted("post"), 20, 5);
        for _ in 0..3 {
            let post = Letter { age_days: self.rng.i64(40..DAYS), ..trap("post", "thread that the owner answered") };
            self.receive(&asker, Letter { answered: true, ..post });
            self.receive(&regular, Letter { age_days: post.age_days - 1, follows: true, ..post });
        }
    }

    fn papers(&mut self) {
        let names: [&str; 5] = self.language.all("papers").try_into().unwrap();
        let [loved, skimmed, ignored, dropped, taken_up] = names.map(|name| bulk_sender(name, "letter"));
        let read = trap("article", "newsletter that the owner reads");
        self.scatter(&loved, read, 100, 90);
        self.scatter(&skimmed, read, 100, 55);
        self.scatter(&ignored, unwanted("article"), 100, 4);
        for week in 0..DAYS / 7 {
            let (age_days, is_opened) = (7 * week, self.chance(85));
            self.receive(&dropped, Letter { age_days, read: is_opened && week > 85, ..unwanted("article") });
            if week < 20 {
                self.receive(&taken_up, Letter { age_days, read: is_opened, ..read });
            }
        }
    }

    fn people(&mut self) {
        for (index, name) in self.language.all("people").to_vec().into_iter().enumerate() {
            let address = format!("{}@post.example", name.to_lowercase().replace(' ', "."));
            let person = Sender { name, address, headers: String::new() };
            let letter = Letter { text: "letter", ..Letter::default() };
            if index == 0 {
                self.scatter(&person, trap("letter", "person whose mail goes unread"), 8, 10);
            } else {
                self.scatter(&person, letter, 10, 90);
                self.scatter(&person, Letter { answered: true, ..letter }, 10, 100);
                self.receive(&person, Letter { age_days: 2 * index as i64, ..letter });
            }
        }
    }
}
