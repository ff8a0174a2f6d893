//! Senders as people type or paste them.

use super::{Error, Result, domain_as_typed, fold};

/// The addresses and domains in `typed`, folded. Each may stand as `Name <address>`, and several may be parted by
/// commas, semicolons or white space. If any part is no sender, all is refused.
pub fn senders_as_typed(typed: &str) -> Result<Vec<String>> {
    // A name in quotes may hold anything, even an address.
    let unquoted: String = typed.trim_start_matches('\u{FEFF}').split('"').step_by(2).collect();
    let (mut senders, mut rest) = (Vec::new(), unquoted.as_str());
    while let Some((before, after)) = rest.split_once('<') {
        // The name reaches back to the last separator, or further while it can only be a name: `Doe, Ann`.
        let earlier = before.rsplit_once(is_separator).map_or("", |(earlier, _)| earlier);
        let earlier = earlier
            .rsplit_once(is_separator)
            .filter(|(_, last)| !last.contains(['@', '.']))
            .map_or_else(|| if earlier.contains(['@', '.']) { earlier } else { "" }, |(earlier, _)| earlier);
        senders.extend(words(earlier).map(sender));
        let (address, after) = after.split_once('>').unwrap_or((after, ""));
        senders.push(sender(address.trim()).filter(|sender| sender.contains('@')));
        rest = after;
    }
    senders.extend(words(rest).map(sender));
    let is_whole = !senders.is_empty() && typed.matches('"').count().is_multiple_of(2);
    senders.into_iter().collect::<Option<Vec<String>>>().filter(|_| is_whole).ok_or_else(|| {
        Error::invalid("A sender must be an address such as ann@example.org, or a domain such as example.org.")
            .remedy("Part several with commas. A name may stand before an address in angle brackets.")
    })
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\n' | '\r')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| is_separator(c) || c.is_whitespace()).filter(|word| !word.is_empty())
}

fn sender(word: &str) -> Option<String> {
    let word = fold(word);
    let word = word.trim_start_matches("mailto:").trim_matches('\'');
    let (user, domain) = word.rsplit_once('@').unwrap_or(("", word));
    let domain = domain_as_typed(domain).ok().filter(|domain| !domain.split('.').any(str::is_empty))?;
    match user {
        "" | "*" => domain.contains('.').then_some(domain),
        _ if user.len() > 128 || user.contains(|c: char| c.is_whitespace() || "@<>()[]:,;\\*".contains(c)) => None,
        _ => Some(format!("{user}@{domain}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_forms_give_the_same_senders() {
        for typed in [
            "ann@example.org,shop.example",
            " Ann <ANN@Example.org>; @shop.example ",
            "\"Doe, Ann (ann@old.example)\" <ann@example.org>\r\n*.shop.example",
            "Doe, Ann <ann@example.org>, *@shop.example",
            "\u{FEFF}mailto:ann@example.org shop.example",
        ] {
            assert_eq!(senders_as_typed(typed).unwrap(), ["ann@example.org", "shop.example"], "{typed}");
        }
        let three = senders_as_typed("a@x.example, Doe, B. <b@x.example>, C <c@x.example>").unwrap();
        assert_eq!(three, ["a@x.example", "b@x.example", "c@x.example"]);
    }

    #[test]
    fn what_is_no_sender_is_refused() {
        let wrong =
            ["", "Ann", "Ann Doe", "com", "ann@", "a@b@example.org", "Ann <>", "a..example", "ann@example.org, Bob"];
        for typed in
            wrong.into_iter().chain(["https://example.org/x", "news*@example.org", "a@x.example \"b@x.example"])
        {
            assert!(senders_as_typed(typed).is_err(), "{typed}");
        }
    }
}
