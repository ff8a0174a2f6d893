//! Typed facts from the tuning mail.

use crate::facts_support::{extracted, summary, tuning_mail};

#[test]
fn each_tuning_email_yields_exactly_its_facts() {
    let mail = tuning_mail();
    let wrong = mail.iter().filter_map(|(expected, email)| {
        let found = summary(&extracted(email));
        let subject = email.lines().find(|line| line.starts_with("Subject:")).unwrap();
        (found != *expected)
            .then(|| format!("{subject}\n  expected {}\n  found    {}\n", expected.join("; "), found.join("; ")))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(!mail.is_empty() && wrong.is_empty(), "{} of {}:\n{}", wrong.len(), mail.len(), wrong.concat());
}
