//! An authorization server that approves at once. Its refresh tokens work once, which is stricter than either service.

use std::collections::HashMap;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use mailtag_model::Service;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{ADDRESS, Asked, Reply, reply};

pub struct SignIns {
    /// Who signs in next.
    pub address: String,
    /// The query of the last visit to the sign-in page.
    pub asked: HashMap<String, String>,
    pub access: Option<String>,
    pub refresh: Option<String>,
    pub issued: usize,
    /// What the owner leaves ticked, if not all.
    pub allows: Option<&'static str>,
    code_is_unused: bool,
    polls: usize,
}

impl Default for SignIns {
    fn default() -> Self {
        let (address, asked, access) = (ADDRESS.into(), HashMap::new(), Some("access-token-0".into()));
        Self { address, asked, access, refresh: None, issued: 0, allows: None, code_is_unused: false, polls: 0 }
    }
}

fn denied(error: &str) -> Reply {
    reply(400, json!({ "error": error }))
}

impl SignIns {
    pub fn accepts(&self, token: &str) -> bool {
        self.access.as_deref() == Some(token)
    }

    pub(super) fn serve(&mut self, service: Service, asked: &Asked) -> Reply {
        let field = |name: &str| asked.body[name].as_str().unwrap_or_default();
        match (asked.path.rsplit('/').next().unwrap(), field("grant_type")) {
            ("authorize", _) => {
                (self.asked, self.code_is_unused) = (asked.query.clone(), true);
                let back = format!("{}?code=the-code&state={}", asked.query["redirect_uri"], asked.query["state"]);
                Reply { status: 302, header: Some(("location", back)), body: Value::Null }
            }
            ("introspect", _) => reply(200, json!({"active": self.accepts(field("token")), "email": self.address})),
            _ if field("client_id") != "the-client" => denied("invalid_client"),
            _ if service == Service::Google && field("client_secret") != "the-secret" => denied("invalid_client"),
            ("devicecode", _) => {
                self.asked = [("scope".into(), field("scope").into())].into();
                let uri = "https://login.example/device";
                reply(
                    200,
                    json!({"device_code": "d", "user_code": "WXYZ", "verification_uri": uri, "expires_in": 900, "interval": 1}),
                )
            }
            ("token", "urn:ietf:params:oauth:grant-type:device_code") => {
                self.polls += 1;
                if self.polls == 1 { denied("authorization_pending") } else { self.grant(true) }
            }
            ("token", "authorization_code")
                if std::mem::take(&mut self.code_is_unused)
                    && (field("code"), field("redirect_uri")) == ("the-code", &self.asked["redirect_uri"])
                    && self.asked["code_challenge_method"] == "S256"
                    && BASE64.encode(Sha256::digest(field("code_verifier"))) == self.asked["code_challenge"] =>
            {
                self.grant(true)
            }
            ("token", "refresh_token") if self.refresh.as_deref() == Some(field("refresh_token")) => {
                self.grant(service == Service::Microsoft)
            }
            _ => denied("invalid_grant"),
        }
    }

    fn grant(&mut self, with_refresh_token: bool) -> Reply {
        self.issued += 1;
        self.access = Some(format!("access-token-{}", self.issued));
        let mut body = json!({
            "access_token": self.access, "token_type": "Bearer", "expires_in": 3599,
            "scope": self.allows.unwrap_or(&self.asked["scope"]),
            "id_token": format!("e30.{}.", BASE64.encode(json!({"email": self.address}).to_string())),
        });
        if with_refresh_token {
            self.refresh = Some(format!("refresh-token-{}", self.issued));
            body["refresh_token"] = json!(self.refresh);
        }
        reply(200, body)
    }
}
