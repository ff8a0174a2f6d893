//! From a TCP connection to a signed-in session. The password is sent only inside verified TLS.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use io_imap::types::auth::AuthMechanism;
use io_imap::types::command::CommandBody;
use io_imap::types::core::{IString, NString};
use io_imap::types::extensions::enable::CapabilityEnable;
use io_imap::types::response::{Data, Response, Status, StatusKind};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;

use super::refusal::server_text;
use super::session::Session;
use super::{Timing, tls};
use crate::model::{Code, Error, ImapAccount, Result, Secret, Tls};
use crate::net::Net;
use crate::provider::quirks;

pub async fn sign_in(account: &ImapAccount, password: Option<&Secret>, net: &Net, timing: Timing) -> Result<Session> {
    let password = password.map(Secret::expose).filter(|password| !password.is_empty());
    let password = password.ok_or_else(|| disconnected(account, "The mailbox has no password.".into()))?;
    let mut tcp = net.tcp(&account.host, account.port).await?;
    if account.tls == Tls::Starttls {
        tcp = start_tls(tcp, account.port, timing).await?;
    }
    let mut session = Session::new(tls::handshake(tcp, account, timing.prompt).await?, timing);
    let signed_in = account.tls == Tls::Implicit && session.greeting().await? == Greeting::SignedIn;
    if !signed_in {
        session.learn_capabilities().await?;
        session.authenticate(account, password).await?;
    }
    session.learn_capabilities().await?;
    session.introduce().await?;
    session.enable_qresync().await?;
    Ok(session)
}

async fn start_tls(tcp: TcpStream, port: u16, timing: Timing) -> Result<TcpStream> {
    let mut plain = Session::new(tcp, timing);
    let greeting = plain.greeting().await.map_err(|error| match plain.wire.received {
        0 => Error::provider(format!("Port {port} sent no IMAP greeting. It may expect TLS from the start."))
            .remedy("Use --tls implicit, or the server's STARTTLS port, which is usually 143."),
        _ => error,
    })?;
    if greeting == Greeting::SignedIn || !plain.run(CommandBody::StartTLS).await?.is_ok() {
        return Err(Error::provider("The server does not offer STARTTLS, and MailTag never signs in without TLS.")
            .remedy("Use --tls implicit with the server's TLS port, which is usually 993."));
    }
    Ok(plain.wire.into_stream())
}

fn disconnected(account: &ImapAccount, detail: String) -> Error {
    let advice = quirks::service_at(&account.host, account.port)
        .or_else(|| quirks::service_of_address(&account.user))
        .and_then(|service| service.advice);
    let usual = "Check the user name and password. With two-step sign-in, use an app password.";
    Error::new(Code::MailboxDisconnected, detail).remedy(advice.unwrap_or(usual))
}

#[derive(PartialEq, Eq)]
enum Greeting {
    Ready,
    SignedIn,
}

impl<S: AsyncRead + AsyncWrite + Unpin> Session<S> {
    async fn greeting(&mut self) -> Result<Greeting> {
        match self.wire.next(self.timing.prompt).await? {
            Some(Response::Status(Status::Untagged(status))) if status.kind == StatusKind::Ok => Ok(Greeting::Ready),
            Some(Response::Status(Status::Bye(bye))) => {
                Err(Error::provider(format!("The server refused the connection: {}.", server_text(bye.text.as_ref()))))
            }
            _ if self.wire.last().to_ascii_uppercase().starts_with(b"* PREAUTH") => Ok(Greeting::SignedIn),
            _ => Err(Error::provider("What answers on that port is not an IMAP server.")
                .remedy("Check the host and the port. IMAP is usually on 993, or on 143 with STARTTLS.")),
        }
    }
}

impl Session {
    async fn learn_capabilities(&mut self) -> Result<()> {
        if self.capabilities.is_empty() {
            self.run(CommandBody::Capability).await?.require("list its capabilities")?;
        }
        Ok(())
    }

    async fn authenticate(&mut self, account: &ImapAccount, password: &str) -> Result<()> {
        let user = account.user.as_str();
        let login = CommandBody::login(user, password)
            .map_err(|_| Error::invalid("A user name or password can't hold a NUL character."))?;
        let (has_login, has_plain) = (!self.offers("LOGINDISABLED"), self.offers("AUTH=PLAIN"));
        // They change with the sign-in.
        self.capabilities.clear();
        let token = STANDARD.encode(format!("\0{user}\0{password}"));
        // Only SASL says how text beyond ASCII is encoded (RFC 4616).
        let outcome = if has_plain && !(has_login && user.is_ascii() && password.is_ascii()) {
            self.run_with_answer(CommandBody::authenticate(AuthMechanism::Plain), &token).await
        } else if has_login {
            self.run(login).await
        } else {
            return Err(disconnected(account, "The server takes no passwords: it wants OAuth sign-in.".into()));
        };
        // Some servers repeat the command in their refusal.
        let quoted = password.replace('\\', "\\\\").replace('"', "\\\"");
        let hide = |text: &str| text.replace(&token, "***").replace(&quoted, "***").replace(password, "***");
        let completion = outcome.map_err(|error| Error { detail: hide(&error.detail), ..error })?;
        if completion.is_ok() {
            return Ok(());
        }
        let may_pass = completion.may_pass() || completion.is_server_fault();
        let detail = format!("The server refused the sign-in: {}.", server_text(&hide(completion.0.text.as_ref())));
        Err(if may_pass { Error::provider(detail).remedy("Try again later.") } else { disconnected(account, detail) })
    }

    /// NetEase opens no folder for a client that hasn't sent ID (RFC 2971).
    async fn introduce(&mut self) -> Result<()> {
        if self.offers("ID") {
            let field = |(name, value): (&'static str, &'static str)| {
                Some((IString::try_from(name).ok()?, NString::try_from(value).ok()?))
            };
            let fields = [("name", "MailTag"), ("version", env!("CARGO_PKG_VERSION"))];
            self.run(CommandBody::Id { parameters: fields.into_iter().map(field).collect() }).await?;
        }
        Ok(())
    }

    async fn enable_qresync(&mut self) -> Result<()> {
        if let (true, Ok(qresync)) = (self.offers("QRESYNC"), CapabilityEnable::try_from("QRESYNC")) {
            let mut enabled = false;
            let note = |data| enabled |= matches!(data, Data::Enabled { capabilities } if !capabilities.is_empty());
            self.ask(CommandBody::Enable { capabilities: qresync.into() }, note).await?;
            self.qresync = enabled;
        }
        Ok(())
    }
}
