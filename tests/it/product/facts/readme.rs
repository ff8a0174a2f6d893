//! The answers on the README's first screen are those that the demo gives.

use jiff::Timestamp;
use mailtag_app::owner::agents::CreateKey;
use mailtag_app::owner::mailboxes::{AddMailbox, SyncMailbox};
use mailtag_app::owner::{Command, Owner};
use mailtag_model::{Clock, Field, FieldSpec, GrantSpec, Source};
use serde_json::Value;

use crate::support::agent::Agent;
use crate::support::home::Home;
use crate::support::{block_on, project_file};

/// 14 March 2026, 09:45 UTC.
const THEN: Timestamp = Timestamp::constant(1_773_481_500, 0);

#[test]
fn the_readme_shows_real_answers() {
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

    let readme = std::fs::read_to_string(project_file("README.md")).unwrap();
    let lines: Vec<&str> = readme.lines().map(str::trim).collect();
    let mut checked = 0;
    for [call, shown] in lines.array_windows() {
        let (Some(call), Some(shown)) = (call.strip_prefix("→ "), shown.strip_prefix("← ")) else { continue };
        let (tool, arguments) = call.split_once(' ').unwrap();
        let data = agent.ok(tool, serde_json::from_str(arguments).unwrap());
        let first = data.get("totals").map_or(&data["items"][0]["fact"], |totals| &totals[0]);
        assert_eq!(first, &serde_json::from_str::<Value>(shown).unwrap(), "{call} gives {first}");
        checked += 1;
    }
    assert_eq!(checked, 3);
}
