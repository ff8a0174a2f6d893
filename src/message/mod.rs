//! From the bytes of an email to facts about it.
