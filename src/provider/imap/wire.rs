//! Bytes to responses and back, with a limit on every wait and every size.

use std::time::Duration;

use io_imap::codec::fragmentizer::{FragmentInfo, Fragmentizer};
use io_imap::types::response::Response;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout};

use super::mend;
use crate::model::{Error, Result};

/// Of one response, such as one email.
pub const MAX_RESPONSE_BYTES: u32 = 64 << 20;
/// Of the part of it that is parsed into values, which take many times the room.
const MAX_LINES_BYTES: usize = 8 << 20;
/// Against a server that sends a little now and then, and never ends.
pub const MAX_REPLY_TIME: Duration = Duration::from_secs(30 * 60);
const READ_BYTES: usize = 64 << 10;

pub struct Wire<S> {
    stream: S,
    frames: Fragmentizer,
    buffer: Box<[u8]>,
    /// Of the response being read, without its literals.
    lines_bytes: usize,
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
        Self {
            stream,
            frames: Fragmentizer::new(MAX_RESPONSE_BYTES),
            buffer: vec![0; READ_BYTES].into(),
            lines_bytes: 0,
            received: 0,
        }
    }

    /// Drops whatever was read ahead, so that nothing sent before STARTTLS counts as sent after it.
    pub fn into_stream(self) -> S {
        self.stream
    }

    pub async fn write(&mut self, bytes: &[u8], patience: Duration) -> Result<()> {
        let writing = async {
            self.stream.write_all(bytes).await?;
            self.stream.flush().await
        };
        timeout(patience, writing).await.map_err(|_| silent())?.map_err(|_| lost())
    }

    /// The next response, or None for one that can't be understood. Nothing is lost if this is cancelled.
    pub async fn next(&mut self, patience: Duration) -> Result<Option<Response<'static>>> {
        let started = Instant::now();
        loop {
            let fragment = self.frames.progress();
            if let Some(line @ FragmentInfo::Line { .. }) = fragment {
                self.lines_bytes += line.range().len();
            }
            if self.frames.is_max_message_size_exceeded() || self.lines_bytes > MAX_LINES_BYTES {
                return Err(too_large());
            }
            if fragment.is_none() {
                let patience = patience.min(MAX_REPLY_TIME.saturating_sub(started.elapsed()));
                match timeout(patience, self.stream.read(&mut self.buffer)).await.map_err(|_| silent())? {
                    Ok(0) | Err(_) => return Err(lost()),
                    Ok(count) => {
                        self.received += count as u64;
                        self.frames.enqueue_bytes(&self.buffer[..count]);
                    }
                }
            } else if self.frames.is_message_complete() {
                self.lines_bytes = 0;
                return Ok(mend::decode(self.frames.message_bytes()));
            }
        }
    }

    /// The bytes behind the last result of `next`.
    pub fn last(&self) -> &[u8] {
        self.frames.message_bytes()
    }
}
