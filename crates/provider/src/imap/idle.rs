//! Waits for news in the inbox: by IDLE (RFC 2177) where offered, else by looking now and then.

use std::pin::pin;
use std::time::Duration;

use io_imap::types::command::CommandBody;
use io_imap::types::response::Data;
use mailtag_model::{Error, Result};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::open::Access;
use super::session::{Event, Session};

/// How long a server gets to end what is running, once the caller wants to go on.
const GRACE: Duration = Duration::from_secs(3);

fn is_news(data: &Data<'_>, exists: u32) -> bool {
    // Some servers repeat an unchanged EXISTS to keep the connection alive.
    matches!(data, Data::Expunge(_) | Data::Vanished { .. } | Data::Fetch { .. })
        || matches!(data, Data::Exists(count) if *count != exists)
}

fn dead() -> Error {
    Error::provider("The connection to the server died while waiting for mail.")
}

impl Session {
    pub async fn wait_for_news(&mut self, stop: &CancellationToken) -> Result<()> {
        let overdue = async {
            stop.cancelled().await;
            sleep(GRACE).await;
        };
        tokio::select! {
            outcome = self.watch(stop) => outcome,
            () = overdue => Err(dead()),
        }
    }

    async fn watch(&mut self, stop: &CancellationToken) -> Result<()> {
        while !stop.is_cancelled() {
            // IDLE tells only of what happens from now on.
            let mark = self.open("INBOX", Access::Read).await?;
            if self.inbox_seen.replace(mark) != Some(mark) {
                break;
            }
            if self.offers("IDLE") && self.idle(mark.exists, stop).await? {
                break;
            }
            if !self.offers("IDLE") {
                stop.run_until_cancelled(sleep(self.timing.poll)).await;
            }
        }
        Ok(())
    }

    /// One round of IDLE. Says whether there is news.
    async fn idle(&mut self, exists: u32, stop: &CancellationToken) -> Result<bool> {
        self.send(CommandBody::Idle).await?;
        let mut news = false;
        loop {
            match self.event(self.timing.prompt).await? {
                Event::Continue => break,
                Event::Data(data) => news |= is_news(&data, exists),
                Event::Done(_) => return Ok(self.give_up_idle(news)),
                Event::Other => {}
            }
        }
        let mut renewal = pin!(sleep(self.timing.idle));
        let time_limit = self.timing.idle + self.timing.silence;
        while !news {
            tokio::select! {
                event = self.event(time_limit) => match event? {
                    Event::Data(data) => news = is_news(&data, exists),
                    Event::Done(_) => return Ok(self.give_up_idle(news)),
                    Event::Continue | Event::Other => {}
                },
                () = &mut renewal => break,
                () = stop.cancelled() => break,
            }
        }
        self.wire.write(b"DONE\r\n", self.timing.prompt).await?;
        let prompt = self.timing.prompt;
        timeout(prompt, self.finish(|data| news |= is_news(&data, exists))).await.map_err(|_| dead())??;
        Ok(news)
    }

    /// A server that refuses IDLE or ends it unasked is polled instead, which can't become a busy loop.
    fn give_up_idle(&mut self, news: bool) -> bool {
        self.capabilities.retain(|capability| !capability.eq_ignore_ascii_case("IDLE"));
        news
    }
}
