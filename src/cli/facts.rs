//! `mailtag upcoming` and `mailtag spending`.

use mailtag_app::owner::facts::{ListUpcoming, Spent, SumSpending, UpcomingRecord};
use mailtag_model::{Result, Total, word};

use super::Session;
use super::output::{cut, table, time};

pub async fn upcoming(command: ListUpcoming, session: &Session) -> Result<()> {
    let row = |UpcomingRecord { fact, email }: &UpcomingRecord| {
        [fact.when(), fact.what(), cut(email.sender_domain.as_deref().unwrap_or_default(), 28), email.subject.clone()]
    };
    let header = ["WHEN", "WHAT", "FROM", "SUBJECT"];
    session.show(command, |all| table(header, all.iter().map(row), "Nothing lies ahead.")).await
}

pub async fn spending(command: SumSpending, session: &Session) -> Result<()> {
    let ungrouped = if command.question.group_by.is_some() { "(none)" } else { "all" };
    let row = |total: &Total| {
        let week = total.week.map(|monday| format!("week of {monday}"));
        [
            week.or(total.category.clone()).or(total.sender_domain.clone()).unwrap_or(ungrouped.into()),
            total.direction.as_ref().map_or("unknown".into(), word),
            total.value.to_string(),
            total.currency.as_ref().map_or("?".into(), ToString::to_string),
            total.count.to_string(),
        ]
    };
    let text = |Spent { since, totals }: &Spent| {
        let header = ["OF", "DIRECTION", "TOTAL", "CURRENCY", "COUNT"];
        format!("Since {}:\n{}", time(*since), table(header, totals.iter().map(row), "No email tells of an amount."))
    };
    session.show(command, text).await
}
