//! Nothing secret reaches the disk or a log, and failures lose nothing.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::json;

use crate::support::dovecot::{Dovecot, Profile};
use crate::support::home::{Home, MAILTAG};
use crate::support::mail::{email, note};
use crate::support::{eventually, hours_ago};

/// All the bytes below `folder`, once each file and folder is seen to be its owner's alone.
fn private_contents(folder: &Path) -> String {
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
        if path.is_dir() {
            private_contents(&path)
        } else {
            String::from_utf8_lossy(&fs::read(path).unwrap()).to_lowercase()
        }
    };
    fs::read_dir(folder).unwrap().map(read).collect()
}

#[test]
fn the_data_folder_and_the_log_hold_no_text_key_or_password() {
    let dovecot =
        Dovecot::start_with(Profile::Modern, "passdb {\n driver = static\n args = password=Gr8-walrus-pw\n}\n");
    let home = Home::on_sqlite();
    let mail = email(
        "Quillon Verdigris <quillon@example.org>",
        "Marzipan: your code is 771234",
        "The xylophonist owes zabaglione.",
    );
    dovecot.deliver("ann", "INBOX", &mail, hours_ago(1), "");
    let (port, ca_file) = (dovecot.port().to_string(), dovecot.ca_file());
    let add = [
        "mailboxes",
        "add",
        "imap",
        "ann",
        "--user",
        "ann",
        "--host",
        "localhost",
        "--port",
        &port,
        "--tls",
        "starttls",
    ];
    home.json_with_input(
        &[&add[..], &["--ca-file", ca_file.to_str().unwrap(), "--password-stdin"]].concat(),
        "Gr8-walrus-pw\n",
    );
    let hook = home.json(&["categories", "update", "Work", "--webhook", "https://hooks.example/private-path"]);
    let (agent, served) = (home.agent("desk", &["--all-emails", "--subject", "--sender", "full"]), home.serve());
    eventually("it is synced", || agent.subjects(json!({})).len() == 1);
    home.json(&["emails", "relabel", home.emails()[0]["id"].as_str().unwrap(), "Work"]);

    let (data, log) = (private_contents(&home.path("mailtag")), home.log().to_lowercase());
    assert!(data.contains("marzipan"), "the search can see the index");
    let secret_key = fs::read_to_string(home.path("secret.key")).unwrap();
    let secrets = [
        "xylophonist",
        "zabaglione",
        "771234\u{0}",
        "Gr8-walrus-pw",
        "private-path",
        &agent.key[4..],
        secret_key.trim(),
        hook["webhook_secret"].as_str().unwrap(),
    ];
    for secret in secrets.map(str::to_lowercase) {
        assert!(!data.contains(&secret) && !log.contains(&secret), "{secret}");
    }
    assert!(!data.contains("code is 771234") && !log.contains("marzipan") && !log.contains("quillon"));

    drop(served);
    home.json(&["mailboxes", "remove", "ann"]);
    let data = private_contents(&home.path("mailtag"));
    assert!(!data.contains("marzipan") && !data.contains("quillon"), "removing a mailbox erases it");
}

#[test]
fn a_wrong_password_or_an_untrusted_certificate_says_so_and_stores_nothing() {
    let (home, dovecot) = (Home::new(), Dovecot::start(Profile::Modern));
    let (port, ca_file) = (dovecot.tls_port().to_string(), dovecot.ca_file());
    let add = |trust: &[&str], password: &str| {
        let add = [
            "mailboxes",
            "add",
            "imap",
            "ann",
            "--user",
            "ann",
            "--host",
            &format!("localhost:{port}"),
            "--password-stdin",
        ];
        home.run_program(MAILTAG, &[&add, trust].concat(), password)
    };
    let wrong = add(&["--ca-file", ca_file.to_str().unwrap()], "not-it");
    assert!(wrong.code == 4 && wrong.stderr.contains("password") && !wrong.stderr.contains("not-it"), "{wrong:?}");
    let untrusted = add(&[], "secret");
    assert!(untrusted.code == 1 && untrusted.stderr.contains("--pin"), "{untrusted:?}");
    assert_eq!(home.json(&["mailboxes", "list"]), json!([]));

    let pin =
        untrusted.stderr.split(|c: char| !c.is_ascii_hexdigit() && c != ':').find(|word| word.len() >= 64).unwrap();
    assert_eq!(add(&["--pin", pin], "secret").code, 0);
    home.fails(&["mailboxes", "add", "imap", "bob", "--user", "bob@unknown.example"], 2, "--host");
}

#[test]
fn a_lost_or_wrong_secret_key_is_never_replaced() {
    let home = Home::new();
    home.add_maildir("mail", &[]).deliver("", &note("kept"), hours_ago(1), "");
    home.sync();
    let (path, key) = (home.path("secret.key"), fs::read_to_string(home.path("secret.key")).unwrap());
    fs::remove_file(&path).unwrap();
    let maildir = crate::support::mail::Maildir { path: home.path("mail") };
    maildir.deliver("", &note("new"), hours_ago(0), "");
    home.fails(&["sync"], 1, "secret key is not in");
    assert!(!path.exists());
    fs::write(&path, "another key, long enough to be taken for one").unwrap();
    home.fails(&["sync"], 1, "not the one");
    assert_eq!(home.emails().len(), 1);

    fs::write(&path, key.replace('\n', "\r\n")).unwrap();
    let home = home.without("MAILTAG_SECRET_KEY_FILE");
    home.sync();
    assert_eq!(home.emails().len(), 2);
}
