//! Two replicas behind nginx with TLS, on PostgreSQL. They share nothing else, so only a lease can tell one
//! that the other has died.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Stdio};

use jiff::SignedDuration;
use mailtag_model::{Clock, challenge_of};
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use super::visitor::{Visitor, parameter};
use super::{EVERYTHING, text};
use crate::sign_in::browser::{Form, header};
use crate::support::agent::{Reply, rpc, tool_call};
use crate::support::dovecot::{Dovecot, Profile, certificates};
use crate::support::home::{Home, Served};
use crate::support::keyring::Keyring;
use crate::support::mail::{message_id, note};
use crate::support::postgres::Postgres;
use crate::support::server_view::everything;
use crate::support::{eventually, free_port, hours_ago};

/// The header `x-replica` lets a test choose where a request goes.
const NGINX: &str = "
    daemon off; master_process off; pid nginx.pid; error_log nginx.log; events {}
    http {
        access_log off;
        client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
        upstream any { server FIRST; server SECOND; }
        map $http_x_replica $replica { 0 FIRST; 1 SECOND; default any; }
        server {
            listen 127.0.0.1:PORT ssl; ssl_certificate server.pem; ssl_certificate_key server.key;
            location / {
                proxy_pass http://$replica;
                proxy_set_header Host $http_host;
                proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
            }
        }
    }";

struct Cluster {
    replicas: Vec<Served>,
    _nginx: Served,
    homes: [Home; 2],
    browser: Visitor,
    url: String,
}

impl Cluster {
    /// Both start at once, on an empty database.
    fn start(postgres: &Postgres, settings: &[(&str, &str)]) -> Self {
        let (database, port, homes) = (postgres.new_database(), free_port(), [Home::on_sqlite(), Home::on_sqlite()]);
        let (url, folder) = (format!("https://127.0.0.1:{port}"), homes[0].path(""));
        let homes = homes.map(|home| {
            let home = (home.with("MAILTAG_DATABASE_URL", &database).with("MAILTAG_PUBLIC_URL", &url))
                .with("MAILTAG_SECRET_KEY_FILE", folder.join("secret.key").to_str().unwrap())
                .with("MAILTAG_TRUSTED_PROXIES", "127.0.0.1")
                .with("MAILTAG_METRICS_LISTEN", &format!("127.0.0.1:{}", free_port()));
            settings.iter().fold(home, |home, (name, value)| home.with(name, value))
        });
        let replicas = std::thread::scope(|scope| {
            homes.each_ref().map(|home| scope.spawn(|| home.serve())).map(|start| start.join().unwrap())
        });

        certificates::make(&folder);
        let config =
            NGINX.replace("FIRST", &homes[0].env["MAILTAG_LISTEN"]).replace("SECOND", &homes[1].env["MAILTAG_LISTEN"]);
        fs::write(folder.join("nginx.conf"), config.replace("PORT", &port.to_string())).unwrap();
        let mut nginx = Command::new("/usr/sbin/nginx");
        nginx.arg("-p").arg(&folder).args(["-c", "nginx.conf", "-e", "nginx.log"]).stdin(Stdio::null());
        let nginx = Served(nginx.spawn().expect("nginx is missing: run tests/run"));
        eventually("nginx listens", || std::net::TcpStream::connect(("127.0.0.1", port)).is_ok());
        let browser = Visitor::new(&url, Some(&folder.join("ca.pem")));
        let cluster = Self { replicas: replicas.into(), _nginx: nginx, homes, browser, url };
        assert_eq!([0, 1].map(|replica| cluster.on(replica, cluster.get("/readyz")).status), [200; 2]);
        cluster
    }

    fn get(&self, path: &str) -> RequestBuilder {
        self.browser.request(Method::GET, path)
    }

    fn post(&self, path: &str) -> RequestBuilder {
        self.browser.request(Method::POST, path)
    }

    fn mcp(&self, key: &str, message: &Value) -> RequestBuilder {
        self.post("/mcp").bearer_auth(key).json(message)
    }

    fn on(&self, replica: usize, request: RequestBuilder) -> Reply {
        self.browser.send(request.header("x-replica", replica))
    }

    fn ping(&self, replica: usize, key: &str) -> u16 {
        self.on(replica, self.mcp(key, &rpc("ping", json!({})))).status
    }

