//! The SPF, DKIM and DMARC results that the receiving server recorded (RFC 8601).

use super::headers::{Headers, without_comments};
use super::{ascii_domain, registrable_domain};

/// iCloud, Fastmail and Proton write a header for each check, or for a few.
const SPLITTING_SERVERS: [&str; 3] = ["icloud.com", "messagingengine.com", "protonmail.ch"];
const MOST_HEADERS: usize = 16;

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

/// One server's `Authentication-Results`. A sender can forge them, so check `server` before believing a pass.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Authentication {
    /// The registrable domain of the server that wrote the header. Empty for Microsoft's, which names none.
    pub server: String,
    /// Whether the envelope's domain lists the sending server.
    pub spf: Check,
    /// Whether the domain in `From` is the one that passed SPF or DKIM, here or at a forwarder that the server trusts.
    pub dmarc: Check,
    /// Microsoft's summary, which stands in for DMARC where a domain has none.
    pub composite: Check,
    /// Whether any signature is valid, whoever signed.
    pub dkim_passed: bool,
    /// The domains for which SPF, DKIM or DMARC passed.
    pub proven_domains: Vec<String>,
}

/// One header, and which checks it speaks of.
#[derive(Default)]
struct Stamp {
    results: Authentication,
    has_spf: bool,
    has_dkim: bool,
    has_dmarc: bool,
}

impl Authentication {
    /// The receiving server's results: the top header, and those below it that the same server wrote.
    ///
    /// A sender's own headers may follow at once, under the server's name. So the block ends where the server's layout
    /// does, and at a server whose layout isn't known the lower headers can only speak against the sender.
    pub(super) fn of(headers: &Headers) -> Option<Self> {
        let mut stamps =
            headers.of_one_hop("Authentication-Results").take(MOST_HEADERS).map(|value| Stamp::read(&value));
        let mut block = stamps.next()?;
        // OpenDMARC writes its verdict alone, above the results that it rests on.
        let is_split = SPLITTING_SERVERS.contains(&&*block.results.server)
            || (block.results.dmarc == Check::Passed && !block.has_spf && !block.has_dkim);
        // Proton writes DKIM both before and after DMARC, and every such layout ends with SPF or the second.
        let mut has_last_dkim = block.has_dmarc && block.has_dkim;
        while !(has_last_dkim && block.has_spf)
            && let Some(next) = stamps.next().filter(|next| block.goes_on_with(next))
        {
            has_last_dkim |= next.has_dkim && (block.has_dmarc || next.has_dmarc);
            block.absorb(next, is_split);
        }
        Some(block.results)
    }

    /// The results in one header's value.
    pub(super) fn read(value: &str) -> Self {
        Stamp::read(value).results
    }

    /// Whether the checks passed for `domain`, or for another under the same registered domain.
    pub fn vouches_for(&self, domain: &str) -> bool {
        let names_no_domain = self.dmarc == Check::Passed && self.proven_domains.is_empty();
        let domain = registrable_domain(domain);
        names_no_domain || self.proven_domains.iter().any(|proven| registrable_domain(proven) == domain)
    }
}

impl Stamp {
    fn read(value: &str) -> Self {
        let value = without_comments(value);
        let mut stamp = Self::default();
        let is_overridden = value.split(';').any(trusts_a_sealer);
        for (position, clause) in value.split(';').enumerate() {
            let mut words = clause.split_ascii_whitespace();
            let Some(first) = words.next() else { continue };
            match first.split_once('=') {
                Some(("dmarc", _)) if is_overridden => stamp.add("dmarc", Check::Passed, words),
                Some((method, result)) => stamp.add(method, Check::read(result), words),
                None if position == 0 => stamp.results.server = server(first),
                None => {}
            }
        }
        stamp
    }

    fn add<'a>(&mut self, method: &str, check: Check, properties: impl Iterator<Item = &'a str>) {
        let (passed, results) = (check == Check::Passed, &mut self.results);
        match method {
            "spf" => (results.spf, self.has_spf) = (check, true),
            "dmarc" => (results.dmarc, self.has_dmarc) = (check, true),
            "compauth" => results.composite = check,
            "dkim" => (results.dkim_passed, self.has_dkim) = (results.dkim_passed || passed, true),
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
            results
                .proven_domains
                .extend(identities.filter_map(|(_, identity)| ascii_domain(identity.rsplit('@').next()?)));
        }
    }

    /// A server checks SPF and DMARC once, so a second result is someone else's.
    fn goes_on_with(&self, next: &Self) -> bool {
        let repeats = (self.has_spf && next.has_spf) || (self.has_dmarc && next.has_dmarc);
        next.results.server == self.results.server && !repeats
    }

    fn absorb(&mut self, next: Self, believes_passes: bool) {
        let believed = |check| if believes_passes || check == Check::Failed { check } else { Check::NotRun };
        if next.has_spf {
            (self.results.spf, self.has_spf) = (believed(next.results.spf), true);
        }
        if next.has_dmarc {
            (self.results.dmarc, self.has_dmarc) = (believed(next.results.dmarc), true);
        }
        if believes_passes {
            self.results.dkim_passed |= next.results.dkim_passed;
            self.results.proven_domains.extend(next.results.proven_domains);
        }
    }
}

/// Whether a clause says that a sealer whom the server trusts saw DMARC pass, in Microsoft's words or Fastmail's.
/// A bare `arc=pass` doesn't: anyone can seal their own mail (RFC 8617, section 9).
fn trusts_a_sealer(clause: &str) -> bool {
    let mut words = clause.split_ascii_whitespace();
    match words.next() {
        Some("compauth=pass") => words.any(|word| word == "reason=130"),
        Some("dmarc=fail") => words.any(|word| word == "policy.arc-aware-result=pass"),
        _ => false,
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
