//! Outbound TCP connections and the one HTTP client, both behind the address guard.

mod address;
mod guard;
mod reply;
pub mod tls;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use guard::Guard;
use mailtag_model::{Error, Result, one_line};
pub use reply::{body_within, root_cause};
use reqwest::{Client, Method, RequestBuilder, redirect};
use tokio::net::TcpStream;
use tokio::time::timeout;
use url::{Host, Url};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(60);

/// A way to other machines, with the rule for which addresses it may reach. Clones share their connections.
#[derive(Clone, Debug)]
pub struct Net {
    route: Arc<Route>,
    public: Arc<Route>,
}

/// Each guard has its own client, so that a pooled connection never passes from a laxer one to a stricter.
#[derive(Debug)]
struct Route {
    guard: Guard,
    client: OnceLock<Result<Client>>,
}

impl Route {
    fn new(guard: Guard) -> Arc<Self> {
        Arc::new(Self { guard, client: OnceLock::new() })
    }

    fn client(&self) -> Result<&Client> {
        let build = || {
            Client::builder()
                .tls_backend_preconfigured(tls::config(|presented| presented.verify_with_system())?)
                .dns_resolver(self.guard.clone())
                .redirect(redirect::Policy::none())
                .no_proxy()
                .connect_timeout(CONNECT_TIMEOUT)
                .timeout(REQUEST_TIMEOUT)
                .user_agent(concat!("MailTag/", env!("CARGO_PKG_VERSION")))
                .build()
                .map_err(|error| Error::unavailable(format!("The HTTP client could not start: {error}.")))
        };
        self.client.get_or_init(build).as_ref().map_err(Error::clone)
    }
}

impl Net {
    /// Reaches any address. The exceptions are for [`Net::only_public`].
    pub fn unrestricted(exceptions: Vec<String>) -> Self {
        Self { route: Route::new(Guard::Open), ..Self::public_only(exceptions) }
    }

    /// Reaches public addresses, and the host names, IP addresses and CIDR ranges in `exceptions`.
    pub fn public_only(exceptions: Vec<String>) -> Self {
        let public = Route::new(Guard::public_only(&exceptions));
        Self { route: public.clone(), public }
    }

    /// The guarded form, for URLs that a sender or an app wrote.
    pub fn only_public(&self) -> Self {
        Self { route: self.public.clone(), public: self.public.clone() }
    }

    /// Connects to the first allowed address of `host` that answers.
    pub async fn tcp(&self, host: &str, port: u16) -> Result<TcpStream> {
        let mut cause = String::from("the name has no address");
        for address in self.route.guard.addresses(host, port).await? {
            match timeout(CONNECT_TIMEOUT, TcpStream::connect(address)).await {
                Ok(Ok(stream)) => {
                    // Only speed depends on it.
                    stream.set_nodelay(true).ok();
                    return Ok(stream);
                }
                Ok(Err(error)) => cause = error.to_string(),
                Err(_) => cause = "no answer in time".into(),
            }
        }
        Err(Error::provider(format!("Could not connect to {} on port {port}: {cause}.", one_line(host)))
            .remedy("Check the host, the port and your network."))
    }

    /// A request that follows no redirect and uses no proxy. A host name is checked as it connects.
    pub fn request(&self, method: Method, url: &Url) -> Result<RequestBuilder> {
        match url.host().filter(|_| matches!(url.scheme(), "http" | "https")) {
            None => return Err(Error::invalid("The URL must start with https:// or http://.")),
            Some(Host::Ipv4(ip)) => self.route.guard.check(&ip.to_string(), ip.into())?,
            Some(Host::Ipv6(ip)) => self.route.guard.check(&ip.to_string(), ip.into())?,
            Some(Host::Domain(_)) => {}
        }
        Ok(self.route.client()?.request(method, url.clone()))
    }
}
