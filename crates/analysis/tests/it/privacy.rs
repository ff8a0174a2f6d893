//! Private marks and the masking of secrets, without the encoder.

use mailtag_analysis::classify::Reading;
use mailtag_analysis::message::{Message, parse};
use mailtag_model::{Mark, Marks};

const BULK: &str = "List-Unsubscribe: <https://lists.example/u>\n";

fn examine(from: &str, headers: &str, subject: &str, text: &str) -> (Message, Marks) {
    let bytes = format!("From: {from}\nSubject: {subject}\n{headers}Content-Type: text/plain; charset=utf-8\n\n{text}");
    let mut message = parse(bytes.as_bytes(), bytes.len() as u64);
    let reading = Reading::of(&message, None);
    reading.mask_secrets(&mut message);
    let findings = reading.findings();
    (message, findings.clear.union(findings.doubtful))
}

#[test]
fn private_mail_that_looks_like_another_category_is_withheld() {
    let cases = [
        (
            Mark::Health,
            "billing@quietroom.example",
            "",
            "Receipt for your session",
            "50 minutes with Dr Okafor. Paid 120.00",
        ),
        (Mark::Health, "digest@circle.example", BULK, "This week in your group", "4 new posts in Living with MS"),
        (
            Mark::Legal,
            "Jo Hart <jo@hart.example>",
            "",
            "Thursday at 2?",
            "to go through the custody papers before the hearing",
        ),
        (Mark::Intimate, "Spark <hello@spark.example>", BULK, "3 people like you", "Open the app to see who."),
        (Mark::Money, "hr@firm.example", "", "Your payslip for May", "Net pay 2,310.44 goes to your account today."),
        (
            Mark::Access,
            "news@daily.example",
            BULK,
            "Sign in to The Daily",
            "Here is your magic link. It expires in 15 minutes.",
        ),
    ];
    for (mark, from, headers, subject, text) in cases {
        assert!(examine(from, headers, subject, text).1.contains(mark), "{subject}");
    }
}

#[test]
fn near_misses_are_not_withheld() {
    let cases = [
        (
            "The Daily <news@daily.example>",
            BULK,
            "Morning briefing",
            "Top stories: a study links sleep to heart disease, say researchers. Read more.",
        ),
        (
            "FitHub <hello@fithub.example>",
            BULK,
            "January offer",
            "Join the gym today and get 50% off your first month.",
        ),
        (
            "Acme <legal@acme.example>",
            BULK,
            "We are updating our terms of service",
            "The new terms and privacy policy apply from 1 March.",
        ),
        ("Shop <orders@shop.example>", "", "Your order 48213 has shipped", "Two mugs are on their way. Total 24.00."),
    ];
    for (from, headers, subject, text) in cases {
        assert_eq!(examine(from, headers, subject, text).1, Marks::NONE, "{subject}");
    }
}

#[test]
fn secrets_are_masked_however_they_are_put() {
    let cases = [
        ("Use 482913 to complete your order", "482913"),
        ("KXQPLM is your code", "KXQPLM"),
        ("Here's your number: 7731", "7731"),
        ("904417", "904417"),
    ];
    for (subject, secret) in cases {
        for text in ["", "Enter it within ten minutes. Never share it."] {
            let (message, withheld) = examine("Shop <hi@shop.example>", "", subject, text);
            assert!(!message.subject.as_str().contains(secret) && withheld.contains(Mark::Access), "{subject}: {text}");
        }
    }
}

#[test]
fn a_secret_that_is_a_word_or_looks_like_a_flight_is_masked_too() {
    let text = "That is your temporary password. Sign in with it, and then choose your own.";
    for (from, subject, secret) in [
        ("Quill", "Welcome, marzipan", "marzipan"),
        ("Quill", "Welcome KT4821", "KT4821"),
        ("Quill", "Welcome: Pear-17-Otter", "Pear-17-Otter"),
        ("Quill", "Welcome, password zugzwang for card 5521904", "zugzwang"),
        ("Quill ZEBRA", "Welcome", "ZEBRA"),
    ] {
        let (message, _) = examine(&format!("{from} <hi@quill.example>"), "", subject, text);
        let shown = format!("{} {}", message.subject.as_str(), message.from.unwrap().name.as_str());
        assert!(!shown.contains(secret) && shown.contains("Welcome") && shown.contains("Quill"), "{shown}");
    }
}

#[test]
fn harmless_numbers_stay() {
    for subject in ["[OPS-4821] Login code broken", "Order 482913 has shipped", "Flight LH423 on 14 March 2027"] {
        let (message, _) = examine("Ann Roe <ann@firm.example>", "", subject, "See the details inside.");
        assert_eq!(message.subject.as_str(), subject);
    }
}

#[test]
fn bland_mail_raises_no_doubt() {
    let texts =
        ["", "Hello.", "Are you free for dinner on Saturday? Love to the kids.", "See you tomorrow.", "Some text."];
    for from in ["Sam <sam@example.org>", "kim@friend.example", "Ann Roe <ann@gmail.com>", "info@acme.example"] {
        for (subject, text) in
            ["Hi", "Note 1", "Lunch", "Private", ""].into_iter().flat_map(|one| texts.map(|text| (one, text)))
        {
            assert_eq!(examine(from, "", subject, text).1, Marks::NONE, "{from}: {subject}: {text}");
        }
    }
}
