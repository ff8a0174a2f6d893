//! Tests of the tracks and the protections.

use fastrand::Rng;
use jiff::{SignedDuration, Timestamp};
use mailtag_model::{Level, Track, TrackReason};

use super::{NOW, days_on};
use crate::sort::DEFAULT_CATEGORIES;
use crate::suggest::{Candidate, Habits, Traits, habit_class, may_clear, next_change, suggest};

fn random_case(rng: &mut Rng) -> (Candidate<'static>, Habits) {
    let [read, answered, starred, done, thread_answered, replied_to, written_to, protected, is_dated, is_waiting] =
        [2, 9, 9, 9, 9, 9, 6, 12, 4, 4].map(|one_in| rng.u8(..one_in) == 0);
    let mut some_time = || NOW + SignedDuration::from_hours(rng.i64(-30..15) * rng.i64(0..400));
    let (date, ahead_until) = (some_time(), is_dated.then(some_time));
    let traits = Traits { kinds: rng.u8(..) & rng.u8(..) & rng.u8(..) | rng.u8(0..2), ahead_until };
    let starter = DEFAULT_CATEGORIES.get(rng.usize(..12)).map(|(name, _)| *name);
    let level = [Level::Doubtful, Level::Dangerous, Level::Safe, Level::Safe, Level::Safe].get(rng.usize(..6)).copied();
    let email = Candidate {
        date,
        read,
        answered,
        starred,
        done,
        thread_answered,
        replied_to,
        is_waiting,
        starter,
        level,
        traits,
    };
    let emails = [0, 1, 3, 40, u64::MAX][rng.usize(..5)];
    let [read, answered, starred, undone, rejected] =
        [2, 9, 9, 9, 9].map(|one_in| if rng.u8(..one_in) == 0 { rng.u64(0..=emails) } else { 0 });
    (email, Habits { emails, read, answered, starred, written_to, protected, undone, rejected })
}

#[test]
fn no_protection_is_ever_broken() {
    let mut rng = Rng::with_seed(1);
    let (mut tracks, mut reasons) = (std::collections::HashSet::new(), std::collections::HashSet::new());
    for _ in 0..30_000 {
        let (email, habits) = random_case(&mut rng);
        let is_ahead = email.traits.ahead_until.is_some_and(|end| end > NOW);
        let stays = email.starred || email.date > days_on(-3) || is_ahead || habits.protected;
        let is_record = email.traits.has(Traits::RECEIPT | Traits::BILL | Traits::TRAVEL | Traits::SECURITY)
            || matches!(email.starter, Some("Receipts" | "Finance" | "Travel" | "Security"));
        let is_kept = is_record
            || email.traits.has(Traits::UNTOLD)
            || habits.written_to
            || email.thread_answered
            || email.answered
            || email.replied_to;
        assert_eq!(may_clear(&email, &habits, Track::Archive, NOW), !stays, "{email:?} {habits:?}");
        assert!(!may_clear(&email, &habits, Track::Trash, NOW) || !stays && !is_kept, "{email:?} {habits:?}");

        let Some(found) = suggest(&email, &habits, NOW) else { continue };
        assert!(found.track == Track::Attention || may_clear(&email, &habits, found.track, NOW), "{email:?}");
        assert!(found.track != Track::Trash || email.date <= days_on(-30), "{email:?}");
        assert!((1..=100).contains(&found.confidence) && found.reasons.iter().any(|reason| !reason.is_owner_only()));
        tracks.insert(found.track);
        reasons.extend(found.reasons);
    }
    assert_eq!((tracks.len(), reasons.len()), (3, TrackReason::ALL.len()));
}

#[test]
fn nothing_changes_before_the_next_change() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..5_000 {
        let (email, habits) = random_case(&mut rng);
        let answers = |time: Timestamp| {
            let allowed = [Track::Archive, Track::Trash].map(|track| may_clear(&email, &habits, track, time));
            (suggest(&email, &habits, time), allowed)
        };
        let wait = next_change(&email, NOW).unwrap_or(days_on(5000)).duration_since(NOW).as_secs();
        assert!(wait > 0);
        for seconds in [wait - 1, rng.i64(0..wait), rng.i64(0..wait)] {
            assert_eq!(answers(NOW + SignedDuration::from_secs(seconds)), answers(NOW), "{email:?} {habits:?}");
        }
    }
}

#[test]
fn each_email_finds_its_track() {
    use Track::{Archive, Attention, Trash};
    let mail = |age: i64, kinds, ahead: Option<i64>| Candidate {
        date: days_on(-age),
        traits: Traits { kinds, ahead_until: ahead.map(days_on) },
        ..Candidate::default()
    };
    let ignored = Habits { emails: 40, read: 3, ..Habits::default() };
    let followed = Habits { read: 30, ..ignored };
    let friend = Habits { written_to: true, ..followed };
    let (advert, letter) =
        (mail(40, Traits::BULK, None), Candidate { read: true, is_waiting: true, ..mail(5, 0, None) });
    let cases = [
        (advert, ignored, Some(Trash)),
        (mail(20, Traits::BULK, None), ignored, None),
        (advert, Habits { undone: 1, ..ignored }, Some(Trash)),
        (advert, Habits { undone: 2, ..ignored }, None),
        (advert, Habits { starred: 4, ..ignored }, Some(Archive)),
        (advert, followed, None),
        (Candidate { read: true, ..advert }, followed, Some(Archive)),
        (mail(40, Traits::BULK | Traits::RECEIPT, None), ignored, Some(Archive)),
        (mail(200, Traits::BULK | Traits::TRAVEL, Some(30)), ignored, Some(Attention)),
        (mail(200, Traits::TRAVEL, Some(-30)), ignored, Some(Archive)),
        (mail(200, Traits::TRAVEL, None), ignored, None),
        (Candidate { level: Some(Level::Doubtful), ..mail(1, Traits::BILL, Some(3)) }, ignored, None),
        (letter, friend, Some(Attention)),
        (letter, followed, Some(Attention)),
        (Candidate { is_waiting: false, ..letter }, friend, None),
        (Candidate { replied_to: true, ..letter }, friend, None),
        (Candidate { done: true, ..letter }, friend, Some(Archive)),
        (mail(400, 0, None), friend, None),
    ];
    for (email, habits, track) in cases {
        assert_eq!(suggest(&email, &habits, NOW).map(|found| found.track), track, "{email:?} {habits:?}");
    }
}

#[test]
fn reasons_keep_their_codes() {
    for &reason in TrackReason::ALL {
        assert_eq!(serde_json::to_value(reason).unwrap(), reason.code());
        assert_eq!(TrackReason::from_code(reason.code()), Some(reason));
    }
}

#[test]
fn senders_of_one_standing_are_treated_alike() {
    let (mut rng, mut first_of) = (Rng::with_seed(3), std::collections::HashMap::new());
    for _ in 0..30_000 {
        let (email, habits) = random_case(&mut rng);
        let other = *first_of.entry(habit_class(&habits)).or_insert(habits);
        let answers = |habits| {
            (suggest(&email, habits, NOW), [Track::Archive, Track::Trash].map(|to| may_clear(&email, habits, to, NOW)))
        };
        assert_eq!(answers(&habits), answers(&other), "{email:?} {habits:?} {other:?}");
    }
}
