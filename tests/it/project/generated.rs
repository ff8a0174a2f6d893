//! Files that derive from the code. `MAILTAG_REGENERATE=1 cargo test generated` writes them anew.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use clap::{Command, CommandFactory};
use clap_complete::{Generator, Shell};
use mailtag::cli::Cli;
use mailtag::cli::server::ServerCli;
use mailtag_http::mcp::TOOLS;
use serde_json::{Value, json};

use crate::support::project_file;

type Files = BTreeMap<String, String>;

/// `folder`, if given, must hold nothing else.
fn hold(folder: Option<&str>, wanted: Files) {
    let is_regenerating = std::env::var_os("MAILTAG_REGENERATE").is_some();
    if let Some(folder) = folder.map(project_file).filter(|_| is_regenerating) {
        fs::remove_dir_all(&folder).ok();
        fs::create_dir_all(folder).unwrap();
    }
    for (path, text) in &wanted {
        if is_regenerating {
            fs::write(project_file(path), text).unwrap();
        }
        let is_current = fs::read_to_string(project_file(path)).is_ok_and(|found| found == *text);
        assert!(is_current, "{path} is out of date: run MAILTAG_REGENERATE=1 cargo test generated");
    }
    if let Some(folder) = folder {
        assert_eq!(fs::read_dir(project_file(folder)).unwrap().count(), wanted.len(), "{folder} has a stray file");
    }
}

fn programs() -> [Command; 2] {
    [Cli::command(), ServerCli::command()]
}

#[test]
fn man_pages_are_current() {
    fn pages(command: &Command, files: &mut Files) {
        let page = clap_mangen::Man::new(command.clone()).source("MailTag");
        let mut text = Vec::new();
        page.render(&mut text).unwrap();
        files.insert(format!("man/{}", page.get_filename()), String::from_utf8(text).unwrap());
        command.get_subcommands().filter(|inner| !inner.is_hide_set()).for_each(|inner| pages(inner, files));
    }
    let mut files = Files::new();
    for mut program in programs().map(|program| program.disable_help_subcommand(true)) {
        program.build();
        pages(&program, &mut files);
    }
    hold(Some("man"), files);
}

#[test]
fn completions_are_current() {
    let mut files = Files::new();
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish, Shell::PowerShell] {
        for mut program in programs() {
            let (name, mut script) = (program.get_name().to_owned(), Vec::new());
            clap_complete::generate(shell, &mut program, &name, &mut script);
            files.insert(format!("completions/{}", shell.file_name(&name)), String::from_utf8(script).unwrap());
        }
    }
    hold(Some("completions"), files);
}

#[test]
fn schema_snapshots_are_current() {
    let snapshot = |tool: &mailtag_http::mcp::ListedTool| {
        (format!("tests/data/schemas/{}.json", tool.declaration.name), format!("{:#}\n", json!(tool.listing)))
    };
    hold(Some("tests/data/schemas"), TOOLS.iter().map(snapshot).collect());
}

#[test]
fn the_page_of_tools_is_current() {
    let mut page = "# Tools\n\n<!-- Generated from the code by `MAILTAG_REGENERATE=1 cargo test generated`. -->\n\n\
        An agent is offered only the tools that its [grant](permissions.md) allows. Each answers with\n\
        [the same envelope](protocol.md#results), and \"Data\" lists what is in its `data`.\n"
        .to_owned();
    for tool in TOOLS.iter() {
        let listing = json!(tool.listing);
        let needs = if tool.declaration.needs.is_empty() { "any grant" } else { tool.declaration.needs };
        let data: Vec<String> =
            properties(&listing["outputSchema"]["properties"]["data"]).map(|(name, _)| format!("`{name}`")).collect();
        let data = if data.is_empty() { "none".into() } else { data.join(", ") };
        write!(
            page,
            "\n## `{}`\n\n{}\n\nNeeds: {needs}. Data: {data}.\n",
            tool.declaration.name,
            listing["description"].as_str().unwrap()
        )
        .unwrap();
        let rows = argument_rows(&listing["inputSchema"], "");
        if !rows.is_empty() {
            write!(page, "\n| Argument | Type | |\n|---|---|---|\n{rows}").unwrap();
        }
    }
    hold(None, Files::from([("docs/tools.md".into(), page)]));
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn argument_rows(schema: &Value, prefix: &str) -> String {
    let row = |(name, property): (&String, &Value)| {
        let choices = property["enum"]
            .as_array()
            .map(|all| all.iter().map(|one| format!("`{}`", one.as_str().unwrap())).collect::<Vec<_>>());
        let kind = choices.map_or_else(|| property["type"].as_str().unwrap().to_owned(), |choices| choices.join(", "));
        let is_required = schema["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
        let (required, meaning) =
            (if is_required { ", required" } else { "" }, property["description"].as_str().unwrap_or_default());
        format!("| `{prefix}{name}` | {kind}{required} | {meaning} |\n") + &argument_rows(property, &format!("{name}."))
    };
    properties(schema).map(row).collect()
}
