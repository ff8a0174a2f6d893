//! The lists in `lists/`, which hold all that the check knows about the world.

pub(super) const BRANDS: &str = include_str!("lists/brands.txt");
pub(super) const HOSTS: &str = include_str!("lists/hosts.txt");
pub(super) const WORDING: &str = include_str!("lists/wording.txt");

pub(super) fn lines(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

pub(super) fn entries(line: &'static str) -> impl Iterator<Item = &'static str> {
    line.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

/// The entries under `[heading]`.
pub(super) fn section(list: &'static str, heading: &'static str) -> impl Iterator<Item = &'static str> {
    let from_heading = lines(list)
        .skip_while(move |line| line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) != Some(heading));
    from_heading.skip(1).take_while(|line| !line.starts_with('[')).flat_map(entries)
}
