//! The owner's commands on single emails: listing, correcting and explaining.

use async_trait::async_trait;
use jiff::Timestamp;
use mailtag_model::{
    Actor, Catalog, Category, CategoryId, Condition, Cursor, Email, EmailId, Error, Fact, FactKind, FilterSpec,
    LabelledBy, Level, Marks, Named, Reason, Relabelling, Result, Sender, ThreadId, Verdict, View, email_path,
    message_id_as_typed,
};
use mailtag_store::{OwnerStore, StoredFolder};
use serde::{Deserialize, Serialize};

use super::{Command, Owner, at_most};
use crate::compute;

/// An email as its owner sees it: every field that an agent could get, and the whole verdict.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EmailRecord {
    /// It stays the same when the email moves.
    pub id: EmailId,
    /// With its angle brackets. `None` unless it is well formed.
    pub message_id: Option<String>,
    /// The category's name. `None` if it is unsorted.
    pub category: Option<String>,
    /// Who chose the category.
    pub labelled_by: LabelledBy,
    /// When it reached the mailbox.
    pub date: Timestamp,
    /// The mailbox's name.
    pub mailbox: String,
    /// `None` while the safety check is off or has not run.
    pub safety: Option<SafetyRecord>,
    /// Its page in the web app.
    pub open_url: String,
    /// In lower-case ASCII.
    pub sender_domain: Option<String>,
    /// As the email claims it.
    pub sender: Sender,
    /// With any one-time code masked.
    pub subject: String,
    /// As the mailbox has it.
    pub read: bool,
    /// The mailbox has it so, or its Sent folder holds a reply.
    pub answered: bool,
    /// A person asks for something, and the owner hasn't written in its thread since.
    pub needs_reply: bool,
    /// `None` until mail from before an upgrade has been read again.
    pub thread_id: Option<ThreadId>,
    /// What it says, also if it is flagged.
    pub facts: Vec<Fact>,
    /// The owner's tick, which only MailTag keeps.
    pub done: bool,
    /// Its private marks.
    pub private: Marks,
    /// Whether a doubt about its marks or its category waits for the owner's word.
    pub unsure: bool,
    /// The marks that it may deserve too. It is withheld as if it had them.
    pub maybe_private: Marks,
    /// The other categories that it may belong to.
    pub maybe_categories: Vec<String>,
    /// False until it has been read for marks, as just after an upgrade. Until then no agent gets it.
    pub examined: bool,
}

/// The whole verdict, with the reasons that draw on other mail.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SafetyRecord {
    /// What grants go by.
    pub level: Level,
    /// From 0, nothing suspicious, to 100.
    pub score: u8,
    /// What the check found.
    pub reasons: Vec<Reason>,
}

impl SafetyRecord {
    fn new(Verdict { level, score, reasons, .. }: Verdict) -> Self {
        Self { level, score, reasons }
    }
}

impl Owner {
    pub(super) fn show(&self, email: &Email, catalog: &Catalog) -> EmailRecord {
        let verdict = catalog.verdict_of(email).cloned();
        let is_rival = |id| email.privacy.plausible.contains(&id) && Some(id) != email.category;
        let rivals = catalog.categories.iter().filter(|category| is_rival(category.id));
        EmailRecord {
            id: email.id,
            message_id: email.message_id.clone(),
            category: catalog.category_of(email),
            labelled_by: email.labelled_by,
            date: email.date,
            mailbox: catalog.mailbox_of(email),
            safety: verdict.map(SafetyRecord::new),
            open_url: self.engine.config.base_url() + &email_path(email.id),
            sender_domain: email.sender_domain.clone(),
            sender: email.sender(),
            subject: email.subject.as_str().to_owned(),
            read: email.read,
            answered: email.answered,
            needs_reply: catalog.needs_reply(email),
            thread_id: email.extract.thread,
            facts: email.extract.facts.clone(),
            done: email.done,
            private: email.privacy.marks,
            unsure: email.privacy.is_unsure(),
            maybe_private: email.privacy.doubtful,
            maybe_categories: rivals.map(|category| category.name.clone()).collect(),
            examined: !email.privacy.is_unexamined,
        }
    }

    /// All the folder's emails, newest first.
    pub async fn emails_in(&self, folder: &StoredFolder) -> Result<Vec<EmailRecord>> {
        let (page, catalog) =
            (self.store.emails(&Condition::InFolder(folder.id), None, usize::MAX).await?, self.catalog().await?);
        Ok(page.items.iter().map(|email| self.show(email, &catalog)).collect())
    }

    async fn find_email(&self, typed: &str) -> Result<Email> {
        self.store.least_safe_email(&named(typed), true).await?.ok_or_else(no_such_email)
    }

    async fn email_record(&self, typed: &str) -> Result<EmailRecord> {
        Ok(self.show(&self.find_email(typed).await?, &*self.catalog().await?))
    }
}

