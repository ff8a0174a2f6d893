//! The form in which the owner chooses a grant. Consent and the agents' pages share it.
//!
//! A posted form gives a grant only if it was filled in from the grant that it replaces, and if its preview showed
//! exactly what it asks for. A part of a grant that the form doesn't show is left as it is.

mod sample;
mod terms;

use askama::Template;
use mailtag_app::auth::revision;
use mailtag_app::owner::agents::AgentRecord;
use mailtag_app::owner::senders::SetSenders;
use mailtag_model::{
    Catalog, Code, Control, Emails, EmailsSummary, Error, FieldSpec, Grant, GrantSpec, Listed, Mark, Named,
    Permissions, Result, choice, word,
};

use self::sample::{PRIVATE_SENDER, Sample, Shown};
pub use self::sample::{SeenEmail, sample, withholds_any};
pub use self::terms::Summary;
use super::forms::{self, REVISION};
use super::senders;
use super::visit::Visit;
use crate::oauth::Fields;

/// What a form starts from. The default is a new agent, with no mail chosen.
#[derive(Default)]
pub struct Basis {
    /// The name of the agent whose grant is to be replaced, or nothing.
    pub agent: String,
    /// That agent's revision, or nothing.
    pub revision: String,
    /// The choices to fill in.
    pub permissions: Option<Permissions>,
    /// Whether a grant that has ended is offered for another day, and not as it is.
    pub renews: bool,
}

impl Basis {
    /// An edit of `agent`.
    pub fn of(agent: &AgentRecord) -> Self {
        let AgentRecord { name, revision, permissions, .. } = agent.clone();
        Self { agent: name, revision, permissions: Some(permissions), renews: false }
    }
}

#[derive(Template)]
#[template(path = "grant.html")]
pub struct GrantForm {
    form: Fields,
    categories: Vec<String>,
    views: Vec<String>,
    mailboxes: Vec<String>,
    safety_check: bool,
    /// The option that keeps the present grant's end.
    ends: Option<String>,
    agent: String,
    pub sample: Sample,
}

fn names<T: Named>(all: &[T]) -> Vec<String> {
    all.iter().map(|item| item.name().to_owned()).collect()
}

impl GrantForm {
    /// Shows what was `typed`, unless that was based on an older grant, and otherwise the `basis`.
    pub async fn new(visit: &Visit, typed: Option<Fields>, basis: Basis) -> Result<Self> {
        let (catalog, times) = (visit.owner.catalog().await?, visit.times().await?);
        let mailboxes = names(&catalog.mailboxes);
        let permissions = basis.permissions.unwrap_or_else(|| Permissions {
            mailboxes: Listed::Only(mailboxes.clone()),
            ..Permissions::of(&Grant::new(Emails::Categories(Vec::new()), times.now), &catalog)
        });
        let (expires, ends) = match permissions.expires {
            None => (terms::NEVER_ENDS.value, None),
            Some(end) if basis.agent.is_empty() || (basis.renews && times.is_past(&end)) => ("1d", None),
            Some(_) => ("", terms::end(&permissions, &times)),
        };
        let stored = fields(&permissions, &mailboxes).with("expires", [expires]).with(REVISION, [basis.revision]);
        let form = typed.filter(|typed| forms::is_current(typed, &stored)).unwrap_or(stored);
        Ok(Self {
            sample: Sample::new(visit, &form, &basis.agent).await?,
            form,
            categories: names(&catalog.categories),
            views: names(&catalog.views),
            mailboxes,
            safety_check: catalog.settings.safety_check,
            ends,
            agent: basis.agent,
        })
    }

    pub fn fields(&self) -> &Fields {
        &self.form
    }
}

