//! Downloads a batch of emails from a service, so that no one of them can fail the rest.

use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::{StreamExt, TryStreamExt, stream};
use mailtag_model::{Code, Result};

use crate::content::MAX_FAILURES_IN_A_ROW;

/// More than the rate limiter lets run at once, as some are waiting to be tried again.
const UNDER_WAY: usize = 8;

pub(crate) enum Downloaded<T> {
    Email(T),
    Gone,
    Unreadable,
}

/// Runs the downloads, each of which gives `None` for an email that is gone. After one fails, `check` asks the
/// service for something small: if that fails too, the fault is not the email's, and so fails the batch.
pub(crate) async fn download_each<T, D, C>(downloads: Vec<D>, check: impl Fn() -> C) -> Result<Vec<Downloaded<T>>>
where
    D: Future<Output = Result<Option<T>>>,
    C: Future<Output = Result<()>>,
{
    let (failures, mut tries) = (AtomicUsize::new(0), Vec::new());
    for download in downloads {
        tries.push(try_one(download, check(), &failures));
    }
    stream::iter(tries).buffered(UNDER_WAY).try_collect().await
}

async fn try_one<T>(
    download: impl Future<Output = Result<Option<T>>>,
    check: impl Future<Output = Result<()>>,
    failures: &AtomicUsize,
) -> Result<Downloaded<T>> {
    if failures.load(Ordering::Relaxed) >= MAX_FAILURES_IN_A_ROW {
        return Ok(Downloaded::Unreadable);
    }
    match download.await {
        Ok(email) => {
            failures.store(0, Ordering::Relaxed);
            Ok(email.map_or(Downloaded::Gone, Downloaded::Email))
        }
        Err(error) if error.code == Code::ProviderUnavailable => {
            // The detail holds a status and a code, and nothing of the email.
            tracing::warn!("an email could not be downloaded: {}", error.detail);
            failures.fetch_add(1, Ordering::Relaxed);
            Box::pin(check).await.map(|()| Downloaded::Unreadable)
        }
        Err(error) => Err(error),
    }
}
