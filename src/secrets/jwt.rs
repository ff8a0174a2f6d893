//! Signed tokens (RFC 7519) and the public keys that check them (RFC 7517). Only asymmetric algorithms exist here.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jiff::Timestamp;
use ring::signature::{self, RsaPublicKeyComponents, UnparsedPublicKey};
use serde::Deserialize;
use serde_json::Value;

/// For the difference between the issuer's clock and ours.
const LEEWAY_SECONDS: f64 = 5.0;
const MAX_BYTES: usize = 16 * 1024;
const MAX_CLAIM_BYTES: usize = 1024;

#[derive(Deserialize)]
struct Header {
    alg: String,
    kid: Option<String>,
    crit: Option<Value>,
}

pub struct Jwt<'a> {
    header: Header,
    signed: &'a str,
    signature: Vec<u8>,
    claims: Claims,
}

pub struct Claims(pub(super) Value);

fn decode(text: &str) -> Option<Vec<u8>> {
    BASE64_URL_SAFE_NO_PAD.decode(text).ok()
}

impl<'a> Jwt<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (signed, signature) = text.rsplit_once('.').filter(|_| text.len() <= MAX_BYTES)?;
        let (header, claims) = signed.split_once('.')?;
        let header: Header = serde_json::from_slice(&decode(header)?).ok()?;
        let claims = Claims(serde_json::from_slice(&decode(claims)?).ok()?);
        // No extension is understood, so none may be critical (RFC 7515, section 4.1.11).
        header.crit.is_none().then_some(Self { header, signed, signature: decode(signature)?, claims })
    }

    /// Whether it says that it is from `issuer`, for `audience`, and in force. That alone proves nothing.
    pub fn claims_to_be(&self, issuer: &str, audience: &str, now: Timestamp) -> bool {
        let (claims, now) = (&self.claims.0, now.as_second() as f64);
        let audiences = claims["aud"].as_array().map_or(std::slice::from_ref(&claims["aud"]), Vec::as_slice);
        self.claims.text("iss").is_some_and(|named| same_issuer(named, issuer))
            && audiences.iter().any(|named| named == audience)
            && claims["exp"].as_f64().is_some_and(|end| now < end + LEEWAY_SECONDS)
            && claims.get("nbf").is_none_or(|start| start.as_f64().is_some_and(|start| start <= now + LEEWAY_SECONDS))
    }

    pub fn names(&self, key: &Value) -> bool {
        self.header.kid.as_ref().is_some_and(|id| key["kid"] == **id)
    }

    pub fn is_signed_by(&self, key: &Value) -> bool {
        let allows = |field: &str, wanted: &str| key.get(field).is_none_or(|value| value == wanted);
        let is_meant = self.header.kid.is_none() || self.names(key);
        is_meant && allows("use", "sig") && allows("alg", &self.header.alg) && self.verify(key).is_some()
    }

    fn verify(&self, key: &Value) -> Option<()> {
        let part = |name: &str| decode(key[name].as_str()?);
        let message = self.signed.as_bytes();
        let rsa = |padding| {
            let (n, e) = (part("n")?, part("e")?);
            // Some issuers put a sign byte first.
            let key = RsaPublicKeyComponents { n: n.strip_prefix(&[0]).unwrap_or(&n), e: e.as_slice() };
            key.verify(padding, message, &self.signature).ok()
        };
        let curve = |algorithm: &'static dyn signature::VerificationAlgorithm, point: Vec<u8>| {
            UnparsedPublicKey::new(algorithm, point).verify(message, &self.signature).ok()
        };
        let uncompressed = || Some([vec![4], part("x")?, part("y")?].concat());
        match (self.header.alg.as_str(), key["crv"].as_str().or(key["kty"].as_str())?) {
            ("RS256", "RSA") => rsa(&signature::RSA_PKCS1_2048_8192_SHA256),
            ("RS384", "RSA") => rsa(&signature::RSA_PKCS1_2048_8192_SHA384),
            ("RS512", "RSA") => rsa(&signature::RSA_PKCS1_2048_8192_SHA512),
            ("PS256", "RSA") => rsa(&signature::RSA_PSS_2048_8192_SHA256),
            ("PS384", "RSA") => rsa(&signature::RSA_PSS_2048_8192_SHA384),
            ("PS512", "RSA") => rsa(&signature::RSA_PSS_2048_8192_SHA512),
            ("ES256", "P-256") => curve(&signature::ECDSA_P256_SHA256_FIXED, uncompressed()?),
            ("ES384", "P-384") => curve(&signature::ECDSA_P384_SHA384_FIXED, uncompressed()?),
            ("EdDSA" | "Ed25519", "Ed25519") => curve(&signature::ED25519, part("x")?),
            _ => None,
        }
    }

    pub(super) fn into_claims(self) -> Claims {
        self.claims
    }
}

/// Some issuers end their name with a slash, which operators leave out.
pub fn same_issuer(one: &str, other: &str) -> bool {
    one.trim_end_matches('/') == other.trim_end_matches('/')
}

impl Claims {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0[name].as_str().filter(|text| (1..=MAX_CLAIM_BYTES).contains(&text.len()) && !text.contains('\0'))
    }

    pub fn verified_email(&self) -> Option<&str> {
        self.text("email").filter(|_| self.0["email_verified"] == true || self.0["email_verified"] == "true")
    }
}
