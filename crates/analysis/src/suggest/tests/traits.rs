//! Tests of the kinds and dates that are read from wording.

use jiff::{SignedDuration, Timestamp};

use super::NOW;
use crate::message::Message;
use crate::suggest::Traits;
use crate::text::clean;

fn bulk(subject: &str, text: &str) -> Message {
    Message { subject: clean(subject), text: text.to_owned(), has_unsubscribe: true, ..Message::default() }
}

fn last_day(subject: &str, text: &str) -> String {
    let end = Traits::of(&bulk(subject, text), NOW).ahead_until;
    end.map(|end| (end - SignedDuration::from_hours(36)).to_string()[..10].to_owned()).unwrap_or_default()
}

#[test]
fn reads_dates_as_bookings_write_them() {
    let spellings = "13 April 2026|Apr 13|April 13th, 2026|Mon, 13th of April|13.04.2026|13.4.26|13. 4. 2026|13.04.|13.04., 07:40|\
        04/13/2026|13/04/26|4/13|2026-04-13|2026-04-13T10:05:00Z|13-Apr-2026|13APR26|13APR|13. April|13 avril 2026|\
        lun. 13 avr.|13 de abril de 2026|April 10-13, 2026|Apr 10 – 13|10–13 April|13 Apr 10:05|Apr 13 18:30|\
        10:05 Apr 13, 2026|13\u{A0}April\u{A0}2026|2 April, back 13 April|13 April. Offer ends 30 June 2026. © 2027";
    for date in spellings.split('|') {
        assert_eq!(last_day("Your flight", &format!("LHR to LIS {date} Economy")), "2026-04-13", "{date}");
    }
    for (date, day) in [
        ("04/05/2026", "2026-05-04"),
        ("05/04/2026", "2026-05-04"),
        ("05.04.2026", "2026-04-05"),
        ("1er août", "2026-08-01"),
        ("mar 14 abr", "2026-04-14"),
        ("10 January", "2027-01-10"),
        ("10 March", ""),
        ("13 April 2025", ""),
        ("31 April 2026, for 13.04 EUR", ""),
    ] {
        assert_eq!(last_day("Your flight", date), day, "{date}");
    }
}

#[test]
fn a_date_counts_only_near_due_or_booking_words() {
    for (subject, text, day) in [
        ("Invoice 2231", "Payment is due in 30 days.", "2026-04-13"),
        ("Invoice 2231", "Terms: net 30.", "2026-04-13"),
        ("Ihre Rechnung", "Zahlbar innerhalb von 14 Tagen.", "2026-03-28"),
        ("Ihre Rechnung", "Der Betrag wird am 02.04.2026 abgebucht.", "2026-04-02"),
        ("Votre facture", "À régler avant le 2 April 2026.", "2026-04-02"),
        ("Tu factura", "Periodo: 1 feb a 28 feb. Vencimiento: 2 de abril.", "2026-04-02"),
        ("Your appointment", "See you on Friday.", "2026-03-21"),
        ("Spring sale", "Order now! Offer ends 30 April 2026. © 2026", ""),
        ("Flights from 29", "Book by 31 March for travel until 30 June 2026.", ""),
    ] {
        assert_eq!(last_day(subject, text), day, "{text}");
    }
    let far_down = format!("{} Return 2 May 2026", "Fare rules apply. ".repeat(400));
    assert_eq!(last_day("Booking confirmation", &far_down), "2026-05-02");
}

