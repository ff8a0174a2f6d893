//! The one place that knows which database is in use.

mod postgres;
mod sqlite;

use std::fmt::Display;
use std::path::Path;

use mailtag_model::{Error, Result, Secret};
use tokio::sync::mpsc;

use super::row::{Column, Row};
use super::sql::Sql;

/// Larger statements come in many sizes, and each would keep a large program in its connection's cache.
const MOST_VALUES_CACHED: usize = 128;

/// Some rows of a snapshot, after the place of their query.
type Batch = Result<(usize, Vec<Row>)>;

/// A pool of connections, or one transaction.
#[derive(Clone)]
pub enum Db {
    Sqlite(sqlite::Handle),
    Postgres(postgres::Handle),
}

macro_rules! on_either {
    ($db:expr, $handle:ident => $work:expr) => {
        match $db {
            Db::Sqlite($handle) => $work,
            // Boxed, so that every future that makes a query doesn't carry the driver's large one.
            Db::Postgres($handle) => Box::pin(async { $work }).await,
        }
    };
}

impl Db {
    pub async fn sqlite(path: &Path) -> Result<Self> {
        sqlite::Handle::open(path).await.map(Self::Sqlite)
    }

    pub async fn postgres(url: &Secret) -> Result<Self> {
        Box::pin(postgres::Handle::connect(url)).await.map(Self::Postgres)
    }

    /// Whether a transaction holds up every other write.
    pub fn has_one_writer(&self) -> bool {
        matches!(self, Self::Sqlite(_))
    }

    /// A write transaction, rolled back if dropped. On SQLite it excludes every other; on PostgreSQL, those
    /// with the same `lock`. While it is open, its task must write through it alone.
    pub async fn begin(&self, lock: i64) -> Result<Self> {
        match self {
            Self::Sqlite(handle) => handle.begin().await.map(Self::Sqlite),
            Self::Postgres(handle) => Box::pin(handle.begin(lock)).await.map(Self::Postgres),
        }
    }

    pub async fn commit(self) -> Result<()> {
        on_either!(self, handle => handle.commit().await)
    }

    /// Runs a statement, and tells how many rows it changed.
    pub async fn run(&self, sql: Sql) -> Result<u64> {
        on_either!(self, handle => handle.run(sql).await)
    }

    /// Inserts any number of rows, each given in parentheses.
    pub async fn insert(&self, into: Sql, rows: Vec<Sql>, on_conflict: Sql) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        on_either!(self, handle => handle.insert(into, rows, on_conflict).await)
    }

    async fn rows(&self, sql: Sql) -> Result<Vec<Row>> {
        on_either!(self, handle => handle.rows(sql).await)
    }

    pub async fn all<T>(&self, sql: Sql, read: impl Fn(&mut Row) -> Result<T>) -> Result<Vec<T>> {
        self.rows(sql).await?.iter_mut().map(read).collect()
    }

    pub async fn first<T>(&self, sql: Sql, read: impl Fn(&mut Row) -> Result<T>) -> Result<Option<T>> {
        self.rows(sql).await?.first_mut().map(read).transpose()
    }

    /// The first column of the first row, if there is one and it isn't null.
    pub async fn value<T: Column>(&self, sql: Sql) -> Result<Option<T>> {
        Ok(self.first(sql, Row::maybe).await?.flatten())
    }

    pub async fn count(&self, sql: Sql) -> Result<u64> {
        Ok(self.value(sql).await?.unwrap_or(0))
    }

    /// Runs several statements without parameters.
    pub async fn script(&self, text: &'static str) -> Result<()> {
        on_either!(self, handle => handle.script(text).await)
    }

    /// The rows of each query in turn, as they all were at one moment.
    pub fn snapshot(&self, queries: Vec<Sql>) -> mpsc::Receiver<Batch> {
        let (batches, receiver) = mpsc::channel(1);
        let db = self.clone();
        tokio::spawn(async move {
            if let Err(error) = on_either!(&db, handle => handle.snapshot(queries, batches.clone()).await) {
                batches.send(Err(error)).await.ok();
            }
        });
        receiver
    }

    /// Empties SQLite's log, which would otherwise keep a copy of rows that were just erased.
    pub async fn scrub(&self) -> Result<()> {
        match self {
            Self::Sqlite(handle) => handle.scrub().await,
            Self::Postgres(_) => Ok(()),
        }
    }

    /// Waits while SQLite's log is being copied. The less is written meanwhile, the shorter its last step blocks writes.
    pub async fn await_checkpoint(&self) {
        if let Self::Sqlite(handle) = self {
            handle.await_checkpoint().await;
        }
    }

    pub async fn close(&self) {
        on_either!(self, handle => handle.close().await)
    }
}

fn failed(cause: impl Display) -> Error {
    Error::unavailable(format!("The database failed: {cause}.")).remedy(
        "Try again. If it goes on, check that the database is running and its disk has room, or restore a backup.",
    )
}
