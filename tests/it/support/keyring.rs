//! A real Secret Service, unlocked, on a session bus of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

const SCRIPT: &str = r#"
    printf test | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null &
    until dbus-send --session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.NameHasOwner \
        string:org.freedesktop.secrets | grep -q true; do kill -0 $! || exit; sleep 0.05; done
    echo "$DBUS_SESSION_BUS_ADDRESS"
    read -r _
    kill $!
"#;

pub struct Keyring {
    pub bus: String,
    session: Child,
    _home: TempDir,
}

impl Keyring {
    pub fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut command = Command::new("dbus-run-session");
        command.args(["--", "sh", "-c", SCRIPT]).env_clear().env("PATH", "/usr/bin:/bin").env("HOME", home.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut session = command.spawn().expect("D-Bus is missing: run tests/run");
        let bus = BufReader::new(session.stdout.take().unwrap()).lines().next().expect("the keyring starts").unwrap();
        Self { bus, session, _home: home }
    }
}

impl Drop for Keyring {
    fn drop(&mut self) {
        self.session.wait().ok();
    }
}
