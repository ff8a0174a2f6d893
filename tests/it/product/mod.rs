//! The built programs, as owners, agents and operators use them.

mod stdio;