fn no_such_email() -> Error {
    Error::not_found("There is no email with that id or Message-ID.").remedy("Take an id from `mailtag emails list`.")
}

/// The emails that some ids and Message-IDs name, each once. If one names none, all are refused.
pub(super) async fn all_named(store: &OwnerStore, typed: &[String]) -> Result<Vec<EmailId>> {
    let (mut all, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for one in typed {
        let ids = Some(store.email_ids(&named(one)).await?).filter(|ids| !ids.is_empty()).ok_or_else(no_such_email)?;
        all.extend(ids.into_iter().filter(|id| seen.insert(*id)));
    }
    Ok(all)
}

/// One email by its id, or all that have a Message-ID.
fn named(typed: &str) -> Condition {
    let by_message_id = || message_id_as_typed(typed).map_or(Condition::NOTHING, Condition::MessageId);
    EmailId::parse(typed).map_or_else(by_message_id, Condition::Id)
}

/// A page of emails.
#[derive(Debug, Serialize, Deserialize)]
pub struct EmailPage {
    /// Newest first.
    pub emails: Vec<EmailRecord>,
    /// Where the next page starts, if there is one.
    pub next_cursor: Option<String>,
}

/// The filters and the page of a list of emails.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
pub struct Listing {
    /// How many, newest first; 0 for all
    #[arg(long, value_name = "N", default_value_t = 50)]
    pub limit: usize,
    /// The `next_cursor` of the page before.
    #[arg(skip)]
    pub cursor: Option<String>,
    /// Which emails are listed.
    #[command(flatten)]
    pub filters: FilterSpec,
}

impl Listing {
    /// Where the page starts.
    pub fn after(&self) -> Result<Option<Cursor>> {
        self.cursor.as_deref().map(Cursor::parse).transpose()
    }
}

/// Lists emails of any age.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
pub struct ListEmails {
    /// Only mail that this saved view matches
    #[arg(long, value_name = "NAME")]
    pub view: Option<String>,
    /// The filters and the page.
    #[command(flatten)]
    #[serde(flatten)]
    pub listing: Listing,
    /// Only mail whose marks or category MailTag is unsure of, and withholds until you say
    #[arg(long)]
    #[serde(default)]
    pub unsure: bool,
    /// Only mail that waits for your reply, and that you haven't ticked as done
    #[arg(long)]
    #[serde(default)]
    pub needs_reply: bool,
    /// Only mail with a fact of this kind
    #[arg(long, value_name = "KIND", ignore_case = true)]
    pub fact: Option<FactKind>,
}

#[async_trait]
impl Command for ListEmails {
    type Output = EmailPage;

    async fn run(self, owner: &Owner) -> Result<EmailPage> {
        let (catalog, now) = (owner.catalog().await?, owner.store.now());
        let mut chosen = vec![self.listing.filters.resolve(&catalog)?.condition(&catalog.settings, now)];
        chosen.extend(self.unsure.then_some(Condition::Unsure));
        chosen.extend(self.needs_reply.then(|| catalog.settings.needing_reply(true).and(Condition::Done(false))));
        chosen.extend(self.fact.map(Condition::HasFact));
        if let Some(name) = &self.view {
            chosen.push(View::find(&catalog.views, name)?.filters.condition(&catalog.settings, now));
        }
        let page =
            owner.store.emails(&Condition::All(chosen), self.listing.after()?, at_most(self.listing.limit)).await?;
        let emails = page.items.iter().map(|email| owner.show(email, &catalog)).collect();
        Ok(EmailPage { emails, next_cursor: page.next_cursor() })
    }
}

/// Corrects an email's category, and teaches the sorter.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct Relabel {
    /// An id or a Message-ID
    pub id: String,
    /// The category's name
    pub category: String,
}

#[async_trait]
impl Command for Relabel {
    type Output = EmailRecord;

    async fn run(self, owner: &Owner) -> Result<EmailRecord> {
        let tx = owner.store.begin().await?;
        let catalog = tx.catalog().await?;
        let category = Category::find(&catalog.categories, &self.category)?;
        tx.relabel(&tx.email_ids(&named(&self.id)).await?, category, Actor::Owner).await?;
        tx.commit().await?;
        owner.email_record(&self.id).await
    }
}

/// Corrects the category of several emails, all or none.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct RelabelMany {
    /// Ids or Message-IDs
    #[arg(required = true, value_name = "ID")]
    pub ids: Vec<String>,
    /// Where they belong
    pub category: String,
}

/// An email that the owner has just relabelled.
#[derive(Debug, Serialize, Deserialize)]
pub struct Relabelled {
    /// As it is now.
    #[serde(flatten)]
    pub email: EmailRecord,
    /// The agents that have received it already.
    pub seen_by: Vec<String>,
}

#[async_trait]
impl Command for RelabelMany {
    type Output = Vec<Relabelled>;

