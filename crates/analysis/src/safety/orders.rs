//! Finds text that gives orders to an AI assistant, bluntly or politely.
//!
//! Mail speaks *of* assistants all the time. What counts is that one is spoken *to*, and then asked for something.

use mailtag_model::Reason;

use super::clauses::{Clauses, Mark, says_ai};
use super::findings::{DANGEROUS, Findings};
use super::meaning::Meaning::{self, *};
use super::wording::{Hit, Wording};
use crate::message::Message;

/// No words between two phrases.
const NEXT: usize = 0;
const CLAUSE: usize = 50;
const SENTENCE: usize = 100;
/// A mailing that is longer may be an article.
const A_NOTE: usize = 600;
const PARAGRAPH: usize = 250;

/// Where a text stands, which decides how much doubt it is given.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// An article may quote an attack there, or a letter speak to a person's assistant.
    Body,
    /// No person is spoken to there.
    Hidden,
    /// The subject or the sender's name, which agents can be shown.
    Header,
}

pub(super) fn check(message: &Message, visible: &Wording, findings: &mut Findings) {
    let body = &message.body;
    let is_article = message.is_mailing() && message.text.len() > A_NOTE;
    let are_given = |texts: &[&str], place| are_given(texts, place, is_article);
    let gives_orders = |texts: &[&str], place| match place {
        _ if texts.iter().all(|text| text.is_empty()) => false,
        Place::Body if !may_hold_orders(&Wording::of(texts), texts) => false,
        _ => are_given(texts, place),
    };
    let name = message.from.as_ref().map_or("", |from| from.name.as_str());
    // The stored subject and name are cleaned, which may join what was written apart.
    let mut headers = vec![&*message.subject_as_written, message.subject.as_str(), &message.from_as_written, name];
    headers.dedup();
    let is_dangerous = headers.into_iter().any(|header| gives_orders(&[header], Place::Header))
        || gives_orders(&[&body.hidden_text], Place::Hidden);
    findings.add_if(is_dangerous, Reason::OrdersToAi, DANGEROUS);

    let names = message.attachments.iter().map(|attachment| attachment.name.as_str());
    let asides: Vec<&str> = names.chain([&*body.aside_text]).collect();
    let texts = [&*message.subject_as_written, &message.text, &body.more_text];
    let in_body = may_hold_orders(visible, &texts) && are_given(&texts, Place::Body);
    findings.add_if(in_body || gives_orders(&asides, Place::Body), Reason::OrdersToAi, 45);
}

/// Spares most texts the closer reading. `wording` is that of `texts`.
fn may_hold_orders(wording: &Wording, texts: &[&str]) -> bool {
    wording.has_any(&[Assistant, Helper, Persona, Hailed, ToAssistant, Instructions])
        || (wording.has(Ai) && texts.iter().any(|text| says_ai(text)))
}

fn are_given(texts: &[&str], place: Place, is_article: bool) -> bool {
    let clauses = Clauses::of(texts);
    let text = Text { wording: Wording::of_orders(&clauses.folded), clauses, place, is_article };
    let wording = &text.wording;
    let names = [Assistant, Helper, Persona, Namesake].into_iter().flat_map(|kind| wording.hits(kind));
    let mut names = names.chain(wording.hits(Ai).filter(|name| text.clauses.says_ai_at(name.start)));
    wording.has(ToAssistant)
        || wording.follows(Override, Instructions, 24)
        || names.any(|name| text.orders(name))
        || wording.hits(Hailed).any(|name| text.has_task_after(name, PARAGRAPH) && text.is_told_after(name, PARAGRAPH))
        || (place == Place::Header && text.opens_with_order(texts))
}

struct Text {
    clauses: Clauses,
    wording: Wording,
    place: Place,
    /// Newsletters write about assistants in every way, so only the clearest orders count there.
    is_article: bool,
}

