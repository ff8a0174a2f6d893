//! Random facts, with so few numbers and days that many emails tell of one matter.

use fastrand::Rng;
use jiff::{SignedDuration, Timestamp};
use mailtag_model::{Extract, Fact, ThreadId};
use serde_json::json;

pub const THREADS: i64 = 6;

pub fn extract(random: &mut Rng, now: Timestamp) -> Extract {
    let mut references: Vec<i64> = (0..random.u8(..3)).map(|_| random.i64(0..8)).collect();
    references.sort_unstable();
    references.dedup();
    Extract {
        facts: (0..random.u8(..4)).map(|_| fact(random, now)).collect(),
        references,
        asks: random.bool(),
        thread: Some(ThreadId::from_number(random.i64(0..THREADS))),
    }
}

fn fact(random: &mut Rng, now: Timestamp) -> Fact {
    let day = (now + SignedDuration::from_hours(24 * 9 * random.i64(-3..4))).strftime("%F").to_string();
    let day = Some(day).filter(|_| random.u8(..5) > 0);
    let value = random.u8(1..4).to_string();
    let mut any = |words: &[&'static str]| words.get(random.usize(..=words.len())).copied();
    let status = any(&["confirmed", "changed", "cancelled"]);
    let fact = match any(&["amount", "amount", "flight", "train", "stay", "event", "deadline", "parcel"]) {
        Some("amount") => json!({
            "kind": "amount", "value": value, "currency": any(&["EUR", "USD"]), "due_on": day,
            "direction": any(&["paid", "due", "due", "refunded", "received"]),
        }),
        Some("flight") => json!({
            "kind": "flight", "number": any(&["LH1", "BA2"]), "to": any(&["FRA"]), "departs_at": day, "status": status,
        }),
        Some("deadline") => json!({"kind": "deadline", "on": day.unwrap_or("2001-01-01".into())}),
        Some("parcel") => json!({
            "kind": "parcel", "carrier": any(&["dhl", "ups"]), "status": any(&["shipped", "delivered"]),
            "expected_on": day,
        }),
        Some(kind) => json!({"kind": kind, "starts_at": day, "status": status}),
        None => json!({"kind": "attachment", "type": "pdf", "bytes": 1000}),
    };
    serde_json::from_value(fact).unwrap()
}