/// The grant that a posted form gives, or `None` if it only asks for a preview. The senders that were ticked in the
/// preview become private here, before the grant can show their mail.
pub async fn confirmed(visit: &Visit, form: &Fields, basis: &Basis) -> Result<Option<GrantSpec>> {
    revision::check(&basis.revision, form.text(REVISION))?;
    if form.has("decision", "preview") {
        return Ok(None);
    }
    let spec = spec(form, &*visit.owner.catalog().await?)?;
    if Shown::new(visit, spec.clone(), &basis.agent).await?.fingerprint != form.text("previewed") {
        return Err(Error::new(Code::InUse, "Nothing is granted yet, since the preview did not show these choices.")
            .remedy("It does now. Check it, and confirm again."));
    }
    let senders = senders::ticked(form, PRIVATE_SENDER)?;
    if !senders.is_empty() {
        visit.run(SetSenders { senders, private: true, ..SetSenders::default() }).await?;
    }
    Ok(Some(spec))
}

fn fields(permissions: &Permissions, all_mailboxes: &[String]) -> Fields {
    let form = match &permissions.emails {
        EmailsSummary::All => Fields::default().with("emails", ["all"]),
        EmailsSummary::Categories(names) => Fields::default().with("emails", ["categories"]).with("category", names),
        EmailsSummary::Views(names) => Fields::default().with("emails", ["views"]).with("view", names),
    };
    let form = match &permissions.mailboxes {
        Listed::All => form.with("mailboxes", ["all"]).with("mailbox", all_mailboxes),
        Listed::Only(names) => form.with("mailbox", names),
    };
    let form = Control::all().iter().fold(form, |form, control| {
        form.with(&control.key, control.chosen(permissions.fields).iter().map(|choice| choice.word))
    });
    form.with("window", [word(&permissions.window)])
        .with("flagged", [word(&permissions.flagged)])
        .with("private", permissions.private.unwrap_or_default().iter())
        .with("new_senders", permissions.new_senders.as_ref().map(word))
        .with("all_message_ids", permissions.all_message_ids.unwrap_or_default().then_some("on"))
        .with("change", permissions.changes.iter().map(word))
        .with("cleanup", permissions.cleanup.then_some("on"))
}

/// The grant that a posted form asks for. A box that is not ticked takes its permission away.
fn spec(form: &Fields, catalog: &Catalog) -> Result<GrantSpec> {
    let emails = form.text("emails");
    if !["all", "categories", "views"].contains(&emails) {
        return Err(Error::invalid("Choose which emails it may see."));
    }
    let (cleanup, mailboxes) = (form.has("cleanup", "on"), mailboxes(form, catalog)?);
    Ok(GrantSpec {
        all_emails: emails == "all",
        categories: forms::ticked(form, ("emails", "categories"), "category", terms::CATEGORIES.label)?,
        views: forms::ticked(form, ("emails", "views"), "view", terms::VIEWS.label)?,
        all_mailboxes: mailboxes.is_none(),
        mailboxes,
        window: form.given("window").map(|typed| choice("window", typed)).transpose()?,
        flagged: form.given("flagged").map(|typed| choice("flagged", typed)).transpose()?,
        private: Some(form.all("private")),
        new_senders: form.given("new_senders").map(|typed| choice("new_senders", typed)).transpose()?,
        all_message_ids: Some(form.has("all_message_ids", "on")),
        fields: FieldSpec::from_form(|key| form.all(key))?,
        cleanup,
        no_cleanup: !cleanup,
        changes: Some(form.all("change")),
        expires: form.owned("expires"),
    })
}

/// The mailboxes that are ticked, or `None` for all present and future ones.
fn mailboxes(form: &Fields, catalog: &Catalog) -> Result<Option<Vec<String>>> {
    let future = terms::FUTURE_MAILBOXES;
    if !form.has("mailboxes", future.value) {
        if catalog.mailboxes.is_empty() {
            let remedy = format!("Add one first, or tick “{}”.", future.label);
            return Err(Error::invalid("You have no mailbox yet.").remedy(remedy));
        }
        return Ok(Some(form.all("mailbox")));
    }
    if catalog.mailboxes.iter().all(|mailbox| form.has("mailbox", &mailbox.name)) {
        return Ok(None);
    }
    Err(Error::invalid(format!("You ticked “{}”, but not every mailbox.", future.label))
        .remedy("Untick that, or tick them all."))
}
