//! Finds who wrote an email that an alias service passed on under its own address.
//!
//! Anyone can write these marks. They mean something only once the service is proven to have sent the email.

use super::headers::Headers;
use super::{Address, Authentication, address, registrable_domain};

/// The longest name that a person can choose at iCloud, where the service shares its domain with people.
const LONGEST_ICLOUD_NAME: usize = 20;

/// What an alias service says of an email's origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aliased {
    /// The sender that the service replaced.
    pub from: Address,
    /// The service's own checks of that sender, where it passes them on.
    pub authentication: Option<Authentication>,
}

impl Aliased {
    /// `alias` is the email's `From`.
    pub(super) fn of(alias: &Address, headers: &Headers) -> Option<Self> {
        // Of two such headers, one is the sender's.
        let named_in = |name| address::author(address::read(headers, &[name], 2)).filter(|_| headers.has_one(name));
        let with_name = |address: &str| Address::new(alias.name.as_str(), address);
        let (from, results) = match registrable_domain(alias.domain.as_deref()?) {
            "mozmail.com" | "firefox.com" if alias.name.as_str().ends_with("[via Relay]") => {
                (named_in("Resent-From")?, None)
            }
            "icloud.com" if alias.address.find('@')? > LONGEST_ICLOUD_NAME => {
                let marks = headers.raw("X-ICLOUD-HME").filter(|_| headers.has_one("X-ICLOUD-HME"));
                let sender =
                    marks.as_ref().and_then(|marks| marks.split(';').find_map(|mark| mark.trim().strip_prefix("s=")));
                (Some(with_name(sender?)).filter(|from| spells_out(alias, from))?, None)
            }
            "duck.com" => (
                named_in("Duck-Original-From").filter(|from| spells_out(alias, from))?,
                headers.raw("Authentication-Results-Original"),
            ),
            "simplelogin.co" | "simplelogin.com" | "simplelogin.fr" | "slmails.com" | "aleeas.com" | "passmail.net"
                if headers.raw("X-SimpleLogin-Type").is_some_and(|kind| kind == "Forward") =>
            {
                (named_in("X-SimpleLogin-Original-From").or_else(|| written_in_name(alias))?, None)
            }
            "anonaddy.me" | "anonaddy.com" | "addy.io" | "addymail.com" => (
                named_in("X-AnonAddy-Original-From-Header").filter(|from| spells_out(alias, from))?,
                headers.raw("X-AnonAddy-Authentication-Results"),
            ),
            _ => return None,
        };
        let authentication = results.map(|results| Authentication::read(&results));
        from.domain.is_some().then_some(Self { from, authentication })
    }
}

/// Whether the service built `alias` from the sender's address, as in `jo_at_example_org_k3x9@…` or
/// `k3x9+jo=example.org@…`. The service's users can send under its signature too, but not from such an address.
fn spells_out(alias: &Address, from: &Address) -> bool {
    let plain = |text: &str| text.replace(['.', '-', '+'], "_");
    let (Some((local, _)), Some((mailbox, domain))) = (alias.address.rsplit_once('@'), from.address.rsplit_once('@'))
    else {
        return false;
    };
    plain(local).starts_with(&plain(&format!("{mailbox}_at_{domain}_")))
        || local.ends_with(&format!("+{mailbox}={domain}"))
}

/// SimpleLogin's usual name: `Jo Berg - jo at example.org`.
fn written_in_name(alias: &Address) -> Option<Address> {
    let (name, written) = alias.name.as_str().rsplit_once(" - ").unwrap_or(("", alias.name.as_str()));
    let (mailbox, domain) = written.split_once(" at ").or_else(|| written.split_once("(a)"))?;
    Some(Address::new(name, &format!("{mailbox}@{domain}")))
}
