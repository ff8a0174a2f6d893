//! Payments per week in one currency, as bars. Positions are percentages, so the SVG fits any width.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;
use jiff::ToSpan;
use jiff::civil::Date;
use mailtag_model::{Decimal, Total};

use super::words;

const WEEKS: i64 = 12;
const LABEL_EVERY: usize = 3;
/// The currencies with the most payments get a chart.
const MOST_CHARTS: usize = 3;

#[derive(Template)]
#[template(path = "spending_chart.html")]
pub struct SpendingChart {
    currency: String,
    weeks: Vec<Week>,
}

struct Week {
    name: String,
    paid: Decimal,
    count: u64,
}

/// The Mondays of the weeks that are charted.
pub fn weeks_up_to(today: Date) -> Vec<Date> {
    let monday = today.saturating_sub(today.weekday().to_monday_zero_offset().days());
    (0..WEEKS).rev().map(|ago| monday.saturating_sub(ago.weeks())).collect()
}

impl SpendingChart {
    /// `totals` are by week.
    pub fn for_each_currency(mondays: &[Date], totals: &[Total]) -> Vec<Self> {
        let mut by_currency = BTreeMap::<_, Vec<&Total>>::new();
        totals.iter().for_each(|total| by_currency.entry(total.currency.as_ref()).or_default().push(total));
        let mut charts = Vec::new();
        for (currency, totals) in by_currency {
            let week = |monday: &Date| {
                let total = totals.iter().find(|total| total.week == Some(*monday));
                let (paid, count) = total.map(|total| (total.value, total.count)).unwrap_or_default();
                Week { name: monday.strftime("%-d %b").to_string(), paid, count }
            };
            let currency = currency.map_or("an unknown currency".into(), ToString::to_string);
            charts.push(Self { currency, weeks: mondays.iter().map(week).collect() });
        }
        charts.sort_by_key(|chart| Reverse(chart.weeks.iter().map(|week| week.count).sum::<u64>()));
        charts.truncate(MOST_CHARTS);
        charts
    }

    /// The whole units at the top of the axis: round, and even, so that the middle line is whole too.
    fn top(&self) -> u64 {
        let most = self.weeks.iter().map(|week| week.paid.thousandths.div_ceil(1000)).max().unwrap_or(0).max(1);
        most.next_multiple_of(2 * 10u64.pow((most / 2).max(1).ilog10()))
    }

    fn slot(&self) -> f64 {
        100.0 / self.weeks.len() as f64
    }

    /// The left edge and height of each week with a payment.
    fn bars(&self) -> Vec<(f64, f64, &Week)> {
        let (paid, top) = (self.weeks.iter().enumerate().filter(|(_, week)| week.count > 0), self.top() as f64);
        let height = |week: &Week| week.paid.thousandths as f64 / 10.0 / top;
        paid.map(|(place, week)| ((place as f64 + 0.15) * self.slot(), height(week), week)).collect()
    }

    /// Each line's distance from the top, and its value.
    fn gridlines(&self) -> [(u8, u64); 3] {
        [(0, self.top()), (50, self.top() / 2), (100, 0)]
    }

    fn labels(&self) -> Vec<(f64, &str)> {
        let weeks = self.weeks.iter().enumerate().rev().step_by(LABEL_EVERY);
        weeks.map(|(place, week)| ((place as f64 + 0.5) * self.slot(), week.name.as_str())).collect()
    }
}
