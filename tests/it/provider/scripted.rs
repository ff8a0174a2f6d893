//! An IMAP server on loopback that says what a test tells it to.

use std::fs;
use std::sync::{Arc, Mutex};

use mailtag_model::{ImapAccount, Tls, Trust};
use mailtag_platform::net::tls::RING;
use mailtag_provider::imap::Imap;
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;

use super::fixture::{USER, hasty};
use crate::support::dovecot::certificates;

/// Ends a reply by closing the connection.
pub const HANG_UP: &str = "<hang up>";

/// What is said where a test says nothing else: an inbox with UIDs 122 and 123.
const USUAL: &[(&str, &str)] = &[
    ("GREETING", "* OK ready\n"),
    ("CAPABILITY", "* CAPABILITY IMAP4rev1\n@ OK done\n"),
    ("LIST", "* LIST () \"/\" INBOX\n@ OK done\n"),
    ("EXAMINE", OPENED),
    ("SELECT", OPENED),
    ("(UID FLAGS)", "* 1 FETCH (UID 122 FLAGS ())\n* 2 FETCH (UID 123 FLAGS ())\n@ OK done\n"),
    ("", "@ OK done\n"),
];
const OPENED: &str = "* 2 EXISTS\n* OK [UIDVALIDITY 7] ok\n* OK [UIDNEXT 124] ok\n@ OK done\n";

pub struct Scripted {
    pub account: ImapAccount,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    rules: Vec<(String, String)>,
    heard: Vec<String>,
    tag: String,
}

impl State {
    fn reply(&mut self, line: String) -> Vec<u8> {
        if let Some((tag, _)) = line.split_once(' ') {
            self.tag = tag.into();
        }
        let rules = self.rules.iter().rev().map(|(part, reply)| (&part[..], &reply[..]));
        let (_, reply) = rules.chain(USUAL.iter().copied()).find(|(part, _)| line.contains(part)).unwrap();
        let reply = reply.replace('@', &self.tag).replace('\n', "\r\n");
        self.heard.push(line);
        reply.chars().map(|c| u8::try_from(c).unwrap()).collect()
    }
}

async fn serve(stream: impl AsyncRead + AsyncWrite + Unpin, state: Arc<Mutex<State>>) -> Option<()> {
    let (mut stream, mut line) = (BufReader::new(stream), b"GREETING".to_vec());
    while !line.is_empty() {
        let reply = state.lock().unwrap().reply(line.trim_ascii_end().iter().copied().map(char::from).collect());
        let last = reply.strip_suffix(HANG_UP.as_bytes());
        stream.write_all(last.unwrap_or(&reply)).await.ok()?;
        stream.flush().await.ok().filter(|()| last.is_none())?;
        line.clear();
        stream.read_until(b'\n', &mut line).await.ok()?;
    }
    None
}

impl Scripted {
    /// With `Tls::Starttls` it never leaves plain text.
    pub async fn start(tls: Tls) -> Self {
        let dir = tempfile::tempdir().unwrap();
        certificates::make(dir.path());
        let chain = vec![CertificateDer::from_pem_file(dir.path().join("server.pem")).unwrap()];
        let key = PrivateKeyDer::from_pem_file(dir.path().join("server.key")).unwrap();
        let builder = ServerConfig::builder_with_provider(RING.clone()).with_safe_default_protocol_versions().unwrap();
        let acceptor = TlsAcceptor::from(Arc::new(builder.with_no_client_auth().with_single_cert(chain, key).unwrap()));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (port, state) = (listener.local_addr().unwrap().port(), Arc::<Mutex<State>>::default());
        let shared = state.clone();
        tokio::spawn(async move {
            while let Ok((tcp, _)) = listener.accept().await {
                match tls {
                    Tls::Implicit => tokio::spawn(serve(acceptor.accept(tcp).await.unwrap(), shared.clone())),
                    Tls::Starttls => tokio::spawn(serve(tcp, shared.clone())),
                };
            }
        });
        let trust = Trust::Authority(fs::read_to_string(dir.path().join("ca.pem")).unwrap());
        Self {
            account: ImapAccount { host: "127.0.0.1".into(), port, user: USER.into(), tls, trust, oauth: None },
            state,
        }
    }

    /// A server with these capabilities, and a connection to it.
    pub async fn offering(capabilities: &str) -> (Self, Imap) {
        let server = Self::start(Tls::Implicit).await;
        server.on("CAPABILITY", &format!("* CAPABILITY IMAP4rev1 {capabilities}\n@ OK done\n"));
        let provider = server.connect().await;
        (server, provider)
    }

    pub async fn connect(&self) -> Imap {
        hasty(&self.account).await.unwrap()
    }

    /// Answers any line with `part` in it. Later rules win. `@` is the tag, and each character one Latin-1 byte.
    pub fn on(&self, part: &str, reply: &str) {
        self.state.lock().unwrap().rules.push((part.into(), reply.into()));
    }

    pub fn heard(&self) -> String {
        self.state.lock().unwrap().heard.join("\n")
    }
}
