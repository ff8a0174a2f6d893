//! Whether a person asks the owner for something.

use std::sync::LazyLock;

use serde::Deserialize;

use super::page::{Cue, Page, has, within};
use super::quotes;
use crate::message::Message;
use crate::text::{Phrases, Profile, variant, word_list};

/// A request further down than this is in small print or a pasted text.
const OPENING_BYTES: usize = 4000;

/// The headings of `asks.txt`, which explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Word {
    Request,
    Opening,
    Courtesy,
    SmallTalk,
    NoAnswer,
    Disclaimer,
    MachineSubject,
}

static WORDS: LazyLock<Phrases<Word>> =
    LazyLock::new(|| Phrases::new(word_list!("facts/asks.txt"), Profile::Words, variant));

pub(super) fn read(message: &Message) -> bool {
    if message.body.calendars.iter().any(|calendar| super::icalendar::is_scheduling(calendar)) {
        return false;
    }
    // The subject of a reply is the earlier writer's.
    let is_own_subject = !quotes::is_reply(message) && !quotes::is_forward(message);
    let mut page =
        Page::new(if is_own_subject { message.subject.as_str() } else { "" }, message.text.len().min(OPENING_BYTES));
    for block in quotes::new_blocks(message).filter(|block| block.has_prose && block.range.start < OPENING_BYTES) {
        page.push_line(&message.text[block.range.clone()], block.cell, true);
    }
    let cues = page.find(&WORDS);
    let is_labelled = |end: usize| page.tokens.get(end).is_some_and(|token| token.is_any_of(":")) || end > 1;
    let is_automatic = cues.iter().any(|cue| match cue.label {
        Word::NoAnswer => true,
        Word::MachineSubject => cue.span.start == 0 && page.is_in_subject(0) && is_labelled(cue.span.end),
        _ => false,
    });
    let disclaimer = cues.iter().find(|cue| cue.label == Word::Disclaimer);
    let end = disclaimer.map_or(page.tokens.len(), |cue| page.sentence(cue.span.start).start);
    let is_meant = |at: usize| {
        let sentence = page.sentence(at);
        let is_idle = |cue: &Cue<Word>| {
            let rest =
                page.tokens[cue.span.end.min(sentence.end)..sentence.end].iter().position(|token| token.is_any_of(","));
            // "How are you, did you get my letter?" goes on to ask.
            let goes_on = rest.is_some_and(|comma| page.words_in(cue.span.end + comma..sentence.end) > 3);
            cue.label == Word::Courtesy || cue.label == Word::SmallTalk && !goes_on
        };
        !within(&cues, sentence.clone()).iter().any(is_idle) && !is_in_quotes(&page, at)
    };
    let is_question = |at: usize| {
        let is_last = page.tokens.get(at + 1).is_none_or(|next| !next.is_joined || next.is_mark());
        page.tokens[at].is_any_of("?？") && is_last && page.words_in(page.sentence(at)) > 0
    };
    let is_request = |at: usize| {
        let is_first = || at == page.sentence(at).start || page.tokens[at - 1].is_any_of(",;-");
        has(&cues, at..at + 1, Word::Request)
            || has(&cues, at..at + 1, Word::Opening) && !page.is_in_subject(at) && is_first()
    };
    let asks_at = |at: usize| (is_question(at) || is_request(at)) && is_meant(at);
    !is_automatic && (0..end).any(asks_at)
}

/// Whether the token lies between quotation marks, as somebody else's words do.
fn is_in_quotes(page: &Page, at: usize) -> bool {
    let before = &page.tokens[page.line_of(at).span.start.max(at.saturating_sub(40))..at];
    before.iter().filter(|token| token.is_any_of("\"“”„«»")).count() % 2 == 1
}
