//! Client ID metadata documents, from an https server on loopback.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use jiff::SignedDuration;
use mailtag_model::Clock;
use mailtag_platform::net::tls::RING;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::app::App;
use super::browser::assert_page;
use crate::support::block_on;
use crate::support::dovecot::certificates;
use crate::support::home::Home;

const LOOPBACK: &str = "http://127.0.0.1/callback";

struct Site {
    host: String,
    dir: TempDir,
    /// The status and body of every answer, and how many connections there have been.
    state: Arc<Mutex<(&'static str, String, usize)>>,
}

impl Site {
    fn start() -> Self {
        let (dir, listener) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        certificates::make(dir.path());
        let chain = vec![CertificateDer::from_pem_file(dir.path().join("server.pem")).unwrap()];
        let key = PrivateKeyDer::from_pem_file(dir.path().join("server.key")).unwrap();
        let tls = ServerConfig::builder_with_provider(RING.clone()).with_safe_default_protocol_versions().unwrap();
        let tls = Arc::new(tls.with_no_client_auth().with_single_cert(chain, key).unwrap());
        let site = Self { host: listener.local_addr().unwrap().to_string(), dir, state: Arc::default() };
        let state = site.state.clone();
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let mut stream = StreamOwned::new(ServerConnection::new(tls.clone()).unwrap(), socket);
                let (status, body, connections) = &mut *state.lock().unwrap();
                *connections += 1;
                let head = format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}", body.len());
                stream.read(&mut [0; 4096]).and_then(|_| write!(stream, "{head}\r\n\r\n{body}")).ok();
            }
        });
        site
    }

    fn id(&self) -> String {
        format!("https://{}/client.json", self.host)
    }

    fn serve(&self, status: &'static str, changes: Value) {
        let mut document = json!({"client_id": self.id(), "client_name": "Described", "redirect_uris": [LOOPBACK]});
        document.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let mut state = self.state.lock().unwrap();
        (state.0, state.1) = (status, document.to_string());
    }

    fn connections(&self) -> usize {
        self.state.lock().unwrap().2
    }

    fn home(&self) -> Home {
        Home::new()
            .with("SSL_CERT_FILE", self.dir.path().join("ca.pem").to_str().unwrap())
            .with("MAILTAG_CLIENT_METADATA_HOSTS", &self.host)
            .with("MAILTAG_ALLOWED_PRIVATE_HOSTS", "127.0.0.1")
    }
}

#[test]
fn a_document_that_prefers_private_key_jwt_but_lists_none_is_a_public_client() {
    let site = Site::start();
    let (home, own, foreign) = (site.home(), format!("https://{}/back", site.host), "https://other.example/back");
    let _served = home.serve();
    site.serve(
        "200 OK",
        json!({
            "redirect_uris": [own, LOOPBACK, foreign],
            "token_endpoint_auth_method": "private_key_jwt",
            "token_endpoint_auth_methods_supported": ["none", "private_key_jwt"],
        }),
    );
    let app = App::with_id(&home, &site.id(), &own);
    assert_page(&app.ask(&[]), 200, "described by <strong>127.0.0.1");
    assert!(app.works(&app.refresh(&app.connect(&[])).json()));
    app.connect(&[("redirect_uri", "http://127.0.0.1:4000/callback")]);
    assert_page(&app.ask(&[("redirect_uri", foreign)]), 400, "did not register");
    assert_eq!(site.connections(), 1);
}

#[test]
fn a_faulty_document_is_refused() {
    let site = Site::start();
    let home = site.home();
    let _served = home.serve();
    let app = App::with_id(&home, &site.id(), LOOPBACK);
    let faults = [
        ("302 Found\r\nLocation: /client.json", json!({}), "a redirect"),
        ("200 OK", json!({"client_id": "https://other.example/client.json"}), "not its own URL"),
        ("200 OK", json!({"padding": "x".repeat(40_000)}), "too large"),
        ("200 OK", json!({"token_endpoint_auth_method": "private_key_jwt"}), "public client"),
        ("200 OK", json!({"redirect_uris": ["https://other.example/back"]}), "no redirect"),
    ];
    for (status, changes, cause) in faults.clone() {
        site.serve(status, changes);
        assert_page(&app.ask(&[]), 400, cause);
    }
    assert_eq!(site.connections(), faults.len());
}

#[test]
fn an_unlisted_or_private_host_is_never_contacted() {
    let site = Site::start();
    for (setting, cause) in [
        ("MAILTAG_CLIENT_METADATA_HOSTS", "not set to read"),
        ("MAILTAG_ALLOWED_PRIVATE_HOSTS", "not a public address"),
    ] {
        let home = site.home().without(setting);
        let _served = home.serve();
        assert_page(&App::with_id(&home, &site.id(), LOOPBACK).ask(&[]), 400, cause);
    }
    assert_eq!(site.connections(), 0);
}

#[test]
fn a_stale_document_is_read_again_and_the_last_good_copy_serves_if_that_fails() {
    let site = Site::start();
    let home = site.home();
    let (_served, engine) = (home.serve(), home.engine(&Clock::default()));
    let app = App::with_id(&home, &site.id(), LOOPBACK);
    // The daemon has to be a process of its own to trust the site's certificate, so the copy is aged instead.
    let age_by_a_day = || {
        let mut copy = block_on(engine.store.client(&site.id())).unwrap().unwrap();
        copy.stale_at = copy.stale_at.map(|time| time - SignedDuration::from_hours(24));
        block_on(engine.store.save_client(&copy, jiff::Timestamp::MAX)).unwrap();
    };
    site.serve("200 OK", json!({}));
    assert_page(&app.ask(&[]), 200, "Described");
    site.serve("200 OK", json!({"client_name": "Renamed"}));
    assert_page(&app.ask(&[]), 200, "Described");
    age_by_a_day();
    assert_page(&app.ask(&[]), 200, "Renamed");
    site.serve("500 Oops", json!({}));
    age_by_a_day();
    app.connect(&[]);
    assert_eq!(site.connections(), 3);
}
