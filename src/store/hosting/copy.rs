//! Copies all data from one database to another. It goes by the schema, so it knows no table by name.

use std::path::Path;

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use sqlx::{AssertSqlSafe, Postgres, Sqlite, Transaction};

use super::schema::{Table, quoted, tables};
use crate::model::{Error, Result};
use crate::store::db::{Db, failed};
use crate::store::row::{AnyRow, Row};
use crate::store::sql::{Sql, sql};
use crate::store::{ROWS_PER_STATEMENT, Store, migrate};

/// They tell of running processes, of which a copy has none.
const LEFT_EMPTY: [&str; 2] = ["leases", "replicas"];

/// The data as it was at one moment, whatever is written meanwhile.
enum Snapshot {
    Sqlite(Transaction<'static, Sqlite>),
    Postgres(Transaction<'static, Postgres>),
}

impl Snapshot {
    async fn of(db: &Db) -> Result<Self> {
        match db {
            Db::Sqlite { readers, .. } => readers.begin().await.map(Self::Sqlite),
            Db::Postgres(pool) => {
                pool.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await.map(Self::Postgres)
            }
            _ => unreachable!("transactions don't nest"),
        }
        .map_err(failed)
    }

    fn rows(&mut self, query: Sql) -> BoxStream<'_, sqlx::Result<AnyRow>> {
        let text = AssertSqlSafe(query.text);
        match self {
            Self::Sqlite(tx) => sqlx::query(text).fetch(&mut **tx).map_ok(AnyRow::Sqlite).boxed(),
            Self::Postgres(tx) => sqlx::query(text).fetch(&mut **tx).map_ok(AnyRow::Postgres).boxed(),
        }
    }
}

impl Store {
    /// Makes a new SQLite file at `path`. Tells how many rows it holds.
    pub async fn copy_to_file(&self, path: &Path) -> Result<u64> {
        let file = Db::sqlite(path).await?;
        let copied = async {
            migrate::migrate(&file).await?;
            let rows = copy(&tables(&file).await?, &self.db, file.begin(0).await?).await?;
            file.scrub().await.map(|()| rows)
        };
        let copied = copied.await;
        file.close().await;
        copied
    }

    /// Replaces all data with that of the SQLite file at `path`, which is first brought to this version's format.
    pub async fn replace_from_file(&self, path: &Path) -> Result<u64> {
        let foreign = || Error::invalid("That file is not a MailTag database, or is damaged. Nothing was changed.");
        let file = Db::sqlite(path).await.map_err(|_| foreign())?;
        let copied = async {
            file.count(sql!("SELECT COUNT(*) FROM installation, format_versions")).await.map_err(|_| foreign())?;
            if !is_sound(&file).await {
                return Err(foreign());
            }
            migrate::migrate(&file).await?;
            copy(&tables(&file).await?, &file, self.begin_alone().await?).await
        };
        let copied = copied.await;
        file.close().await;
        let rows = copied?;
        self.db.scrub().await.map(|()| rows)
    }
}

async fn is_sound(file: &Db) -> bool {
    file.value::<String>(sql!("PRAGMA quick_check(1)")).await.is_ok_and(|verdict| verdict.as_deref() == Some("ok"))
}

pub async fn is_damaged_file(path: &Path) -> bool {
    let Ok(file) = Db::sqlite(path).await else { return path.is_file() };
    let is_sound = is_sound(&file).await;
    file.close().await;
    !is_sound
}

/// All or nothing: it commits `target` at the end.
async fn copy(tables: &[Table], source: &Db, target: Db) -> Result<u64> {
    for table in tables.iter().rev() {
        target.run(sql!("DELETE FROM ?", quoted(&table.name))).await?;
    }
    let (mut snapshot, mut copied) = (Snapshot::of(source).await?, 0);
    for table in tables.iter().filter(|table| !LEFT_EMPTY.contains(&table.name.as_str())) {
        let (name, columns) = (quoted(&table.name), Sql::join(table.columns.iter().map(|(name, _)| quoted(name)), ","));
        let mut batches = snapshot.rows(sql!("SELECT ? FROM ?", columns, name)).chunks(ROWS_PER_STATEMENT);
        while let Some(batch) = batches.next().await {
            let rows = batch.into_iter().map(|row| values(table, Row::new(row.map_err(failed)?)));
            let rows = Sql::join(rows.collect::<Result<Vec<_>>>()?, ",");
            copied += target.run(sql!("INSERT INTO ? (?) VALUES ?", name, columns, rows)).await?;
        }
    }
    target.commit().await.map(|()| copied)
}

fn values(table: &Table, mut row: Row) -> Result<Sql> {
    let value = |(_, kind): &(String, String)| match kind.to_uppercase().as_str() {
        "BIGINT" | "INTEGER" => Ok(sql!("?", row.maybe::<i64>()?)),
        "TEXT" => Ok(sql!("?", row.maybe::<String>()?)),
        "BYTEA" => Ok(row.maybe::<Vec<u8>>()?.map_or(sql!("NULL"), |bytes| sql!("?", bytes))),
        _ => Err(Error::unavailable(format!("The table {} has a type that MailTag can't copy.", table.name))),
    };
    Ok(sql!("(?)", Sql::join(table.columns.iter().map(value).collect::<Result<Vec<_>>>()?, ",")))
}
