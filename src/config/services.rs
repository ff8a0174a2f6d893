//! The operator's OAuth clients at Google and Microsoft.

use super::Sources;
use crate::model::Result;

#[derive(Clone, Debug)]
pub struct Services {}

impl Services {
    pub fn read(_sources: &mut Sources) -> Result<Self> {
        Ok(Self {})
    }
}
