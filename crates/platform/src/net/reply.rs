//! Reading what a server answered, or why it didn't.

use reqwest::Response;

/// Reads the body, or gives `None` as soon as it passes `most` bytes.
pub async fn body_within(mut reply: Response, most: usize) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = reply.chunk().await? {
        if body.len() + chunk.len() > most {
            return Ok(None);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Some(body))
}

/// The innermost cause, such as "Connection refused". It never quotes the URL.
pub fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    causes.last().unwrap_or(&error).to_string()
}
