/// What the owner's mail program has noted on an email.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags {
    pub read: bool,
    pub answered: bool,
    pub starred: bool,
    pub draft: bool,
    /// Marked for deletion but still in its folder.
    pub deleted: bool,
}
