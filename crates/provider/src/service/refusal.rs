//! Error replies of Gmail and Graph. Only the status and code are ever shown, as the text may quote mail.

use mailtag_model::{Code, Error, Result, Service};
use serde_json::Value;

use super::SIGN_IN_AGAIN;

/// What the service said to a request that reached it.
pub type Answer<T> = std::result::Result<T, Refusal>;

/// A service's error reply.
#[derive(Debug)]
pub struct Refusal {
    service: Service,
    is_write: bool,
    pub(crate) status: u16,
    /// Gmail's `reason` or Graph's `code`. Empty if the reply was not the API's own, as from a proxy.
    pub(crate) reason: String,
    names_bad_id: bool,
}

impl Refusal {
    pub(super) fn read(service: Service, is_write: bool, status: u16, body: &[u8]) -> Self {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let error = &body["error"];
        let reason =
            [&error["errors"][0]["reason"], &error["code"], &error["status"]].into_iter().find_map(Value::as_str);
        let reason: String = reason.unwrap_or_default().chars().filter(char::is_ascii_alphanumeric).take(60).collect();
        let names_bad_id = reason.starts_with("ErrorInvalidId")
            || error["message"].as_str().is_some_and(|message| message.starts_with("Invalid id"));
        Self { service, is_write, status, reason, names_bad_id }
    }

    pub(super) fn is_throttling(&self) -> bool {
        self.status == 429 || (self.status == 403 && self.reason.to_lowercase().ends_with("limitexceeded"))
    }

    /// The thing that was named is not there. A mailbox that is itself out of reach gives 404 too.
    fn is_missing(&self) -> bool {
        let not_found = ["notFound", "NOTFOUND", "ErrorItemNotFound", "ErrorFolderNotFound"];
        (self.status == 404 && not_found.contains(&self.reason.as_str())) || (self.status == 400 && self.names_bad_id)
    }
}

pub fn unless_missing<T>(answer: Answer<T>) -> Result<Option<T>> {
    match answer {
        Err(refusal) if refusal.is_missing() => Ok(None),
        other => Ok(Some(other?)),
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let answer = format!("{} {}", refusal.status, refusal.reason);
        let detail = format!("{} answered {}.", refusal.service.name(), answer.trim());
        match (refusal.status, refusal.reason.as_str()) {
            _ if refusal.is_throttling() => Error::provider(detail).remedy("Its quota is used up. Sync again later."),
            (403, "insufficientPermissions") => Error::new(Code::MailboxDisconnected, detail).remedy(SIGN_IN_AGAIN),
            (403, "accessNotConfigured") => {
                Error::provider(detail).remedy("Enable the Gmail API in the OAuth client's Google Cloud project.")
            }
            (_, "MailboxNotEnabledForRESTAPI") => {
                Error::provider(detail).remedy("Use an account whose mailbox is at Outlook.com or Exchange Online.")
            }
            (400 | 403, _) if refusal.is_write => Error::new(Code::NotAllowed, detail),
            _ => Error::provider(detail).remedy("Try again later."),
        }
    }
}
