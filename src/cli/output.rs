//! Everything that reaches the terminal. Text from mail, agents or servers can't carry escape codes through here.

use std::io::{ErrorKind, Write};

use comfy_table::presets::NOTHING;
use console::{Term, style};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use mailtag_model::{Error, Result, one_line};
use serde::Serialize;

pub fn write(text: &str) -> Result<()> {
    match writeln!(std::io::stdout().lock(), "{text}") {
        // Whoever was reading, such as `head`, has had enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        other => other.map_err(|error| Error::unavailable(format!("Can't write the output: {error}."))),
    }
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("results serialise")
}

pub fn note(text: &str) {
    writeln!(std::io::stderr(), "{}", one_line(text)).ok();
}

pub fn report(error: &Error) {
    writeln!(std::io::stderr(), "{} {}", style("error:").red().bold().for_stderr(), one_line(&error.detail)).ok();
    if let Some(remedy) = &error.remedy {
        note(remedy);
    }
}

/// Aligned columns, or `if_empty` when there are no rows. On a terminal, long lines are cut to its width.
pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>, if_empty: &str) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(NOTHING).set_header(header);
    table.add_rows(rows.into_iter().map(|row| row.map(|cell| one_line(&cell))));
    if table.is_empty() {
        return if_empty.to_owned();
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    let width = Term::stdout().size_checked().map_or(usize::MAX, |(_, columns)| columns.into());
    let mut lines: Vec<String> =
        table.lines().map(|line| console::truncate_str(line.trim_end(), width, "…").into()).collect();
    lines[0] = style(&lines[0]).bold().to_string();
    lines.join("\n")
}

/// A label and its value on each line.
pub fn fields<'a>(pairs: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let pairs: Vec<_> = pairs.into_iter().collect();
    let width = pairs.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let line =
        |(label, value): &(&str, String)| format!("{}  {}", style(format!("{label:width$}")).bold(), one_line(value));
    pairs.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// In the machine's time zone, to the minute.
pub fn time(time: impl Into<Option<Timestamp>>) -> String {
    time.into()
        .map_or("never".into(), |time| TimeZone::system().to_datetime(time).strftime("%Y-%m-%d %H:%M").to_string())
}

pub fn size(bytes: u64) -> String {
    indicatif::DecimalBytes(bytes).to_string()
}

pub fn cut(text: &str, width: usize) -> String {
    console::truncate_str(text, width, "…").into()
}

/// "1 email", "2 emails".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
