//! Bytes to responses and back, with a limit on every wait and every size.

use std::time::Duration;

use io_imap::types::response::Response;
use mailtag_model::{Error, Result};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout};

use super::frames::Frames;
use super::lenient;

/// Against a server that sends a little now and then, and never ends.
pub const MAX_REPLY_TIME: Duration = Duration::from_secs(30 * 60);

pub struct Wire<S> {
    stream: S,
    frames: Frames,
    /// All bytes read so far.
    pub received: u64,
}

fn silent() -> Error {
    Error::provider("The server did not answer in time.")
}

pub fn too_large() -> Error {
    Error::provider("The server's reply is too large or does not end.")
}

fn lost() -> Error {
    Error::provider("The connection to the server was lost.")
}

impl<S: AsyncRead + AsyncWrite + Unpin> Wire<S> {
    pub fn new(stream: S) -> Self {
        Self { stream, frames: Frames::default(), received: 0 }
    }

    /// Drops whatever was read ahead, so that nothing sent before STARTTLS counts as sent after it.
    pub fn into_stream(self) -> S {
        self.stream
    }

    pub async fn write(&mut self, bytes: &[u8], time_limit: Duration) -> Result<()> {
        let writing = async {
            self.stream.write_all(bytes).await?;
            self.stream.flush().await
        };
        timeout(time_limit, writing).await.map_err(|_| silent())?.map_err(|_| lost())
    }

    /// The next response, or None for one that can't be understood. Nothing is lost if this is cancelled.
    pub async fn next(&mut self, time_limit: Duration) -> Result<Option<Response<'static>>> {
        let started = Instant::now();
        while !self.frames.advance().map_err(|_| too_large())? {
            let time_limit = time_limit.min(MAX_REPLY_TIME.saturating_sub(started.elapsed()));
            match timeout(time_limit, self.stream.read_buf(self.frames.room())).await.map_err(|_| silent())? {
                Ok(0) | Err(_) => return Err(lost()),
                Ok(count) => self.received += count as u64,
            }
        }
        Ok(lenient::decode(self.last()))
    }

    /// The bytes behind the last result of `next`.
    pub fn last(&self) -> &[u8] {
        self.frames.current()
    }
}
