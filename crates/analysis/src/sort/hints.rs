//! What an email's schema.org markup and calendar parts say of its kind. The training examples have neither.

use super::defaults::starter_named;
use crate::message::Message;

const TRIPS: [&str; 6] = [
    "FlightReservation",
    "TrainReservation",
    "BusReservation",
    "BoatReservation",
    "LodgingReservation",
    "RentalCarReservation",
];
const PURCHASES: [&str; 3] = ["Order", "ParcelDelivery", "EventReservation"];
const ADVERTS: [&str; 2] = ["DiscountOffer", "PromotionCard"];
/// Markup outweighs all but the surest reading of the text.
const MARKUP: f32 = 5.0;
const INVITATION: f32 = 2.0;

/// Adds to the classifier's `logits` of the default categories.
pub fn add(message: &Message, logits: &mut [f32]) {
    let has = |types: &[&str]| message.body.schema_types.iter().any(|found| types.contains(&found.as_str()));
    let is_meeting =
        |calendar: &String| ["METHOD:REQUEST", "METHOD:REPLY"].iter().any(|method| calendar.contains(method));
    let is_invitation = !message.is_mailing() && message.body.calendars.iter().any(is_meeting);
    let hints = [
        ("Travel", has(&TRIPS), MARKUP),
        ("Receipts", has(&PURCHASES) && !has(&TRIPS), MARKUP),
        ("Promotions", has(&ADVERTS) && !has(&PURCHASES) && !has(&TRIPS), MARKUP),
        ("Work", is_invitation, INVITATION),
    ];
    for (name, _, weight) in hints.into_iter().filter(|(_, holds, _)| *holds) {
        logits[starter_named(name).expect("a default category")] += weight;
    }
}
