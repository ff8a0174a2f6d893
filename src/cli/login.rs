//! `mailtag login` and `logout`: send the owner's commands to a hosted MailTag, or stop doing so.

use mailtag_app::auth::terminal::APPROVAL_PATH;
use mailtag_http::api::client::Server;
use mailtag_http::oauth::Fields;
use mailtag_model::{Code, Error, Result, challenge_of, new_token, one_line};
use mailtag_platform::config::Paths;
use mailtag_platform::config::platform::launch_browser;
use mailtag_platform::secrets::Login;
use serde_json::json;

use super::loopback::Loopback;
use super::{Session, output};

#[derive(clap::Args)]
pub struct LogIn {
    /// The server, such as https://mail.example.org
    url: String,
    /// Print the link instead of opening it
    #[arg(long)]
    print: bool,
    /// The local port that the browser returns to, such as one that ssh forwards [default: any]
    #[arg(long, value_name = "N")]
    redirect_port: Option<u16>,
}

impl LogIn {
    pub async fn run(self, session: &Session) -> Result<()> {
        let server = Server::at(&self.url)?;
        let login = Login { url: server.url() };
        let earlier = login.saved_token().await?;
        server.check().await?;

        let (loopback, state, verifier) = (Loopback::bind(self.redirect_port).await?, new_token(""), new_token(""));
        let query = (Fields::default().with("port", [loopback.port]).with("state", [state.expose()]))
            .with("challenge", [challenge_of(verifier.expose())]);
        let page = format!("{}{APPROVAL_PATH}?{}", login.url, query.encode());
        output::note("Allow this terminal in your browser, at:");
        eprintln!("{page}");
        if !self.print {
            launch_browser(&page);
        }
        let code = loopback.wait(&state).await?.code;
        let code = code.ok_or_else(|| Error::new(Code::Unauthorized, "The login was denied."))?;
        let (token, email) = server.log_in(code, &verifier).await?;
        login.save(&Paths::find()?, token).await?;
        if let Some(earlier) = earlier {
            server.log_out(&earlier).await?;
        }
        let who = if email.is_empty() { "its owner".into() } else { one_line(&email) };
        session.print(&json!({"url": login.url, "email": email}), |_| {
            format!("Logged in to {} as {who}. Commands go there until `mailtag logout`.", login.url)
        })
    }
}

pub async fn log_out(session: &Session) -> Result<()> {
    let paths = Paths::find()?;
    let Some(login) = Login::find(&paths)? else {
        return session.print(&json!({"url": null}), |_| "You were not logged in.".into());
    };
    let ended = async { Server::at(&login.url)?.log_out(&login.token().await?).await }.await;
    login.forget(&paths).await?;
    if let Err(error) = ended {
        output::note(&format!("The server was not told. {error} Changing your password there ends every login."));
    }
    session.print(&json!({"url": login.url}), |_| format!("Logged out of {}.", one_line(&login.url)))
}
