//! `mailtag-mcp stdio`: passes each line to `/mcp` and its reply back. It holds no rule of its own.

mod relay;
mod start;
mod target;

use std::sync::Arc;

use futures_util::StreamExt;
use mailtag_http::mcp::{MAX_BODY_BYTES, rpc_error};
use serde_json::Value;
use tokio::io::AsyncWriteExt;
use tokio::sync::{Semaphore, mpsc};
use tokio_util::bytes::BytesMut;
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, Decoder, FramedRead};

use self::relay::Relay;
pub use self::target::{Target, endpoint_as_typed};

const REQUESTS_AT_ONCE: usize = 16;

/// Relays until standard input closes and every request has its answer.
pub async fn run(target: Target) {
    let relay = Arc::new(Relay::new(target));
    let (replies, mut ready) = mpsc::channel::<Vec<u8>>(REQUESTS_AT_ONCE);
    let read = async move {
        let in_flight = Arc::new(Semaphore::new(REQUESTS_AT_ONCE));
        let lines = AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), MAX_BODY_BYTES);
        let mut lines = FramedRead::new(tokio::io::stdin(), Lines(lines));
        while let (Some(Ok(line)), Ok(permit)) = (lines.next().await, in_flight.clone().acquire_owned().await) {
            let (relay, replies) = (relay.clone(), replies.clone());
            tokio::spawn(async move {
                let reply = match line {
                    Some(line) => relay.answer(&line).await,
                    None => Some(rpc_error(&Value::Null, -32600, "A request may be at most 1 MiB.").to_string().into()),
                };
                if let Some(reply) = reply {
                    replies.send(reply).await.ok();
                }
                drop(permit);
            });
        }
    };
    let reading = tokio::spawn(read);
    let mut output = tokio::io::stdout();
    while let Some(mut reply) = ready.recv().await {
        reply.push(b'\n');
        if output.write_all(&reply).await.and(output.flush().await).is_err() {
            break;
        }
    }
    reading.abort();
}

/// A line that is too long comes out as `None`, since an error would end the stream.
struct Lines(AnyDelimiterCodec);

type Line = Option<tokio_util::bytes::Bytes>;

fn survive(decoded: Result<Line, AnyDelimiterCodecError>) -> std::io::Result<Option<Line>> {
    match decoded {
        Ok(line) => Ok(line.map(Some)),
        Err(AnyDelimiterCodecError::MaxChunkLengthExceeded) => Ok(Some(None)),
        Err(AnyDelimiterCodecError::Io(error)) => Err(error),
    }
}

impl Decoder for Lines {
    type Item = Line;
    type Error = std::io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> std::io::Result<Option<Line>> {
        survive(self.0.decode(buffer))
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> std::io::Result<Option<Line>> {
        survive(self.0.decode_eof(buffer))
    }
}
