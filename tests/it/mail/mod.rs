//! Reading, sorting and checking, on sample mail.
