//! The one place that knows which database is in use.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgPool, Postgres, Sqlite, SqlitePool, Transaction};
use tokio::sync::Mutex;

use super::row::{AnyRow, Column, Row};
use super::sql::{Sql, Value};
use crate::config::Paths;
use crate::model::{Error, Result, Secret};

const SQLITE_PATIENCE: Duration = Duration::from_secs(30);
const POSTGRES_PATIENCE: Duration = Duration::from_secs(5);
/// Larger statements come in many sizes, and each would keep a large program in its connection's cache.
const MOST_VALUES_CACHED: usize = 128;

/// A pool of connections, or one transaction.
#[derive(Clone)]
pub enum Db {
    /// SQLite takes one writer at a time. Queueing for one connection is fairer than its own busy wait.
    Sqlite {
        readers: SqlitePool,
        writer: SqlitePool,
    },
    Postgres(PgPool),
    SqliteTx(Arc<Mutex<Transaction<'static, Sqlite>>>),
    PostgresTx(Arc<Mutex<Transaction<'static, Postgres>>>),
}

macro_rules! query {
    ($text:expr, $values:expr) => {{
        let query = sqlx::query(AssertSqlSafe($text)).persistent($values.len() <= MOST_VALUES_CACHED);
        $values.into_iter().fold(query, |query, value| match value {
            Value::Integer(number) => query.bind(number),
            Value::Text(text) => query.bind(text),
            Value::Bytes(bytes) => query.bind(bytes),
        })
    }};
}

impl Db {
    pub async fn sqlite(path: &Path) -> Result<Self> {
        // SQLite gives its side files the permissions of this one. Closing a second handle to it would drop
        // the locks of this process's connections, so an existing file is left alone.
        if !path.exists() {
            Paths::open_private(path)?;
        }
        // Two programs that turn on WAL at once would get "busy" with no waiting.
        let first_use = Paths::open_private(&path.with_extension("lock"))?;
        let first_use = tokio::task::spawn_blocking(move || first_use.lock().map(|()| first_use)).await;
        let options = SqliteConnectOptions::new()
            .filename(path)
            .synchronous(SqliteSynchronous::Normal)
            .busy_timeout(SQLITE_PATIENCE)
            .pragma("secure_delete", "on")
            .row_buffer_size(256)
            .disable_statement_logging();
        let pool = || SqlitePoolOptions::new().test_before_acquire(false).acquire_timeout(SQLITE_PATIENCE);
        let writing = (options.clone().journal_mode(SqliteJournalMode::Wal))
            .pragma("cache_size", "-8000")
            .pragma("wal_autocheckpoint", "4000")
            .pragma("journal_size_limit", "33554432");
        let writer = pool().max_connections(1).connect_with(writing).await.map_err(|error| {
            Error::unavailable(format!("Can't open {}: {}.", path.display(), cause(&error)))
                .remedy("Check its permissions and the free space on its disk. If it is damaged, restore a backup.")
        })?;
        drop(first_use);
        Ok(Self::Sqlite { readers: pool().max_connections(4).connect_lazy_with(options), writer })
    }

    pub async fn postgres(url: &Secret) -> Result<Self> {
        let unreachable = |error: sqlx::Error| {
            Error::unavailable(format!("Can't connect to PostgreSQL: {}.", cause(&error)))
                .remedy("Check MAILTAG_DATABASE_URL, and that the server is running.")
        };
        let options = url.expose().parse::<PgConnectOptions>().map_err(unreachable)?.disable_statement_logging();
        // The pool would retry, and then report only that it timed out.
        options.connect().await.map_err(unreachable)?.close().await.map_err(unreachable)?;
        let pool = PgPoolOptions::new().max_connections(10).acquire_timeout(POSTGRES_PATIENCE);
        Ok(Self::Postgres(pool.connect_lazy_with(options)))
    }

    /// A write transaction, rolled back if dropped. On SQLite it excludes every other; on PostgreSQL, those
    /// with the same `lock`. While it is open, its task must write through it alone.
    pub async fn begin(&self, lock: i64) -> Result<Self> {
        match self {
            Self::Sqlite { writer, .. } => {
                Ok(Self::SqliteTx(Arc::new(Mutex::new(writer.begin_with("BEGIN IMMEDIATE").await.map_err(failed)?))))
            }
            Self::Postgres(pool) => {
                let mut tx = pool.begin().await.map_err(failed)?;
                sqlx::query("SELECT pg_advisory_xact_lock($1)").bind(lock).execute(&mut *tx).await.map_err(failed)?;
                Ok(Self::PostgresTx(Arc::new(Mutex::new(tx))))
            }
            Self::SqliteTx(_) | Self::PostgresTx(_) => unreachable!("transactions don't nest"),
        }
    }

    pub async fn commit(self) -> Result<()> {
        fn only<T>(shared: Arc<Mutex<T>>) -> T {
            Arc::into_inner(shared).expect("no handle outlives its transaction").into_inner()
        }
        match self {
            Self::SqliteTx(tx) => only(tx).commit().await.map_err(failed),
            Self::PostgresTx(tx) => only(tx).commit().await.map_err(failed),
            Self::Sqlite { .. } | Self::Postgres(_) => unreachable!("only a transaction is committed"),
        }
    }

    /// Runs a statement, and tells how many rows it changed.
    pub async fn run(&self, sql: Sql) -> Result<u64> {
        match self {
            Self::Sqlite { writer, .. } => {
                query!(sql.text, sql.values).execute(writer).await.map(|done| done.rows_affected())
            }
            Self::SqliteTx(tx) => {
                query!(sql.text, sql.values).execute(&mut **tx.lock().await).await.map(|done| done.rows_affected())
            }
            Self::Postgres(pool) => {
                query!(sql.numbered_text(), sql.values).execute(pool).await.map(|done| done.rows_affected())
            }
            Self::PostgresTx(tx) => {
                let query = query!(sql.numbered_text(), sql.values);
                query.execute(&mut **tx.lock().await).await.map(|done| done.rows_affected())
            }
        }
        .map_err(failed)
    }

    async fn rows(&self, sql: Sql) -> Result<Vec<AnyRow>> {
        let sqlite = |rows: Vec<_>| rows.into_iter().map(AnyRow::Sqlite).collect();
        let postgres = |rows: Vec<_>| rows.into_iter().map(AnyRow::Postgres).collect();
        match self {
            Self::Sqlite { readers, writer } => {
                let pool = if sql.text.starts_with("SELECT") { readers } else { writer };
                query!(sql.text, sql.values).fetch_all(pool).await.map(sqlite)
            }
            Self::SqliteTx(tx) => query!(sql.text, sql.values).fetch_all(&mut **tx.lock().await).await.map(sqlite),
            Self::Postgres(pool) => query!(sql.numbered_text(), sql.values).fetch_all(pool).await.map(postgres),
            Self::PostgresTx(tx) => {
                query!(sql.numbered_text(), sql.values).fetch_all(&mut **tx.lock().await).await.map(postgres)
            }
        }
        .map_err(failed)
    }

    pub async fn all<T>(&self, sql: Sql, read: impl Fn(&mut Row) -> Result<T>) -> Result<Vec<T>> {
        self.rows(sql).await?.into_iter().map(|row| read(&mut Row::new(row))).collect()
    }

    pub async fn first<T>(&self, sql: Sql, read: impl Fn(&mut Row) -> Result<T>) -> Result<Option<T>> {
        self.rows(sql).await?.into_iter().next().map(|row| read(&mut Row::new(row))).transpose()
    }

    /// The first column of the first row, if there is one and it isn't null.
    pub async fn value<T: Column>(&self, sql: Sql) -> Result<Option<T>> {
        Ok(self.first(sql, Row::maybe).await?.flatten())
    }

    pub async fn count(&self, sql: Sql) -> Result<u64> {
        Ok(self.value(sql).await?.unwrap_or(0))
    }

    /// Runs several statements without parameters, in a transaction.
    pub async fn script(&self, text: &'static str) -> Result<()> {
        match self {
            Self::SqliteTx(tx) => sqlx::raw_sql(text).execute(&mut **tx.lock().await).await.map(drop),
            Self::PostgresTx(tx) => sqlx::raw_sql(text).execute(&mut **tx.lock().await).await.map(drop),
            Self::Sqlite { .. } | Self::Postgres(_) => unreachable!("scripts run in a transaction"),
        }
        .map_err(failed)
    }

    /// Empties SQLite's log, which would otherwise keep a copy of rows that were just erased.
    pub async fn scrub(&self) -> Result<()> {
        if let Self::Sqlite { writer, .. } = self {
            sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(writer).await.map_err(failed)?;
        }
        Ok(())
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite { readers, writer } => {
                readers.close().await;
                writer.close().await;
            }
            Self::Postgres(pool) => pool.close().await,
            Self::SqliteTx(_) | Self::PostgresTx(_) => {}
        }
    }
}

fn cause(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned())
}

pub fn failed(error: sqlx::Error) -> Error {
    Error::unavailable(format!("The database failed: {}.", cause(&error))).remedy(
        "Try again. If it goes on, check that the database is running and its disk has room, or restore a backup.",
    )
}
