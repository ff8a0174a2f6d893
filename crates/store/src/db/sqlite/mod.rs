//! The SQLite driver: one connection writes, and a few others read. Each call runs on a thread that may block.

mod connection;
mod log;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicI32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use mailtag_model::{Error, Result};
use mailtag_platform::config::Paths;
use rusqlite::{Connection, params_from_iter};
use tokio::sync::{OwnedMutexGuard, Semaphore, mpsc};
use tokio::time::timeout;

use self::connection::{connect_reader, connect_writer, prepared, read};
use super::{Access, Batch, failed};
use crate::ROWS_PER_STATEMENT;
use crate::row::Row;
use crate::sql::{Sql, sql};

const TIMEOUT: Duration = Duration::from_secs(30);
const READERS: u32 = 4;

/// The database file, or one transaction on it.
#[derive(Clone)]
pub struct Handle {
    file: Arc<File>,
    tx: Option<Arc<Mutex<WriterLock>>>,
}

struct File {
    path: PathBuf,
    /// `None` once closed. Queueing for one connection is fairer than SQLite's busy wait.
    writer: Arc<tokio::sync::Mutex<Option<Connection>>>,
    idle_readers: Mutex<Vec<Connection>>,
    reading: Arc<Semaphore>,
    log_pages: Arc<AtomicI32>,
    checkpointing: Arc<Semaphore>,
}

/// Sole use of the connection that writes. What it leaves uncommitted is rolled back.
struct WriterLock(OwnedMutexGuard<Option<Connection>>);

impl Drop for WriterLock {
    fn drop(&mut self) {
        if let Some(writer) = self.0.as_ref().filter(|writer| !writer.is_autocommit()) {
            writer.execute_batch("ROLLBACK").ok();
        }
    }
}

trait Work<T>: FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static {}

impl<T, F: FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static> Work<T> for F {}

impl Handle {
    pub async fn open(path: &Path) -> Result<Self> {
        // SQLite gives its side files the permissions of this one. Closing a second handle to it would drop
        // the locks of this process's connections, so an existing file is left alone.
        if !path.exists() {
            Paths::open_private(path)?;
        }
        let (first_use, path) = (Paths::open_private(&path.with_extension("lock"))?, path.to_owned());
        blocking(move || {
            // Two programs that turn on WAL at once would get "busy" with no waiting.
            first_use.lock().ok();
            let log_pages = Arc::<AtomicI32>::default();
            let writer = connect_writer(&path, log_pages.clone()).map_err(|error| {
                Error::unavailable(format!("Can't open {}: {error}.", path.display()))
                    .remedy("Check its permissions and the free space on its disk. If it is damaged, restore a backup.")
            })?;
            let file = File {
                path,
                writer: Arc::new(Some(writer).into()),
                idle_readers: Mutex::default(),
                reading: Arc::new(Semaphore::new(READERS as usize)),
                log_pages,
                checkpointing: Arc::new(Semaphore::new(1)),
            };
            Ok(Self { file: Arc::new(file), tx: None })
        })
        .await
    }

    pub async fn begin(&self) -> Result<Self> {
        assert!(self.tx.is_none(), "transactions don't nest");
        let writer_lock = self.writer_lock().await?;
        let tx = Self { file: self.file.clone(), tx: Some(writer_lock.clone()) };
        on_writer(writer_lock, |writer| writer.execute_batch("BEGIN IMMEDIATE")).await.map(|()| tx)
    }

    pub async fn commit(self) -> Result<()> {
        self.script("COMMIT").await
    }

    pub async fn run(&self, sql: Sql) -> Result<u64> {
        self.write(move |writer| prepared(writer, &sql, |statement| statement.execute(params_from_iter(&sql.values))))
            .await
            .map(|rows| rows as u64)
    }

    /// One short statement, run for each row, is faster than a long one that has to be compiled.
    pub async fn insert(&self, into: Sql, rows: Vec<Sql>, on_conflict: Sql) -> Result<()> {
        self.write(move |writer| {
            for alike in rows.chunk_by(|a, b| a.text == b.text) {
                let mut statement = writer.prepare_cached(&sql!("? VALUES ? ?", into, alike[0], on_conflict).text)?;
                for row in alike {
                    statement.execute(params_from_iter(row.values.iter().chain(&on_conflict.values)))?;
                }
            }
            Ok(())
        })
        .await
    }

