//! A thousand users with a thousand emails each, on PostgreSQL, which shares the two cores.

use mailtag_analysis::text::clean;
use mailtag_app::Engine;
use mailtag_app::owner::agents::CreateKey;
use mailtag_app::owner::mailboxes::{AddMailbox, FolderChoices};
use mailtag_app::owner::{Command, Owner};
use mailtag_model::{Clock, Email, EmailId, Field, FieldSpec, GrantSpec, LabelledBy, Result, Source};
use mailtag_store::NewEmail;
use serde_json::json;

use crate::kit::{self, http_request, load, mebibytes, report};
use crate::support::agent::tool_call;
use crate::support::postgres::Postgres;
use crate::support::{block_on, eventually, hours_ago};

const USERS: usize = 1000;
const IDLE_MAILBOXES: usize = 200;

pub fn run() {
    let postgres = Postgres::start();
    calls(&postgres);
    idle_memory(&postgres);
}

fn calls(postgres: &Postgres) {
    let home = kit::home().with("MAILTAG_DATABASE_URL", &postgres.new_database());
    let engine = home.engine(&Clock::default());
    let users: Vec<(String, EmailId)> = (0..USERS).map(|number| block_on(user(&engine, number)).unwrap()).collect();
    home.sql("ANALYZE");
    let _served = home.serve();
    let requests = |call: fn(EmailId) -> serde_json::Value| {
        users.iter().map(|(key, email)| http_request(key, &call(*email))).collect::<Vec<_>>()
    };
    let (look_ups, pages) =
        (requests(|id| tool_call("get_email", json!({"id": id}))), requests(|_| tool_call("list_emails", json!({}))));
    load(&home, 16, &look_ups);
    report("get_email over 16 connections", load(&home, 16, &look_ups));
    report("pages of 50 over 16 connections", load(&home, 16, &pages));
    let mixed: Vec<_> = look_ups.into_iter().zip(pages).flat_map(<[_; 2]>::from).collect();
    report("the two in turn", load(&home, 16, &mixed));
}

/// The mail is put straight into the index, and its mailbox is left disconnected so that no sync removes it.
async fn user(engine: &Engine, number: usize) -> Result<(String, EmailId)> {
    use mailtag_model::{Mailbox, MailboxId, MailboxState};
    let id = engine.store.ensure_owner(&format!("user{number}@example.org")).await?;
    let tx = engine.store.of(id).begin().await?;
    let (source, state) = (Source::Maildir { path: "/none".into() }, MailboxState::Disconnected);
    let mailbox = Mailbox {
        id: MailboxId::random(),
        name: "Mail".into(),
        source,
        sealed_secret: None,
        options: Default::default(),
        state,
        scan_complete: true,
    };
    tx.save_mailbox(&mailbox).await?;
    let catalog = tx.catalog().await?;
    let email = |number: i64| NewEmail {
        is_encoded: false,
        stated_date: None,
        email: Email {
            id: EmailId::random(),
            mailbox: mailbox.id,
            date: hours_ago(number * 6),
            message_id: Some(format!("<{number}@sender.example>")),
            subject: clean("Our picks for the season, and news from the shop"),
            sender_name: clean("A Sender"),
            sender_address: Some(format!("news@sender{}.example", number % 50)),
            sender_domain: Some(format!("sender{}.example", number % 50)),
            category: Some(catalog.categories[number as usize % 10].id),
            labelled_by: LabelledBy::Sorter,
            verdict: None,
            read: false,
            answered: false,
            is_waiting: false,
            extract: Default::default(),
            done: false,
            privacy: Default::default(),
            overruled: None,
        },
        fingerprint: number,
        size: 10_000,
        starred: false,
        in_inbox: true,
        shown: true,
        marks: Vec::new(),
        features: Vec::new(),
        facts: Default::default(),
        proof: Default::default(),
    };
    let emails: Vec<NewEmail> = (0..1000).map(email).collect();
    tx.add_emails(&emails).await?;
    tx.commit().await?;
    let grant = GrantSpec {
        all_emails: true,
        fields: FieldSpec::revealing(&[Field::SenderDomain, Field::Subject]),
        ..GrantSpec::default()
    };
    Ok((CreateKey { name: "bench".into(), grant }.run(&Owner::new(engine, id)).await?.key, emails[0].email.id))
}

/// Each of these users has a real IMAP connection, waiting in IDLE.
fn idle_memory(postgres: &Postgres) {
    let dovecot = kit::dovecot("default_process_limit = 1000\ndefault_client_limit = 4000");
    let home = kit::home()
        .with("MAILTAG_DATABASE_URL", &postgres.new_database())
        .with("MAILTAG_ALLOWED_PRIVATE_HOSTS", "127.0.0.1,localhost");
    let (engine, served) = (home.engine(&Clock::default()), home.serve());
    let resident = [0..20, 20..20 + IDLE_MAILBOXES].map(|users| {
        for number in users {
            let user = format!("user{number}");
            dovecot.deliver(&user, "INBOX", &crate::support::mail::note("Hello"), hours_ago(1), "");
            let owner =
                Owner::new(&engine, block_on(engine.store.ensure_owner(&format!("{user}@example.org"))).unwrap());
            let secret = Some(mailtag_model::Secret::new(crate::support::dovecot::PASSWORD));
            block_on(
                AddMailbox {
                    name: "Mail".into(),
                    source: dovecot.source(&user),
                    secret,
                    choices: FolderChoices::default(),
                }
                .run(&owner),
            )
            .unwrap();
        }
        let is_scanned = |watch: &mailtag_store::Watch| {
            block_on(engine.store.of(watch.owner).catalog()).unwrap().mailboxes[0].scan_complete
        };
        eventually("all are scanned", || block_on(engine.store.watches()).unwrap().iter().all(is_scanned));
        std::thread::sleep(std::time::Duration::from_secs(2));
        mebibytes(served.0.id(), "VmRSS")
    });
    report(
        "memory per idle IMAP mailbox",
        format!("{:.0} KiB", (resident[1] - resident[0]) * 1024.0 / IDLE_MAILBOXES as f64),
    );
}
