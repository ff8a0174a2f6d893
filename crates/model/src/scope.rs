//! The scope: the mail, mailboxes, categories and views that exist for one agent, worked out from its grant.

use jiff::{RoundMode, SignedDuration, Timestamp, TimestampRound, Unit};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    AgentId, Catalog, CategoryId, Condition, Emails, Field, FieldSet, Filters, Flagged, Grant, Grouping, Level, Moment,
    NewSenders, Selection, Settings, View, Window, whole_seconds,
};

/// No agent gets the record of an older email, whatever its grant or a view says.
pub const RECORD_AGE: SignedDuration = SignedDuration::from_hours(30 * 24);

/// What a grant covers at one moment. Every query that is made for an agent carries one of its conditions.
#[derive(Clone, Debug)]
pub struct Scope {
    /// The mailboxes, categories and views that the agent may know of, and of views only the readable filters.
    pub catalog: Catalog,
    /// True of exactly the emails whose records the agent may get.
    pub emails: Condition,
    /// The agent's emails of any age, for clean-up's totals and plans. Nothing, unless the grant allows clean-up.
    pub history: Condition,
    /// The emails whose facts the agent gets while those lie ahead. Under the longest window they are of any age.
    pub ahead: Condition,
    /// What the agent learns of an email.
    pub fields: FieldSet,
    /// How far back `emails` reaches, as the agent is told.
    pub window: Reach,
    /// Likewise for `history`.
    pub history_window: Reach,
    /// What counts as one sender in totals, which is no finer than the agent may see.
    pub senders: Grouping,
    window_start: Timestamp,
    oldest_record: Timestamp,
}

/// How far back a list or total reaches, so that an agent can tell "none" from "none lately".
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Reach {
    /// Null for mail of any age
    #[schemars(with = "Option<String>")]
    pub since: Option<Timestamp>,
}

impl Scope {
    /// Narrows `whole`, the owner's catalog, to what the `grant` of `agent` covers at `now`.
    pub fn new(agent: AgentId, grant: &Grant, whole: &Catalog, now: Timestamp) -> Self {
        let (window_start, window) = (window_start(grant, &whole.settings, now), window(grant, &whole.settings, now));
        let unmarked = Condition::MarkedAtMost(grant.allowed_marks(whole));
        let cleared = match grant.new_senders {
            NewSenders::Show => Condition::ANYTHING,
            NewSenders::Hold => Condition::ClearedFor(agent),
        };
        let within = |window: &Condition| {
            let covered = predicate(grant, whole, window, now, Condition::SureWithin);
            Condition::All(vec![unmarked.clone(), covered, cleared.clone()])
        };
        let emails = Condition::All(vec![Condition::Since(now - RECORD_AGE), within(&window)]);
        let history = match (grant.may_clean(), grant.window == Window::FromNow) {
            (false, _) => Condition::NOTHING,
            (true, false) => within(&Condition::ANYTHING),
            (true, true) => Condition::All(vec![within(&window), window]),
        };
        let ahead = if grant.window == Window::Month { within(&Condition::ANYTHING) } else { emails.clone() };
        let reach = |condition: &Condition| match condition.dates().start {
            start if start == Timestamp::MIN => None,
            start if start == window_start && matches!(grant.window, Window::Today | Window::FromNow) => Some(start),
            // To the hour, so that the same question keeps getting the same bytes.
            start => start.min(now).round(TimestampRound::new().smallest(Unit::Hour).mode(RoundMode::Floor)).ok(),
        };
        let senders = if grant.reveals(Field::Sender) { Grouping::Address } else { Grouping::Domain };

        let categories = grant.categories(whole);
        // This goes by ids, which a view keeps, so deleting a hidden category doesn't bring its views to light.
        let exists = |view: &&View| match grant.emails {
            Emails::Views(_) => grant.depends_on_view(view.id),
            _ => {
                categories.covers_names_in(&view.filters.categories)
                    && grant.mailboxes.covers_names_in(&view.filters.mailboxes)
            }
        };
        let readable = |view: &View| View { filters: view.filters.readable_by(grant), ..view.clone() };
        let catalog = Catalog {
            settings: whole.settings.clone(),
            mailboxes: whole
                .mailboxes
                .iter()
                .filter(|mailbox| grant.mailboxes.contains(&mailbox.id))
                .cloned()
                .collect(),
            categories: whole.categories.iter().filter(|category| categories.contains(&category.id)).cloned().collect(),
            views: whole.views.iter().filter(exists).map(readable).collect(),
        };
        Self {
            catalog,
            window: Reach { since: reach(&emails) },
            history_window: Reach { since: reach(&history) },
            emails,
            history,
            ahead,
            fields: grant.fields,
            senders,
            window_start: window_start.max(now - RECORD_AGE),
            oldest_record: now - RECORD_AGE,
        }
    }

