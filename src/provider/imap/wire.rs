//! Bytes to responses and back, with a limit on every wait and every size.

use std::time::Duration;

use io_imap::codec::fragmentizer::Fragmentizer;
use io_imap::types::response::Response;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::timeout;

use super::mend;
use crate::model::{Error, Result};

/// Of one response, such as one email.
pub const MAX_RESPONSE_BYTES: u32 = 64 << 20;
const READ_BYTES: usize = 64 << 10;

pub struct Wire<S> {
    stream: S,
    frames: Fragmentizer,
    buffer: Box<[u8]>,
    /// All bytes read so far.
    pub received: u64,
}

fn silent() -> Error {
    Error::provider("The server did not answer in time.")
}

fn lost() -> Error {
    Error::provider("The connection to the server was lost.")
}

impl<S: AsyncRead + AsyncWrite + Unpin> Wire<S> {
    pub fn new(stream: S) -> Self {
        Self { stream, frames: Fragmentizer::new(MAX_RESPONSE_BYTES), buffer: vec![0; READ_BYTES].into(), received: 0 }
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
        loop {
            let progressed = self.frames.progress().is_some();
            if self.frames.is_max_message_size_exceeded() {
                return Err(Error::provider(format!("The server sent a reply over {} MiB.", MAX_RESPONSE_BYTES >> 20)));
            }
            if !progressed {
                match timeout(patience, self.stream.read(&mut self.buffer)).await.map_err(|_| silent())? {
                    Ok(0) | Err(_) => return Err(lost()),
                    Ok(count) => {
                        self.received += count as u64;
                        self.frames.enqueue_bytes(&self.buffer[..count]);
                    }
                }
            } else if self.frames.is_message_complete() {
                return Ok(mend::decode(self.frames.message_bytes()));
            }
        }
    }

    /// The bytes behind the last result of `next`.
    pub fn last(&self) -> &[u8] {
        self.frames.message_bytes()
    }
}
