//! A proxy on loopback that cuts connections at random points.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize};
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::task::AbortOnDropHandle;

use super::block_on;

pub struct Cutter {
    pub port: u16,
    state: Arc<State>,
    _task: AbortOnDropHandle<()>,
}

struct State {
    random: Mutex<fastrand::Rng>,
    is_cutting: AtomicBool,
    connections: AtomicUsize,
    cuts: AtomicUsize,
}

impl Cutter {
    /// It passes everything until `set_cutting`.
    pub fn before(server_port: u16, seed: u64) -> Self {
        let random = Mutex::new(fastrand::Rng::with_seed(seed));
        let state = Arc::new(State { random, is_cutting: false.into(), connections: 0.into(), cuts: 0.into() });
        block_on(async {
            let (listener, shared) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), state.clone());
            let port = listener.local_addr().unwrap().port();
            let task = tokio::spawn(async move {
                while let Ok((client, _)) = listener.accept().await {
                    tokio::spawn(relay(client, server_port, shared.clone()));
                }
            });
            Self { port, state, _task: AbortOnDropHandle::new(task) }
        })
    }

    pub fn set_cutting(&self, on: bool) {
        self.state.is_cutting.store(on, SeqCst);
    }

    pub fn connections(&self) -> usize {
        self.state.connections.load(SeqCst)
    }

    pub fn cuts(&self) -> usize {
        self.state.cuts.load(SeqCst)
    }
}

async fn relay(mut client: TcpStream, server_port: u16, state: Arc<State>) {
    state.connections.fetch_add(1, SeqCst);
    let Ok(mut server) = TcpStream::connect(("127.0.0.1", server_port)).await else { return };
    client.set_nodelay(true).and(server.set_nodelay(true)).unwrap();
    let packets_left = AtomicI64::new(state.random.lock().unwrap().i64(1..160));
    let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
    tokio::select! {
        _ = pass(from_client, to_server, &packets_left, &state) => {}
        _ = pass(from_server, to_client, &packets_left, &state) => {}
    }
}

/// The last packet gets through whole, in part or not at all.
async fn pass(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    packets_left: &AtomicI64,
    state: &State,
) -> std::io::Result<()> {
    let mut buffer = vec![0; 16 * 1024];
    loop {
        let length = from.read(&mut buffer).await?;
        if length == 0 {
            return Ok(());
        }
        if state.is_cutting.load(SeqCst) && packets_left.fetch_sub(1, SeqCst) <= 1 {
            state.cuts.fetch_add(1, SeqCst);
            let part = [0, length / 2, length][state.random.lock().unwrap().usize(..3)];
            return to.write_all(&buffer[..part]).await;
        }
        to.write_all(&buffer[..length]).await?;
    }
}
