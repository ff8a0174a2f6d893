//! When an email arrived, and what that says of the machine's clock.

use jiff::{SignedDuration, Timestamp};
use mailtag_analysis::message::Message;
use mailtag_model::{FolderRole, Result, whole_seconds};
use mailtag_provider::{Arrival, RawMessage};
use mailtag_store::{ClockEvidence, LOCAL_OWNER, StoredFolder};

use super::context::Context;

/// Two clocks that are both right may differ by this much, with the time that a sync takes.
const SKEW: SignedDuration = SignedDuration::from_mins(10);
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// One email with a time ahead of the clock is just wrong. So many of the latest, all ahead, show that the clock is.
const WITNESSES: usize = 3;

/// What is known of the time while a batch is dated.
#[derive(Clone, Copy)]
pub struct Dating {
    pub now: Timestamp,
    /// The machine's clock is known to be behind, so files get wrong times and mail may be newer than `now`.
    pub is_behind: bool,
    /// `None` during the first scan.
    pub last_sync: Option<Timestamp>,
}

/// An email's arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrived {
    /// Never later than now.
    pub date: Timestamp,
    /// What the provider says, if that is later.
    pub ahead: Option<Timestamp>,
    /// The time by a clock other than this machine's, if there is one.
    pub witnessed: Option<Timestamp>,
}

/// The provider's own record of the arrival.
pub fn recorded(raw: &RawMessage) -> Option<Timestamp> {
    if let Arrival::Recorded(time) = raw.arrival { Some(whole_seconds(time)) } else { None }
}

impl Dating {
    pub fn date(self, raw: &RawMessage, message: &Message) -> Arrived {
        let in_headers = message.received_at;
        let is_plausible = |time: &Timestamp| time.as_second() > 0 && (*time <= self.now + DAY || self.is_behind);
        let time = match raw.arrival {
            Arrival::Recorded(time) => time,
            Arrival::FileTime(file) => match in_headers {
                // A new file that is far older than the email in it was written under a wrong clock.
                Some(time)
                    if file < time - DAY
                        && is_plausible(&time)
                        && self.last_sync.is_some_and(|last| last - DAY < time) =>
                {
                    time
                }
                other => file.min(other.unwrap_or(file)),
            },
            Arrival::Fallback(time) => in_headers.filter(is_plausible).unwrap_or(time),
            // Mail that was there at first is of any age, and an agent gets only what is known to be recent.
            Arrival::Unknown => {
                in_headers.filter(is_plausible).or(self.last_sync.map(|_| self.now)).unwrap_or_default()
            }
        };
        let time = whole_seconds(time.max(Timestamp::UNIX_EPOCH));
        let witnessed = match raw.arrival {
            Arrival::Recorded(_) => Some(time),
            Arrival::FileTime(_) => in_headers.filter(|stated| stated.duration_since(time) < SKEW).map(|_| time),
            Arrival::Fallback(_) | Arrival::Unknown => in_headers.filter(|stated| *stated <= self.now).map(|_| time),
        };
        Arrived { date: time.min(whole_seconds(self.now)), ahead: (time > self.now + SKEW).then_some(time), witnessed }
    }
}

/// Judges the clock by the arrival times of a batch of new mail, which is newest first.
pub async fn judge_clock(context: &Context, folder: &StoredFolder, times: &[Timestamp]) -> Result<()> {
    let (store, system) = (&context.store, context.store.system_time());
    if let Some(newest) = times.iter().filter(|time| **time <= system + SKEW).max() {
        store.note_clock_evidence(ClockEvidence::Reached(*newest)).await?;
    }
    if folder.role != FolderRole::Inbox || !context.take_first_inbox_batch() {
        return Ok(());
    }
    let latest = &times[..times.len().min(WITNESSES)];
    let agrees = latest.first().is_some_and(|time| time.duration_since(system).abs() < SKEW);
    let evidence = match latest.iter().min() {
        Some(_) if agrees && context.mailbox.scan_complete => ClockEvidence::Agrees,
        Some(earliest) if latest.len() == WITNESSES && *earliest > system + SKEW => {
            // One that is far from the others is wrong on its own account.
            ClockEvidence::Behind(*latest.iter().filter(|time| **time < *earliest + DAY * 7).max().unwrap_or(earliest))
        }
        _ => return Ok(()),
    };
    // The clock is the whole installation's, so an invited user's server has no say in setting it.
    if store.owner() == LOCAL_OWNER {
        store.note_clock_evidence(evidence).await?;
    }
    if agrees {
        let tx = store.begin().await?;
        tx.drop_stated_dates(folder.mailbox).await?;
        tx.commit().await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_date_is_the_arrival_and_never_ahead() {
        let time = |text: &str| format!("{text}T09:00:00Z").parse::<Timestamp>().unwrap();
        let dated = "Received: by mx; Mon, 2 Mar 2026 09:00:00 +0000\r\nDate: Fri, 1 Jan 2100 00:00:00 +0000\r\n\r\n";
        let (now, in_headers) = (time("2026-06-01"), time("2026-03-02"));
        let date = |bytes: &str, arrival, last_sync| {
            let raw =
                RawMessage { key: "1".into(), bytes: bytes.into(), size: bytes.len() as u64, arrival, outline: None };
            let arrived = Dating { now, is_behind: false, last_sync }.date(&raw, &super::super::digest::parse(&raw));
            (arrived.date, arrived.ahead)
        };
        assert_eq!(date(dated, Arrival::Recorded(time("2026-05-05")), None), (time("2026-05-05"), None));
        assert_eq!(date(dated, Arrival::Recorded(time("2030-01-01")), None), (now, Some(time("2030-01-01"))));
        assert_eq!(date(dated, Arrival::FileTime(now), None).0, in_headers);
        assert_eq!(date(dated, Arrival::FileTime(time("2025-01-01")), None).0, time("2025-01-01"));
        assert_eq!(date(dated, Arrival::FileTime(time("2025-01-01")), Some(time("2026-03-01"))).0, in_headers);
        for undated in ["Subject: Hi\r\n\r\n", "Date: Fri, 1 Jan 2100 00:00:00 +0000\r\n\r\n"] {
            assert_eq!(date(undated, Arrival::Fallback(time("2015-04-16")), None).0, time("2015-04-16"));
            assert_eq!(date(undated, Arrival::Unknown, None).0, Timestamp::UNIX_EPOCH);
        }
    }
}
