//! A web server on loopback that keeps what is posted to it.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::{HeaderMap, StatusCode, Uri};
use tokio_util::task::AbortOnDropHandle;

use super::block_on;

#[derive(Clone, Debug)]
pub struct Posted {
    pub path: String,
    pub headers: HeaderMap,
    pub body: String,
}

pub struct Receiver {
    pub url: String,
    pub port: u16,
    posted: Arc<Mutex<Vec<Posted>>>,
    _task: AbortOnDropHandle<std::io::Result<()>>,
}

impl Receiver {
    /// Answers with each of `statuses` in turn, and then with 200.
    pub fn start(statuses: &'static [u16]) -> Self {
        let posted = Arc::new(Mutex::new(Vec::new()));
        let kept = posted.clone();
        let keep = async move |uri: Uri, headers: HeaderMap, body: String| {
            let mut kept = kept.lock().unwrap();
            kept.push(Posted { path: uri.to_string(), headers, body });
            (StatusCode::from_u16(*statuses.get(kept.len() - 1).unwrap_or(&200)).unwrap(), [("location", "/elsewhere")])
        };
        block_on(async {
            let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
            let port = listener.local_addr().unwrap().port();
            let task = tokio::spawn(axum::serve(listener, Router::new().fallback(keep)).into_future());
            Self { url: format!("http://127.0.0.1:{port}"), port, posted, _task: AbortOnDropHandle::new(task) }
        })
    }

    pub fn posted(&self) -> Vec<Posted> {
        self.posted.lock().unwrap().clone()
    }
}
