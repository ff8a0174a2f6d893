//! From facts to a safety verdict.