    pub(super) async fn rows(&self, access: Access, sql: Sql) -> Result<Vec<Row>> {
        let query = move |connection: &Connection| {
            prepared(connection, &sql, |statement| statement.query_map(params_from_iter(&sql.values), read)?.collect())
        };
        match (access, &self.tx) {
            (Access::Read, None) => self.read(query).await,
            // Only the writer sees what its transaction has written.
            (Access::Read, Some(_)) | (Access::Write, _) => self.write(query).await,
        }
    }

    pub async fn script(&self, text: &'static str) -> Result<()> {
        self.write(move |writer| writer.execute_batch(text)).await
    }

    pub async fn snapshot(&self, queries: Vec<Sql>, batches: mpsc::Sender<Batch>) -> Result<()> {
        self.read(move |reader| {
            let tx = reader.unchecked_transaction()?;
            for (index, sql) in queries.iter().enumerate() {
                let mut statement = tx.prepare(&sql.text)?;
                let mut rows = statement.query_map(params_from_iter(&sql.values), read)?.peekable();
                while rows.peek().is_some() {
                    let batch = rows.by_ref().take(ROWS_PER_STATEMENT).collect::<rusqlite::Result<_>>()?;
                    if batches.blocking_send(Ok((index, batch))).is_err() {
                        return Ok(());
                    }
                }
            }
            Ok(())
        })
        .await
    }

    pub async fn close(&self) {
        let file = &self.file;
        let _quiet = (file.checkpointing.acquire().await, file.reading.acquire_many(READERS).await);
        file.reading.close();
        let writer = file.writer.lock().await.take();
        let connections = (std::mem::take(&mut *locked(&file.idle_readers)), writer);
        let close = move || {
            drop(connections);
            Ok(())
        };
        blocking(close).await.ok();
    }

    async fn writer_lock(&self) -> Result<Arc<Mutex<WriterLock>>> {
        let writer = timeout(TIMEOUT, self.file.writer.clone().lock_owned()).await.map_err(|_| busy())?;
        Ok(Arc::new(Mutex::new(WriterLock(writer))))
    }

    async fn write<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T> {
        let result = match self.tx.clone() {
            // After some errors SQLite rolls back by itself, and would then commit each later statement alone.
            Some(tx) if locked(&tx).0.as_ref().is_none_or(Connection::is_autocommit) => {
                Err(failed("its transaction was rolled back"))
            }
            Some(tx) => on_writer(tx, work).await,
            None => on_writer(self.writer_lock().await?, work).await,
        };
        self.shorten_log();
        result
    }

    async fn read<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T> {
        let file = self.file.clone();
        let permit = timeout(TIMEOUT, file.reading.clone().acquire_owned()).await.map_err(|_| busy())?;
        let permit = permit.map_err(|_| closed())?;
        blocking(move || {
            let idle = locked(&file.idle_readers).pop();
            let reader = idle.map_or_else(|| connect_reader(&file.path), Ok).map_err(failed)?;
            let result = work(&reader).map_err(query_failed);
            locked(&file.idle_readers).push(reader);
            drop(permit);
            result
        })
        .await
    }
}

/// The lock goes with the work, which runs to its end even if the caller is dropped.
async fn on_writer<T: Send + 'static>(writer_lock: Arc<Mutex<WriterLock>>, work: impl Work<T>) -> Result<T> {
    blocking(move || work(locked(&writer_lock).0.as_ref().ok_or_else(closed)?).map_err(query_failed)).await
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    // Boxed, since Tokio compiles a whole task for each type of closure.
    let work: Box<dyn FnOnce() -> Result<T> + Send> = Box::new(work);
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Without the query, which the driver's own message quotes whole.
fn query_failed(error: rusqlite::Error) -> Error {
    match error {
        rusqlite::Error::SqlInputError { msg, .. } => failed(msg),
        other => failed(other),
    }
}

fn busy() -> Error {
    failed("it stayed busy for too long")
}

fn closed() -> Error {
    failed("it has been closed")
}
