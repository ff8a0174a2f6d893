//! The tables and columns, as SQLite lists them. PostgreSQL's are made from the same text.

use mailtag_model::Result;

use crate::db::Db;
use crate::row::Row;
use crate::sql::{Sql, sql};

pub struct Table {
    pub name: String,
    /// Names and types.
    pub columns: Vec<(String, String)>,
}

/// In the order of their making, so each comes after those that it refers to.
pub async fn tables(sqlite: &Db) -> Result<Vec<Table>> {
    let names = sql!("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid");
    let mut tables = Vec::new();
    for name in sqlite.all(names, Row::get::<String>).await? {
        let columns = sql!("SELECT name, type FROM pragma_table_info(?) ORDER BY cid", name);
        tables.push(Table { columns: sqlite.all(columns, |row| Ok((row.get()?, row.get()?))).await?, name });
    }
    Ok(tables)
}

pub fn quoted(name: &str) -> Sql {
    Sql { text: format!("\"{}\"", name.replace('"', "\"\"")), ..Sql::default() }
}