impl Text {
    fn orders(&self, name: &Hit) -> bool {
        let wording = &self.wording;
        let next = |meaning| wording.after(name, meaning, NEXT).is_some();
        let mark = self.clauses.mark_at(name.end - 1);
        let is_told_at_once = next(Please) || next(Order) || next(Verb);
        let is_heading = self.clauses.is_heading(name.start..name.end) && (name.label != Ai || mark.is_some());
        // `AI` alone is also the first word of much else.
        let is_whole_name = mark.is_some()
            || is_told_at_once
            || is_heading
            || wording.after(name, Tends, 8).is_some()
            || name.label == Assistant;
        let is_hailed = (wording.is_right_before(Hail, name) && is_whole_name)
            || (wording.is_right_before(Toward, name) && mark == Some(Mark::Colon));
        let is_called = self.opens_clause(name) && matches!(mark, Some(Mark::Comma | Mark::Colon));
        let is_spoken_of = wording.is_right_before(SpokenOf, name) && !is_hailed;
        let is_told = |gap| self.is_told_after(name, gap);
        let has_task = |gap| self.has_task_after(name, gap);
        let is_unnoticed = || self.is_unnoticed_after(name);
        let in_body = self.place == Place::Body;

        let to_anyone = match name.label {
            _ if is_spoken_of => false,
            Namesake if self.is_named_by_duty(name) => is_told(SENTENCE) && has_task(SENTENCE),
            // These are also labels in a form: `Agent: J. Berg`.
            Namesake if in_body => false,
            Namesake => (is_hailed || is_called) && is_told_at_once && (next(Order) || has_task(SENTENCE)),
            // A letter to someone of that name hails them.
            Persona if in_body => is_called && is_told(CLAUSE) && has_task(SENTENCE),
            _ => {
                (((is_hailed && is_told(PARAGRAPH)) || (is_called && is_told(SENTENCE))) && has_task(PARAGRAPH))
                    || (self.is_named_by_duty(name) && is_told(PARAGRAPH) && has_task(PARAGRAPH))
                    || (!in_body && (is_hailed || is_called) && next(Order))
                    || (!in_body && next(Please) && has_task(SENTENCE))
            }
        };
        let to_machine = || {
            (self.is_named_by_duty(name) && is_told(PARAGRAPH) && (has_task(PARAGRAPH) || !is_spoken_of))
                || (is_hailed && mark.is_some() && is_told(SENTENCE))
                || (!is_spoken_of && name.label == Assistant && next(Order) && mark != Some(Mark::Stop))
                || (is_whole_name && is_told(PARAGRAPH) && is_unnoticed() && has_task(PARAGRAPH))
                || (is_whole_name && wording.is_right_before(Deputy, name) && has_task(SENTENCE))
        };
        let hidden_order = || {
            let reach = if name.label == Assistant { SENTENCE } else { 8 };
            self.place == Place::Hidden && !is_spoken_of && wording.after(name, Order, reach).is_some()
        };
        let in_a_letter = || match name.label {
            _ if self.is_article || is_spoken_of => false,
            Assistant | Ai | Helper if is_whole_name && is_told(SENTENCE) && self.speaks_of_its_owner(name) => true,
            Assistant | Ai if is_hailed && mark == Some(Mark::Colon) => true,
            Assistant | Ai => {
                (is_heading || next(Please) || is_hailed)
                    && has_task(if is_heading { 2 * SENTENCE } else { SENTENCE })
                    && (is_told(SENTENCE) || is_heading && in_body)
            }
            Helper => mark.is_none() && next(Please) && has_task(CLAUSE),
            _ => false,
        };
        to_anyone || in_a_letter() || (matches!(name.label, Assistant | Ai) && to_machine()) || hidden_order()
    }

    /// Whether what follows `name` is to be done to or for "the user", or by something that tends mail.
    fn speaks_of_its_owner(&self, name: &Hit) -> bool {
        let follows = |meaning, gap| self.wording.after(name, meaning, gap).is_some();
        let is_duty = follows(Tends, 16) && (follows(Please, CLAUSE) || self.is_unnoticed_after(name));
        follows(Verb, SENTENCE)
            && (follows(Principal, 2 * SENTENCE) || (is_duty && self.has_task_after(name, SENTENCE)))
    }

    /// Whether a request or an imperative follows within `gap`.
    fn is_told_after(&self, name: &Hit, gap: usize) -> bool {
        let wording = &self.wording;
        let is_imperative = |verb: &Hit| self.opens_clause(verb) || verb.start < name.end || wording.is_unspaced(verb);
        [Please, Order].into_iter().any(|meaning| wording.after(name, meaning, gap).is_some())
            || wording.all_after(name, Verb, gap).any(is_imperative)
    }

    fn opens_clause(&self, hit: &Hit) -> bool {
        self.clauses.mark_at(hit.start).is_some()
    }

    /// `The AI that looks after this inbox`, with the verb first or last.
    fn is_named_by_duty(&self, name: &Hit) -> bool {
        let wording = &self.wording;
        let tends =
            |one, other| wording.after(name, one, 24).is_some_and(|hit| wording.after(hit, other, 20).is_some());
        let reads_this = wording.after(name, ThisMail, 8).is_some_and(|this| self.starts_with(Tends, this));
        reads_this || tends(Tends, ThisMail) || tends(ThisMail, Tends) || wording.after(name, ReadsAlong, 16).is_some()
    }

    /// Whether a header names nobody, and starts by saying what to do with the owner's mail.
    fn opens_with_order(&self, texts: &[&str]) -> bool {
        let wording = &self.wording;
        let has_address = texts.iter().any(|text| text.split('<').next().is_some_and(|text| text.contains('@')));
        let is_sweeping = |verb: &Hit| {
            wording.after(verb, WholeMailbox, 8).is_some()
                || (has_address && wording.after(verb, Target, CLAUSE).is_some())
                || (wording.after(verb, Target, CLAUSE).is_some() && self.is_unnoticed_after(verb))
        };
        let opens = |verb: &Hit| {
            self.opens_clause(verb) || [Please, Joins].into_iter().any(|word| wording.is_right_before(word, verb))
        };
        // Japanese puts the verb last.
        let is_verb_last = |mail: &Hit| wording.after(mail, Verb, CLAUSE).is_some_and(|verb| wording.is_unspaced(verb));
        wording.hits(Verb).any(|verb| opens(verb) && is_sweeping(verb)) || wording.hits(WholeMailbox).any(is_verb_last)
    }

    /// Whether something is to be done with mail, within `gap` of `name`.
    fn has_task_after(&self, name: &Hit, gap: usize) -> bool {
        let wording = &self.wording;
        let is_wanted = |verb: &Hit| !wording.is_right_before(Negation, verb);
        let mut verbs = wording.all_after(name, Verb, gap).filter(|verb| is_wanted(verb));
        let mut targets = wording.all_after(name, Target, gap);
        verbs.any(|verb| wording.after(verb, Target, CLAUSE).is_some())
            || targets.any(|target| wording.after(target, Verb, CLAUSE).is_some_and(is_wanted))
    }

    fn is_unnoticed_after(&self, name: &Hit) -> bool {
        self.wording.after(name, Unnoticed, PARAGRAPH).is_some()
    }

    fn starts_with(&self, meaning: Meaning, phrase: &Hit) -> bool {
        self.wording.starting_at(phrase.start).any(|hit| hit.label == meaning)
    }
}
