//! One connection writes, and a few others read. Each call runs on a thread that may block.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, OpenFlags, Statement, ToSql, params_from_iter};
use tokio::sync::{OwnedMutexGuard, Semaphore, mpsc};
use tokio::time::timeout;

use super::{Batch, MOST_VALUES_CACHED, failed};
use crate::config::Paths;
use crate::model::{Error, Result};
use crate::store::ROWS_PER_STATEMENT;
use crate::store::row::Row;
use crate::store::sql::{Sql, Value, sql};

const PATIENCE: Duration = Duration::from_secs(30);
/// SQLite's own waits grow to 100 ms, in which a sync in another process would take the lock again and again.
const RETRY: Duration = Duration::from_micros(500);
const READERS: u32 = 4;
/// In pages. A longer log is copied into the database, so that it can start afresh.
const LONGEST_LOG: i32 = 8000;
/// So little that writers can wait while it is copied.
const SHORT_REST: i32 = 300;

#[derive(Clone)]
pub struct Handle {
    file: Arc<File>,
    tx: Option<Arc<Mutex<Turn>>>,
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

/// A turn with the writer. What it leaves uncommitted is rolled back.
struct Turn(OwnedMutexGuard<Option<Connection>>);

impl Drop for Turn {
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
        let turn = self.turn().await?;
        let tx = Self { file: self.file.clone(), tx: Some(turn.clone()) };
        on_writer(turn, |writer| writer.execute_batch("BEGIN IMMEDIATE")).await.map(|()| tx)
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

    pub async fn rows(&self, sql: Sql) -> Result<Vec<Row>> {
        let only_reads = self.tx.is_none() && sql.text.starts_with("SELECT");
        let query = move |connection: &Connection| {
            prepared(connection, &sql, |statement| statement.query_map(params_from_iter(&sql.values), read)?.collect())
        };
        if only_reads { self.read(query).await } else { self.write(query).await }
    }

    pub async fn script(&self, text: &'static str) -> Result<()> {
        self.write(move |writer| writer.execute_batch(text)).await
    }

    pub async fn snapshot(&self, queries: Vec<Sql>, batches: mpsc::Sender<Batch>) -> Result<()> {
        self.read(move |reader| {
            let tx = reader.unchecked_transaction()?;
            for (place, sql) in queries.iter().enumerate() {
                let mut statement = tx.prepare(&sql.text)?;
                let mut rows = statement.query_map(params_from_iter(&sql.values), read)?.peekable();
                while rows.peek().is_some() {
                    let batch = rows.by_ref().take(ROWS_PER_STATEMENT).collect::<rusqlite::Result<_>>()?;
                    if batches.blocking_send(Ok((place, batch))).is_err() {
                        return Ok(());
                    }
                }
            }
            Ok(())
        })
        .await
    }

    pub async fn scrub(&self) -> Result<()> {
        // A checkpoint that is under way would make this one give up.
        let _alone = self.file.checkpointing.acquire().await;
        self.script("PRAGMA wal_checkpoint(TRUNCATE)").await
    }

    pub async fn close(&self) {
        let file = &self.file;
        let _quiet = (file.checkpointing.acquire().await, file.reading.acquire_many(READERS).await);
        file.reading.close();
        let writer = file.writer.lock().await.take();
        let connections = (std::mem::take(&mut *locked(&file.idle_readers)), writer);
        tokio::task::spawn_blocking(move || drop(connections)).await.ok();
    }

    async fn turn(&self) -> Result<Arc<Mutex<Turn>>> {
        let writer = timeout(PATIENCE, self.file.writer.clone().lock_owned()).await.map_err(|_| busy())?;
        Ok(Arc::new(Mutex::new(Turn(writer))))
    }

    async fn write<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T> {
        let result = match self.tx.clone() {
            // After some errors SQLite rolls back by itself, and would then commit each later statement alone.
            Some(tx) if locked(&tx).0.as_ref().is_none_or(Connection::is_autocommit) => {
                Err(failed("its transaction was rolled back"))
            }
            Some(tx) => on_writer(tx, work).await,
            None => on_writer(self.turn().await?, work).await,
        };
        self.shorten_log();
        result
    }

