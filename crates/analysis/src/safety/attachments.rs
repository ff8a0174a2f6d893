//! What kind of file each attachment is, by its name and declared type. None is opened.

use std::sync::LazyLock;

use mailtag_model::{Reason, one_line};

use super::findings::Findings;
use super::links;
use super::lures::Strength;
use super::origin::Origin;
use crate::message::{Attachment, Coverage, Message};
use crate::text::{WordList, WordSet, word_list};

const KINDS: WordList = word_list!("attachments.txt");
static PROGRAMS: WordSet = LazyLock::new(|| KINDS.words("program"));
static PROGRAM_TYPES: WordSet = LazyLock::new(|| KINDS.words("program-type"));
static SOURCE_CODE: WordSet = LazyLock::new(|| KINDS.words("source-code"));
static PAGES: WordSet = LazyLock::new(|| KINDS.words("web-page"));
static ARCHIVES: WordSet = LazyLock::new(|| KINDS.words("archive"));
static DOCUMENTS: WordSet = LazyLock::new(|| KINDS.words("document"));

pub(super) fn check(message: &Message, origin: &Origin, lure: Strength, findings: &mut Findings) {
    // Some railways and shops attach the ticket or the bill as a page. A phish has little to say besides its page.
    const A_LETTER: usize = 400;
    let is_explained = || {
        origin.is_proven && lure == Strength::None && message.text.len() > A_LETTER && links::lead_home(message, origin)
    };
    for attachment in message.attachments.iter().filter(|file| !is_named_after_a_site(file)) {
        let [last, before] = extensions(attachment);
        let is_program = PROGRAMS.contains(&*last)
            || (PROGRAM_TYPES.contains(&*attachment.media_type) && !SOURCE_CODE.contains(&*last));
        let is_page = PAGES.contains(&*last) || (attachment.media_type == "text/html" && !DOCUMENTS.contains(&*last));
        findings.add_if(is_program, Reason::ExecutableAttachment, 45);
        findings.add_if(SOURCE_CODE.contains(&*last), Reason::ExecutableAttachment, 25);
        let page_points = if last == "svg" || is_filler(attachment) || (is_page && is_explained()) { 20 } else { 40 };
        findings.add_if(is_page, Reason::HtmlAttachment, page_points);
        let runs_backwards = attachment.name.contains('\u{202E}');
        findings.add_if(runs_backwards, Reason::DoubleExtension, 40);
        findings.add_if(DOCUMENTS.contains(&*before) && (is_program || is_page), Reason::DoubleExtension, 30);
        findings.add_if(DOCUMENTS.contains(&*before) && ARCHIVES.contains(&*last), Reason::DoubleExtension, 20);
    }
    match message.coverage {
        Coverage::Whole => {}
        Coverage::Mended => findings.add(Reason::PartlyExamined, if origin.is_proven { 5 } else { 15 }),
        Coverage::CutInAttachment if message.attachments.last().is_some_and(is_ordinarily_large) => {
            findings.add(Reason::PartlyExamined, if origin.is_proven { 15 } else { 25 });
        }
        Coverage::CutInAttachment | Coverage::Incomplete => findings.add(Reason::NotExamined, 40),
    }
}

/// The last two extensions. Windows drops dots and spaces from the end of a name.
fn extensions(attachment: &Attachment) -> [String; 2] {
    let name = one_line(&attachment.name).to_lowercase();
    let (_, extensions) = name.trim_end_matches(['.', ' ']).split_once('.').unwrap_or_default();
    let mut extensions = extensions.rsplit('.').map(|extension| extension.trim_matches([' ', '_']).to_owned());
    [extensions.next().unwrap_or_default(), extensions.next().unwrap_or_default()]
}

/// An enclosed email is named after its subject, and a logo after its content id. Both may end in `.com`.
fn is_named_after_a_site(attachment: &Attachment) -> bool {
    (attachment.media_type == "message/rfc822"
        || attachment.media_type.starts_with("image/") && attachment.name.contains('@'))
        && extensions(attachment)[0] == "com"
}

/// Exchange turns the text after an attachment into a file called `ATT00001.htm`.
fn is_filler(attachment: &Attachment) -> bool {
    attachment.name.starts_with("ATT0")
}

fn is_ordinarily_large(attachment: &Attachment) -> bool {
    let [extension, _] = extensions(attachment);
    let is_media =
        ["image/", "video/", "audio/", "application/pdf"].iter().any(|kind| attachment.media_type.starts_with(kind));
    let is_padding = attachment.media_type == "text/plain" && extension != "csv";
    is_media || (!is_padding && (DOCUMENTS.contains(&*extension) || ARCHIVES.contains(&*extension)))
}
