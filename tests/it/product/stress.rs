//! When the machine misbehaves, MailTag says so or goes on, and loses nothing.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use jiff::SignedDuration;
use mailtag_model::Clock;
use serde_json::json;

use crate::support::home::{Home, MAILTAG, MAILTAG_MCP};
use crate::support::mail::{message_id, note};
use crate::support::{block_on, eventually, hours_ago};

#[test]
fn a_full_disk_stops_a_sync_which_then_resumes() {
    let home = Home::on_sqlite();
    let maildir = home.add_maildir("mail", &[]);
    (0..900).for_each(|number| drop(maildir.deliver("", &note(&format!("note {number}")), hours_ago(1000), "")));
    // Past this size, in blocks of 512 bytes, a write fails as it does on a full disk.
    let full = home.run_program("sh", &["-c", r#"trap '' XFSZ; ulimit -f 1400; exec "$0" sync"#, MAILTAG], "");
    assert!(full.code == 1 && full.stderr.contains("disk"), "{full:?}");
    assert!(home.emails().len() < 900);
    assert_eq!(home.sync()["mailboxes"][0]["emails"], 900);
}

#[test]
fn a_read_only_data_folder_is_named() {
    let home = Home::on_sqlite();
    home.json(&["views", "create", "Kept"]);
    let set_modes = |folder: u32, file: u32| {
        fs::set_permissions(home.path("mailtag"), PermissionsExt::from_mode(folder)).unwrap();
        fs::set_permissions(home.path("mailtag/mailtag.db"), PermissionsExt::from_mode(file)).unwrap();
    };
    set_modes(0o500, 0o400);
    let without_privilege: &[&str] =
        if home.path("").metadata().unwrap().uid() == 0 { &["--bounding-set=-dac_override"] } else { &[] };
    for command in [&[MAILTAG, "views", "create", "New"][..], &[MAILTAG_MCP, "serve"]] {
        let ran = home.run_program("setpriv", &[without_privilege, command].concat(), "");
        assert!(ran.code == 1 && ran.stderr.contains("/mailtag/") && ran.stderr.contains("permissions"), "{ran:?}");
    }
    set_modes(0o700, 0o600);
    assert_eq!(home.json(&["views", "list"]).as_array().unwrap().len(), 1);
}

#[test]
fn a_damaged_database_is_reported_and_left_as_it_is() {
    for start in [0, 4096] {
        let home = Home::on_sqlite().with_unusable_database();
        home.json(&["views", "create", "Kept"]);
        let path = home.path("mailtag/mailtag.db");
        let mut bytes = fs::read(&path).unwrap();
        bytes[start..].fill(0xAB);
        fs::write(&path, &bytes).unwrap();
        home.fails(&["views", "list"], 1, "backup");
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn commands_agents_and_sync_write_at_once() {
    let home = Home::new().with("MAILTAG_CHANGES_PER_HOUR", "1000");
    let maildir = home.add_maildir("mail", &[]);
    let (agent, _served) = (home.agent("busy", &["--all-emails", "--change", "views"]), home.serve());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            (0..600).for_each(|number| drop(maildir.deliver("", &note(&format!("note {number}")), hours_ago(1), "")))
        });
        scope.spawn(|| {
            (0..40).for_each(|number| drop(agent.ok("create_view", json!({"name": format!("Agent {number}")}))))
        });
        scope.spawn(|| (0..15).for_each(|number| drop(home.json(&["views", "create", &format!("Owner {number}")]))));
        scope.spawn(|| (0..3).for_each(|_| drop(home.sync())));
    });
    assert_eq!(
        (home.sync()["mailboxes"][0]["emails"].as_u64(), home.json(&["views", "list"]).as_array().unwrap().len()),
        (Some(600), 55)
    );
    assert!(maildir.files("").iter().all(|file| !file.to_str().unwrap().ends_with(',')), "each has its keyword");
}

#[test]
fn limits_leases_and_write_back_go_on_when_the_clock_jumps() {
    let (home, clock) =
        (Home::new().with("MAILTAG_REQUESTS_PER_MINUTE", "2").with("MAILTAG_SYNC_SECONDS", "1"), Clock::default());
    let maildir = home.add_maildir("mail", &[]);
    maildir.deliver("", &note("first"), hours_ago(200), "");
    home.sync();
    let (agent, _served) = (home.agent("desk", &["--all-emails", "--change", "labels"]), home.serve_on(&clock));
    for (hours, category) in [(0, "Work"), (-72, "Travel"), (144, "Finance"), (-72, "Social")] {
        clock.advance(SignedDuration::from_hours(hours));
        (0..2).for_each(|_| {
            drop(agent.ok("relabel_email", json!({"message_id": message_id("first"), "category": category})))
        });
        eventually("it is written back", || {
            fs::read_to_string(maildir.path.join("dovecot-keywords")).unwrap().contains(category)
        });
    }
    maildir.deliver("", &note("second"), hours_ago(1), "");
    eventually("new mail still arrives", || home.emails().len() == 2);
    assert_eq!(
        (home.email("first")["labelled_by"].as_str(), home.json(&["activity"]).as_array().unwrap().len()),
        (Some("agent"), 8)
    );
}

#[test]
fn a_clock_that_leaps_years_ahead_and_is_put_right_deletes_nothing() {
    let (home, clock) = (Home::new(), Clock::default());
    let (agent, served) = (home.agent("desk", &["--all-emails"]), home.serve());
    agent.call("list_categories", json!({}));
    drop(served);
    let engine = home.engine(&clock);
    for hours in [0, 50_000, 1, 20, -50_000, 25, 25] {
        clock.advance(SignedDuration::from_hours(hours));
        block_on(engine.store.prune()).unwrap();
        assert_eq!(home.json(&["activity"]).as_array().unwrap().len(), 1, "after {hours} hours");
    }
}
