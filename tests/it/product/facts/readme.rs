//! The answers on the README's first screen are those that the demo gives.

use std::fs;

use jiff::Timestamp;
use mailtag_app::owner::agents::CreateKey;
use mailtag_app::owner::mailboxes::{AddMailbox, SyncMailbox};
use mailtag_app::owner::{Command, Owner};
use mailtag_model::{Clock, Field, FieldSpec, GrantSpec, Source};

use crate::support::agent::Agent;
use crate::support::home::Home;
use crate::support::{block_on, project_file};

/// 14 March 2026, 09:45 UTC.
const THEN: Timestamp = Timestamp::constant(1_773_481_500, 0);

#[test]
fn the_readmes_generated_answers_are_the_demos() {
    let (home, clock) = (Home::new(), Clock::default());
    clock.advance(THEN.duration_since(clock.now()));
    mailtag::demo::write_maildir(&home.path("Sample"), THEN).unwrap();
    let engine = home.engine(&clock);
    let key = block_on(async {
        let owner = Owner::local(&engine).await?;
        let (name, source) = ("Sample".to_owned(), Source::Maildir { path: home.path("Sample") });
        AddMailbox { name: name.clone(), source, secret: None, choices: Default::default() }.run(&owner).await?;
        SyncMailbox { name, progress: None }.run(&owner).await?;
        let fields = FieldSpec::revealing(&[Field::Amounts, Field::Dates, Field::Parcels]);
        let grant = GrantSpec { all_emails: true, fields, ..GrantSpec::default() };
        CreateKey { name: "assistant".into(), grant }.run(&owner).await
    });
    let (agent, _served) = (Agent::new(&home.mcp_url(), &key.unwrap().key), home.serve_on(&clock));

    let readme = fs::read_to_string(project_file("README.md")).unwrap();
    let mut lines: Vec<String> = readme.lines().map(str::to_owned).collect();
    let calls: Vec<usize> = (0..lines.len()).filter(|place| lines[*place].starts_with("  → ")).collect();
    assert_eq!(calls.len(), 3);
    for place in calls {
        let (tool, arguments) = lines[place].trim_start_matches("  → ").split_once(' ').unwrap();
        let data = agent.ok(tool, serde_json::from_str(arguments).unwrap());
        let first = data.get("totals").map_or(&data["items"][0]["fact"], |totals| &totals[0]);
        assert!(first.is_object(), "{tool} {arguments} gives {data}");
        lines[place + 1] = format!("  ← {first}");
    }
    let wanted = lines.join("\n") + "\n";
    match std::env::var_os("MAILTAG_REGENERATE") {
        Some(_) => fs::write(project_file("README.md"), wanted).unwrap(),
        None => assert!(readme == wanted, "README.md is out of date: run MAILTAG_REGENERATE=1 cargo test generated"),
    }
}
