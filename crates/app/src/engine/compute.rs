//! Threads for parsing and sorting: one for each core, which give way to those that answer requests.

use std::num::NonZero;
use std::sync::LazyLock;

use mailtag_model::{Error, Result};
use mailtag_platform::config::platform::lower_thread_priority;
use tokio::runtime::{Builder, Runtime};

/// How many threads parse and sort at once.
pub static THREADS: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));

static POOL: LazyLock<Runtime> = LazyLock::new(|| {
    let mut pool = Builder::new_current_thread();
    pool.max_blocking_threads(*THREADS).thread_name("compute").on_thread_start(lower_thread_priority);
    pool.build().expect("without drivers, nothing can fail")
});

/// Runs `work` on a thread of low priority, away from the async workers.
pub async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    POOL.spawn_blocking(work).await.map_err(|_| Error::unavailable("A background job stopped unexpectedly."))
}
