//! The provider contract's promises on servers with quirks, played by a proxy in front of Dovecot.

use super::fixture::{Mailbox, Mirror, USER, connect, day, email};
use crate::support::dovecot::{Dovecot, Profile};
use crate::support::quirk_proxy::{EXCHANGE, Link, QuirkProxy};

#[tokio::test]
async fn a_server_with_few_extensions_is_read() {
    let server = Dovecot::start(Profile::Modern);
    server.add("INBOX", &email("one"), day(0));
    let proxy = QuirkProxy::start(&server, Some(EXCHANGE), Link::ask);
    let mut provider = connect(&proxy.source(USER)).await;
    assert_eq!(Mirror::of(&mut *provider, "INBOX").await.contents(&mut *provider).await, [email("one")]);
    assert!(proxy.take_commands().contains(&"EXAMINE INBOX".to_owned()));
}
