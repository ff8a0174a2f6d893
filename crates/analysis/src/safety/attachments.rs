//! What kind of file each attachment is, by its name and declared type. None is opened.

use mailtag_model::{Reason, one_line};

use super::findings::Findings;
use super::origin::Origin;
use crate::message::{Attachment, Coverage, Message};

const PROGRAMS: &str = "exe scr pif com bat cmd msi msp msix appx cpl dll hta js jse vbs vbe wsf wsh ps1 jar lnk reg chm \
    scf url inf msc xll iso img vhd vhdx apk dmg pkg command appimage one docm xlsm pptm xlam iqy slk application";
const PROGRAM_TYPES: &str = "application/x-msdownload application/x-dosexec application/x-msdos-program application/x-msi \
    application/vnd.microsoft.portable-executable application/x-executable application/hta application/java-archive \
    application/javascript application/x-javascript text/javascript text/vbscript application/x-ms-shortcut";
/// Mostly they open in an editor, and programmers pass them around.
const SOURCE_CODE: &str = "sh py";
const PAGES: &str = "html htm shtml xhtml mht mhtml svg";
const ARCHIVES: &str = "zip rar 7z gz tgz ace cab";
const DOCUMENTS: &str = "pdf doc docx xls xlsx ppt pptx odt ods odp rtf txt csv pages key numbers epub \
    jpg jpeg png gif heic heif webp tif tiff mp3 m4a wav mp4 mov";

pub(super) fn check(message: &Message, origin: &Origin, findings: &mut Findings) {
    for attachment in message.attachments.iter().filter(|file| !is_named_after_a_site(file)) {
        let [last, before] = extensions(attachment);
        let is_program =
            is_in(PROGRAMS, &last) || (is_in(PROGRAM_TYPES, &attachment.media_type) && !is_in(SOURCE_CODE, &last));
        let is_page = is_in(PAGES, &last) || (attachment.media_type == "text/html" && !is_in(DOCUMENTS, &last));
        findings.add_if(is_program, Reason::ExecutableAttachment, 45);
        findings.add_if(is_in(SOURCE_CODE, &last), Reason::ExecutableAttachment, 25);
        findings.add_if(is_page, Reason::HtmlAttachment, if last == "svg" || is_filler(attachment) { 20 } else { 40 });
        let runs_backwards = attachment.name.contains('\u{202E}');
        findings.add_if(runs_backwards, Reason::DoubleExtension, 40);
        findings.add_if(is_in(DOCUMENTS, &before) && (is_program || is_page), Reason::DoubleExtension, 30);
        findings.add_if(is_in(DOCUMENTS, &before) && is_in(ARCHIVES, &last), Reason::DoubleExtension, 20);
    }
    match message.coverage {
        Coverage::Whole => {}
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

/// An enclosed email is named after its subject, which may well end in `.com`.
fn is_named_after_a_site(attachment: &Attachment) -> bool {
    attachment.media_type == "message/rfc822" && extensions(attachment)[0] == "com"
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
    is_media || (!is_padding && (is_in(DOCUMENTS, &extension) || is_in(ARCHIVES, &extension)))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}
