//! Copies all data from one database to another. It goes by the schema, so it knows no table by name.

use std::path::Path;

use mailtag_model::{Error, Result};

use super::schema::{Table, quoted, tables};
use crate::db::Db;
use crate::row::Row;
use crate::sql::{Sql, sql};
use crate::{Store, migrate};

/// They tell of running processes, of which a copy has none.
const LEFT_EMPTY: [&str; 2] = ["leases", "replicas"];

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
    /// For a backup, rules are paused and plans stopped.
    pub async fn replace_from_file(&self, path: &Path, is_backup: bool) -> Result<u64> {
        let foreign = || Error::invalid("That file is not a MailTag database, or is damaged. Nothing was changed.");
        let file = Db::sqlite(path).await.map_err(|_| foreign())?;
        let copied = async {
            file.count(sql!("SELECT COUNT(*) FROM installation, format_versions")).await.map_err(|_| foreign())?;
            if !is_sound(&file).await {
                return Err(foreign());
            }
            migrate::migrate(&file).await?;
            if is_backup {
                super::recovery::hold_work(&file).await?;
            }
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

/// Whether there is a file at `path` that is no sound SQLite database.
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
    let tables: Vec<&Table> = tables.iter().filter(|table| !LEFT_EMPTY.contains(&table.name.as_str())).collect();
    let columns = |table: &Table| Sql::join(table.columns.iter().map(|(name, _)| quoted(name)), ",");
    let queries = tables.iter().map(|table| sql!("SELECT ? FROM ?", columns(table), quoted(&table.name)));
    let (mut batches, mut copied) = (source.snapshot(queries.collect()), 0);
    while let Some((position, rows)) = batches.recv().await.transpose()? {
        let table = tables[position];
        copied += rows.len() as u64;
        let rows = rows.into_iter().map(|row| values(table, row)).collect::<Result<_>>()?;
        target.insert(sql!("INSERT INTO ? (?)", quoted(&table.name), columns(table)), rows, Sql::default()).await?;
    }
    target.commit().await.map(|()| copied)
}

fn values(table: &Table, mut row: Row) -> Result<Sql> {
    let value = |(_, kind): &(String, String)| match kind.to_uppercase().as_str() {
        "BIGINT" | "INTEGER" => Ok(sql!("?", row.maybe::<i64>()?)),
        "TEXT" => Ok(sql!("?", row.maybe::<String>()?)),
        "BYTEA" => Ok(sql!("?", row.maybe::<Vec<u8>>()?)),
        _ => Err(Error::unavailable(format!("The table {} has a type that MailTag can't copy.", table.name))),
    };
    Ok(sql!("(?)", Sql::join(table.columns.iter().map(value).collect::<Result<Vec<_>>>()?, ",")))
}
