//! Signing in at Google or Microsoft from a terminal: the browser comes back to a loopback port (RFC 8252),
//! or the owner types a code on another device.

use std::net::Ipv4Addr;
use std::time::Duration;

use axum::Router;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::routing::get;
use serde::Deserialize;
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use crate::cli::{Session, output};
use crate::model::{Code, Error, Result, Secret, Service, TokenHash};
use crate::provider::service::{Attempt, Reach, TokenSet};

const PATIENCE: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Browser {
    /// Sign in to Microsoft by typing a code on any device
    #[arg(long, conflicts_with = "redirect_port")]
    device: bool,
    /// The local port that the browser returns to, such as one that ssh forwards [default: any]
    #[arg(long, value_name = "N")]
    redirect_port: Option<u16>,
}

#[derive(Deserialize)]
struct Returned {
    state: String,
    code: Option<String>,
    error: Option<String>,
}

impl Browser {
    pub async fn sign_in(
        &self,
        session: &Session,
        service: Service,
        reach: Reach,
        address: Option<&str>,
    ) -> Result<TokenSet> {
        let client = session.engine().await?.oauth_client(service, reach);
        if self.device {
            let device = client.device_code().await?;
            output::note(&format!("Open {} and enter the code {}", device.verification_uri, device.user_code));
            return client.await_device(&device).await;
        }
        let busy = |error| Error::unavailable(format!("Can't listen for the browser's return: {error}."));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.redirect_port.unwrap_or(0))).await.map_err(busy)?;
        // Each service lets a desktop client choose its port only with this spelling of the host.
        let host = if service == Service::Google { "127.0.0.1" } else { "localhost" };
        let attempt = Attempt::returning_to(format!("http://{host}:{}", listener.local_addr().map_err(busy)?.port()));
        let page = client.sign_in_page(&attempt, address)?;
        output::note(&format!("Sign in at {} with this link:", service.name()));
        eprintln!("{page}");

        let (sender, mut receiver) = mpsc::channel(1);
        let expected = TokenHash::of(&attempt.state);
        let take = async move |Query(returned): Query<Returned>| {
            if TokenHash::of(&Secret::new(&returned.state)) != expected {
                return (StatusCode::BAD_REQUEST, "This is not the sign-in that MailTag is waiting for.");
            }
            sender.try_send(returned).ok();
            (StatusCode::OK, "You can close this page. MailTag goes on in your terminal.")
        };
        let server = axum::serve(listener, Router::new().route("/", get(take)));
        let _server = AbortOnDropHandle::new(tokio::spawn(server.into_future()));
        let returned = tokio::time::timeout(PATIENCE, receiver.recv()).await.ok().flatten().ok_or_else(|| {
            Error::new(Code::MailboxDisconnected, "The sign-in was not finished in time.").remedy("Start again.")
        })?;
        client.redeem(&attempt, returned.code.as_deref(), returned.error.as_deref()).await
    }
}
