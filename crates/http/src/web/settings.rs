//! The page of the owner's settings and password.

use askama::Template;
use axum::Router;
use axum::routing::{get, post};
use mailtag_app::Engine;
use mailtag_app::auth::password;
use mailtag_app::owner::settings::{ListSettings, SetSetting};
use mailtag_model::{Error, Result};

use super::cookies::Cookie;
use super::forms;
use super::page::{Page, done, with_status};
use super::visit::{Posted, Visit};
use super::words::Problem;
use crate::oauth::Fields;

pub fn routes() -> Router<Engine> {
    Router::new()
        .route("/settings", get(async |visit: Visit| show(&visit, None).await).post(save))
        .route("/settings/password", post(set_password))
}

#[derive(Template)]
#[template(path = "settings.html")]
struct Settings<'a> {
    csrf: &'a str,
    form: Fields,
    zones: Vec<String>,
    has_password: bool,
    needs_present_password: bool,
    problem: Option<Problem>,
}

async fn stored(visit: &Visit) -> Result<Fields> {
    let settings = visit.run(ListSettings).await?;
    let form = settings.iter().fold(Fields::default(), |form, setting| form.with(&setting.key, [&setting.value]));
    Ok(forms::stamped(form))
}

async fn show(visit: &Visit, problem: Option<Problem>) -> Page {
    let mut zones: Vec<String> = jiff::tz::db().available().map(|name| name.to_string()).collect();
    zones.sort();
    let page = Settings {
        csrf: &visit.csrf,
        form: stored(visit).await?,
        zones,
        has_password: password::is_set(&visit.engine, visit.session.owner).await?,
        needs_present_password: visit.session.needs_present_password(&visit.engine).await?,
        problem,
    };
    with_status(page.problem.as_ref(), visit.page("General settings", &page))
}

async fn save(Posted(visit, form): Posted) -> Page {
    if let Err(error) = forms::check_current(&form, &stored(&visit).await?) {
        return show(&visit, Some(Problem(error))).await;
    }
    for key in ["time-zone", "safety-check"] {
        if let Some(value) = form.owned(key)
            && let Err(error) = visit.run(SetSetting { key: key.into(), value }).await
        {
            return show(&visit, Some(Problem(error))).await;
        }
    }
    done("/settings", "saved")
}

async fn set_password(Posted(visit, form): Posted) -> Page {
    let changed = match form.text("password") == form.text("again") {
        true => visit.session.change_password(&visit.engine, &form.secret("present"), &form.secret("password")).await,
        false => Err(Error::invalid("The two new passwords differ.")),
    };
    match changed {
        Ok(session) => {
            let mut response = done("/settings", "password")?;
            Cookie::Session.set(&visit.engine.config, session.token.expose(), &mut response);
            Ok(response)
        }
        Err(error) => show(&visit, Some(Problem(error))).await,
    }
}
