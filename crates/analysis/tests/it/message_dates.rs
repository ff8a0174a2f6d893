//! The time in `Date` and `Received`, in every spelling.

use jiff::Timestamp;
use jiff::tz::Offset;
use mailtag_analysis::message::received_at;

use super::safety_support::parse;

/// The time that both headers give for `written`.
fn time(written: &str) -> Option<Timestamp> {
    let [date, received] = ["Date:", "Received: from a (b; c) by mx;"]
        .map(|start| parse(format!("{start} {written}\r\n\r\n")).received_at);
    assert_eq!(date, received, "{written}");
    date
}

#[test]
fn old_spellings_are_read() {
    for written in [
        "Tue, 5 Mar 2002 14:07:00 +0000",
        "5 Mar 02 14:07 GMT",
        "5 Mar 0002 14:07 GMT",
        "5 Mar 0102 14:07 GMT",
        "Tue, 05 Mar 102 09:07:00 EST",
        "tue, 5 mar 2002 06:07:00 pst",
        "Tue, 5 Mar 2002 14:07:00 UT",
        "Tue, 5 Mar 2002 14:07:00",
        "Tue, 5 Mar 2002 14:07:00 XYZ",
        "Tue, 5 Mar 2002 06:07:00 (PST)",
        "Tue, 5 Mar 2002 16:07:00 MET DST",
        "Di, 5 Mar 2002 15:07:00 MEZ",
        "Tue, 5 Mar 2002 23:07:00 JST",
        "Tue, 5 Mar 2002 15:07:00 GMT+1",
        "Tue, 5 Mar 2002 19:37:00 +05:30",
        "Tue, 5 Mar 2002 9:7:0 -500",
        "Tue, 5 Mar 2002 22:07:00 +0800 (CST)",
        "Tue,\r\n 5 (fifth) Mar\r\n\t2002 14:07:00 -0000 (added by a; b)",
        "Tue Mar  5 14:07:00 2002",
        "Tue Mar 5 09:07:00 EST 2002",
        "Tue Mar 5 15:07:00 2002 +0100",
        "Tue Mar 05 15:07:00 +0100 2002",
        "Tuesday, 05-Mar-02 14:07:00 GMT",
        "5-MAR-2002 09:07 -0500",
        "Tuesday, March 5, 2002 2:07 PM",
        "March 6, 2002 at 12:07 AM +1000",
        "2002-03-05T15:07:00+01:00",
        "2002-03-05T14:07:00Z",
        "2002-03-05 14:07:00.25 +0000 UTC m=+7.5",
    ] {
        assert_eq!(time(written), "2002-03-05T14:07:00Z".parse().ok(), "{written}");
    }
    for (written, expected) in [
        ("31 Dec 98 23:59:60 GMT", "1998-12-31T23:59:59Z"),
        ("1 Jan 100 00:00 GMT", "2000-01-01T00:00:00Z"),
        ("4 Sept 1999", "1999-09-04T00:00:00Z"),
    ] {
        assert_eq!(time(written), expected.parse().ok(), "{written}");
    }
}

#[test]
fn what_is_unclear_or_impossible_gives_no_time() {
    for written in [
        "",
        "yesterday-ish",
        "14:07:00 +0000",
        "5 Mar 14:07:00 +0000",
        "03/05/2002 14:07:00 +0000",
        "05.03.02 14:07",
        "30 Feb 2002 14:07:00 +0000",
        "5 Mar 2002 24:07:00 +0000",
        "5 Mar 2002 14:07:00 +9900",
        "5 Mar 2002 14:07:00 +-0500",
        "5 Mar 2002 +01:00",
        "5 Mar 2 14:07:00 +0000",
        "Mon, 1 Jan 0001 00:00:00 +0000",
        "5 Mar 19102 14:07:00 +0000",
        "mar, 14 abr 2026 14:07:00 +0000",
        "mar, 14 may 14:07:00 2026",
    ] {
        assert_eq!(time(written), None, "{written}");
    }
}

#[test]
fn any_moment_survives_each_order_of_fields() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let moment = Timestamp::from_second(random.i64(100_000..2_500_000_000)).unwrap();
        let minutes = 15 * random.i32(-48..56);
        let local = Offset::from_seconds(60 * minutes).unwrap().to_datetime(moment);
        let zone = format!("{}{:02}{:02}", if minutes < 0 { '-' } else { '+' }, minutes.abs() / 60, minutes.abs() % 60);
        for format in ["%a, %d %b %Y %T %z", "%d-%b-%y %T %z", "%a %b %e %T %z %Y", "%B %-d, %Y %I:%M:%S %p %z"] {
            let written = local.strftime(&format.replace("%z", &zone)).to_string();
            assert_eq!(time(&written), Some(moment), "{written}");
        }
    }
}

#[test]
fn an_unreadable_received_leaves_the_date() {
    let message = parse("Received: by mx; 31 Feb 2002 10:00 +0000\nDate: 1 Feb 2002 10:00 +0000\n\n");
    assert_eq!(message.received_at, "2002-02-01T10:00:00Z".parse().ok());
}

/// If an update of the MIME library breaks this, mail that was synced before would be taken for new.
#[test]
fn the_time_in_stored_fingerprints_stays_as_it_is_even_where_it_is_wrong() {
    for (written, stored) in [
        ("Tue, 5 Mar 2002 14:07:00 +0100", Some("2002-03-05T13:07:00Z")),
        ("Tue, 5 Mar 2002 23:07:00 JST", Some("2002-03-05T23:07:00Z")),
        ("30 Feb 2002 14:07:00 +0000", Some("2002-03-02T14:07:00Z")),
        ("Tue, 5 Mar 102 14:07:00 +0000", None),
        ("Tue, 5 Mar 2002 14:07:00", None),
        ("Tue Mar  5 14:07:00 2002", None),
    ] {
        let time = received_at(format!("Date: {written}\n\n").as_bytes());
        assert_eq!(time.map(|time| time.to_string()).as_deref(), stored, "{written}");
    }
}
