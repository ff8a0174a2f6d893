//! The sentence encoder, loaded when mail needs it and dropped when idle.

use std::sync::{Arc, Weak};
use std::time::Duration;

use mailtag_analysis::classify::text_to_encode;
use mailtag_analysis::message::Message;
use mailtag_encoder::Encoder;
use mailtag_model::Result;
use mailtag_platform::config::platform::lower_thread_priority;
use tokio::sync::Mutex;

use super::compute::THREADS;
use crate::{Engine, compute, model};

const IDLE: Duration = Duration::from_secs(60);

pub type EncoderSlot = Mutex<Weak<Encoder>>;

impl Engine {
    /// The vector of each message that is given, if the model is installed.
    pub(crate) async fn encode(&self, messages: Vec<Option<&Message>>) -> Result<Vec<Option<Vec<f32>>>> {
        if messages.iter().all(Option::is_none) || !model::is_installed(&self.config) {
            return Ok(vec![None; messages.len()]);
        }
        let texts: Vec<String> = messages.iter().copied().flatten().map(text_to_encode).collect();
        let encoder = self.encoder().await?;
        let (vectors, encoder) = compute(move || (encoder.encode(&texts), encoder)).await?;
        tokio::spawn(async move {
            tokio::time::sleep(IDLE).await;
            compute(move || drop(encoder)).await
        });
        let mut vectors = vectors?.into_iter();
        Ok(messages.iter().map(|message| message.and_then(|_| vectors.next())).collect())
    }

    async fn encoder(&self) -> Result<Arc<Encoder>> {
        let mut slot = self.encoder.lock().await;
        if let Some(loaded) = slot.upgrade() {
            return Ok(loaded);
        }
        let folder = self.config.model_dir.clone();
        let encoder = Arc::new(compute(move || Encoder::open(&folder, *THREADS, lower_thread_priority)).await??);
        *slot = Arc::downgrade(&encoder);
        Ok(encoder)
    }
}
