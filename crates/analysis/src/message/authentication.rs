//! The SPF, DKIM and DMARC results that the receiving server recorded (RFC 8601).

use super::headers::without_comments;
use super::{ascii_domain, registrable_domain};

/// The result of one authentication method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Check {
    /// The header doesn't mention it, or the server had a passing fault.
    #[default]
    NotRun,
    /// The sender published nothing to check against.
    Absent,
    /// The domain vouches for the email.
    Passed,
    /// The domain doubts the sending server, but doesn't ask for rejection.
    SoftFailed,
    /// The domain disowns the email.
    Failed,
}

/// One `Authentication-Results` header. A sender can forge it, so check `server` before believing a pass.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Authentication {
    /// The registrable domain of the server that wrote the header. Empty for Microsoft's, which names none.
    pub server: String,
    /// Whether the envelope's domain lists the sending server.
    pub spf: Check,
    /// Whether the domain in `From` is the one that passed SPF or DKIM.
    pub dmarc: Check,
    /// Microsoft's summary, which stands in for DMARC where a domain has none.
    pub composite: Check,
    /// Whether any signature is valid, whoever signed.
    pub dkim_passed: bool,
    /// Whether a forwarder's record of earlier checks is intact (RFC 8617).
    pub arc_passed: bool,
    /// The domains for which SPF, DKIM or DMARC passed.
    pub proven_domains: Vec<String>,
}

impl Authentication {
    pub(super) fn read(value: &str) -> Self {
        let value = without_comments(value);
        let mut found = Self::default();
        for (position, clause) in value.split(';').enumerate() {
            let mut words = clause.split_ascii_whitespace();
            let Some(first) = words.next() else { continue };
            match first.split_once('=') {
                Some((method, result)) => found.add(method, Check::read(result), words),
                None if position == 0 => found.server = server(first),
                None => {}
            }
        }
        found
    }

    fn add<'a>(&mut self, method: &str, check: Check, properties: impl Iterator<Item = &'a str>) {
        let passed = check == Check::Passed;
        match method {
            "spf" => self.spf = check,
            "dmarc" => self.dmarc = check,
            "compauth" => self.composite = check,
            "dkim" => self.dkim_passed |= passed,
            "arc" => self.arc_passed |= passed,
            _ => {}
        }
        let names_the_domain = |(name, _): &(&str, &str)| {
            matches!(
                (method, *name),
                ("spf", "smtp.mailfrom") | ("dkim", "header.d" | "header.i") | ("dmarc", "header.from")
            )
        };
        let identities = properties.filter_map(|property| property.split_once('=')).filter(names_the_domain);
        if passed {
            self.proven_domains
                .extend(identities.filter_map(|(_, identity)| ascii_domain(identity.rsplit('@').next()?)));
        }
    }
}

impl Check {
    fn read(result: &str) -> Self {
        match result {
            "pass" | "bestguesspass" => Self::Passed,
            "fail" | "hardfail" => Self::Failed,
            "softfail" => Self::SoftFailed,
            "none" | "neutral" | "permerror" => Self::Absent,
            _ => Self::NotRun,
        }
    }
}

/// Never empty, so that a garbled name can't pass for Microsoft's header.
fn server(id: &str) -> String {
    let host = id.split('/').next().and_then(ascii_domain);
    host.map_or_else(|| "invalid".to_owned(), |host| registrable_domain(&host).to_owned())
}
