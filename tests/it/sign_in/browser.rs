//! A browser reduced to its cookies, so that tests see each redirect and header.

use std::collections::BTreeMap;
use std::sync::Mutex;

use mailtag_platform::net::Net;
use regex::Regex;
use reqwest::{Method, RequestBuilder};
use url::Url;

use crate::support::agent::{Reply, send};
use crate::support::home::Home;

pub struct Browser {
    base: Url,
    net: Net,
    /// By name and path.
    cookies: Mutex<BTreeMap<(String, String), String>>,
}

pub fn header<'a>(reply: &'a Reply, name: &str) -> &'a str {
    reply.headers.get(name).map_or("", |value| value.to_str().unwrap())
}

/// The value of the page's first input of this name.
#[track_caller]
pub fn field(page: &Reply, name: &str) -> String {
    let found = Regex::new(&format!(r#"name="{name}" value="([^"]*)""#)).unwrap().captures(&page.text);
    found.unwrap_or_else(|| panic!("no field {name}: {page:?}"))[1].replace("&#38;", "&")
}

#[track_caller]
pub fn assert_page(page: &Reply, status: u16, text: &str) {
    assert!(page.status == status && page.text.contains(text), "expected {status} and {text:?}: {page:?}");
}

fn unescaped(html: &str) -> String {
    let entities = [("&#34;", "\""), ("&#39;", "'"), ("&#60;", "<"), ("&#62;", ">"), ("&#38;", "&")];
    entities.iter().fold(html.to_owned(), |text, (entity, plain)| text.replace(entity, plain))
}

/// One of a page's forms, as a browser without JavaScript would send it.
#[derive(Clone, Debug)]
pub struct Form {
    pub action: String,
    pub fields: Vec<(String, String)>,
}

impl Form {
    /// The first form whose address starts with `action`.
    #[track_caller]
    pub fn of(page: &Reply, action: &str) -> Self {
        let pattern = |text: &str| Regex::new(text).unwrap();
        let forms = pattern(r#"(?s)<form method="post" action="([^"]*)"(.*?)</form>"#);
        let form = forms.captures_iter(&page.text).find(|form| form[1].starts_with(action));
        let form = form.unwrap_or_else(|| panic!("no form for {action}: {page:?}"));
        let inputs = pattern(r#"<input (?:type="(\w+)" )?name="([^"]*)" value="([^"]*)"( checked)?"#);
        let inputs = inputs.captures_iter(&form[2]).filter(|input| {
            input.get(4).is_some() || !input.get(1).is_some_and(|kind| ["radio", "checkbox"].contains(&kind.as_str()))
        });
        let mut fields: Vec<_> = inputs.map(|input| (input[2].to_owned(), unescaped(&input[3]))).collect();
        let selected = pattern(r#"<option value="([^"]*)" selected"#);
        for select in pattern(r#"(?s)<select name="([^"]*)"(.*?)</select>"#).captures_iter(&form[2]) {
            fields.extend(selected.captures(&select[2]).map(|option| (select[1].to_owned(), unescaped(&option[1]))));
        }
        Self { action: unescaped(&form[1]), fields }
    }

    /// Replaces all values of each field that `changes` names. An empty value leaves none.
    pub fn with(mut self, changes: &[(&str, &str)]) -> Self {
        self.fields.retain(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
        let given = changes.iter().filter(|(_, value)| !value.is_empty());
        self.fields.extend(given.map(|(name, value)| (name.to_string(), value.to_string())));
        self
    }
}

impl Browser {
    pub fn new(home: &Home) -> Self {
        Self { base: home.base_url().parse().unwrap(), net: Net::unrestricted(Vec::new()), cookies: Mutex::default() }
    }

    pub fn signed_in(home: &Home) -> Self {
        let browser = Self::new(home);
        assert_eq!(browser.get(&link(home, &[])).status, 303);
        browser
    }

    pub fn cookies_for(&self, path: &str) -> String {
        let is_below = |scope: &str| scope == "/" || format!("{path}/").starts_with(&format!("{scope}/"));
        let cookies = self.cookies.lock().unwrap();
        let sent = cookies.iter().filter(|((_, scope), value)| is_below(scope) && !value.is_empty());
        sent.map(|((name, _), value)| format!("{name}={value}")).collect::<Vec<_>>().join("; ")
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let url = self.base.join(path).unwrap();
        assert_eq!(url.origin(), self.base.origin());
        let (request, cookies) = (self.net.request(method, &url).unwrap(), self.cookies_for(url.path()));
        if cookies.is_empty() { request } else { request.header("cookie", cookies) }
    }

    pub fn send(&self, request: RequestBuilder) -> Reply {
        let (reply, cookie) = (send(request), Regex::new("^([^=]+)=([^;]*).*; Path=([^;]+)").unwrap());
        for line in reply.headers.get_all("set-cookie") {
            let (_, [name, value, path]) = cookie.captures(line.to_str().unwrap()).unwrap().extract();
            self.cookies.lock().unwrap().insert((name.into(), path.into()), value.into());
        }
        reply
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(self.request(Method::GET, path))
    }

    pub fn post(&self, path: &str, form: &[(&str, &str)]) -> Reply {
        self.send(self.request(Method::POST, path).form(form))
    }

    pub fn press(&self, form: &Form) -> Reply {
        self.send(self.request(Method::POST, &form.action).form(&form.fields))
    }

    /// Makes `choices` in a grant's form, and has them previewed. Gives the form of the page that comes back.
    #[track_caller]
    pub fn previewed(&self, form: Form, choices: &[(&str, &str)]) -> Form {
        Form::of(&self.press(&form.clone().with(choices).with(&[("decision", "preview")])), &form.action)
    }

    /// Makes `choices` on an agent's page, has them previewed, and confirms them.
    #[track_caller]
    pub fn grant(&self, path: &str, choices: &[(&str, &str)]) -> Reply {
        self.press(&self.previewed(Form::of(&self.get(path), path), choices))
    }

    pub fn csrf(&self) -> String {
        field(&self.get("/settings"), "csrf")
    }

    /// Posts a form as one of MailTag's pages would.
    pub fn submit(&self, path: &str, form: &[(&str, &str)]) -> Reply {
        self.post(path, &[form, &[("csrf", &self.csrf())]].concat())
    }

    /// Submits a form that must succeed, and gives the page that it leads to.
    #[track_caller]
    pub fn complete(&self, path: &str, form: &[(&str, &str)]) -> Reply {
        let reply = self.submit(path, form);
        assert_eq!(reply.status, 303, "{reply:?}");
        self.get(header(&reply, "location"))
    }

    pub fn sign_in(&self, form: &[(&str, &str)]) -> Reply {
        self.post("/sign-in", &[form, &[("csrf", &field(&self.get("/sign-in"), "csrf"))]].concat())
    }

    pub fn is_signed_in(&self) -> bool {
        self.get("/settings").status == 200
    }
}

/// The path and query of a new sign-in link.
pub fn link(home: &Home, flags: &[&str]) -> String {
    let url: Url = home.json(&[&["open", "--print"], flags].concat())["url"].as_str().unwrap().parse().unwrap();
    url[url::Position::BeforePath..].to_owned()
}
