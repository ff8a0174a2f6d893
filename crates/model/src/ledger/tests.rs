//! Tests of how emails about one matter count once.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::*;
use crate::{Catalog, Settings};

const NOW: Timestamp = Timestamp::constant(1_773_481_500, 0); // 14 March 2026, 09:45 UTC

/// Emails by their age in days, references and facts.
fn mail(emails: &[(i64, &[i64], Value)]) -> Vec<FactSource> {
    let source = |(number, (age, references, facts)): (i64, &(i64, &[i64], Value))| FactSource {
        id: EmailId::from_number(number),
        date: NOW - SignedDuration::from_hours(24 * age),
        category: None,
        sender_domain: None,
        facts: serde_json::from_value(facts.clone()).unwrap(),
        references: references.to_vec(),
    };
    (0..).zip(emails).map(source).collect()
}

fn upcoming(emails: &[(i64, &[i64], Value)]) -> Vec<String> {
    let question = UpcomingSpec::default().resolve(&TimeZone::UTC, NOW).unwrap();
    question.among(&mail(emails)).iter().map(|item| item.fact.to_string()).collect()
}

fn totals(spec: SpendingSpec, emails: &[(i64, &[i64], Value)]) -> Vec<String> {
    let settings = Settings { safety_check: true, time_zone: TimeZone::UTC };
    let catalog = Catalog { settings, mailboxes: Vec::new(), categories: Vec::new(), views: Vec::new() };
    let totals = spec.resolve(&catalog).unwrap().among(&mail(emails), &catalog);
    totals.iter().map(|total| format!("{total} in {}", total.count)).collect()
}

fn amount(value: &str, currency: &str, direction: Option<&str>) -> Value {
    json!([{"kind": "amount", "value": value, "currency": currency, "direction": direction}])
}

fn parcel(status: &str) -> Value {
    json!([{"kind": "parcel", "status": status}])
}

#[test]
fn an_order_counts_once_and_its_refund_apart() {
    let emails: [(i64, &[i64], Value); 7] = [
        (9, &[1], amount("50.00", "EUR", Some("due"))),
        (8, &[1, 2], amount("50.00", "EUR", Some("paid"))),
        (7, &[1, 3], amount("50.00", "EUR", None)),
        (3, &[1], amount("20.00", "EUR", Some("refunded"))),
        (2, &[], amount("4.50", "EUR", Some("paid"))),
        (1, &[], amount("4.50", "EUR", Some("paid"))),
        (1, &[4], amount("7.00", "USD", Some("paid"))),
    ];
    let all = totals(SpendingSpec::default(), &emails);
    assert_eq!(all, ["59.00 EUR paid in 3", "7.00 USD paid in 1", "20.00 EUR refunded in 1"]);
    let before_its_last_email = SpendingSpec { until: Some("2026-03-06".into()), ..SpendingSpec::default() };
    assert_eq!(totals(before_its_last_email, &emails), [""; 0]);
}

#[test]
fn each_payment_under_one_contract_counts() {
    let paid = amount("9.99", "EUR", Some("paid"));
    let emails: [(i64, &[i64], Value); 2] = [(29, &[1, 2], paid.clone()), (1, &[1, 3], paid)];
    assert_eq!(totals(SpendingSpec::default(), &emails), ["19.98 EUR paid in 2"]);
}

#[test]
fn a_paid_bill_is_no_longer_ahead() {
    let bill = (5, &[1][..], json!([{"kind": "amount", "value": "80", "direction": "due", "due_on": "2026-03-14"}]));
    assert_eq!(upcoming(std::slice::from_ref(&bill)), ["80.00 due · Sat 14 Mar 2026"]);
    assert_eq!(upcoming(&[bill, (1, &[1], amount("80", "EUR", Some("paid")))]), [""; 0]);
}

