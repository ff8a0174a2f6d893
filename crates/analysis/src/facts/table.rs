//! Where the value of a label may stand: after it, beside it or below it.

use super::page::{Line, Page, Span};

/// How many tokens of a line may lie between a label and its value.
const REACH: usize = 24;
/// A line with more words than this after a label is prose, and doesn't go on in the next.
const LABEL_WORDS: usize = 7;
/// How many lines of a table are searched.
const TABLE_LINES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    /// In the label's own sentence.
    After,
    /// In the next lines or cells.
    Beside,
    /// In the same column of the next row.
    Below,
}

/// The places where the value of `label` may start, the likeliest first.
pub(super) fn places(page: &Page, label: &Span) -> Vec<(Side, Span)> {
    let (number, sentence) = (page.tokens[label.start].line as usize, page.sentence(label.start));
    let line = &page.lines[number];
    let mut places = vec![(Side::After, label.end..sentence.end.min(label.end + REACH))];
    let is_prose = page.tokens[line.span.end - 1].is_any_of(".!?") && page.words_in(line.span.clone()) > 4;
    let most_words = if label.start == line.span.start { 2 * LABEL_WORDS } else { LABEL_WORDS };
    if number == 0 || sentence.end < line.span.end || is_prose || page.words_in(label.end..sentence.end) > most_words {
        return places;
    }
    let row = |line: &Line| line.cell.map(|cell| cell.row);
    let later = page.lines[number + 1..].iter().take(TABLE_LINES).filter(|line| !line.span.is_empty());
    let rest_of_row = later.clone().take_while(|next| line.cell.is_some() && row(next) == row(line));
    let is_last_heading = rest_of_row.clone().next().is_none()
        && line.cell.is_some()
        && row(&page.lines[number - 1]) == row(line)
        && page.lines[number - 1].cell != line.cell;
    let place = |side| move |line: &Line| (side, line.span.start..line.span.end.min(line.span.start + REACH));
    let below: Vec<_> = below(page, number).take(3).map(place(Side::Below)).collect();
    if rest_of_row.clone().next().is_some() {
        places.extend(rest_of_row.take(4).map(place(Side::Beside)));
    } else if !is_last_heading || below.is_empty() {
        places.extend(later.take(2).map(place(Side::Beside)));
    }
    places.extend(below);
    places
}

/// The lines of the cell under the line with that `number`.
pub(super) fn below<'p>(page: &'p Page, number: usize) -> impl Iterator<Item = &'p Line> {
    let cell = page.lines[number].cell;
    let later = page.lines[number + 1..].iter().take(if cell.is_some() { TABLE_LINES } else { 0 });
    later.filter(move |line| {
        line.cell.zip(cell).is_some_and(|(it, top)| it.row == top.row + 1 && it.column == top.column)
    })
}

/// Like [`below`], but not from a row of fewer cells, which starts another table.
pub(super) fn below_in_table<'p>(page: &'p Page, number: usize) -> impl Iterator<Item = &'p Line> {
    let width = move |line: &Line| {
        let cells = page.lines[number..].iter().take(TABLE_LINES).filter_map(|it| it.cell);
        cells.filter(|cell| line.cell.is_some_and(|it| it.row == cell.row)).map(|cell| cell.column).max()
    };
    below(page, number).filter(move |line| width(line) >= width(&page.lines[number]))
}
