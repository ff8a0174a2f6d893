//! Reads the time on an mbox's `From ` line, in the spellings that mail programs have used.

use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use regex::{Captures, Regex};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// Hours east of UTC. Any other name counts as UTC, which RFC 4155 asks for anyway.
const ZONES: &[(&str, i32)] = &[
    ("EDT", -4),
    ("EST", -5),
    ("CDT", -5),
    ("CST", -6),
    ("MDT", -6),
    ("MST", -7),
    ("PDT", -7),
    ("PST", -8),
    ("BST", 1),
    ("CET", 1),
    ("MET", 1),
    ("CEST", 2),
    ("MEST", 2),
    ("EET", 2),
    ("EEST", 3),
    ("JST", 9),
];

/// As in `Apr 16 09:53:04 +0000 2015`, in `16 Apr 2015 09:53:04 +0000`, and in `2015-04-16 09:53:04`.
static SPELLINGS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    let month = format!("(?<month>{})[a-z]*", MONTHS.join("|"));
    let clock = r"(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?:\.\d+)?)?";
    let zones = r"(?: +(?:[a-z]+(?:[+-]\d\d:?\d\d)?|[+-]\d\d:?(?:\d\d)?))*";
    [
        format!(r" {month} +(?<day>\d\d?) +{clock}{zones} +(?<year>\d{{4}}|\d\d)\b"),
        format!(r"[ ,](?<day>\d\d?)[ -]+{month}[ -]+(?<year>\d{{4}}|\d\d) +{clock}"),
        format!(r" (?<year>\d{{4}})-(?<month>\d\d)-(?<day>\d\d)[ T]{clock}"),
    ]
    .map(|pattern| Regex::new(&format!("(?i-u){pattern}")).expect("valid"))
});

/// `None` if there is no time, or only the 1970 that programs write when they don't know it.
pub fn time(line: &[u8]) -> Option<Timestamp> {
    let line = String::from_utf8_lossy(line);
    let parts = SPELLINGS.iter().find_map(|spelling| spelling.captures(&line))?;
    let offset = Offset::from_seconds(zone_seconds(&line[parts.name("minute")?.end()..])).ok()?;
    let local = civil(&parts).filter(|local| local.year() > 1970)?;
    offset.to_timestamp(local).ok()
}

fn civil(parts: &Captures<'_>) -> Option<DateTime> {
    let number = |name| parts.name(name)?.as_str().parse::<i8>().ok();
    let named = || MONTHS.iter().position(|month| month.eq_ignore_ascii_case(&parts["month"])).map(|at| at as i8 + 1);
    let year = match parts["year"].parse::<i16>().ok()? {
        short @ 0..70 => short + 2000,
        short @ 70..100 => short + 1900,
        year => year,
    };
    let (month, second) = (number("month").or_else(named)?, number("second").unwrap_or(0).min(59));
    DateTime::new(year, month, number("day")?, number("hour")?, number("minute")?, second, 0).ok()
}

/// The zone in what follows the clock's minutes, whether before or after the year.
fn zone_seconds(rest: &str) -> i32 {
    static NUMERIC: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)([+-])(\d\d):?(\d\d)?\b").expect("valid"));
    if let Some(zone) = NUMERIC.captures(rest) {
        let number = |at| zone.get(at).and_then(|digits| digits.as_str().parse().ok()).unwrap_or(0);
        return (number(2) * 3600 + number(3) * 60) * if &zone[1] == "-" { -1 } else { 1 };
    }
    let named = rest.split_whitespace().find_map(|word| ZONES.iter().find(|(name, _)| *name == word));
    named.map_or(0, |(_, hours)| hours * 3600)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_usual_spelling_gives_its_time() {
        for spelled in [
            "a@example.org Thu Apr  2 09:53:00 2015",
            "1234@xxx Thu Apr 02 09:53:00 +0000 2015",
            "- Thu Apr  2 11:53:00 2015 +0200",
            "may@example.org Thu Apr  2 04:23:00 -0530 2015",
            "a@example.org Thu Apr 2 02:53:00 PDT 2015",
            "a@example.org Thu Apr 2 05:53 EDT 15 remote from gateway",
            "a@example.org Thu Apr  2 10:53:00 GMT+0100 2015",
            "a at example.org  Thu Apr  2 09:53:00 2015",
            "???@??? Thu, 2 Apr 2015 10:53:00 +0100",
            "a@example.org 02-Apr-15 09:53:00 GMT",
            "a@example.org 2015-04-02T11:53:00+02:00",
        ] {
            let line = format!("From {spelled}\r\n");
            assert_eq!(time(line.as_bytes()), "2015-04-02T09:53:00Z".parse().ok(), "{spelled}");
        }
        for timeless in ["From \n", "From -\n", "From - Thu Jan  1 00:00:00 1970\n", "From a Mon Feb 31 10:00 2015\n"] {
            assert_eq!(time(timeless.as_bytes()), None, "{timeless}");
        }
    }
}
