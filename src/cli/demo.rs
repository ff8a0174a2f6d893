//! `mailtag demo`: serves a throw-away installation on sample mail.

use mailtag_app::owner::agents::{CreateKey, NewKey};
use mailtag_app::owner::categories::{CategoryRecord, ListCategories};
use mailtag_app::owner::sessions::CreateSignInLink;
use mailtag_app::owner::{Command, Owner};
use mailtag_model::{Clock, Field, FieldSpec, GrantSpec, Result, Source};
use mailtag_platform::config::Paths;
use mailtag_platform::config::platform::termination;
use serde_json::json;

use super::Session;
use super::output::{fields, table};
use super::scratch::{Scratch, add_and_sync};
use crate::daemon::Daemon;

#[derive(clap::Args)]
pub struct Demo {
    /// The address to listen on [default: a free port on 127.0.0.1]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
}

impl Demo {
    pub async fn run(self, session: &Session) -> Result<()> {
        let (stop, scratch) = (termination(), Scratch::new()?);
        let daemon = Daemon::bind(scratch.config(self.listen.as_deref().or(Some("0")))?, Clock::default()).await?;
        let (engine, path) = (&daemon.engine, scratch.home().join("Maildir"));
        // Commands that are pointed at this home then know the port.
        std::fs::write(engine.config.paths.config_file(), format!("listen = \"{}\"\n", engine.config.listen))
            .and_then(|()| crate::demo::write_maildir(&path, engine.clock.now()))
            .map_err(|error| Paths::error("write the sample mail to", &path, error))?;

        let owner = Owner::local(engine).await?;
        let emails = add_and_sync(&owner, "Sample", Source::Maildir { path }).await?.mailbox.emails;
        let grant = GrantSpec {
            all_emails: true,
            fields: FieldSpec::revealing(&[
                Field::SenderDomain,
                Field::Subject,
                Field::ReadState,
                Field::Amounts,
                Field::Dates,
                Field::Parcels,
                Field::Attachments,
            ]),
            cleanup: true,
            changes: Some(vec!["labels".into(), "done".into()]),
            ..GrantSpec::default()
        };
        let key = CreateKey { name: "demo".into(), grant }.run(&owner).await?;
        let categories: Vec<CategoryRecord> = ListCategories.run(&owner).await?;
        let home = scratch.home().display().to_string();
        let link = CreateSignInLink { minutes: 24 * 60 }.run(&owner).await?.url;
        let facts = json!({"url": key.url, "web_url": link, "key": key.key, "home": home, "emails": emails});
        session.print(&facts, |_| welcome(emails, &categories, &key, &link, &home))?;
        daemon.run(stop).await
    }
}

fn welcome(
    emails: u64,
    categories: &[CategoryRecord],
    NewKey { key, url, .. }: &NewKey,
    link: &str,
    home: &str,
) -> String {
    let row = |category: &CategoryRecord| [category.name.clone(), category.count.to_string()];
    let sorted = table(["CATEGORY", "EMAILS"], categories.iter().map(row), "");
    let access = fields([("Web app", link.to_owned()), ("MCP URL", url.clone()), ("Key", key.clone())]);
    format!(
        r#"MailTag has sorted and checked {emails} sample emails.

{sorted}

{access}

The link signs you in, once. An app that signs in with OAuth needs only the MCP URL.
The key sees 30 days of mail: categories, safety, subjects, senders' domains and typed facts, but never the text.
Ask your assistant when your flight is, what you spent, where your parcel is, or what needs a reply.

Connect Claude Code:
  claude mcp add --transport http mailtag-demo {url} --header "Authorization: Bearer {key}"

Connect a client that launches a program:
  MAILTAG_URL={url} MAILTAG_KEY={key} mailtag-mcp stdio

Call it yourself:
  curl {url} -H "Authorization: Bearer {key}" \
    --json '{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":"list_upcoming","arguments":{{"limit":3}}}}}}'

Be the owner, in another terminal:
  MAILTAG_HOME={home} mailtag emails list
  MAILTAG_HOME={home} mailtag upcoming
  MAILTAG_HOME={home} mailtag spending --group-by category

Ctrl-C stops the demo and erases it."#
    )
}
