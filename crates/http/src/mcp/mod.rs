//! MCP over Streamable HTTP: stateless, plain JSON, both protocol families.

mod arguments;
mod endpoint;
mod envelope;
mod schema;
mod server;
mod tools;

pub use endpoint::{MAX_BODY_BYTES, bearer, routes, rpc_error};
pub use tools::{ListedTool, TOOLS};
