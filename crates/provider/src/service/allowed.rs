//! Every request that MailTag can make of Gmail or Graph. None of them sends mail or deletes it for good.

use mailtag_model::Service::{self, Google, Microsoft};
use serde_json::Value;

use super::is_id;

/// One kind of request that MailTag may make.
#[derive(Debug)]
pub struct Allowed {
    /// Whose API it goes to.
    pub service: Service,
    /// The HTTP method, in capitals.
    pub method: &'static str,
    /// Below the account's own path. `*` stands for one id.
    pub path: &'static str,
    /// All that the body may hold.
    pub fields: &'static [&'static str],
}

const fn allow(service: Service, method: &'static str, path: &'static str, fields: &'static [&'static str]) -> Allowed {
    Allowed { service, method, path, fields }
}

/// The allow-list that each request is checked against before it is built.
pub const ALLOWED: &[Allowed] = &[
    allow(Google, "GET", "profile", &[]),
    allow(Google, "GET", "history", &[]),
    allow(Google, "GET", "labels", &[]),
    allow(Google, "GET", "messages", &[]),
    allow(Google, "GET", "messages/*", &[]),
    allow(Google, "POST", "labels", &["name", "labelListVisibility", "messageListVisibility"]),
    allow(Google, "POST", "messages/batchModify", &["ids", "addLabelIds", "removeLabelIds"]),
    allow(Google, "POST", "messages/*/modify", &["addLabelIds", "removeLabelIds"]),
    allow(Microsoft, "GET", "mailFolders/*", &[]),
    allow(Microsoft, "GET", "mailFolders/*/childFolders", &[]),
    allow(Microsoft, "GET", "mailFolders/*/messages/delta", &[]),
    allow(Microsoft, "GET", "messages/*", &[]),
    allow(Microsoft, "GET", "messages/*/$value", &[]),
    allow(Microsoft, "POST", "mailFolders/*/childFolders", &["displayName"]),
    allow(Microsoft, "PATCH", "messages/*", &["categories"]),
    allow(Microsoft, "POST", "messages/*/move", &["destinationId"]),
];

pub fn permits(service: Service, method: &str, path: &[&str], body: Option<&Value>) -> bool {
    let fits = |allowed: &Allowed| {
        let same = |(wanted, level): (&str, &&str)| if wanted == "*" { is_id(level) } else { wanted == *level };
        let only_its_fields = |body: &Value| {
            body.as_object().is_some_and(|body| body.keys().all(|field| allowed.fields.contains(&field.as_str())))
        };
        (allowed.service, allowed.method) == (service, method)
            && allowed.path.split('/').count() == path.len()
            && allowed.path.split('/').zip(path).all(same)
            && body.is_none_or(only_its_fields)
    };
    ALLOWED.iter().any(fits) && body.and_then(|body| body.get("destinationId")).is_none_or(is_folder_id)
}

/// Graph also takes names here, and a move to `recoverableitemspurges` is a deletion. Names are all letters.
fn is_folder_id(destination: &Value) -> bool {
    destination.as_str().is_some_and(|id| is_id(id) && !id.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// Graph's links to the next page are opaque. They are only ever read, and only from the API's own host.
pub fn permits_link(api: &url::Url, link: &url::Url) -> bool {
    link.origin() == api.origin() && link.username().is_empty()
}
