//! Which signed tokens (RFC 7519) are believed: those in force by our clock, signed with a public key's other half.

use jiff::Timestamp;
use jsonwebtoken::dangerous::insecure_decode;
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{AlgorithmFamily, DecodingKey, Header, TokenData, crypto};
use serde::Deserialize;
use serde_json::{Value, json};

/// For the difference between the issuer's clock and ours.
const LEEWAY_SECONDS: f64 = 5.0;
const MAX_BYTES: usize = 16 * 1024;
const MAX_CLAIM_BYTES: usize = 1024;

/// A token that has been parsed, but not yet checked.
pub struct Jwt<'a> {
    header: Header,
    signed: &'a str,
    signature: &'a str,
    claims: Claims,
}

/// What the issuer says about a user or an app.
pub struct Claims(pub(super) Value);

impl<'a> Jwt<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (signed, signature) = text.rsplit_once('.').filter(|_| text.len() <= MAX_BYTES)?;
        let TokenData { header, claims } = insecure_decode(text).ok()?;
        // No extension is understood, so none may be critical (RFC 7515, section 4.1.11).
        header.crit.is_none().then_some(Self { header, signed, signature, claims: Claims(claims) })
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

    /// Whether the token's `kid` is that of this JWK.
    pub fn names(&self, key: &Value) -> bool {
        self.header.kid.as_ref().is_some_and(|id| key["kid"] == **id)
    }

    pub fn is_signed_by(&self, key: &Value) -> bool {
        let allows = |field: &str, wanted: Value| key.get(field).is_none_or(|value| *value == wanted);
        let is_meant = self.header.kid.is_none() || self.names(key);
        let public_key = || {
            let key = DecodingKey::from_jwk(&Jwk::deserialize(key).ok()?).ok()?;
            (key.family() != AlgorithmFamily::Hmac).then_some(key)
        };
        let verifies = |key| crypto::verify(self.signature, self.signed.as_bytes(), &key, self.header.alg);
        is_meant
            && allows("use", json!("sig"))
            && allows("alg", json!(self.header.alg))
            && public_key().is_some_and(|key| verifies(key).unwrap_or(false))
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
    /// A claim that is a string fit to store: not empty, not long, and without NUL.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0[name].as_str().filter(|text| (1..=MAX_CLAIM_BYTES).contains(&text.len()) && !text.contains('\0'))
    }

    /// The `email` claim, if the issuer says that it has verified it.
    pub fn verified_email(&self) -> Option<&str> {
        self.text("email").filter(|_| self.0["email_verified"] == true || self.0["email_verified"] == "true")
    }
}
