//! One run of `mailtag`: its global flags, and the way to the owner's commands, here or on a server.

use std::sync::{Mutex, PoisonError};

use futures_util::future::LocalBoxFuture;
use mailtag_app::Engine;
use mailtag_app::auth::password;
use mailtag_app::owner::registry::{Registered, Sharing};
use mailtag_app::owner::sessions::SetPassword;
use mailtag_app::owner::{Owner, users};
use mailtag_http::api::client::Server;
use mailtag_model::{Clock, Code, Error, Result, Secret};
use mailtag_platform::config::{Config, Paths};
use mailtag_platform::secrets::Login;
use mailtag_store::LOCAL_OWNER;
use serde::Serialize;
use tokio::sync::OnceCell;

use super::{output, prompt};

const ON_THE_SERVER: &str = "Run it on the server itself, or run `mailtag logout` first.";

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Globals {
    /// Print one JSON value
    #[arg(long, global = true)]
    json: bool,
    /// Don't ask before something that can't be undone
    #[arg(long, short, global = true)]
    yes: bool,
    /// Act for this user of a hosted MailTag (for its operator)
    #[arg(long = "as", global = true, value_name = "EMAIL")]
    acting_for: Option<String>,
    /// Read your MailTag password from the first line of standard input
    #[arg(long, global = true)]
    owner_password_stdin: bool,
}

/// What the commands of one run share. The database, the server and the password are each fetched when first needed.
pub struct Session {
    globals: Globals,
    engine: OnceCell<Engine>,
    remote: OnceCell<Option<(Server, Secret)>>,
    /// Asked for once at most.
    password: Mutex<Option<Result<Secret>>>,
    unlocked: OnceCell<()>,
}

/// Where an owner's command runs.
enum Venue<'a> {
    Server(&'a Server, &'a Secret),
    Here(Box<Owner>),
}

impl Session {
    pub fn new(globals: Globals) -> Self {
        // Read at once, so that what follows it on standard input is always left for the command.
        let password = Mutex::new(globals.owner_password_stdin.then(|| prompt::secret_line("MailTag password")));
        Self { globals, password, engine: OnceCell::new(), remote: OnceCell::new(), unlocked: OnceCell::new() }
    }

    /// This machine's own installation. The first command makes what it needs.
    pub async fn engine(&self) -> Result<&Engine> {
        self.engine.get_or_try_init(|| async { Engine::open(Config::load(&[])?, Clock::default()).await }).await
    }

    /// The server that commands go to, after `mailtag login`.
    pub fn server_url(&self) -> Result<Option<String>> {
        Ok(Login::find(&Paths::find()?)?.map(|login| login.url))
    }

    /// Fails with `remedy` if commands go to a server.
    pub fn refuse_remote(&self, remedy: &str) -> Result<()> {
        self.server_url()?.map_or(Ok(()), |url| {
            Err(Error::new(Code::NotAllowed, format!("That can't be done while you are logged in to {url}."))
                .remedy(remedy))
        })
    }

    /// This machine's installation, for commands that concern all of it. It takes the operator's password, if there is
    /// one.
    pub async fn operator(&self) -> Result<&Engine> {
        self.refuse_remote(ON_THE_SERVER)?;
        let engine = self.engine().await?;
        if password::is_set(engine, LOCAL_OWNER).await? {
            self.unlock(engine).await?;
        }
        Ok(engine)
    }

    /// Runs an owner's command here or on the server, and asks for the password if the command takes it.
    pub async fn call<C: Registered>(&self, command: C) -> Result<C::Output> {
        let venue = self.venue(&|sharing| command.is_sensitive(sharing)).await?;
        match venue {
            Venue::Server(server, token) => server.call(token, command, &|| self.password()).await,
            Venue::Here(owner) => command.run(&owner).await,
        }
    }

    /// The part of a call that is the same for every command. It is boxed, so that it is compiled once.
    fn venue<'a: 'b, 'b>(
        &'a self,
        is_sensitive: &'b dyn Fn(&Sharing) -> bool,
    ) -> LocalBoxFuture<'b, Result<Venue<'a>>> {
        Box::pin(async move {
            if let Some((server, token)) = self.remote().await? {
                return Ok(Venue::Server(server, token));
            }
            let engine = self.engine().await?;
            let owner = match &self.globals.acting_for {
                None => Owner::local(engine).await?,
                Some(email) => Owner::new(engine, users::find(engine, email).await?),
            };
            // At the machine it is the operator's password that counts, whomever they act for.
            if password::is_set(engine, LOCAL_OWNER).await? && is_sensitive(&owner.sharing().await?) {
                self.unlock(engine).await?;
            }
            Ok(Venue::Here(Box::new(owner)))
        })
    }

    /// Sets the owner's password. The rest of this run doesn't ask for it.
    pub async fn set_password(&self, new: Secret) -> Result<()> {
        self.call(SetPassword::to(new.clone())).await?;
        *self.password.lock().unwrap_or_else(PoisonError::into_inner) = Some(Ok(new));
        Ok(())
    }

    async fn remote(&self) -> Result<&Option<(Server, Secret)>> {
        let find = async || {
            let Some(login) = Login::find(&Paths::find()?)? else { return Ok(None) };
            if self.globals.acting_for.is_some() {
                self.refuse_remote(ON_THE_SERVER)?;
            }
            Ok(Some((Server::at(&login.url)?, login.token().await?)))
        };
        self.remote.get_or_try_init(find).await
    }

    async fn unlock(&self, engine: &Engine) -> Result<()> {
        let check = async || password::check(engine, LOCAL_OWNER, &self.password()?).await;
        self.unlocked.get_or_try_init(check).await.copied()
    }

    fn password(&self) -> Result<Secret> {
        let ask = || match prompt::is_interactive() {
            true => prompt::secret("MailTag password"),
            false => Err(Error::new(Code::Unauthorized, "This command takes the owner's MailTag password.")
                .remedy("The owner can run it in a terminal, or pipe the password in with --owner-password-stdin.")),
        };
        self.password.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(ask).clone()
    }

    /// Runs a command and prints its result.
    pub async fn show<C: Registered>(&self, command: C, text: impl FnOnce(&C::Output) -> String) -> Result<()> {
        self.print(&self.call(command).await?, text)
    }

    /// One value, as JSON or as `text` words it.
    pub fn print<T: Serialize>(&self, value: &T, text: impl FnOnce(&T) -> String) -> Result<()> {
        output::write(&if self.globals.json { output::json(value) } else { text(value) })
    }

    pub fn is_json(&self) -> bool {
        self.globals.json
    }

    /// A hint for a person, on standard error.
    pub fn hint(&self, text: &str) {
        if !self.globals.json {
            output::note(text);
        }
    }

    pub fn will_ask(&self) -> bool {
        !self.globals.yes && !self.globals.json && prompt::is_interactive()
    }

    pub fn confirm(&self, consequence: &str) -> Result<()> {
        if self.globals.yes { Ok(()) } else { prompt::confirm(consequence) }
    }

    pub async fn close(&self) {
        if let Some(engine) = self.engine.get() {
            engine.close().await;
        }
    }
}
