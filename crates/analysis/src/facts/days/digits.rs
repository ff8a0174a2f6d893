//! Dates that are written in digits alone.

use super::{Doubt, Form};
use crate::facts::cursor::Cursor;

/// `2026-04-13`, `13.04.2026`, `13. 4. 2026`, `04/13/26`, `13.04.` or `4/13`.
pub(super) fn take_date(cursor: &mut Cursor) -> Option<(Form, Doubt)> {
    let first = cursor.take_number(1, 4)?;
    let mark = cursor.take(|token| token.is_joined && token.is_any_of("./-"))?.text;
    let (is_tight, is_padded) = (cursor.is_joined(), cursor.peek(0)?.text.len() == 2);
    let second = cursor.take_number(1, 2)?;
    let has_mark = cursor.take(|token| token.is_joined && token.text == mark).is_some();
    let third = cursor.attempt(|cursor| match has_mark && is_tight && cursor.is_joined() {
        true => cursor.take_number(1, 4),
        false => cursor.take_number(4, 4).filter(|year| has_mark && mark == "." && (1990..2100).contains(year)),
    });
    // Those who write dots put the day first.
    let may_swap = first <= 12 && second <= 12 && first != second && mark != ".";
    let (month, day) = if second > 12 { (first, second) } else { (second, first) };
    let on = |year| Form::Calendar { year, month, day, may_swap };
    Some(match (first, third) {
        _ if cursor.number_goes_on(mark) && mark != "-" => return None,
        (1990..2100, Some(day)) => {
            (Form::Calendar { year: Some(first), month: second, day, may_swap: false }, Doubt::None)
        }
        (32.., _) => return None,
        (_, Some(year @ 1990..2100)) => (on(Some(year)), Doubt::None),
        (_, Some(year @ 10..100)) => (on(Some(2000 + year)), Doubt::None),
        // Without its second dot, "13.04" is a price or a time.
        (_, None) if is_tight && mark == "." && has_mark => {
            (on(None), if second > 12 { Doubt::Always } else { Doubt::InEnglish })
        }
        (_, None) if is_tight && mark == "/" && (is_padded || first <= 12) => {
            (on(None), if is_padded { Doubt::None } else { Doubt::Always })
        }
        _ => return None,
    })
}
