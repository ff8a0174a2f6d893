//! The pages that list emails, and show and correct one.

use std::collections::BTreeSet;

use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use axum::routing::{get, post};
use mailtag_app::Engine;
use mailtag_app::owner::categories::{CategoryRecord, ListCategories};
use mailtag_app::owner::emails::{EmailPage, Explain, Explained, ListEmails, Listing, MarkDone, Relabel, RelabelMany};
use mailtag_app::owner::mailboxes::WebMailLink;
use mailtag_app::owner::privacy::{MarkPrivate, TrustEmails};
use mailtag_app::owner::views::ListViews;
use mailtag_model::{
    Code, EmailId, Error, FilterSpec, LabelledBy, Level, Mailbox, Mark, Named, Result, ViewRecord, email_path,
};

use super::page::{Page, done};
use super::senders::is_one_address;
use super::visit::{Posted, Visit, local_path};
use super::words::{self, Times};
use crate::oauth::Fields;

const PAGE_SIZE: usize = 50;

pub fn routes() -> Router<Engine> {
    Router::new()
        .route("/mail", get(list))
        .route("/mail/ticked", post(change))
        .route("/mail/{id}", get(show))
        .route("/mail/{id}/open", get(open_in_web_mail))
        .route("/mail/{id}/category", post(relabel))
        .route("/mail/{id}/done", post(mark_done))
}

#[derive(Template)]
#[template(path = "mail.html")]
struct List<'a> {
    csrf: &'a str,
    title: &'a str,
    query: Fields,
    page: EmailPage,
    categories: Vec<CategoryRecord>,
    views: Vec<ViewRecord>,
    has_mailbox: bool,
    is_scanning: bool,
    times: Times,
}

impl List<'_> {
    fn is_unfiltered(&self) -> bool {
        ["category", "view", "flagged"].iter().all(|name| self.query.given(name).is_none())
    }

    fn category_names(&self) -> Vec<&str> {
        self.categories.iter().map(|category| category.name.as_str()).collect()
    }

    fn query_after(&self, cursor: &str) -> String {
        self.query.clone().without("cursor").with("cursor", [cursor]).encode()
    }
}

#[derive(Template)]
#[template(path = "email.html")]
struct Detail<'a> {
    csrf: &'a str,
    explained: Explained,
    /// The provider's site, if it has one that can show the email.
    web_mail: Option<&'static str>,
    categories: Vec<String>,
    form: Fields,
    times: Times,
}

impl Detail<'_> {
    /// The category that the evidence speaks for, which may no longer be the one that the email has.
    fn likeliest(&self) -> Option<&String> {
        self.explained.categories.first().map(|category| &category.name)
    }
}

async fn list(visit: Visit) -> Page {
    let (query, catalog) = (&visit.query, visit.owner.catalog().await?);
    let filters = FilterSpec {
        categories: query.owned("category").map(|name| vec![name]),
        safety: query.given("flagged").map(|_| vec!["doubtful".into(), "dangerous".into()]),
        search: query.owned("search"),
        ..FilterSpec::default()
    };
    let emails = ListEmails {
        view: query.owned("view"),
        listing: Listing { limit: PAGE_SIZE, cursor: query.owned("cursor"), filters },
        ..ListEmails::default()
    };
    let chosen = query.given("category").or(query.given("view")).or(query.given("flagged").map(|_| "Flagged"));
    let page = List {
        csrf: &visit.csrf,
        title: chosen.unwrap_or("Mail"),
        query: query.clone().without("done"),
        page: visit.run(emails).await?,
        categories: visit.run(ListCategories).await?,
        views: visit.run(ListViews).await?,
        has_mailbox: !catalog.mailboxes.is_empty(),
        is_scanning: catalog.mailboxes.iter().any(|mailbox| !mailbox.scan_complete),
        times: visit.times().await?,
    };
    visit.page(page.title, &page)
}

fn email_id(typed: &str) -> Result<EmailId> {
    EmailId::parse(typed).ok_or_else(|| Error::not_found("There is no email at this address."))
}

async fn show(visit: Visit, Path(id): Path<String>) -> Page {
    let explained = visit.run(Explain { id: email_id(&id)?.to_string() }).await.map_err(|error| match error.code {
        Code::NotFound => Error::not_found("This email is not in any of your mailboxes any more."),
        _ => error,
    })?;
    let catalog = visit.owner.catalog().await?;
    let web_mail = Mailbox::find(&catalog.mailboxes, &explained.email.mailbox)?.source.web_mail();
    let categories = visit.category_names().await?;
    let form = Fields::default().with("category", &explained.email.category);
    // The title would put the subject into the browser's history.
    visit.page(
        "Email",
        &Detail { csrf: &visit.csrf, explained, web_mail, categories, form, times: visit.times().await? },
    )
}

async fn open_in_web_mail(visit: Visit, Path(id): Path<String>) -> Page {
    let url = visit.run(WebMailLink { id }).await?;
    let url = url.ok_or_else(|| Error::not_found("The mail provider has no page for this email."))?;
    Ok(Redirect::to(&url).into_response())
}

async fn relabel(Path(id): Path<String>, Posted(visit, form): Posted) -> Page {
    let email = visit.run(Relabel { id: email_id(&id)?.to_string(), category: form.text("category").into() }).await?;
    done(&email_path(email.id), "relabelled")
}

/// The category that a bar of bulk actions is to move mail to.
pub fn chosen_category(form: &Fields) -> Result<String> {
    form.owned("category").ok_or_else(|| Error::invalid("Choose the category to move to."))
}

/// Marks, clears, trusts or moves the ticked emails, or the one whose page the form is on.
async fn change(Posted(visit, form): Posted) -> Page {
    let ids = form.all("id").iter().map(|id| Ok(email_id(id)?.to_string())).collect::<Result<Vec<_>>>()?;
    let seen_by = match form.text("act") {
        _ if ids.is_empty() => return Err(Error::invalid("Tick at least one email.").into()),
        "private" => visit.run(MarkPrivate { ids, off: false }).await?.seen_by,
        "clear" => visit.run(MarkPrivate { ids, off: true }).await.map(|_| Vec::new())?,
        "trust" => visit.run(TrustEmails { ids, off: false }).await.map(|_| Vec::new())?,
        "distrust" => visit.run(TrustEmails { ids, off: true }).await?.seen_by,
        "move" => {
            let moved = visit.run(RelabelMany { ids, category: chosen_category(&form)? }).await?;
            Vec::from_iter(moved.into_iter().flat_map(|email| email.seen_by).collect::<BTreeSet<_>>())
        }
        _ => return Err(Error::invalid("Choose what to do with these emails.").into()),
    };
    visit.saved(local_path(form.text("back")), &seen_by)
}

async fn mark_done(Path(id): Path<String>, Posted(visit, form): Posted) -> Page {
    let email = visit.run(MarkDone { id: email_id(&id)?.to_string(), undo: form.has("done", "false") }).await?;
    Ok(Redirect::to(form.given("back").map_or(email_path(email.id).as_str(), local_path)).into_response())
}
