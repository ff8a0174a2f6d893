//! Backups, the move to PostgreSQL, and a new secret key.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use super::{Acting, row_counts};
use crate::support::agent::Agent;
use crate::support::dovecot::{Dovecot, Profile};
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::keyring::Keyring;
use crate::support::mail::note;
use crate::support::postgres::Postgres;
use crate::support::receiver::Receiver;

fn contents(home: &Home) -> Vec<Value> {
    let lists = [["emails", "list"], ["agents", "list"], ["views", "list"], ["cleanup", "plans"], ["cleanup", "rules"]];
    lists.map(|list| home.json(&list)).into()
}

#[test]
fn an_installation_moves_to_postgres_whole() {
    let home = Home::on_sqlite();
    let key = Acting(&home, None).furnish_simply();
    let (before, rows) = (contents(&home), row_counts(&home));
    home.fails(&["move-to-postgres"], 2, "MAILTAG_DATABASE_URL");
    let served = home.serve();
    let home = home.with("MAILTAG_DATABASE_URL", &Postgres::shared().new_database());
    home.fails(&["move-to-postgres"], 1, "daemon stop");
    drop(served);
    assert_eq!(home.run(&["move-to-postgres"]).code, 0);
    assert_eq!((row_counts(&home), contents(&home)), (rows, before));
    home.fails(&["move-to-postgres"], 2, "--yes");
    assert_eq!(home.sync()["mailboxes"][0]["new_emails"], 0);
    let _served = home.serve();
    assert_eq!(Agent::new(&home.mcp_url(), &key).subjects(json!({})), ["Mine sale 0"]);
}

#[test]
fn a_backup_under_load_is_consistent_and_a_restore_destroys_nothing_unasked() {
    let home = Home::new().with("MAILTAG_CHANGES_PER_HOUR", "1000000");
    let agent = Agent::new(&home.mcp_url(), &Acting(&home, None).furnish_simply());
    let (id, served, done) = (home.emails()[0]["id"].clone(), home.serve(), AtomicBool::new(false));
    let relabel = |category| drop(agent.ok("relabel_email", json!({"id": id, "category": category})));
    relabel("Mine");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            ["Personal", "Mine"].into_iter().cycle().take_while(|_| !done.load(Ordering::Relaxed)).for_each(relabel)
        });
        let ran = home.run(&["backup", "saved/copy.db"]);
        done.store(true, Ordering::Relaxed);
        assert_eq!(ran.code, 0, "{ran:?}");
    });
    home.fails(&["backup", "saved/copy.db"], 2, "--yes");
    home.fails(&["backup", "secret.key", "--yes"], 2, "own files");
    home.fails(&["restore", "saved/copy.db", "--yes"], 1, "Stop every replica");
    drop(served);

    let (before, file) = (contents(&home), fs::read(home.path("saved/copy.db")).unwrap());
    home.fails(&["restore", "saved/copy.db"], 2, "--yes");
    for damaged in [&b""[..], b"not a database", &file[..file.len() / 2]] {
        fs::write(home.path("damaged.db"), damaged).unwrap();
        home.fails(&["restore", "damaged.db", "--yes"], 2, "Nothing was changed");
    }
    assert_eq!(contents(&home), before);

    let elsewhere = Home::new().with("MAILTAG_SECRET_KEY_FILE", &home.env["MAILTAG_SECRET_KEY_FILE"]);
    assert_eq!(elsewhere.run(&["restore", home.path("saved/copy.db").to_str().unwrap()]).code, 0);
    let calls = elsewhere.json(&["activity", "--limit", "0"]).as_array().unwrap().len();
    assert_eq!(elsewhere.email("Mine sale 0")["category"], ["Personal", "Mine"][calls % 2], "a change and its record");
    assert_eq!(elsewhere.sync()["mailboxes"][0]["new_emails"], 0);

    home.json(&["mailboxes", "remove", "Mine"]);
    home.json(&["restore", "saved/copy.db"]);
    assert_eq!(home.emails().len(), 7);
    assert_eq!(fs::read(home.path("saved/copy.db")).unwrap(), file);
    assert_eq!(fs::read_dir(home.path("saved")).unwrap().count(), 1);
}

#[test]
fn a_new_secret_key_reaches_every_sealed_value() {
    let (home, dovecot, receiver) = (Home::new(), Dovecot::start(Profile::Modern), Receiver::start(&[]));
    dovecot.deliver("ann", "INBOX", &note("Before"), hours_ago(1), "");
    home.add_imap("ann", &dovecot, &[]);
    home.sync();
    home.json(&["categories", "update", "Personal", "--webhook", &receiver.url]);
    // As a service's tokens are sealed.
    home.sql(
        "INSERT INTO service_tokens (mailbox_id, owner_id, sealed) SELECT id, owner_id, sealed_secret FROM mailboxes",
    );
    let served = home.serve();
    home.fails(&["rotate-secret-key", "--key-file", "new.key"], 1, "Stop every replica");
    drop(served);
    home.fails(&["rotate-secret-key"], 2, "--key-file");
    home.fails(&["rotate-secret-key", "--key-file", "secret.key"], 2, "present key");
    assert_eq!(home.json(&["rotate-secret-key", "--key-file", "new.key"])["values"], 4);

    let old = home.with("MAILTAG_PUBLIC_URL", "https://mail.example.org");
    let ran = old.run_program(crate::support::home::MAILTAG_MCP, &["serve"], "");
    assert!(ran.code == 1 && ran.stderr.contains("secret key is not the one"), "{ran:?}");
    let home = old.without("MAILTAG_PUBLIC_URL").without("MAILTAG_SECRET_KEY_FILE");
    assert_eq!(home.json(&["rotate-secret-key", "--key-file", "newer.key"])["values"], 4);
    dovecot.deliver("ann", "INBOX", &note("After"), hours_ago(0), "");
    home.sync();
    assert_eq!((home.emails().len(), receiver.posted().len()), (2, 1));
}

#[test]
fn a_key_in_the_keyring_is_replaced_there() {
    let keyring = Keyring::start();
    let home = Home::new().without("MAILTAG_SECRET_KEY_FILE").with("DBUS_SESSION_BUS_ADDRESS", &keyring.bus);
    home.add_maildir("mail", &[]).deliver("", &note("Dinner"), hours_ago(1), "");
    home.json(&["backup", "earlier.db"]);
    assert_eq!(home.json(&["rotate-secret-key"])["values"], 1);
    assert_eq!(home.sync()["mailboxes"][0]["emails"], 1);
    home.json(&["restore", "earlier.db"]);
    assert_eq!(home.sync()["mailboxes"][0]["emails"], 1);
}

#[test]
fn a_damaged_database_can_be_restored_with_tables_of_any_length() {
    let home = Home::on_sqlite();
    Acting(&home, None).furnish_simply();
    home.sql(
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1234)
         INSERT INTO protected_senders SELECT id, n || '.example' FROM numbers, owners",
    );
    let rows = row_counts(&home);
    home.json(&["backup", "copy.db"]);
    fs::write(home.path("mailtag/mailtag.db"), [7; 8192]).unwrap();
    home.fails(&["restore", "copy.db", "--yes"], 1, "aside");
    fs::rename(home.path("mailtag/mailtag.db"), home.path("damaged.db")).unwrap();
    home.json(&["restore", "copy.db"]);
    assert_eq!(row_counts(&home), rows);
}