    /// Whether the agent may have the record of an email of [`Self::ahead`] that arrived at `date`.
    pub fn gives_record_of(&self, date: Timestamp) -> bool {
        date.as_millisecond() >= self.oldest_record.as_millisecond()
    }

    /// The recent emails that `grant` would cover if none were private, unsure or from a new sender. It is for telling
    /// the owner what is withheld, and never for an agent's query.
    pub fn before_withholding(grant: &Grant, whole: &Catalog, now: Timestamp) -> Condition {
        let covered = predicate(grant, whole, &window(grant, &whole.settings, now), now, |_| Condition::ANYTHING);
        covered.and(Condition::Since(now - RECORD_AGE))
    }

    /// Beyond the window, the start of `time`'s month, so that totals can't be narrowed down to single emails.
    pub fn blur_back(&self, time: Timestamp) -> Timestamp {
        let zone = &self.catalog.settings.time_zone;
        if self.is_recent(time) {
            time
        } else {
            Moment::Day(zone.to_datetime(time).date().first_of_month()).start(zone)
        }
    }

    /// Beyond the window, the first instant after the month in which a range ends, for the same reason.
    pub fn blur_forward(&self, end: Timestamp) -> Timestamp {
        let zone = &self.catalog.settings.time_zone;
        let last_day = zone.to_datetime(end - SignedDuration::from_millis(1)).date();
        if self.is_recent(end) { end } else { Moment::Day(last_day.last_of_month()).end(zone) }
    }

    fn is_recent(&self, time: Timestamp) -> bool {
        time >= self.window_start
    }
}

fn window_start(grant: &Grant, settings: &Settings, now: Timestamp) -> Timestamp {
    match grant.window {
        Window::Month => now - RECORD_AGE,
        Window::Week => now - SignedDuration::from_hours(7 * 24),
        Window::Today => Moment::Day(settings.time_zone.to_datetime(now).date()).start(&settings.time_zone),
        Window::FromNow => whole_seconds(grant.window_chosen),
    }
}

fn window(grant: &Grant, settings: &Settings, now: Timestamp) -> Condition {
    // Arrival times are whole seconds. Within the grant's own second, what counts is when MailTag saw it.
    let from_now = (grant.window == Window::FromNow).then_some(Condition::SeenSince(grant.window_chosen));
    Condition::All(from_now.into_iter().chain([Condition::Since(window_start(grant, settings, now))]).collect())
}

/// For each of `views`, the categories that an email which it matches could be in and still be granted: those of all
/// the views that differ from it in their categories alone. `None` where any will do.
fn granted_alike(views: &[&View]) -> Vec<Option<Vec<CategoryId>>> {
    let rest: Vec<Filters> =
        views.iter().map(|view| Filters { categories: Selection::All, ..view.filters.clone() }).collect();
    let categories = |own: &Filters| {
        let alike = views.iter().zip(&rest).filter(|(_, other)| *other == own);
        alike.map(|(view, _)| view.filters.categories.listed()).collect::<Option<Vec<_>>>().map(|lists| lists.concat())
    };
    rest.iter().map(categories).collect()
}

/// `sure_within` gives the test that goes with each limit to some categories.
fn predicate(
    grant: &Grant,
    whole: &Catalog,
    window: &Condition,
    now: Timestamp,
    sure_within: fn(Vec<CategoryId>) -> Condition,
) -> Condition {
    let settings = &whole.settings;
    let views: Vec<&View> = whole.views.iter().filter(|view| grant.depends_on_view(view.id)).collect();
    let matched_by = |(view, categories): (&&View, Option<Vec<CategoryId>>)| {
        let filters = view.filters.condition(settings, now);
        let filters = Condition::All([filters].into_iter().chain(categories.map(sure_within)).collect());
        if view.filters.has_dates() { filters } else { Condition::All(vec![filters, window.clone()]) }
    };
    let chosen = match &grant.emails {
        Emails::All => window.clone(),
        Emails::Categories(ids) => {
            Condition::All(vec![Condition::Category(ids.clone()), sure_within(ids.clone()), window.clone()])
        }
        Emails::Views(_) => Condition::Any(views.iter().zip(granted_alike(&views)).map(matched_by).collect()),
    };
    let mailboxes = grant.mailboxes.listed().map_or(Condition::ANYTHING, |ids| Condition::Mailbox(ids.to_vec()));
    let safe_enough = match grant.flagged {
        _ if !settings.safety_check => Condition::ANYTHING,
        Flagged::Show => Condition::ANYTHING,
        Flagged::HideDangerous => {
            Condition::Any(vec![Condition::Unchecked, Condition::Level(vec![Level::Safe, Level::Doubtful])])
        }
        Flagged::HideDoubtful => Condition::Level(vec![Level::Safe]),
    };
    Condition::All(vec![mailboxes, chosen, safe_enough])
}
