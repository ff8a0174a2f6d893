//! The store as one agent may read it. Every query here carries the grant's predicate.

use std::collections::HashMap;

use super::{OwnerStore, Page};
use crate::model::{Catalog, CategoryId, Condition, Cursor, Email, EmailId, Result, Scope};

pub struct ScopedStore<'a> {
    store: &'a OwnerStore,
    scope: &'a Scope,
}

impl OwnerStore {
    pub fn within<'a>(&'a self, scope: &'a Scope) -> ScopedStore<'a> {
        ScopedStore { store: self, scope }
    }
}

impl<'a> ScopedStore<'a> {
    pub fn catalog(&self) -> &'a Catalog {
        &self.scope.catalog
    }

    pub async fn emails(&self, chosen: Condition, after: Option<Cursor>, limit: usize) -> Result<Page> {
        self.store.emails(&self.narrowed(chosen), after, limit).await
    }

    pub async fn email(&self, chosen: Condition) -> Result<Option<Email>> {
        self.store.least_safe_email(&self.narrowed(chosen), self.catalog().settings.safety_check).await
    }

    pub async fn email_ids(&self, chosen: Condition) -> Result<Vec<EmailId>> {
        self.store.email_ids(&self.narrowed(chosen)).await
    }

    pub async fn count_by_category(&self) -> Result<HashMap<Option<CategoryId>, u64>> {
        self.store.count_by_category(&self.narrowed(Condition::ANYTHING)).await
    }

    fn narrowed(&self, chosen: Condition) -> Condition {
        Condition::All(vec![chosen, self.scope.emails.clone()])
    }
}
