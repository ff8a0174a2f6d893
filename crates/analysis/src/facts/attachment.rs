//! The type and size of attached files.

use std::collections::HashMap;
use std::sync::LazyLock;

use mailtag_model::{Fact, FileType};

use crate::message::{Attachment, Message};
use crate::text::{entries, variant, word_list};

/// Endings of names, and media types. `None` is for what no reader would call an attachment.
static TYPES: LazyLock<HashMap<&str, Option<FileType>>> = LazyLock::new(|| {
    let sections = word_list!("facts/files.txt").sections();
    sections.flat_map(|(heading, text)| entries(text).map(move |entry| (entry, variant(heading)))).collect()
});

pub(super) fn read(message: &Message) -> impl Iterator<Item = Fact> {
    let files = message.attachments.iter().filter(|file| !file.is_embedded);
    files.filter_map(|file| Some(Fact::Attachment { r#type: file_type(file)?, bytes: file.bytes }))
}

fn file_type(file: &Attachment) -> Option<FileType> {
    let ending = file.name.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase()).unwrap_or_default();
    let family = file.media_type.split('/').next().unwrap_or_default();
    [&ending, &file.media_type, family].iter().find_map(|key| TYPES.get(key).copied()).unwrap_or(Some(FileType::Other))
}
