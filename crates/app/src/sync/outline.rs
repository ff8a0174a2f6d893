//! Gets the texts and the list of attachments of emails that are longer than a first read.

use mailtag_analysis::message::{self, PARSE_CAP, READ_CAP};
use mailtag_model::Result;
use mailtag_provider::{At, Provider, RawMessage};

use crate::compute;

/// The largest email that is read whole, one at a time, where the provider can't outline it.
const WHOLE_CAP: u64 = 48 << 20;

/// Gives each of `raws` that was cut at [`READ_CAP`] its outline, if one can be had.
pub async fn add_outlines(provider: &mut dyn Provider, at: At<'_>, raws: &mut [RawMessage]) -> Result<()> {
    let is_cut = |raw: &&mut RawMessage| raw.bytes.len() >= READ_CAP && raw.size > raw.bytes.len() as u64;
    let cut: Vec<&mut RawMessage> = raws.iter_mut().filter(is_cut).collect();
    if cut.is_empty() {
        return Ok(());
    }
    let keys: Vec<String> = cut.iter().map(|raw| raw.key.clone()).collect();
    let mut outlines = provider.outlines(at, &keys, PARSE_CAP).await?;
    for raw in cut {
        raw.outline = outlines.remove(&raw.key);
        if raw.outline.is_none() && raw.size <= WHOLE_CAP {
            let whole = provider.read(at, std::slice::from_ref(&raw.key), WHOLE_CAP as usize).await?.pop();
            let is_whole = |whole: &RawMessage| (raw.bytes.len()..WHOLE_CAP as usize).contains(&whole.bytes.len());
            if let Some(whole) = whole.filter(is_whole) {
                raw.outline = Some(compute(move || message::outline(&whole.bytes)).await?);
            }
        }
    }
    Ok(())
}
