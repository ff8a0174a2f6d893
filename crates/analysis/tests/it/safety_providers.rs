//! The results of real providers, forwarders and alias services.

use mailtag_analysis::message::Check;
use mailtag_model::Level::{self, *};
use mailtag_model::Reason;

use super::safety_support::{SERVER, html, parse, signed, verdict};

const PAYPAL: &str = "PayPal <service@paypal.com>";

/// Each provider's server, and its headers for the results of DMARC, DKIM and SPF.
fn layouts(dmarc: &str, dkim: &str, spf: &str) -> [(&'static str, String); 4] {
    let block = |headers: &[&str]| headers.iter().map(|value| format!("Authentication-Results: {value}\n")).collect();
    let (fastmail, proton) = ("mx-01.messagingengine.com", "mail.protonmail.ch");
    [
        ("google.com", block(&[&format!("mx.google.com; {spf}; {dmarc}; {dkim}")])),
        (
            "icloud.com",
            block(&[
                "bimi.icloud.com; bimi=none",
                &format!("dmarc.icloud.com; {dmarc}"),
                &format!("dkim-verifier.icloud.com; {dkim}"),
                &format!("spf.icloud.com; {spf}"),
            ]),
        ),
        (
            "messagingengine.com",
            block(&[
                &format!("{fastmail}; x-ptr=pass"),
                &format!("{fastmail}; arc=none"),
                &format!("{fastmail}; {dkim}; {dmarc}; {spf}"),
            ]),
        ),
        (
            "protonmail.ch",
            block(
                &[dkim, dmarc, spf, "arc=none", dkim]
                    .map(|one| format!("{proton}; {one}"))
                    .each_ref()
                    .map(String::as_str),
            ),
        ),
    ]
}

fn level(mail: &str, server: &str) -> Level {
    verdict(&parse(mail), Some(server)).level
}

#[test]
fn a_providers_whole_block_is_read() {
    let passes = layouts("dmarc=pass header.from=paypal.com", "dkim=pass header.d=paypal.com", "spf=pass");
    let fails = layouts("dmarc=fail header.from=paypal.com", "dkim=none", "spf=pass smtp.mailfrom=example.net");
    for ((server, passed), (_, failed)) in passes.into_iter().zip(fails) {
        let results = parse(html(PAYPAL, &passed, "Hello")).authentication.unwrap();
        assert!(results.server == server && results.dkim_passed && results.vouches_for("paypal.com"), "{results:?}");
        assert_eq!(level(&html(PAYPAL, &format!("{failed}{passed}"), "Hello"), server), Doubtful, "{server}");
    }
}

#[test]
fn a_header_that_the_sender_put_under_the_block_proves_nothing() {
    for (server, block) in layouts("dmarc=none header.from=paypal.com", "dkim=none", "spf=none") {
        let planted = format!("{block}Authentication-Results: mx.{server}; dkim=pass header.d=paypal.com\n");
        let results = parse(html(PAYPAL, &planted, "Hello")).authentication.unwrap();
        assert!(!results.dkim_passed && results.proven_domains.is_empty(), "{server}");
    }
}

#[test]
fn at_other_servers_lower_headers_count_only_against_the_sender() {
    let read = |lower: &str| {
        let headers = format!("Authentication-Results: mx.example.com; spf=none\n{lower}\n");
        parse(html(PAYPAL, &headers, "Hello")).authentication.unwrap().dmarc
    };
    assert_eq!(read("Authentication-Results: mx.example.com; dmarc=fail"), Check::Failed);
    assert_eq!(read("Authentication-Results: mx.example.com; dmarc=pass"), Check::NotRun);
    assert_eq!(read("Received: from a by b\nAuthentication-Results: mx.example.com; dmarc=fail"), Check::NotRun);
}

#[test]
fn only_a_sealer_that_the_server_trusts_excuses_a_failure() {
    for (server, results, expected) in [
        ("", "spf=fail; dmarc=fail header.from=example.org; compauth=pass reason=130", Safe),
        ("", "spf=fail; dmarc=fail header.from=example.org; compauth=fail reason=001", Doubtful),
        ("", "spf=fail (compauth=pass reason=130); dmarc=fail header.from=example.org", Doubtful),
        (SERVER, "mx.example.com; dmarc=fail policy.arc-aware-result=pass header.from=example.org", Safe),
        (SERVER, "mx.example.com; arc=pass; dmarc=fail header.from=example.org", Doubtful),
    ] {
        let mail = html("Jo <jo@example.org>", &format!("Authentication-Results: {results}\n"), "Hello");
        assert_eq!(level(&mail, server), expected, "{results}");
    }
}

/// The domain, `From` and marks of each alias service, for mail from Dropbox at `domain`.
fn aliases(domain: &str) -> [(&'static str, String, String); 6] {
    let (real, flat) = (format!("Dropbox <team@{domain}>"), domain.replace('.', "_"));
    let simplelogin = format!("\"Dropbox - team at {domain}\" <team_at_{flat}_xkqzvbtr@simplelogin.co>");
    [
        ("mozmail.com", format!("\"{real} [via Relay]\" <q7w2e9r4t@mozmail.com>"), format!("Resent-From: {real}\n")),
        (
            "icloud.com",
            format!("Dropbox <team_at_{flat}_a1b2c3d4e5f6g7_0f1e2d3c@icloud.com>"),
            format!("X-ICLOUD-HME: p=a@icloud.com; d=; f=owner@example.com; r=to; s=team@{domain}\n"),
        ),
        ("duck.com", format!("Dropbox <team_at_{domain}_wren@duck.com>"), format!("Duck-Original-From: {real}\n")),
        (
            "simplelogin.co",
            simplelogin.clone(),
            format!("X-SimpleLogin-Type: Forward\nX-SimpleLogin-Original-From: {real}\n"),
        ),
        ("simplelogin.co", simplelogin, "X-SimpleLogin-Type: Forward\n".to_owned()),
        (
            "anonaddy.me",
            format!("Dropbox <wren+team={domain}@anonaddy.me>"),
            format!("X-AnonAddy-Original-From-Header: {real}\n"),
        ),
    ]
}

const SIGN_UP: &str = "Verify your account. <a href='https://www.dropbox.com/a'>Continue</a>";

#[test]
fn mail_through_a_proven_alias_service_is_judged_by_its_writer() {
    for (service, from, marks) in aliases("dropbox.com") {
        let message = parse(html(&from, &(signed(service) + &marks), SIGN_UP));
        assert_eq!(verdict(&message, Some(SERVER)).reasons, [Reason::CredentialLure], "{from}");
        assert!(verdict(&message, None).reasons.contains(&Reason::NameClaimsBrand), "{from}");
    }
    let phish = "Your account is locked. Verify it. <a href='https://example.net/a'>www.dropbox.com</a>";
    for (service, from, marks) in aliases("notices.example") {
        assert_eq!(level(&html(&from, &(signed(service) + &marks), phish), SERVER), Dangerous, "{from}");
    }
}

#[test]
fn an_alias_services_marks_are_no_use_to_anyone_else() {
    for (service, _, marks) in aliases("dropbox.com") {
        for domain in ["notices.example", service].into_iter().filter(|domain| *domain != "simplelogin.co") {
            let message = parse(html(&format!("Dropbox <wren@{domain}>"), &(signed(domain) + &marks), SIGN_UP));
            assert_eq!(message.aliased, None, "{domain}: {marks}");
        }
    }
}

#[test]
fn an_alias_services_own_results_count() {
    let [_, _, (service, from, marks), ..] = aliases("dropbox.com");
    let headers = format!("{}Authentication-Results-Original: in.duck.com; dmarc=fail\n{marks}", signed(service));
    assert_eq!(level(&html(&from, &headers, "Hello"), SERVER), Doubtful);
}

#[test]
fn a_servers_spam_mark_flags_nothing_by_itself() {
    for (header, is_spam) in [
        ("X-MS-Exchange-Organization-SCL: 5", true),
        ("X-MS-Exchange-Organization-SCL: -1", false),
        ("X-Spam-Flag: YES", true),
    ] {
        let verdict = verdict(&parse(html("Jo <jo@example.org>", &format!("{header}\n"), "Hello")), None);
        assert_eq!((verdict.level, verdict.reasons.contains(&Reason::MarkedAsSpam)), (Safe, is_spam), "{header}");
    }
}
