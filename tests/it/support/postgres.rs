//! A throw-away PostgreSQL on loopback.

use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::{block_on, eventually, free_port};

/// It runs until its input closes, which happens however the tests end, and then erases itself.
const SCRIPT: &str = r#"
    set -e
    "$BIN/initdb" --no-sync --auth=trust --username=postgres --encoding=UTF8 --locale=C.UTF-8 "$DIR/data" >/dev/null
    control() {
        "$BIN/pg_ctl" --silent -D "$DIR/data" -l "$DIR/log" "$@" \
            -o "-h 127.0.0.1 -p $PORT -k $DIR -c max_connections=300 -c fsync=off"
    }
    trap 'control stop -m immediate; rm -rf "$DIR"' EXIT
    control start
    while read -r action; do control "$action" -m fast; done
"#;

pub struct Postgres {
    watcher: Child,
    port: u16,
}

impl Postgres {
    /// For tests that leave the server itself alone.
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Postgres> = LazyLock::new(Postgres::start);
        &SHARED
    }

    pub fn start() -> Self {
        let versions = std::fs::read_dir("/usr/lib/postgresql").expect("PostgreSQL is missing: run tests/run");
        let bin: PathBuf = versions
            .map(|entry| entry.unwrap().path().join("bin"))
            .filter(|bin| bin.join("initdb").exists())
            .max()
            .unwrap();
        let (dir, port) = (tempfile::tempdir().unwrap().keep(), free_port());
        let mut command = Command::new("setpriv");
        // PostgreSQL refuses to run as root.
        if dir.metadata().unwrap().uid() == 0 {
            super::succeed(Command::new("chown").arg("postgres").arg(&dir));
            command.args(["--reuid=postgres", "--regid=postgres", "--clear-groups"]);
        }
        command
            .args(["sh", "-c", SCRIPT])
            .env("BIN", bin)
            .env("DIR", &dir)
            .env("PORT", port.to_string())
            .current_dir("/");
        let server = Self { watcher: command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap(), port };
        eventually("PostgreSQL starts", || block_on(PgConnection::connect(&server.url("postgres"))).is_ok());
        server
    }

    /// Asks for `stop` or `start`, and doesn't wait for it.
    pub fn control(&self, action: &str) {
        writeln!(self.watcher.stdin.as_ref().unwrap(), "{action}").unwrap();
    }

    fn url(&self, database: &str) -> String {
        format!("postgres://postgres@127.0.0.1:{}/{database}", self.port)
    }

    /// The URL of a new, empty database.
    pub fn new_database(&self) -> String {
        let name = format!("test_{:x}", fastrand::u64(..));
        block_on(async {
            let mut connection = PgConnection::connect(&self.url("postgres")).await.unwrap();
            sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name} TEMPLATE template0")))
                .execute(&mut connection)
                .await
                .unwrap();
        });
        self.url(&name)
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.watcher.wait().ok();
    }
}
