//! What a server's NO means.

use io_imap::types::response::{Code as ResponseCode, StatusBody, StatusKind};
use mailtag_model::{Code, Error, Result, one_line};

use crate::quirks;

const MAX_TEXT_CHARS: usize = 200;

/// A server's words, fit for an error.
pub fn server_text(text: &str) -> String {
    one_line(text).trim_end_matches('.').chars().take(MAX_TEXT_CHARS).collect()
}

/// How a command ended.
pub struct Completion(pub StatusBody<'static>);

impl Completion {
    pub fn is_ok(&self) -> bool {
        self.0.kind == StatusKind::Ok
    }

    fn has_code(&self, names: &[&str]) -> bool {
        let code = match &self.0.code {
            Some(ResponseCode::Other(other)) => other.inner(),
            Some(ResponseCode::OverQuota) => b"OVERQUOTA",
            _ => return false,
        };
        names.iter().any(|name| code.eq_ignore_ascii_case(name.as_bytes()))
    }

    pub fn is_server_fault(&self) -> bool {
        self.has_code(&["SERVERBUG"])
    }

    /// Whether the same command may work later.
    pub fn may_pass(&self) -> bool {
        let text = self.0.text.as_ref().to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
        let is_final =
            self.has_code(&["AUTHENTICATIONFAILED", "AUTHORIZATIONFAILED", "EXPIRED"]) || says(quirks::FINAL_WORDS);
        self.has_code(quirks::PASSING_CODES) || says(quirks::PASSING_WORDS) && !is_final
    }

    /// `action` completes "The server refused to".
    pub fn error(&self, action: &str) -> Error {
        let code = if self.has_code(&["NOPERM", "CANNOT"]) { Code::NotAllowed } else { Code::ProviderUnavailable };
        let over_quota = if self.has_code(&["OVERQUOTA"]) { " (over quota)" } else { "" };
        Error::new(code, format!("The server refused to {action}{over_quota}: {}.", server_text(self.0.text.as_ref())))
    }

    /// Like `require`, for a step of a move. A refusal is final unless its code says otherwise, so that a plan
    /// ends with the reason rather than trying for ever.
    pub fn require_to_move(self) -> Result<()> {
        if self.is_ok() {
            return Ok(());
        }
        let is_rate_limit = self.has_code(&["LIMIT"]) && self.0.text.as_ref().to_lowercase().contains("rate");
        let is_temporary = self.has_code(quirks::TEMPORARY_CODES) || is_rate_limit;
        let code = if is_temporary { Code::ProviderUnavailable } else { Code::NotAllowed };
        Err(Error { code, ..self.error("move mail") })
    }

    pub fn require(self, action: &str) -> Result<Self> {
        if self.is_ok() { Ok(self) } else { Err(self.error(action)) }
    }
}
