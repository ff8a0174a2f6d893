//! Each provider against its real server.
