//! The PostgreSQL driver: a pool of connections, with transactions ordered by advisory locks.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use mailtag_model::{Error, Result, Secret};
use sqlx::postgres::{PgArguments, PgConnectOptions, PgPoolOptions, PgRow};
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, Column, ConnectOptions, Connection, PgPool, Postgres, Row as _, Transaction, TypeInfo};
use tokio::sync::{Mutex, mpsc};

use super::{Batch, MOST_VALUES_CACHED};
use crate::ROWS_PER_STATEMENT;
use crate::row::Row;
use crate::sql::{Sql, Value, sql};

const TIMEOUT: Duration = Duration::from_secs(5);

/// The pool, or one transaction from it.
#[derive(Clone)]
pub struct Handle {
    pool: PgPool,
    tx: Option<Arc<Mutex<Transaction<'static, Postgres>>>>,
}

impl Handle {
    pub async fn connect(url: &Secret) -> Result<Self> {
        let unreachable = |error: sqlx::Error| {
            Error::unavailable(format!("Can't connect to PostgreSQL: {}.", cause(&error)))
                .remedy("Check MAILTAG_DATABASE_URL, and that the server is running.")
        };
        let options = url.expose().parse::<PgConnectOptions>().map_err(unreachable)?.disable_statement_logging();
        // The pool would retry, and then report only that it timed out.
        options.connect().await.map_err(unreachable)?.close().await.map_err(unreachable)?;
        let pool = PgPoolOptions::new().max_connections(10).acquire_timeout(TIMEOUT);
        // Compiling the condition of a grant of many views takes far longer than running it.
        let pool = pool.after_connect(|connection, _| {
            Box::pin(async move { sqlx::raw_sql("SET jit = off").execute(connection).await.map(drop) })
        });
        Ok(Self { pool: pool.connect_lazy_with(options), tx: None })
    }

    pub async fn begin(&self, lock: i64) -> Result<Self> {
        assert!(self.tx.is_none(), "transactions don't nest");
        let tx = Arc::new(Mutex::new(self.pool.begin().await.map_err(failed)?));
        let tx = Self { pool: self.pool.clone(), tx: Some(tx) };
        tx.run(sql!("SELECT pg_advisory_xact_lock(?)", lock)).await.map(|_| tx)
    }

    pub async fn commit(self) -> Result<()> {
        let tx = self.tx.and_then(Arc::into_inner).expect("no handle outlives its transaction");
        tx.into_inner().commit().await.map_err(failed)
    }

    pub async fn run(&self, sql: Sql) -> Result<u64> {
        let done = match &self.tx {
            Some(tx) => query(sql).execute(&mut **tx.lock().await).await,
            None => query(sql).execute(&self.pool).await,
        };
        Ok(done.map_err(failed)?.rows_affected())
    }

    pub async fn insert(&self, into: Sql, rows: Vec<Sql>, on_conflict: Sql) -> Result<()> {
        let mut rows = rows.into_iter().peekable();
        while rows.peek().is_some() {
            let values = Sql::join(rows.by_ref().take(ROWS_PER_STATEMENT), ",");
            self.run(sql!("? VALUES ? ?", into, values, on_conflict)).await?;
        }
        Ok(())
    }

    pub async fn rows(&self, sql: Sql) -> Result<Vec<Row>> {
        let rows = match &self.tx {
            Some(tx) => query(sql).fetch_all(&mut **tx.lock().await).await,
            None => query(sql).fetch_all(&self.pool).await,
        };
        rows.and_then(|rows| rows.iter().map(read).collect()).map_err(failed)
    }

    pub async fn script(&self, text: &'static str) -> Result<()> {
        let tx = self.tx.as_ref().expect("scripts run in a transaction");
        sqlx::raw_sql(text).execute(&mut **tx.lock().await).await.map(drop).map_err(failed)
    }

    pub async fn snapshot(&self, queries: Vec<Sql>, batches: mpsc::Sender<Batch>) -> Result<()> {
        let mut tx = self.pool.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await.map_err(failed)?;
        for (index, sql) in queries.into_iter().enumerate() {
            let mut chunks = query(sql).fetch(&mut *tx).chunks(ROWS_PER_STATEMENT);
            while let Some(rows) = chunks.next().await {
                let rows: sqlx::Result<Vec<Row>> = rows.into_iter().map(|row| read(&row?)).collect();
                batches.send(Ok((index, rows.map_err(failed)?))).await.map_err(super::failed)?;
            }
        }
        Ok(())
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

fn query(sql: Sql) -> Query<'static, Postgres, PgArguments> {
    let mut pieces = sql.text.split('?');
    let first = pieces.next().unwrap_or_default().to_owned();
    let numbered = pieces.zip(1..).fold(first, |text, (piece, number)| text + "$" + &number.to_string() + piece);
    let query = sqlx::query(AssertSqlSafe(numbered)).persistent(sql.values.len() <= MOST_VALUES_CACHED);
    sql.values.into_iter().fold(query, |query, value| match value {
        Value::Integer(number) => query.bind(number),
        Value::Text(text) => query.bind(text),
        Value::Bytes(bytes) => query.bind(bytes),
    })
}

fn read(row: &PgRow) -> sqlx::Result<Row> {
    let values = row.columns().iter().map(|column| match column.type_info().name() {
        "INT8" => row.try_get(column.ordinal()).map(Value::Integer),
        "BYTEA" => row.try_get(column.ordinal()).map(Value::Bytes),
        _ => row.try_get(column.ordinal()).map(Value::Text),
    });
    values.collect::<sqlx::Result<_>>().map(Row::new)
}

fn cause(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned())
}

fn failed(error: sqlx::Error) -> Error {
    super::failed(cause(&error))
}
