//! Reads COPYUID codes (RFC 4315 §3), which servers get wrong in many ways, so that they serve only as hints.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::open::parse_validity;
use super::uids::Uid;

/// The epoch and key of each copy, by its source.
pub type Copies = BTreeMap<Uid, (String, String)>;

/// The arguments of the COPYUID code in a status response, however malformed.
pub fn find(response: &[u8]) -> Option<String> {
    static CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i-u)\[COPYUID\b([^\]\r\n]*)").expect("valid"));
    Some(String::from_utf8_lossy(&CODE.captures(response)?[1]).into_owned())
}

/// What the well-formed ones among `codes` say of `sources`, which are in rising order.
pub fn copies(codes: &[String], sources: &[Uid]) -> Copies {
    let pairs = |code: &String| {
        let [validity, from, to] = code.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let (from, to) = (members(from, sources.len())?, members(to, sources.len())?);
        let epoch = parse_validity(validity).to_string();
        let fits = from.len() == to.len() && from.iter().all(|uid| sources.binary_search(uid).is_ok());
        fits.then(|| from.into_iter().zip(to).map(move |(from, to)| (from, (epoch.clone(), to.to_string()))))
    };
    codes.iter().filter_map(pairs).flatten().collect()
}

/// `None` for a set that is malformed, names a UID twice, or has more than `most`.
fn members(set: &str, most: usize) -> Option<Vec<Uid>> {
    let mut members = Vec::new();
    for part in set.split(',') {
        let (first, last) = part.split_once(':').unwrap_or((part, part));
        let (first, last): (u32, u32) = (first.parse().ok()?, last.parse().ok()?);
        for uid in first.min(last)..=first.max(last) {
            members.push(Uid::new(uid).filter(|uid| members.len() < most && !members.contains(uid))?);
        }
    }
    Some(members)
}