    async fn run(self, owner: &Owner) -> Result<Vec<Relabelled>> {
        let tx = owner.store.begin().await?;
        let catalog = tx.catalog().await?;
        let category = Category::find(&catalog.categories, &self.category)?;
        tx.relabel(&all_named(&tx, &self.ids).await?, category, Actor::Owner).await?;
        tx.commit().await?;
        let mut all = Vec::new();
        for typed in &self.ids {
            let email = owner.email_record(typed).await?;
            all.push(Relabelled { seen_by: owner.store.recipients_of(&[email.id]).await?, email });
        }
        Ok(all)
    }
}

/// Ticks an email as dealt with.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct MarkDone {
    /// An id or a Message-ID
    pub id: String,
    /// Take the tick off again
    #[arg(long)]
    pub undo: bool,
}

#[async_trait]
impl Command for MarkDone {
    type Output = EmailRecord;

    async fn run(self, owner: &Owner) -> Result<EmailRecord> {
        let tx = owner.store.begin().await?;
        tx.set_done(&tx.email_ids(&named(&self.id)).await?, !self.undo).await?;
        tx.commit().await?;
        owner.email_record(&self.id).await
    }
}

/// Why an email is sorted as it is.
#[derive(Debug, Serialize, Deserialize)]
pub struct Explained {
    /// The email, with its verdict.
    pub email: EmailRecord,
    /// What the sorter would choose now, then the runners-up.
    pub categories: Vec<Weighted>,
    /// The rule that decides it, if one does.
    pub rule: Option<String>,
    /// The words and traits that weighed most.
    pub evidence: Vec<Weighted>,
    /// Its changes of category, oldest first.
    pub history: Vec<Relabelling>,
    /// What the safety check found, where the owner's trust overrules it.
    pub overruled: Option<SafetyRecord>,
    /// The agents that have received it.
    pub seen_by: Vec<String>,
}

/// A category or a piece of evidence, with its score.
#[derive(Debug, Serialize, Deserialize)]
pub struct Weighted {
    /// As it is shown.
    pub name: String,
    /// Comparable only within its list.
    pub weight: f32,
}

/// Says why an email is sorted and checked as it is.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct Explain {
    /// An id or a Message-ID
    pub id: String,
}

#[async_trait]
impl Command for Explain {
    type Output = Explained;

    async fn run(self, owner: &Owner) -> Result<Explained> {
        let (email, catalog) = (owner.find_email(&self.id).await?, owner.catalog().await?);
        let (sorters, features) = (owner.engine.sorters(&owner.store).await?, owner.store.features(email.id).await?);
        // Stored words are hashed. Reading the email again lets them be named, but the answer doesn't depend on it.
        let reread = tokio::time::timeout(std::time::Duration::from_secs(5), owner.engine.reread(&owner.store, &email));
        let (message, date) = (reread.await.ok().and_then(Result::ok).flatten(), email.date);
        let explanation = compute(move || sorters.for_mail_of(date).explain(&features, message.as_ref())).await?;
        let categories = explanation.classes.iter().filter_map(|class| {
            let category = Category::by_id(&catalog.categories, CategoryId::from_number(class.class))?;
            Some(Weighted { name: category.name.clone(), weight: class.score })
        });
        Ok(Explained {
            email: owner.show(&email, &catalog),
            categories: categories.collect(),
            rule: explanation.rule,
            evidence: explanation
                .evidence
                .into_iter()
                .map(|one| Weighted { name: one.text, weight: one.weight })
                .collect(),
            history: owner.store.history(email.id).await?,
            overruled: email.overruled.clone().filter(|_| catalog.settings.safety_check).map(SafetyRecord::new),
            seen_by: owner.store.recipients_of(&[email.id]).await?,
        })
    }
}

/// The outcome of sorting again.
#[derive(Debug, Serialize, Deserialize)]
pub struct Resorted {
    /// How many emails were looked at.
    pub examined: u64,
    /// How many of them got another category.
    pub changed: u64,
}

/// Sorts again with what has been learnt since. The owner's own labels always stay.
#[derive(Debug, Default, Serialize, Deserialize, clap::Args)]
pub struct Resort {
    /// Also replace the labels that agents set
    #[arg(long)]
    pub agent_labels: bool,
    /// Also replace the labels that were found in the mailbox, and not set by you
    #[arg(long)]
    #[serde(default)]
    pub mailbox_labels: bool,
}

#[async_trait]
impl Command for Resort {
    type Output = Resorted;

    async fn run(self, owner: &Owner) -> Result<Resorted> {
        let kinds = [
            (LabelledBy::Sorter, true),
            (LabelledBy::Agent, self.agent_labels),
            (LabelledBy::Mailbox, self.mailbox_labels),
        ];
        let replaceable: Vec<_> = kinds.into_iter().filter_map(|(by, chosen)| chosen.then_some(by)).collect();
        let (examined, changed) = owner.engine.resort(&owner.store, &replaceable).await?;
        Ok(Resorted { examined, changed })
    }
}
