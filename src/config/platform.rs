//! What differs between Linux, macOS and Windows.

use std::path::PathBuf;
use std::process::Command;

use directories::BaseDirs;

const IS_FREEDESKTOP: bool = cfg!(all(unix, not(target_os = "macos")));

/// The variables by which a program finds the keyring of this login.
pub const KEYRING_VARIABLES: &[&str] = if IS_FREEDESKTOP { &["DBUS_SESSION_BUS_ADDRESS"] } else { &[] };

/// The variables that move MailTag's folders.
pub const FOLDER_VARIABLES: &[&str] = if IS_FREEDESKTOP { &["XDG_CONFIG_HOME", "XDG_DATA_HOME"] } else { &[] };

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
