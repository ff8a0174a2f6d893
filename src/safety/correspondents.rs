//! The people whom the owner has written to.

use std::collections::HashSet;

use crate::message::Address;

#[derive(Clone, Debug, Default)]
pub struct Correspondents {
    addresses: HashSet<String>,
    names: HashSet<String>,
}

impl Correspondents {
    pub fn add(&mut self, name: &str, address: &str) {
        let person = Address::new(name, address);
        if person.name.as_str().contains(' ') {
            self.names.insert(person.name.as_str().to_lowercase());
        }
        self.addresses.insert(person.address);
    }

    pub(super) fn has_name_elsewhere(&self, sender: &Address) -> bool {
        !self.addresses.contains(&sender.address) && self.names.contains(&sender.name.as_str().to_lowercase())
    }
}
