//! Facts from schema.org markup. Every value passes through the same lists and patterns as one from text.

use std::collections::VecDeque;

use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use mailtag_model::{Amount, Booking, BookingStatus, Direction, Fact, Flight, ListedCode, Parcel, ParcelStatus, When};
use serde_json::Value;

use super::flight::codes;
use super::{MAX_FACTS, currency, money, parcel};

/// The facts in `items`, and their order, booking and tracking numbers.
pub(super) fn read(items: &[Value]) -> (Vec<Fact>, Vec<String>) {
    let (mut facts, mut references) = (Vec::new(), Vec::new());
    let mut waiting = VecDeque::from_iter(items);
    while let Some(item) = waiting.pop_front().filter(|_| facts.len() < MAX_FACTS) {
        waiting.extend(item.as_array().into_iter().flatten());
        waiting.extend(["@graph", "subReservation", "orderDelivery"].iter().filter_map(|key| item.get(key)));
        for fact in facts_of(item) {
            // A booking is repeated for each traveller.
            if !facts.contains(&fact) {
                facts.push(fact);
            }
        }
        let numbers = ["orderNumber", "trackingNumber", "reservationNumber", "reservationId", "confirmationNumber"];
        references
            .extend(numbers.iter().map(|key| &item[key]).chain([&item["partOfOrder"]["orderNumber"]]).filter_map(text));
    }
    (facts, references)
}

/// An item without a reservation or an order around it, such as a `Product` or an `Event`, is an advert.
fn facts_of(item: &Value) -> Vec<Fact> {
    let status = match name(&item["reservationStatus"]).trim_start_matches("Reservation") {
        "Confirmed" => Some(BookingStatus::Confirmed),
        "Cancelled" => Some(BookingStatus::Cancelled),
        _ => None,
    };
    let booking = |of: &Value, start: &[&str], end: &[&str]| {
        let time = |keys: &[&str]| keys.iter().find_map(|key| when(&of[key]));
        time(start).map(|start| Booking { starts_at: Some(start), ends_at: time(end), status })
    };
    let booked = &item["reservationFor"];
    let each = booked.as_array().map_or(std::slice::from_ref(booked), Vec::as_slice).iter().take(MAX_FACTS);
    match name(&item["@type"]) {
        "FlightReservation" => each.filter_map(|leg| flight(leg, status)).map(Fact::Flight).collect(),
        "TrainReservation" => {
            each.filter_map(|it| booking(it, &["departureTime"], &["arrivalTime"])).map(Fact::Train).collect()
        }
        "EventReservation" => {
            each.filter_map(|it| booking(it, &["startDate"], &["endDate"])).map(Fact::Event).collect()
        }
        "LodgingReservation" => Vec::from_iter(
            booking(item, &["checkinTime", "checkinDate"], &["checkoutTime", "checkoutDate"]).map(Fact::Stay),
        ),
        "FoodEstablishmentReservation" => Vec::from_iter(booking(item, &["startTime"], &["endTime"]).map(Fact::Event)),
        "ParcelDelivery" => vec![Fact::Parcel(delivery(item))],
        "Order" => Vec::from_iter(order(item).map(Fact::Amount)),
        "Invoice" => Vec::from_iter(invoice(item).map(Fact::Amount)),
        _ => Vec::new(),
    }
}

fn flight(leg: &Value, status: Option<BookingStatus>) -> Option<Flight> {
    let written = text(&leg["flightNumber"]).unwrap_or_default().replace(' ', "");
    let own = ["airline", "provider"].iter().find_map(|key| codes::airline(leg[key]["iataCode"].as_str()?));
    let coded =
        written.split_at_checked(2).and_then(|(code, digits)| codes::flight_number(codes::airline(code)?, digits));
    let number = coded.or_else(|| codes::flight_number(own?, &written));
    let airport = |key| codes::airport(leg[key]["iataCode"].as_str()?.trim());
    let (from, to) = (airport("departureAirport"), airport("arrivalAirport"));
    let time = |key, airport: &Option<ListedCode>| match when(&leg[key])? {
        When::Local(time) => Some(codes::at_airport(time, airport.as_ref())),
        other => Some(other),
    };
    let (departs_at, arrives_at) = (time("departureTime", &from), time("arrivalTime", &to));
    (number.is_some() || departs_at.is_some()).then_some(Flight { number, from, to, departs_at, arrives_at, status })
}

fn delivery(item: &Value) -> Parcel {
    let status = match (name(&item["deliveryStatus"]), name(&item["partOfOrder"]["orderStatus"])) {
        ("OrderDelivered", _) | ("", "OrderDelivered") => Some(ParcelStatus::Delivered),
        ("OrderInTransit", _) | ("", "OrderInTransit") => Some(ParcelStatus::Shipped),
        ("OrderPickupAvailable", _) | ("", "OrderPickupAvailable") => Some(ParcelStatus::ReadyForPickup),
        ("OrderProblem", _) | ("", "OrderProblem") => Some(ParcelStatus::Problem),
        ("", "OrderProcessing") => Some(ParcelStatus::Ordered),
        _ => None,
    };
    let names = ["carrier", "provider"].into_iter().flat_map(|key| [&item[key]["name"], &item[key]]);
    let carrier = names.filter_map(Value::as_str).find_map(parcel::carrier_named);
    let expected_on = ["expectedArrivalUntil", "expectedArrivalFrom"].iter().find_map(|key| when(&item[key]));
    Parcel { carrier, status, expected_on: expected_on.map(When::date) }
}

fn order(item: &Value) -> Option<Amount> {
    let direction = match name(&item["orderStatus"]) {
        "OrderCancelled" | "OrderReturned" => return None,
        "OrderPaymentDue" => Direction::Due,
        _ => Direction::Paid,
    };
    Some(Amount { direction: Some(direction), ..price(item)? })
}

fn invoice(item: &Value) -> Option<Amount> {
    let is_paid = name(&item["paymentStatus"]) == "PaymentComplete";
    let due_on = ["paymentDueDate", "paymentDue"].iter().find_map(|key| when(&item[key])).filter(|_| !is_paid);
    let direction = Some(if is_paid { Direction::Paid } else { Direction::Due });
    Some(Amount { direction, due_on: due_on.map(When::date), ..price(&item["totalPaymentDue"])? })
}

fn price(item: &Value) -> Option<Amount> {
    let written = text(&item["price"]).or_else(|| text(&item["value"]))?;
    let value = written
        .trim()
        .parse()
        .ok()
        .filter(|it: &mailtag_model::Decimal| (1..money::LIMIT).contains(&it.thousandths))?;
    let currency = ["priceCurrency", "currency"].iter().find_map(|key| currency::with_code(item[key].as_str()?));
    Some(Amount { value, currency: currency.and_then(|it| it.code().parse().ok()), direction: None, due_on: None })
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string))
}

/// A type or a listed value, without the `https://schema.org/` before it.
fn name(value: &Value) -> &str {
    value.as_str().and_then(|name| name.rsplit('/').next()).unwrap_or_default()
}

fn when(value: &Value) -> Option<When> {
    let pieces = Pieces::parse(value.as_str()?.trim()).ok().filter(|it| (2000..2200).contains(&it.date().year()))?;
    let Some(time) = pieces.time() else { return Some(When::Day(pieces.date())) };
    // Seconds and their fractions would be room for a sender's own digits.
    let time = pieces.date().at(time.hour(), time.minute(), 0, 0);
    let offset = pieces.to_numeric_offset().filter(|offset: &Offset| offset.seconds() % 900 == 0);
    Some(offset.map_or(When::Local(time), |offset| When::Exact(time, offset)))
}