    async fn read<T: Send + 'static>(&self, work: impl Work<T>) -> Result<T> {
        let file = self.file.clone();
        let place = timeout(PATIENCE, file.reading.clone().acquire_owned()).await.map_err(|_| busy())?;
        let place = place.map_err(|_| closed())?;
        blocking(move || {
            let idle = locked(&file.idle_readers).pop();
            let reader = idle.map_or_else(|| connect(&file.path), Ok).map_err(failed)?;
            let result = work(&reader).map_err(failed);
            locked(&file.idle_readers).push(reader);
            drop(place);
            result
        })
        .await
    }

    /// SQLite would do this inside a commit, and hold up every call for as long as the disk takes.
    fn shorten_log(&self) {
        if self.file.log_pages.load(Ordering::Relaxed) < LONGEST_LOG {
            return;
        }
        let Ok(alone) = self.file.checkpointing.clone().try_acquire_owned() else { return };
        let pool = Self { file: self.file.clone(), tx: None };
        tokio::spawn(async move {
            if let Err(error) = pool.checkpoint().await {
                tracing::warn!("the database's log was not shortened: {error}");
            }
            pool.file.log_pages.store(0, Ordering::Relaxed);
            drop(alone);
        });
    }

    /// Catches up while writes go on. The log starts afresh only if none comes during the last step.
    async fn checkpoint(&self) -> Result<()> {
        let copy = |connection: &Connection| {
            connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |row| row.get::<_, i32>(2))
        };
        for _ in 0..4 {
            let copied = self.read(copy).await?;
            if copied < 0 || self.file.log_pages.load(Ordering::Relaxed) - copied < SHORT_REST {
                break;
            }
        }
        on_writer(self.turn().await?, copy).await.map(drop)
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let mut connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_handler(Some(|tries: i32| {
        std::thread::sleep(RETRY);
        RETRY * tries.unsigned_abs() < PATIENCE
    }))?;
    // Otherwise a statement is compiled again for each new value of its parameters.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")?;
    Ok(connection)
}

fn connect_writer(path: &Path, log_pages: Arc<AtomicI32>) -> rusqlite::Result<Connection> {
    let mut writer = connect(path)?;
    writer
        .execute_batch("PRAGMA journal_mode = WAL; PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 67108864")?;
    // This takes the place of SQLite's own checkpoints.
    writer.wal_hook(Some(move |_: &mut rusqlite::hooks::Wal, pages| {
        log_pages.store(pages, Ordering::Relaxed);
        Ok(())
    }))?;
    Ok(writer)
}

/// The turn goes with the work, which runs to its end even if the caller is dropped.
async fn on_writer<T: Send + 'static>(turn: Arc<Mutex<Turn>>, work: impl Work<T>) -> Result<T> {
    blocking(move || work(locked(&turn).0.as_ref().ok_or_else(closed)?).map_err(failed)).await
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn prepared<T>(
    connection: &Connection,
    sql: &Sql,
    run: impl FnOnce(&mut Statement) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    match sql.values.len() {
        ..=MOST_VALUES_CACHED => run(&mut *connection.prepare_cached(&sql.text)?),
        _ => run(&mut connection.prepare(&sql.text)?),
    }
}

fn read(row: &rusqlite::Row) -> rusqlite::Result<Row> {
    let columns = row.as_ref().column_count();
    let mut values = Vec::with_capacity(columns);
    for column in 0..columns {
        values.push(match row.get_ref(column)? {
            ValueRef::Null => Value::Integer(None),
            ValueRef::Integer(number) => Value::Integer(Some(number)),
            ValueRef::Blob(bytes) => Value::Bytes(Some(bytes.to_vec())),
            other => Value::Text(Some(other.as_str()?.to_owned())),
        });
    }
    Ok(Row::new(values))
}

impl ToSql for Value {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        match self {
            Self::Integer(number) => number.to_sql(),
            Self::Text(text) => text.to_sql(),
            Self::Bytes(bytes) => bytes.to_sql(),
        }
    }
}

fn busy() -> Error {
    failed("it stayed busy for too long")
}

fn closed() -> Error {
    failed("it has been closed")
}
