//! Parses, sorts and checks a batch. It writes nothing, so several can run while an earlier one is being stored.

use jiff::Timestamp;
use mailtag_analysis::message::{Address, Message};
use mailtag_model::{Email, RECORD_AGE, Result};
use mailtag_store::{Location, NewEmail, StoredFolder, Written};

use super::context::Context;
use super::digest::{self, Parsed};
use super::fetch::Fetched;
use crate::cleanup::{answered_by, cleanup_facts};
use crate::{compute, model};

pub struct Examined {
    pub location: Location,
    /// The fingerprint that format 1 stored for it, where that is another.
    pub format_1: Option<i64>,
    /// When it arrived, by a clock other than this machine's.
    pub witnessed: Option<Timestamp>,
    /// From a folder that is shown: what to store if it turns out to be new.
    pub email: Option<NewEmail>,
    /// The receiving server that it then counts for.
    pub server: Option<String>,
    /// From sent mail: whom it went to, and the threads that it is in.
    pub recipients: Vec<Address>,
    pub answered: Vec<Written>,
}

impl Examined {
    fn at((location, format_1): (Location, Option<i64>)) -> Self {
        Self {
            location,
            format_1,
            witnessed: None,
            email: None,
            server: None,
            recipients: Vec::new(),
            answered: Vec::new(),
        }
    }
}

pub async fn examine(context: &Context, folder: &StoredFolder, batch: Vec<Fetched>) -> Result<Vec<Examined>> {
    let (sorters, dating) = (context.engine.sorters(&context.store).await?, context.dating());
    let (keys, own) = (sorters.clone(), folder.clone());
    if !folder.is_shown() {
        let examine = move |one: Fetched| {
            let sent = if own.is_sent() { digest::parse(&one.raw) } else { Message::default() };
            let answered = answered_by(&sent, dating.date(&one.raw, &sent).date).collect();
            Examined { answered, recipients: sent.recipients, ..Examined::at(one.location_in(&own, &keys.keys)) }
        };
        return compute(move || batch.into_iter().map(examine).collect()).await;
    }

    let counted = context.store.receiving_servers(folder.mailbox).await?;
    let known_servers = counted.clone();
    let parse = move |one: Fetched| {
        let (message, size) = (digest::parse(&one.raw), one.raw.size);
        let parsed = Parsed { arrived: dating.date(&one.raw, &message), message, vector: None };
        let server = digest::server_to_count(&parsed, &known_servers, dating.now).filter(|_| size > 0);
        (
            (
                Examined {
                    server,
                    witnessed: parsed.arrived.witnessed,
                    ..Examined::at(one.location_in(&own, &keys.keys))
                },
                size,
            ),
            parsed,
        )
    };
    let (batch, mut parsed): (Vec<_>, Vec<Parsed>) = compute(move || batch.into_iter().map(parse).unzip()).await?;
    encode_recent(context, folder, batch.iter().map(|(one, _)| one.location.fingerprint).collect(), &mut parsed)
        .await?;
    let servers = digest::count_servers(batch.iter().filter_map(|(one, _)| one.server.clone()));
    let usual_server = digest::usual_server(&counted, &servers);
    let evidence = match context.store.catalog().await?.settings.safety_check {
        true => Some(context.evidence(usual_server.clone(), Some(&parsed)).await?),
        false => None,
    };
    let mailbox = folder.mailbox;
    let judge = move |((one, size), parsed): ((Examined, u64), Parsed)| {
        let stated_date = parsed.arrived.ahead;
        let arrived = stated_date.unwrap_or(parsed.arrived.date);
        let mut facts = cleanup_facts(&parsed.message, arrived, usual_server.as_deref());
        let proof = super::privacy::proof(&parsed.message, usual_server.as_deref());
        let is_encoded = parsed.vector.is_some();
        let (email, features) = digest::digest(parsed, mailbox, &sorters, evidence.as_ref());
        facts.traits = facts.traits.with_facts(&email.extract.facts, arrived);
        let location = &one.location;
        let new = NewEmail {
            fingerprint: location.fingerprint,
            size,
            stated_date,
            starred: location.flags.starred,
            in_inbox: false,
            shown: location.is_live(),
            marks: Vec::new(),
            features,
            facts,
            proof,
            is_encoded,
            email: Email { read: location.flags.read, answered: location.flags.answered, ..email },
        };
        Examined { email: Some(new), ..one }
    };
    compute(move || batch.into_iter().zip(parsed).map(judge).collect()).await
}

/// Has the encoder read the mail that agents may get records of, except what has only moved.
async fn encode_recent(
    context: &Context,
    folder: &StoredFolder,
    fingerprints: Vec<i64>,
    parsed: &mut [Parsed],
) -> Result<()> {
    let config = &context.engine.config;
    let is_recent = |one: &Parsed| config.encodes_old_mail || one.arrived.date >= context.store.now() - RECORD_AGE;
    if !parsed.iter().any(is_recent) || !model::is_installed(config) {
        return Ok(());
    }
    let known = context.store.known_by_fingerprint(folder.mailbox, &fingerprints).await?;
    let is_new = |fingerprint: i64| known.iter().all(|email| email.fingerprint != fingerprint);
    let wanted =
        parsed.iter().zip(fingerprints).map(|(one, it)| (is_recent(one) && is_new(it)).then_some(&one.message));
    let vectors = context.engine.encode(wanted.collect()).await?;
    parsed.iter_mut().zip(vectors).for_each(|(one, vector)| one.vector = vector);
    Ok(())
}
