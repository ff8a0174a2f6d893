//! Links that a mail gateway has rewritten.

use mailtag_analysis::message::{Link, Route, Target};
use mailtag_model::Level;

use super::safety_support::{SERVER, html, parse, signed, verdict};

fn safe_links(url: &str) -> String {
    let coded: String = url::form_urlencoded::byte_serialize(url.as_bytes()).collect();
    format!("https://eur01.safelinks.protection.outlook.com/?url={coded}&data=05")
}

fn rewritten(host: &str) -> Vec<String> {
    let (url, coded) = (format!("https://{host}/a?b=1"), format!("https%3A%2F%2F{host}%2Fa"));
    vec![
        safe_links(&url),
        format!("https://urldefense.proofpoint.com/v1/url?u={url}&k=a"),
        format!("https://urldefense.proofpoint.com/v2/url?u=https-3A__{}_a&d=Dw", host.replace('-', "-2D")),
        format!("https://urldefense.com/v3/__{url}__;!!ab$"),
        format!("https://us-east-2.protection.sophos.com?d=a&u={}", encodify::base64::STANDARD.encode(&url)),
        format!("https://ddec1-0-en-ctp.trendmicro.com:443/wis/clicktime/v1/query?url={coded}&umid=1"),
        format!("https://protect.checkpoint.com/v2/r02/___https:/{host}/a___.YzJl"),
        format!("https://linkprotect.cudasvc.com/url?a={coded}&c=E"),
        format!("https://secure-web.cisco.com/1aB/{coded}"),
        format!("https://protect-eu.mimecast.com/s/aB?domain={host}"),
        safe_links(&format!("https://urldefense.com/v3/__{url}__;!!ab$")),
    ]
}

fn level(text: &str, href: &str, shown: &str) -> Level {
    let mail = html("Jo <jo@example.org>", &signed("example.org"), &format!("{text} <a href='{href}'>{shown}</a>"));
    verdict(&parse(mail), Some(SERVER)).level
}

const LURE: &str = "We saw unusual activity on your account. Verify your account:";

#[test]
fn a_rewritten_link_is_judged_by_its_target() {
    for href in rewritten("paypal-login.example") {
        assert_eq!(Link::new(&href).unwrap().target, Target::Site("paypal-login.example".into()), "{href}");
        assert_eq!(level(LURE, &href, "www.paypal.com"), Level::Dangerous, "{href}");
    }
    for href in rewritten("www.youtube.com") {
        assert_eq!(level("Watch this:", &href, "https://www.youtube.com/a"), Level::Safe, "{href}");
        assert_eq!(level("Watch this:", &href, &href), Level::Safe, "{href}");
    }
}

#[test]
fn a_target_that_cannot_be_read_is_unknown() {
    let too_deep = (0..6).fold("https://example.net/".to_owned(), |url, _| safe_links(&url));
    let twice = safe_links("https://www.paypal.com/") + "&url=https://example.net/";
    for href in ["https://url.uk.m.mimecastprotect.com/s/aB", "https://urldefense.com/v3/", &too_deep, &twice] {
        assert_eq!(Link::new(href).unwrap().route, Route::Unknown, "{href}");
        assert_eq!(level("Watch this:", href, "https://www.youtube.com/a"), Level::Safe, "{href}");
        assert_eq!(level(LURE, href, "www.paypal.com"), Level::Doubtful, "{href}");
    }
}

#[test]
fn a_host_that_imitates_a_gateway_is_judged_as_itself() {
    let href = safe_links("https://www.paypal.com/").replace("outlook.com", "outlook.com.gate.test");
    assert_eq!(level(LURE, &href, "www.paypal.com"), Level::Dangerous);
}

#[test]
fn a_calendars_redirect_is_followed() {
    let href = "https://www.google.com/url?q=https://agenda.example/a&sa=D";
    assert_eq!(level("Our agenda:", href, "https://agenda.example/a"), Level::Safe);
    assert_eq!(level(LURE, href, "www.paypal.com"), Level::Dangerous);
}
