//! What differs between Linux, macOS and Windows.

use std::fs::{DirBuilder, OpenOptions};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use directories::BaseDirs;

const IS_FREEDESKTOP: bool = cfg!(all(unix, not(target_os = "macos")));

/// The variables by which a program finds the keyring of this desktop session.
pub const KEYRING_VARIABLES: &[&str] = if IS_FREEDESKTOP { &["DBUS_SESSION_BUS_ADDRESS"] } else { &[] };

/// The variables that move MailTag's folders.
pub const FOLDER_VARIABLES: &[&str] = if IS_FREEDESKTOP { &["XDG_CONFIG_HOME", "XDG_DATA_HOME"] } else { &[] };

/// What comes before the flags in the name of a Maildir's file. Windows allows no colon.
pub const MAILDIR_SEPARATOR: char = if cfg!(windows) { ';' } else { ':' };

/// Makes folders, with their parents, for their owner alone. On Windows the user's profile sees to that.
pub fn private_folders() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
}

/// Makes files for their owner alone.
pub(super) fn private_files() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Makes temporary folders for their owner alone.
pub fn private_temporary_folders() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("mailtag-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder
}

/// The file name of a program.
pub fn program(name: &str) -> String {
    format!("{name}{}", std::env::consts::EXE_SUFFIX)
}

/// Windows gives a packaged Claude Desktop a private copy of the usual folder, and it reads only that.
pub fn claude_desktop_folder(folders: &BaseDirs) -> PathBuf {
    let packaged = folders.data_local_dir().join("Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude");
    if cfg!(windows) && packaged.is_dir() { packaged } else { folders.config_dir().join("Claude") }
}

/// Lets the program outlive this one's process group and console.
pub fn detach(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const DETACHED_PROCESS: u32 = 0x8;
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP);
    }
}

/// Listens from the moment of the call for Ctrl-C, and on Unix for SIGTERM.
pub fn termination() -> impl Future<Output = ()> {
    #[cfg(unix)]
    let signals = {
        use tokio::signal::unix::{SignalKind, signal};
        [signal(SignalKind::terminate()), signal(SignalKind::interrupt())]
    };
    #[cfg(windows)]
    let signals = [tokio::signal::windows::ctrl_c()];
    let waits = signals.map(|signal| {
        Box::pin(async move {
            match signal {
                Ok(mut signal) => signal.recv().await,
                Err(_) => std::future::pending().await,
            }
        })
    });
    async { drop(futures_util::future::select_all(waits).await) }
}

/// Lets other threads run before this one. It works only on Linux, which gives each thread a niceness of its own.
pub fn lower_thread_priority() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).ok();
}

/// Opens `url` in the user's browser. A failure is silent, so the caller prints the URL too.
pub fn launch_browser(url: &str) {
    let (program, flags): (_, &[&str]) = match std::env::consts::OS {
        "macos" => ("open", &[]),
        "windows" => ("rundll32", &["url.dll,FileProtocolHandler"]),
        _ => ("xdg-open", &[]),
    };
    let mut browser = Command::new(program);
    browser.args(flags).arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    if let Ok(mut child) = browser.spawn() {
        std::thread::spawn(move || child.wait());
    }
}
