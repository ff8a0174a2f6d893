//! A download of the model that runs in the background, for the web app.

use std::sync::{Arc, Mutex, PoisonError};

use mailtag_model::Error;
use mailtag_platform::config::Config;

/// This process's download, if it has begun one.
#[derive(Clone, Default)]
pub struct Download(Arc<Mutex<DownloadState>>);

/// How a [`Download`] stands.
#[derive(Clone, Debug, Default)]
pub enum DownloadState {
    /// None has begun, or the last one succeeded.
    #[default]
    Idle,
    /// This many bytes have come.
    Running(u64),
    /// The last one ended so.
    Failed(Error),
}

impl Download {
    /// How it stands now.
    pub fn state(&self) -> DownloadState {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Does nothing while one is running.
    pub fn start(&self, config: &Config) {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if matches!(*state, DownloadState::Running(_)) {
            return;
        }
        *state = DownloadState::Running(0);
        let (config, running, ended) = (config.clone(), self.clone(), self.clone());
        tokio::spawn(async move {
            let progress = Arc::new(move |bytes, _| running.set(DownloadState::Running(bytes)));
            let installed = super::install(&config, None, progress).await;
            ended.set(installed.map_or_else(DownloadState::Failed, |()| DownloadState::Idle));
        });
    }

    fn set(&self, state: DownloadState) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = state;
    }
}
