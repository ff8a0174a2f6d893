//! Starts this machine's daemon: once, however many proxies launch together.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use mailtag_model::{Error, Result, one_line};
use mailtag_platform::config::{Paths, platform};
use mailtag_platform::secrets::LocalDaemon;
use tokio::net::TcpStream;

use crate::daemon::Presence;

const TIMEOUT: Duration = Duration::from_secs(20);
const POLL: Duration = Duration::from_millis(5);
const MAX_LOG_BYTES: u64 = 5 * 1024 * 1024;

/// Returns once the daemon accepts connections, having started it if nobody else has.
pub async fn ensure_running(daemon: &LocalDaemon) -> Result<()> {
    let paths = daemon.home.as_deref().map_or_else(Paths::of_platform, |home| Ok(Paths::under(home)))?;
    let started = Instant::now();
    let lock = Paths::open_private(&paths.data.join("start.lock"))?;
    let mut child: Option<Child> = None;
    let log_path = paths.data.join("daemon.log");
    while TcpStream::connect(daemon.listen).await.is_err() {
        let has_exited = child.as_mut().is_some_and(|child| child.try_wait().is_ok_and(|status| status.is_some()));
        match child {
            None if lock.try_lock().is_ok() => {
                // Whoever held the lock may have started it meanwhile, or it may still be shutting down.
                if TcpStream::connect(daemon.listen).await.is_err() && !Presence::is_claimed(&paths)? {
                    child = Some(spawn(daemon, &log_path)?);
                } else {
                    lock.unlock().ok();
                }
            }
            Some(_) if has_exited => {
                let log = std::fs::read_to_string(&log_path).unwrap_or_default();
                let cause = log.lines().rev().find(|line| line.starts_with("error: ")).unwrap_or_default();
                return Err(Error::unavailable(format!("MailTag did not start. {}", one_line(cause)))
                    .remedy(format!("See {}.", log_path.display())));
            }
            _ => {}
        }
        if let Some(running) = Presence::find(&paths)?.filter(|running| running.listen != daemon.listen) {
            return Err(Error::unavailable(format!(
                "MailTag is listening on {}, not on {}.",
                running.listen, daemon.listen
            ))
            .remedy("Save a key for the new address with `mailtag keys rotate NAME --save`."));
        }
        if started.elapsed() > TIMEOUT {
            return Err(
                Error::unavailable("MailTag did not start in time.").remedy(format!("See {}.", log_path.display()))
            );
        }
        tokio::time::sleep(POLL).await;
    }
    if let Some(mut child) = child {
        std::thread::spawn(move || child.wait());
    }
    Ok(())
}

fn spawn(daemon: &LocalDaemon, log_path: &std::path::Path) -> Result<Child> {
    if log_path.metadata().is_ok_and(|log| log.len() > MAX_LOG_BYTES) {
        std::fs::rename(log_path, log_path.with_extension("log.old")).ok();
    }
    let failed = |error| {
        Error::unavailable(format!("MailTag could not be started: {error}.")).remedy("Run `mailtag-mcp serve`.")
    };
    let mut command = Command::new(std::env::current_exe().map_err(failed)?);
    command.args(["serve", "--listen", &daemon.listen.to_string()]).env_remove("MAILTAG_KEY");
    match &daemon.home {
        Some(home) => command.env("MAILTAG_HOME", home),
        None => command.env_remove("MAILTAG_HOME"),
    };
    // Clients end the proxy's whole process group, and the daemon serves other clients too.
    platform::detach(&mut command);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Paths::open_private(log_path)?).spawn().map_err(failed)
}
