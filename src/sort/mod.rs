//! From facts to a category.
