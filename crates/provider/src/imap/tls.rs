//! The TLS handshake, under the trust that the owner chose.

use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use mailtag_model::{Error, ImapAccount, Result, Trust};
use mailtag_platform::net::tls::{self, Presented, Verdict};
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::ServerCertVerified;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::{CertificateError, RootCertStore};
use sha2::{Digest, Sha256};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use super::refusal::server_text;

/// A SHA-256 fingerprint as `Trust::Pin` keeps it, from any of the usual ways to write one.
pub fn parse_pin(typed: &str) -> Result<String> {
    let typed = typed.trim().to_ascii_lowercase();
    let digits = typed.rsplit('=').next().unwrap_or_default().trim_start_matches("sha256");
    let pin: String = digits.chars().filter(|c| !c.is_whitespace() && !matches!(c, ':' | '-')).collect();
    if pin.len() == 64 && pin.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Ok(pin);
    }
    Err(Error::invalid("A pin is the certificate's SHA-256 fingerprint: 64 hex digits, with or without colons."))
}

fn fingerprint(certificate: &[u8]) -> String {
    Sha256::digest(certificate).iter().map(|byte| format!("{byte:02x}")).collect()
}

type Judge = Box<dyn Fn(&Presented<'_>) -> Verdict + Send + Sync>;

fn judge(trust: &Trust) -> Result<Judge> {
    Ok(match trust.clone() {
        Trust::System => Box::new(|presented| presented.verify_with_system()),
        Trust::Pin(pin) => Box::new(move |presented| {
            let is_pinned = fingerprint(presented.certificate) == pin;
            is_pinned.then(ServerCertVerified::assertion).ok_or(CertificateError::ApplicationVerificationFailure.into())
        }),
        Trust::Authority(pem) => {
            let mut roots = RootCertStore::empty();
            let pem = pem.trim_start_matches('\u{feff}');
            roots.add_parsable_certificates(CertificateDer::pem_slice_iter(pem.as_bytes()).flatten());
            let verifier = WebPkiServerVerifier::builder_with_provider(Arc::new(roots), tls::RING.clone())
                .build()
                .map_err(|_| Error::invalid("The CA file holds no certificate in PEM form."))?;
            Box::new(move |presented| presented.verify_with(&*verifier))
        }
    })
}

pub async fn handshake(tcp: TcpStream, account: &ImapAccount, time_limit: Duration) -> Result<TlsStream<TcpStream>> {
    let name = ServerName::try_from(account.host.clone())
        .map_err(|_| Error::invalid("The host is not a valid name or address."))?;
    let (judge, seen) = (judge(&account.trust)?, Arc::new(OnceLock::new()));
    let record = seen.clone();
    let config = tls::config(move |presented| {
        judge(presented).inspect_err(|_| _ = record.set(fingerprint(presented.certificate)))
    })?;
    let connecting = TlsConnector::from(Arc::new(config)).connect(name, tcp);
    let outcome = timeout(time_limit, connecting).await.unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()));
    outcome.map_err(|error| explain(&error, account, seen.get()))
}

/// The fingerprint in the remedy below. An error may have come from a remote MailTag, so it is only text.
pub fn offered_pin(error: &Error) -> Option<String> {
    parse_pin(error.remedy.as_deref()?.split_once("--pin ")?.1.trim_end_matches('.')).ok()
}

fn explain(error: &io::Error, account: &ImapAccount, refused: Option<&String>) -> Error {
    let cause = error.get_ref().and_then(|inner| inner.downcast_ref::<rustls::Error>());
    if let Some(fingerprint) = refused {
        use CertificateError::*;
        let why = match cause {
            _ if matches!(account.trust, Trust::Pin(_)) => "is not the pinned one",
            Some(rustls::Error::InvalidCertificate(Expired | ExpiredContext { .. })) => "has expired",
            Some(rustls::Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. })) => {
                "is for another host"
            }
            _ => "is not signed by a trusted authority",
        };
        return Error::provider(format!("The server's certificate {why}. Its SHA-256 fingerprint is {fingerprint}."))
            .remedy(format!("If you know that it is your server's, trust it with --pin {fingerprint}.")).form_remedy(format!("If you know that it is your server's, trust it by entering this fingerprint under Server settings: {fingerprint}."));
    }
    if matches!(cause, Some(rustls::Error::InvalidMessage(_))) {
        return Error::provider(format!("Port {} does not start with TLS.", account.port))
            .remedy("Use --tls starttls, or the server's TLS port, which is usually 993.")
            .form_remedy("Use STARTTLS, or the server's TLS port, which is usually 993.");
    }
    Error::provider(format!("The TLS handshake failed: {}.", server_text(&error.to_string())))
}
