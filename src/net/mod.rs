//! Outbound connections, behind the address guard.
