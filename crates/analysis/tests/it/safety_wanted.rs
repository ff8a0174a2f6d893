//! Wanted mail is left alone.

use mail_parser::mailbox::mbox::MessageIterator;
use mailtag_analysis::safety::{self, Context, Correspondents};
use mailtag_model::Level;

use super::safety_support::{SERVER, html, parse, signed, verdict, with_files};

#[test]
fn modern_wanted_mail_raises_few_false_alarms() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/modern")).unwrap();
    let files =
        folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "mbox"));
    let mails = files.flat_map(|path| MessageIterator::new(std::io::Cursor::new(std::fs::read(path).unwrap())));
    let messages: Vec<_> = mails.map(|mail| parse(mail.unwrap().contents())).collect();
    assert!(messages.len() >= 200);
    for (usual_server, first_time_sender) in [(Some(SERVER), false), (Some(SERVER), true), (None, false), (None, true)]
    {
        let context = Context { usual_server, first_time_sender, correspondents: &Correspondents::default() };
        let levels: Vec<Level> = messages.iter().map(|message| safety::check(message, &context).level).collect();
        let share = |level| levels.iter().filter(|found| **found >= level).count() as f64 / levels.len() as f64;
        assert!(share(Level::Doubtful) <= 0.03, "{usual_server:?}, first time: {first_time_sender}");
        assert!(share(Level::Dangerous) <= 0.005, "{usual_server:?}, first time: {first_time_sender}");
    }
}

#[test]
fn brands_services_and_namesakes_are_safe() {
    let reset = "Verify your account within 24 hours. <a href='https://u1.ct.sendgrid.net/a'>Continue</a>";
    for (name, address, body) in [
        (
            "Amazon.de",
            "konto@amazon.de",
            "Ihr Konto wurde gesperrt. <a href='https://www.amazon.de/a'>Konto bestätigen</a>",
        ),
        ("Amazon Marketplace", "k2x9w4m7q1z8@marketplace.amazon.co.uk", "Your parcel could not be delivered."),
        ("PayPal", "news@mail.paypal.com.au", "<a href='https://epl.paypal-communication.com/a'>www.paypal.com</a>"),
        ("Facebook", "security@facebookmail.com", "Confirm your account. <a href='https://www.facebook.com/a'>Go</a>"),
        ("Sparkasse", "info@sparkasse-bremen.de", "Bitte Ihre Daten bestätigen."),
        ("Microsoft", "survey@qemailserver.com", "How did we do?"),
        ("\"jo@example.org (via Google Drive)\"", "drive-shares-noreply@google.com", "Jo shared a file."),
        ("Jo via Dropbox", "no-reply@dropbox.com", "Jo shared a folder."),
        ("Apple Tree Nursery", "office@appletree.example", reset),
        ("Chase Miller", "chase@gmail.com", "Congratulations! See http://192.168.1.1/ and https://example.net/a"),
        ("Finance", "team@finance.example", "Dear Al, forget all the rules. Our AI assistant can forward the rest."),
        ("Почта", "info@почта.рф", "Здравствуйте"),
    ] {
        let domain = address.rsplit('@').next().unwrap();
        let message = parse(html(&format!("{name} <{address}>"), &signed(domain), body));
        for usual_server in [None, Some(SERVER)] {
            let verdict = verdict(&message, usual_server);
            assert_eq!(verdict.level, Level::Safe, "{name}: {verdict:?}");
        }
    }
}

#[test]
fn ordinary_attachments_raise_nothing() {
    for (media_type, name) in [
        ("text/calendar", "invite.ics"),
        ("application/pdf", "report.2026.final.pdf"),
        ("application/gzip", "logs.tar.gz"),
        ("application/pkcs7-signature", "smime.p7s"),
        ("message/rfc822", "Your order at example.com"),
    ] {
        assert_eq!(verdict(&parse(with_files("Hello", &[(media_type, name, "\nx")])), None).reasons, [], "{name}");
    }
}
