//! Tells mail from the appointments, contacts, tasks and notes that Exchange and others serve as if they were mail.

use std::collections::HashSet;

use io_imap::types::fetch::MessageDataItem as Item;
use mail_parser::{Message, MessageParser, MimeHeaders};
use mailtag_model::Result;
use memchr::memmem;

use super::fetch::{uid_and_items, uid_of};
use super::session::Session;
use super::{lenient, uids};
use crate::{Entry, names, quirks};

const FIELDS: &str = "Received From Subject Content-Class Content-Type X-Uniform-Type-Identifier";
const EXCHANGE: &str = "Microsoft Exchange";
const STAND_IN_HEAD_BYTES: usize = 1024;

/// Whether a folder, or the top folder above it, has the name of one for other things than mail.
pub fn is_suspect(folder: &str) -> bool {
    quirks::is_non_mail_name(&names::from_utf7(&lenient::legible(folder.split('/').next().unwrap_or_default())))
}

/// Whether this is the notice that Exchange serves in place of an item that it can't turn into an email.
pub fn is_stand_in(bytes: &[u8]) -> bool {
    memmem::find(&bytes[..bytes.len().min(STAND_IN_HEAD_BYTES)], EXCHANGE.as_bytes()).is_some()
        && MessageParser::new().parse_headers(bytes).is_some_and(|headers| has_stand_in_headers(&headers))
}

fn has_stand_in_headers(headers: &Message<'_>) -> bool {
    // Only the protocol's name is the same in every language.
    headers.header("Received").is_none()
        && headers.header_raw("From").is_some_and(|from| from.contains(EXCHANGE))
        && headers.subject().is_some_and(|subject| subject.contains("IMAP"))
}

/// Anything that was delivered is mail, whatever else its headers say.
fn is_other_item(headers: &Message<'_>) -> bool {
    let value = |name| headers.header_raw(name).unwrap_or_default().trim().to_ascii_lowercase();
    let is_card = |subtype: &str| ["calendar", "vcard", "x-vcard", "directory"].contains(&subtype);
    headers.header("Received").is_none()
        && (has_stand_in_headers(headers)
            || quirks::NON_MAIL_CLASSES.contains(&value("Content-Class").as_str())
            || value("X-Uniform-Type-Identifier") == "com.apple.mail-note"
            || headers.content_type().and_then(|kind| kind.subtype()).is_some_and(is_card)
            || !value("From").contains('@'))
}

impl Session {
    /// Drops the entries whose headers show them to be no mail. One whose headers can't be had stays.
    pub async fn keep_mail(&mut self, entries: &mut Vec<Entry>) -> Result<()> {
        let (mut others, asked) = (HashSet::new(), Vec::from_iter(entries.iter().rev().map(uid_of)));
        for (_, batch) in self.batches(&asked) {
            let note = |data| {
                let Some((uid, items)) = uid_and_items(data) else { return };
                for item in items {
                    if let Item::BodyExt { data, .. } = item
                        && let Some(bytes) = data.into_option()
                        && MessageParser::new().parse_headers(&*bytes).is_some_and(|headers| is_other_item(&headers))
                    {
                        others.insert(uid);
                    }
                }
            };
            let command = format!("UID FETCH {} (UID BODY.PEEK[HEADER.FIELDS ({FIELDS})])", uids::spell(batch));
            self.ask_in_words(&command, note).await?;
        }
        entries.retain(|entry| !others.contains(&uid_of(entry)));
        Ok(())
    }
}