    fn watches(&self, replica: usize, mailboxes: usize) -> bool {
        let metrics =
            self.browser.get(&format!("http://{}/metrics", self.homes[replica].env["MAILTAG_METRICS_LISTEN"]));
        metrics.text.contains(&format!("mailtag_watched_mailboxes {mailboxes}\n"))
    }
}

#[test]
fn a_session_limits_and_a_revocation_span_both_replicas() {
    let limits = [("MAILTAG_REQUESTS_PER_MINUTE", "6"), ("MAILTAG_UNAUTHENTICATED_PER_MINUTE", "7")];
    let (cluster, keyring) = (Cluster::start(Postgres::shared(), &limits), Keyring::start());
    let invitation = cluster.homes[0].json(&["users", "add", "ann@example.org"]);
    assert_eq!(cluster.on(1, cluster.get(text(&invitation["url"]))).status, 303);
    let laptop = Home::on_sqlite().with("DBUS_SESSION_BUS_ADDRESS", &keyring.bus);
    let laptop = laptop.with("SSL_CERT_FILE", cluster.homes[0].path("ca.pem").to_str().unwrap());
    assert_eq!(cluster.browser.log_in(&laptop, "allow"), Some(0));

    let (redirect, verifier) = ("https://app.example/callback", "v".repeat(43));
    let app = cluster
        .on(0, cluster.post("/oauth/register").json(&json!({"client_name": "App", "redirect_uris": [redirect]})))
        .json();
    let client = [("client_id", text(&app["client_id"])), ("redirect_uri", redirect)];
    let ask =
        [("response_type", "code"), ("code_challenge", &challenge_of(&verifier)), ("code_challenge_method", "S256")];
    let page = cluster.on(1, cluster.get("/oauth/authorize").query(&client).query(&ask));
    let post = |replica, page, decision| {
        let choices = [("emails", "all"), ("mailboxes", "all"), ("decision", decision)];
        cluster.on(replica, cluster.post("/oauth/authorize").form(&Form::of(page, "/oauth").with(&choices).fields))
    };
    let preview = post(1, &page, "preview");
    let code = parameter(header(&post(0, &preview, "allow"), "location"), "code");
    let redeem =
        [&client[..], &[("grant_type", "authorization_code"), ("code", &code), ("code_verifier", &verifier)]].concat();
    let tokens = cluster.on(1, cluster.post("/oauth/token").form(&redeem)).json();

    let token = text(&tokens["access_token"]);
    assert_eq!(
        [0, 1, 0, 1, 0, 1, 0, 1].map(|replica| cluster.ping(replica, token)),
        [200, 200, 200, 200, 200, 200, 429, 429]
    );
    assert_eq!(laptop.json(&["keys", "create", "bot", "--all-emails"])["url"], format!("{}/mcp", cluster.url));
    laptop.json(&["agents", "revoke", "App"]);
    // The registration was the first of the seven.
    assert_eq!(
        [0, 1, 0, 1, 0, 1, 0, 1].map(|replica| cluster.ping(replica, token)),
        [401, 401, 401, 401, 401, 401, 429, 429]
    );
}

