//! The fields of a form or a query string, which OAuth's requests and the web app's both are.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use mailtag_model::Secret;
use url::form_urlencoded;

/// Names and values in their order. A name may repeat, as that of a group of checkboxes does. As an extractor, it is
/// the query string.
#[derive(Clone, Default)]
pub struct Fields(Vec<(String, String)>);

impl Fields {
    /// Reads a form-encoded body or a query string.
    pub fn parse(encoded: &[u8]) -> Self {
        // No real value has a NUL, and PostgreSQL would refuse to compare one.
        let pairs = form_urlencoded::parse(encoded);
        Self(pairs.map(|(name, value)| (name.into(), value.replace('\0', "\u{FFFD}"))).collect())
    }

    /// Writes them as a query string, without the `?`.
    pub fn encode(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.0).finish()
    }

    /// Adds the field once for each of `values`.
    pub fn with(mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        self.0.extend(values.into_iter().map(|value| (name.to_owned(), value.to_string())));
        self
    }

    /// Removes every value of `name`.
    pub fn without(mut self, name: &str) -> Self {
        self.0.retain(|(other, _)| other != name);
        self
    }

    /// The first value of `name`, which is empty if it is missing.
    pub fn text(&self, name: &str) -> &str {
        self.0.iter().find(|(other, _)| other == name).map_or("", |(_, value)| value)
    }

    /// The first value without stray spaces, or `None` if that leaves nothing.
    pub fn given(&self, name: &str) -> Option<&str> {
        Some(self.text(name).trim()).filter(|value| !value.is_empty())
    }

    /// A copy of what `given` finds.
    pub fn owned(&self, name: &str) -> Option<String> {
        self.given(name).map(str::to_owned)
    }

    /// The first value exactly as it was sent, kept out of logs.
    pub fn secret(&self, name: &str) -> Secret {
        Secret::new(self.text(name))
    }

    /// Every value of `name`, in order.
    pub fn all(&self, name: &str) -> Vec<String> {
        self.0.iter().filter(|(other, _)| other == name).map(|(_, value)| value.clone()).collect()
    }

    /// Whether `value` is among those of `name`, as when its box was ticked.
    pub fn has(&self, name: &str, value: &str) -> bool {
        self.0.iter().any(|field| field.0 == name && field.1 == value)
    }
}

impl<S: Sync> FromRequestParts<S> for Fields {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::parse(parts.uri.query().unwrap_or_default().as_bytes()))
    }
}
