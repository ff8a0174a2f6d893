//! MCP over Streamable HTTP: stateless, plain JSON, both protocol families.

mod arguments;
mod elicitation;
mod endpoint;
mod envelope;
mod schema;
mod server;
mod tools;

pub(crate) use endpoint::bearer;
pub use endpoint::{MAX_BODY_BYTES, routes, rpc_error};
pub use tools::{ListedTool, TOOLS};
