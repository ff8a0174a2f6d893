//! The scope: the mail, mailboxes, categories and views that exist for one agent, worked out from its grant.

use jiff::{SignedDuration, Timestamp};

use super::{
    Catalog, Condition, Emails, Field, Flagged, Grant, Grouping, Level, Moment, Selection, Settings, View, Window,
    whole_seconds,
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
    /// What counts as one sender in totals, which is no finer than the agent may see.
    pub senders: Grouping,
    window_start: Timestamp,
}

impl Scope {
    /// Narrows `whole`, the owner's catalog, to what `grant` covers at `now`.
    pub fn new(grant: &Grant, whole: &Catalog, now: Timestamp) -> Self {
        let granted_views: Vec<&View> = whole.views.iter().filter(|view| grant.depends_on_view(view.id)).collect();
        let window_start = window_start(grant, &whole.settings, now);
        // Arrival times are whole seconds. Within the grant's own second, what counts is when MailTag saw it.
        let from_now = (grant.window == Window::FromNow).then_some(Condition::SeenSince(grant.window_chosen));
        let window = Condition::All(from_now.iter().cloned().chain([Condition::Since(window_start)]).collect());
        let within = |window: &Condition| predicate(grant, &granted_views, window, &whole.settings, now);
        let emails = Condition::All(vec![Condition::Since(now - RECORD_AGE), within(&window)]);
        let history = match (grant.may_clean(), from_now) {
            (false, _) => Condition::NOTHING,
            (true, None) => within(&Condition::ANYTHING),
            (true, Some(_)) => Condition::All(vec![within(&window), window]),
        };
        let senders = if grant.reveals(Field::Sender) { Grouping::Address } else { Grouping::Domain };

        let categories = match &grant.emails {
            Emails::All => Selection::All,
            Emails::Categories(ids) => Selection::Only(ids.clone()),
            Emails::Views(_) => {
                let named: Option<Vec<_>> = granted_views.iter().map(|view| view.filters.categories.listed()).collect();
                named.map_or(Selection::All, |lists| Selection::Only(lists.concat()))
            }
        };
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
        Self { catalog, emails, history, senders, window_start: window_start.max(now - RECORD_AGE) }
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

fn predicate(
    grant: &Grant,
    granted_views: &[&View],
    window: &Condition,
    settings: &Settings,
    now: Timestamp,
) -> Condition {
    let matched_by = |view: &&View| {
        let filters = view.filters.condition(settings, now);
        if view.filters.has_dates() { filters } else { Condition::All(vec![filters, window.clone()]) }
    };
    let chosen = match &grant.emails {
        Emails::All => window.clone(),
        Emails::Categories(ids) => Condition::All(vec![Condition::Category(ids.clone()), window.clone()]),
        Emails::Views(_) => Condition::Any(granted_views.iter().map(matched_by).collect()),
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