#[test]
fn a_parcel_is_followed_from_its_order_to_its_tracking_number() {
    let shipped = json!([{"kind": "parcel", "status": "shipped", "carrier": "dhl"}]);
    let mut emails: Vec<(i64, &[i64], Value)> =
        vec![(5, &[1], parcel("ordered")), (4, &[1, 2], shipped), (3, &[1, 3], parcel("shipped"))];
    emails.push((1, &[2], parcel("out_for_delivery")));
    assert_eq!(upcoming(&emails), ["Parcel with DHL, out for delivery", "Parcel, shipped"]);
    emails.extend([(0, &[2][..], parcel("delivered")), (20, &[9], parcel("shipped"))]);
    assert_eq!(upcoming(&emails), ["Parcel, shipped"]);
}

#[test]
fn a_change_replaces_only_its_own_leg() {
    let booked = json!([
        {"kind": "flight", "number": "LH423", "from": "BOS", "to": "FRA", "departs_at": "2026-04-01T17:00:00"},
        {"kind": "flight", "number": "LH422", "from": "FRA", "to": "BOS", "departs_at": "2026-04-09T11:00:00"},
    ]);
    let changed =
        json!([{"kind": "flight", "number": "LH423", "departs_at": "2026-04-02T18:30:00", "status": "changed"}]);
    let from_an_agency = json!([{"kind": "flight", "number": "LH422", "departs_at": "2026-04-09"}]);
    let mut emails: Vec<(i64, &[i64], Value)> = vec![(100, &[1], booked), (9, &[1], changed), (5, &[], from_an_agency)];
    assert_eq!(
        upcoming(&emails),
        [
            "Flight LH423 from BOS to FRA, changed · Thu 2 Apr 2026, 18:30",
            "Flight LH422 from FRA to BOS · Thu 9 Apr 2026, 11:00"
        ]
    );
    emails.push((1, &[1], json!([{"kind": "flight", "status": "cancelled"}])));
    assert_eq!(upcoming(&emails), ["Flight LH423 from BOS to FRA, cancelled · Thu 2 Apr 2026, 18:30"]);
}

#[test]
fn a_change_leaves_the_connecting_flight_and_a_new_number_replaces_a_lone_one() {
    let leg = |number: &str, time: &str, status: &str| json!({"kind": "flight", "number": number, "departs_at": format!("2026-04-01T{time}:00"), "status": status});
    let emails: [(i64, &[i64], Value); 4] = [
        (9, &[1], json!([leg("LH1", "07:00", "confirmed"), leg("LH2", "11:00", "confirmed")])),
        (8, &[1], json!([leg("LH1", "07:30", "changed")])),
        (7, &[2], json!([leg("BA1", "15:00", "confirmed")])),
        (6, &[2], json!([leg("BA9", "16:00", "changed")])),
    ];
    let numbers: Vec<String> = upcoming(&emails).iter().map(|line| line[7..10].to_owned()).collect();
    assert_eq!(numbers, ["LH1", "LH2", "BA9"]);
}

#[test]
fn a_reminder_of_one_train_leaves_the_return_and_a_moved_stay_leaves_nothing() {
    let train = |start: &str| json!({"kind": "train", "starts_at": start});
    let stay = |start: &str| json!([{"kind": "stay", "starts_at": start}]);
    let emails: [(i64, &[i64], Value); 4] = [
        (9, &[1], json!([train("2026-03-15T08:00:00"), train("2026-03-18T19:00:00")])),
        (0, &[1], json!([train("2026-03-15T08:00:00")])),
        (9, &[2], stay("2026-03-20")),
        (8, &[2], stay("2026-03-10")),
    ];
    assert_eq!(upcoming(&emails), ["Train · Sun 15 Mar 2026, 08:00", "Train · Wed 18 Mar 2026, 19:00"]);
}

#[test]
fn the_ends_of_time_and_money_do_no_harm() {
    let far = json!([{"kind": "parcel", "expected_on": "9999-12-31"}, {"kind": "stay", "ends_at": "9999-12-31T23:59:00-12:00"}]);
    let extract = Extract { facts: serde_json::from_value(far.clone()).unwrap(), ..Extract::default() };
    assert!(extract.ahead_until(NOW).is_some());
    assert!(upcoming(&[(1, &[], far)]).len() <= 2);
    let most = amount("18446744073709551.615", "EUR", None);
    assert_eq!(totals(SpendingSpec::default(), &[(1, &[], most.clone()), (2, &[], most)]).len(), 1);
}
