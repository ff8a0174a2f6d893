//! The daemon: the HTTP server and the sync workers, in one process.

mod hosts;
mod logging;
mod presence;

use std::io::ErrorKind;
use std::time::Duration;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

pub use self::logging::{keep_mail_out_of_panics, start_logging};
pub use self::presence::{Presence, Running};
use crate::config::Config;
use crate::model::{Clock, Error, Result};
use crate::sync::{Engine, supervise};
use crate::{mcp, oauth, web};

/// How long requests in flight get to finish at shutdown.
const DRAIN: Duration = Duration::from_secs(10);

pub struct Daemon {
    pub engine: Engine,
    listener: TcpListener,
    presence: Option<Presence>,
}

impl Daemon {
    pub async fn bind(mut config: Config, clock: Clock) -> Result<Self> {
        config.check_exposure()?;
        // Replicas on PostgreSQL may share a data folder. The first of them answers to `mailtag daemon`.
        let presence = match Presence::claim(&config.paths) {
            Err(_) if config.database_url.is_some() => None,
            claimed => Some(claimed?),
        };
        let unusable = |error: std::io::Error| {
            let cause = if error.kind() == ErrorKind::AddrInUse {
                "the port is already in use".into()
            } else {
                error.to_string()
            };
            Error::unavailable(format!("Can't listen on {}: {cause}.", config.listen))
                .remedy("Stop the other program, or choose another address with --listen or MAILTAG_LISTEN.")
        };
        let listener = TcpListener::bind(config.listen).await.map_err(unusable)?;
        config.listen = listener.local_addr().map_err(unusable)?;
        let engine = Engine::open(config, clock).await?;
        presence.as_ref().map(|presence| presence.announce(&engine)).transpose()?;
        Ok(Self { engine, listener, presence })
    }

    /// Serves until `stop`, or `mailtag daemon stop`. Sync is simply dropped: it resumes from any point.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<()> {
        let Self { engine, listener, presence } = self;
        tracing::info!(
            "MailTag is listening on {}; agents connect to {}",
            engine.config.listen,
            engine.config.mcp_url()
        );
        let stopping = CancellationToken::new();
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let server = axum::serve(listener, routes(&engine)).with_graceful_shutdown(stopping.clone().cancelled_owned());
        let server = tokio::spawn(server.into_future());
        let asked_to_stop = async {
            match &presence {
                Some(presence) => presence.asked_to_stop().await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            () = stop => {}
            () = asked_to_stop => {}
            () = supervise(engine.clone()) => {}
        }
        stopping.cancel();
        if tokio::time::timeout(DRAIN, server).await.is_err() {
            tracing::warn!("some requests were still open after {} seconds", DRAIN.as_secs());
        }
        engine.close().await;
        tracing::info!("MailTag has stopped");
        Ok(())
    }
}

fn routes(engine: &Engine) -> Router {
    mcp::routes(engine.clone())
        .merge(oauth::routes(engine.clone()))
        .merge(web::routes(engine.clone()))
        .layer(from_fn_with_state(engine.clone(), hosts::refuse_foreign))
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