#[test]
fn a_killed_replicas_mailboxes_are_taken_over_and_no_change_is_lost_or_done_twice() {
    let mut cluster = Cluster::start(Postgres::shared(), &[("MAILTAG_CHANGES_PER_HOUR", "100000")]);
    // The replica that will survive runs in this process instead, on a clock that can skip the term of a lease.
    let clock = Clock::default();
    drop(cluster.replicas.pop());
    let _survivor = cluster.homes[1].serve_on(&clock);
    let (dovecot, names) = (Dovecot::start(Profile::Modern), ["a", "b", "c", "d"]);
    let subjects = Vec::from_iter((0..80).map(|number| (names[number % 4], format!("note {number}"))));
    let mut clients = BTreeMap::from(names.map(|name| (name, dovecot.client(name))));
    for (name, subject) in &subjects {
        clients.get_mut(name).unwrap().append("INBOX", &note(subject), hours_ago(1), "");
    }
    let home = &cluster.homes[1];
    home.json(&["categories", "create", "Kept"]);
    for (name, how) in names.into_iter().zip(["folders", "folders", "folders", "keywords"]) {
        home.add_imap(name, &dovecot, &["--label-with", how]);
    }
    let key = home.agent("bot", EVERYTHING).key;
    eventually("each watches half", || cluster.watches(0, 2) && cluster.watches(1, 2));
    eventually("the mail is indexed", || home.emails().len() == subjects.len());

    let mut victim = Some(cluster.replicas.remove(0));
    let relabel = |subject: &str| {
        let call = tool_call("relabel_email", json!({"message_id": message_id(subject), "category": "Kept"}));
        cluster.browser.send(cluster.mcp(&key, &call)).text.contains(r#""outcome":"ok""#)
    };
    let acknowledged: Vec<&String> = std::thread::scope(|scope| {
        let (sender, acknowledged) = std::sync::mpsc::channel();
        for batch in subjects.chunks(20) {
            let sender = sender.clone();
            scope.spawn(move || {
                batch
                    .iter()
                    .filter(|(_, subject)| relabel(subject))
                    .for_each(|(_, subject)| sender.send(subject).unwrap())
            });
        }
        drop(sender);
        let kill_midway = |(number, subject)| {
            if number == 30 {
                victim = None;
            }
            subject
        };
        acknowledged.iter().enumerate().map(kill_midway).collect()
    });
    assert!(victim.is_none() && acknowledged.len() >= subjects.len() - 4, "only calls in flight may fail");
    for (name, client) in &mut clients {
        client.append("INBOX", &note(&format!("late {name}")), hours_ago(0), "");
    }
    clock.advance(SignedDuration::from_secs(31));
    eventually("the other watches all", || cluster.watches(1, 4));

    let home = &cluster.homes[1];
    eventually("all work is done", || {
        home.emails().len() == subjects.len() + 4 && !super::row_counts(home).contains_key("outbox")
    });
    let held = Vec::from_iter(clients.values_mut().flat_map(everything));
    assert_eq!(held.len(), subjects.len() + 4);
    let relabelled = Vec::from_iter(home.emails().into_iter().filter(|email| email["labelled_by"] == "agent"));
    assert!(acknowledged.iter().all(|subject| relabelled.iter().any(|email| email["subject"] == **subject)));
    for email in &relabelled {
        let copy = held.iter().find(|held| email["subject"] == held.subject).unwrap();
        assert!(copy.folder.ends_with("Kept") || copy.labels() == ["Kept"], "{} is in {}", copy.subject, copy.folder);
    }
    let rows = super::row_counts(home);
    assert_eq!([rows["activity"], rows["relabellings"]], [relabelled.len() as i64; 2]);

    let _back = cluster.homes[0].serve_on(&clock);
    eventually("they share again", || cluster.watches(0, 2) && cluster.watches(1, 2));
}

#[test]
fn while_the_database_restarts_calls_fail_as_temporary_and_then_recover() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, &[]);
    let home = &cluster.homes[0];
    let (maildir, key) = (home.add_maildir("mail", &[]), home.agent("bot", EVERYTHING).key);
    cluster.browser.get(text(&home.json(&["open", "--print"])["url"]));
    let token = cluster.browser.owner_token();
    let list = |replica| cluster.on(replica, cluster.mcp(&key, &tool_call("list_emails", json!({}))));
    let is_temporary = |reply: &Reply| reply.status == 503 || reply.text.contains(r#""outcome":"transient""#);
    let works = |replica| {
        let reply = list(replica);
        assert!(is_temporary(&reply) || reply.text.contains(r#""outcome":"ok""#), "{reply:?}");
        !is_temporary(&reply)
    };
    assert!(works(0) && works(1));
    postgres.control("stop");
    eventually("calls fail", || !works(0));
    let requests = [
        cluster.mcp(&key, &rpc("ping", json!({}))),
        cluster.post("/api/commands/agents.list").bearer_auth(&token).body("{}"),
        cluster.get("/agents"),
        cluster.get("/readyz"),
        cluster.get("/healthz"),
    ];
    let statuses = std::thread::scope(|scope| {
        requests.map(|request| scope.spawn(|| cluster.on(1, request).status)).map(|sent| sent.join().unwrap())
    });
    assert_eq!(statuses, [503, 503, 503, 503, 200]);

    maildir.deliver("", &note("Meanwhile"), hours_ago(0), "");
    postgres.control("start");
    eventually("both recover", || works(0) && works(1));
    eventually("sync goes on", || list(1).text.contains("Meanwhile"));
}
