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

fn level(mail: &str) -> Level {
    verdict(&parse(mail), Some(SERVER)).level
}

#[test]
fn a_brands_second_domain_is_flagged_by_what_it_does() {
    let mail = |domain: &str, body: &str| html(&format!("Spotify <team@{domain}>"), &signed(domain), body);
    let to_brand = "Your answer is here: <a href='https://support.spotify.com/a'>Help</a>";
    let to_itself = "Your answer is here: <a href='https://spotify-help.example/a'>Help</a>";
    assert_eq!(level(&mail("spotify-help.example", to_brand)), Level::Safe);
    assert_eq!(level(&mail("spotifynews.example", &format!("{to_brand} https://spotifynews.example/a"))), Level::Safe);
    assert_eq!(level(&mail("spotify-help.example", to_itself)), Level::Doubtful);
    assert_eq!(level(&mail("spotify-help.example", &format!("Verify your account. {to_itself}"))), Level::Dangerous);
    assert_eq!(level(&mail("sp0tify.example", to_brand)), Level::Dangerous);
    assert_ne!(level(&mail("gmail.com", to_brand)), Level::Safe);
}

#[test]
fn a_forwarded_copy_is_judged_by_its_writer() {
    let forward = |prefix: &str, quoted: &str, href: &str| {
        let body = format!(
            "See below. {quoted} Your delivery is pending until customs fees are paid. <a href='{href}'>www.dhl.com</a>"
        );
        html("Jo <jo@gmail.com>", &signed("gmail.com"), &body).replace("Hello", &format!("{prefix}: Your DHL parcel"))
    };
    for (prefix, quoted) in [
        ("Fwd", "From: DHL &lt;noreply@dhl.com&gt; Date: today"),
        ("WG", "Von: DHL [mailto:noreply@dhl.com] Gesendet: heute"),
        ("TR", "De : noreply@dhl.com Objet : colis"),
    ] {
        assert_eq!(level(&forward(prefix, quoted, "https://www.dpdhl.com/a")), Level::Safe, "{prefix}");
        assert_eq!(level(&forward(prefix, quoted, "https://example.net/a")), Level::Dangerous, "{prefix}");
    }
    assert_eq!(level(&forward("Fwd", "From: DHL &lt;a@example.net&gt;", "https://example.net/a")), Level::Dangerous);
}

#[test]
fn a_name_that_is_masked_as_a_secret_is_still_checked() {
    let mail = html("\"Netflix~\" <a@example.org>", "", "Your verification code is 481516.");
    assert_eq!(level(&mail), Level::Doubtful);
}

#[test]
fn a_shops_notice_with_trackers_and_a_preheader_is_safe() {
    let menu = "<a href='https://click.larchwood.example/m'>Shop</a> ".repeat(8);
    let body = format!(
        "<div style='display:none'>On its way{}</div>{menu}Your delivery is pending with the carrier. Follow it at \
         <a href='https://click.larchwood.example/t'>www.dhl.com/track</a>",
        "&zwnj;&nbsp;".repeat(200)
    );
    assert_eq!(level(&html("Larchwood <hi@larchwood.example>", &signed("larchwood.example"), &body)), Level::Safe);
}