#[test]
fn tells_records_from_adverts_under_the_same_headers() {
    for (subject, text, kind) in [
        ("Thanks, Sam!", "Order #48213 is being packed. Take 10% off next time.", Traits::RECEIPT),
        ("Good choice", "1 lamp 40.00 Subtotal 40.00 VAT 8.00 Total 48.00", Traits::RECEIPT),
        ("DEINE BESTELLUNG", "Bald ist sie da.", Traits::RECEIPT),
        ("Lisbonne approche", "Votre carte d’embarquement est prête.", Traits::TRAVEL),
        ("Hola", "Tu código de verificación es 482913.", Traits::SECURITY),
        ("482913 is your Acme code", "Enter it soon.", Traits::SECURITY),
        ("LIS", "Flight KA 412 leaves at noon.", Traits::TRAVEL),
        ("March", "Amount due: 82.10", Traits::BILL),
        ("Your tickets for Hamlet", "Enjoy the show.", Traits::BOOKING),
        ("New lamps", "Order now. Forgot your password? Unsubscribe.", 0),
        ("Neu", "Lampe 19,99 €. Kauf auf Rechnung. Inkl. MwSt. HRB 482913", 0),
        ("20% off your order", "Order now and pay later.", 0),
        ("Votre prochain voyage", "Offre valable jusqu'au 30 avril.", 0),
    ] {
        let kinds = Traits::of(&bulk(subject, text), NOW).kinds & Traits::RECORDS;
        assert!(kinds & kind == kind && (kind != 0 || kinds == 0), "{subject}: {kinds:b}");
    }
}

#[test]
fn records_are_told_from_adverts_in_every_listed_language() {
    for (subject, text, kind) in [
        ("Grazie!", "Il tuo ordine è stato spedito.", Traits::RECEIPT),
        ("Tudo certo", "Segue a nota fiscal da sua compra.", Traits::RECEIPT),
        ("Gelukt", "Bedankt voor je bestelling.", Traits::RECEIPT),
        ("Dziękujemy za zamówienie", "Odbierz 10% rabatu na kolejne zakupy.", Traits::RECEIPT),
        ("Marzec", "Zbliża się termin płatności.", Traits::BILL),
        ("Välkommen", "Här är din bokningsbekräftelse.", Traits::BOOKING),
        ("Готово", "Заказ № 48213 собран.", Traits::RECEIPT),
        ("Скоро в путь", "Ваш посадочный талон готов.", Traits::TRAVEL),
        ("ありがとうございます", "商品を発送しました。", Traits::RECEIPT),
        ("お知らせ", "パスワードが変更されました。", Traits::SECURITY),
        ("Wyprzedaż trwa", "Tylko teraz wszystkie lampy są dla Ciebie taniej.", 0),
        ("Скидки недели", "Только для вас: всё, что вы хотели.", 0),
        ("春のセール", "人気の商品をお得に。", 0),
    ] {
        assert_eq!(Traits::of(&bulk(subject, text), NOW).kinds & !Traits::BULK, kind, "{subject}");
    }
}

#[test]
fn a_kind_that_cannot_be_told_is_noted() {
    for (subject, text, is_untold) in [
        (
            "Kiitos tilauksestasi",
            "Olemme vastaanottaneet tilauksesi ja lähetämme sen pian. Saat viestin, kun paketti on matkalla.",
            true,
        ),
        ("Objednávka 48213", "Celkem 499,00 Kč, DPH 21 %", true),
        ("Η παραγγελία σας", "Ευχαριστούμε.", true),
        ("Nice one", "No. 77120, and that came to 41.20 with us.", true),
        ("Issue 12", "", false),
        (
            "The week in gardens",
            "This is the time to sow beans, and your roses will thank you for a little compost.",
            false,
        ),
    ] {
        assert_eq!(Traits::of(&bulk(subject, text), NOW).has(Traits::UNTOLD), is_untold, "{subject}");
    }
}

#[test]
fn any_text_at_any_time_is_read() {
    let pieces: Vec<_> =
        "due on|your flight|order|Apr|mar|net|days|9999|0|31|12|2026|.|/|-|:|://|%| | |ß|é|посылка|заказ|ご注文|\u{200B}|日"
            .split('|')
            .collect();
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..3_000 {
        let text: String = (0..rng.usize(..30)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let arrived = [NOW, Timestamp::MIN, Timestamp::MAX][rng.usize(..3)];
        assert!(Traits::of(&bulk("Your flight", &text), arrived).ahead_until.is_none_or(|end| end > arrived), "{text}");
    }
}
