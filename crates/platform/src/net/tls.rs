//! TLS client settings.

use std::fmt;
use std::sync::{Arc, LazyLock};

use mailtag_model::{Error, Result};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, SignatureScheme};
use rustls_platform_verifier::Verifier;

/// The cryptography behind every TLS connection.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds wherever Rust does")]
pub static RING: LazyLock<Arc<CryptoProvider>> = LazyLock::new(|| Arc::new(crypto::ring::default_provider()));

/// Loading the system's roots is slow, so it waits for the first certificate.
static SYSTEM: LazyLock<Result<Verifier, rustls::Error>> = LazyLock::new(|| Verifier::new(RING.clone()));

/// What a server presents in the handshake.
pub struct Presented<'a> {
    /// The server's own certificate, without its chain.
    pub certificate: &'a CertificateDer<'a>,
    intermediates: &'a [CertificateDer<'a>],
    name: &'a ServerName<'a>,
    ocsp: &'a [u8],
    now: UnixTime,
}

/// Whether a certificate is accepted, and if not, why.
pub type Verdict = Result<ServerCertVerified, rustls::Error>;

impl Presented<'_> {
    /// Checks the chain and the name against `verifier`'s roots.
    pub fn verify_with(&self, verifier: &dyn ServerCertVerifier) -> Verdict {
        verifier.verify_server_cert(self.certificate, self.intermediates, self.name, self.ocsp, self.now)
    }

    /// Checks the chain and the name against the operating system's roots.
    pub fn verify_with_system(&self) -> Verdict {
        self.verify_with(SYSTEM.as_ref().map_err(Clone::clone)?)
    }
}

/// Settings under which `judge` decides on the certificate. The server must still prove that it holds the key.
pub fn config(judge: impl Fn(&Presented<'_>) -> Verdict + Send + Sync + 'static) -> Result<ClientConfig> {
    let builder = ClientConfig::builder_with_provider(RING.clone())
        .with_safe_default_protocol_versions()
        .map_err(|error| Error::unavailable(format!("TLS could not start: {error}.")))?;
    Ok(builder.dangerous().with_custom_certificate_verifier(Arc::new(Judge(judge))).with_no_client_auth())
}

struct Judge<F>(F);

impl<F> fmt::Debug for Judge<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Judge")
    }
}

impl<F: Fn(&Presented<'_>) -> Verdict + Send + Sync> ServerCertVerifier for Judge<F> {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Verdict {
        self.0(&Presented { certificate, intermediates, name, ocsp, now })
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signed, &RING.signature_verification_algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signed, &RING.signature_verification_algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        RING.signature_verification_algorithms.supported_schemes()
    }
}
