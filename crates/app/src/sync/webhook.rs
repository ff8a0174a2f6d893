//! One signed POST per new email of a category, by the Standard Webhooks specification.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use futures_util::future::join_all;
use hmac::{Hmac, KeyInit, Mac};
use jiff::SignedDuration;
use mailtag_model::{
    AgentEmail, Category, CategoryId, Condition, Error, FieldSet, Named, Privacy, Result, Secret, Webhook, random_bytes,
};
use mailtag_platform::config::is_secure;
use mailtag_store::{OwnerStore, Task};
use reqwest::Method;
use reqwest::header::CONTENT_TYPE;
use serde_json::json;
use sha2::Sha256;
use url::Url;

use crate::Engine;

const SECRET_PREFIX: &str = "whsec_";
const AT_ONCE: usize = 16;
const MAX_URL_BYTES: usize = 2000;
const TIMEOUT: std::time::Duration = std::time::Duration::from_secs(15);
/// The waits between attempts. After the last one, the delivery is dropped.
const RETRY_SECONDS: [i64; 10] = [5, 30, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400];

impl Engine {
    /// Returns the webhook to store, and its signing secret to show once.
    pub async fn new_webhook(&self, category: CategoryId, typed_url: &str) -> Result<(Webhook, Secret)> {
        let url = Url::parse(typed_url.trim())
            .ok()
            .filter(is_secure)
            .ok_or_else(|| Error::invalid("A webhook must be an https URL, or an http URL on this machine."))?;
        if url.as_str().len() > MAX_URL_BYTES {
            return Err(Error::invalid(format!("A webhook's URL can have at most {MAX_URL_BYTES} bytes.")));
        }
        // Refuses now an address that could never be delivered to.
        drop(self.net.request(Method::POST, &url)?);
        let secret = Secret::new(format!("{SECRET_PREFIX}{}", BASE64_STANDARD.encode(random_bytes::<32>())));
        let sealed = self.vault().await?.seal(&purpose(category), &Secret::new(format!("{} {url}", secret.expose())));
        Ok((Webhook { sealed, host: url.host_str().unwrap_or_default().into(), since: self.clock.now() }, secret))
    }

    /// Makes one attempt at each delivery that is due.
    pub async fn deliver_webhooks(&self) -> Result<()> {
        loop {
            let tasks = self.store.claim_webhooks(AT_ONCE, SignedDuration::from_secs(30)).await?;
            if tasks.is_empty() {
                return Ok(());
            }
            join_all(tasks.iter().map(|task| self.attempt(task))).await.into_iter().collect::<Result<()>>()?;
        }
    }

    async fn attempt(&self, task: &Task) -> Result<()> {
        let store = self.store.of(task.owner);
        let failure = self.post(&store, task).await.err();
        let retry = failure.and_then(|error| {
            tracing::warn!(email = %task.email, attempt = task.attempts + 1, "a webhook was not delivered: {error}");
            RETRY_SECONDS.get(task.attempts as usize)
        });
        let tx = store.begin().await?;
        match retry {
            Some(seconds) => tx.postpone_tasks(&[task], SignedDuration::from_secs(*seconds)).await?,
            None => tx.finish_tasks(&[task]).await?,
        }
        tx.commit().await
    }

    /// Nothing is sent if the webhook or the email has gone meanwhile, or if a grant on the category would not allow the
    /// email's private marks.
    async fn post(&self, store: &OwnerStore, task: &Task) -> Result<()> {
        let catalog = store.catalog().await?;
        let category = task.category.and_then(|id| Category::by_id(&catalog.categories, id));
        let Some((category, webhook)) = category.and_then(|category| Some((category, category.webhook.as_ref()?)))
        else {
            return Ok(());
        };
        let Some(email) = store.least_safe_email(&Condition::Id(task.email), false).await? else { return Ok(()) };
        let Privacy { marks, doubtful, is_unexamined, .. } = email.privacy;
        if is_unexamined {
            return Err(Error::unavailable("The email has yet to be examined for private marks."));
        }
        if !marks.union(doubtful).is_subset(category.implied_marks()) {
            return Ok(());
        }
        let opened = self.vault().await?.open(&purpose(category.id), &webhook.sealed)?;
        let damaged = || Error::unavailable("The stored webhook is damaged.");
        let (secret, url) = opened.expose().split_once(' ').ok_or_else(damaged)?;

        let now = self.clock.now();
        let data = AgentEmail::new(&email, FieldSet::NONE, &catalog, &self.config.base_url());
        let body = json!({"type": "email.sorted", "timestamp": email.date, "data": data}).to_string();
        let id = format!("msg_{}", email.id);
        let request =
            (self.acting_for(task.owner).net.request(Method::POST, &Url::parse(url).map_err(|_| damaged())?)?)
                .header(CONTENT_TYPE, "application/json")
                .header("webhook-signature", signature(secret, &id, now.as_second(), &body).ok_or_else(damaged)?)
                .header("webhook-id", id)
                .header("webhook-timestamp", now.as_second());
        match request.body(body).timeout(TIMEOUT).send().await {
            Ok(reply) if reply.status().is_success() => Ok(()),
            Ok(reply) => Err(Error::provider(format!("{} answered {}.", webhook.host, reply.status()))),
            Err(error) => Err(Error::provider(format!("{}: {}.", webhook.host, error.without_url()))),
        }
    }
}

pub(crate) fn purpose(category: CategoryId) -> String {
    format!("webhook {category}")
}

fn signature(secret: &str, id: &str, time: i64, body: &str) -> Option<String> {
    let key = BASE64_STANDARD.decode(secret.strip_prefix(SECRET_PREFIX)?).ok()?;
    let mac = Hmac::<Sha256>::new_from_slice(&key).ok()?.chain_update(format!("{id}.{time}.{body}"));
    Some(format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes())))
}
