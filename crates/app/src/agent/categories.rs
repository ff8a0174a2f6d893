//! The tools that list and change categories.

use async_trait::async_trait;
use mailtag_model::{Category, Change, Grant, Reach, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effect, Nothing, Scoped, Tool};

#[derive(Serialize, JsonSchema)]
pub struct CategoryRecord {
    name: String,
    description: String,
    /// Of the emails that this agent may see
    count: u64,
}

impl CategoryRecord {
    fn new(category: &Category, count: Option<&u64>) -> Self {
        Self {
            name: category.name.clone(),
            description: category.description.clone(),
            count: count.copied().unwrap_or(0),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Categories {
    pub categories: Vec<CategoryRecord>,
    window: Reach,
}

#[derive(Serialize, JsonSchema)]
pub struct OneCategory {
    category: CategoryRecord,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListCategories {}

#[async_trait]
impl Tool for ListCategories {
    const NAME: &'static str = "list_categories";
    const DESCRIPTION: &'static str = "The categories that mail is sorted into, and how many recent emails each has.";
    const EFFECT: Effect = Effect::Reads;
    type Data = Categories;

    async fn run(self, agent: &Scoped) -> Result<Categories> {
        let counts = agent.mail().count_by_category().await?;
        let record = |category: &Category| CategoryRecord::new(category, counts.get(&Some(category.id)));
        Ok(Categories {
            categories: agent.catalog().categories.iter().map(record).collect(),
            window: agent.scope().window,
        })
    }

    fn items(data: &Categories) -> usize {
        data.categories.len()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateCategory {
    name: String,
    /// What belongs in it, in words that such mail would use
    description: Option<String>,
}

#[async_trait]
impl Tool for CreateCategory {
    const NAME: &'static str = "create_category";
    const DESCRIPTION: &'static str = "Add a category. It sorts only mail that arrives afterwards.";
    const EFFECT: Effect = Effect::Creates;
    const NEEDS: &'static str = "change `categories`";
    type Data = OneCategory;

    fn is_allowed(grant: &Grant) -> bool {
        grant.may_change(Change::Categories)
    }

    async fn run(self, agent: &Scoped) -> Result<OneCategory> {
        let change = agent.change::<Self>().await?;
        let category = change.create_category(&self.name, &self.description.unwrap_or_default()).await?;
        change.finish(1).await?;
        Ok(OneCategory { category: CategoryRecord::new(&category, None) })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateCategory {
    name: String,
    new_name: Option<String>,
    description: Option<String>,
}

#[async_trait]
impl Tool for UpdateCategory {
    const NAME: &'static str = "update_category";
    const DESCRIPTION: &'static str = "Rename a category or change its description, which sorts only later mail.";
    const EFFECT: Effect = Effect::Overwrites;
    const NEEDS: &'static str = CreateCategory::NEEDS;
    type Data = OneCategory;

    fn is_allowed(grant: &Grant) -> bool {
        CreateCategory::is_allowed(grant)
    }

    async fn run(self, agent: &Scoped) -> Result<OneCategory> {
        let change = agent.change::<Self>().await?;
        let category =
            change.reword_category(&self.name, self.new_name.as_deref(), self.description.as_deref()).await?;
        let counts = change.mail().count_by_category().await?;
        change.finish(1).await?;
        Ok(OneCategory { category: CategoryRecord::new(&category, counts.get(&Some(category.id))) })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteCategory {
    name: String,
}

#[async_trait]
impl Tool for DeleteCategory {
    const NAME: &'static str = "delete_category";
    const DESCRIPTION: &'static str = "Delete a category. Its mail is kept, unsorted until the owner sorts again.";
    const EFFECT: Effect = Effect::Overwrites;
    const NEEDS: &'static str = CreateCategory::NEEDS;
    type Data = Nothing;

    fn is_allowed(grant: &Grant) -> bool {
        CreateCategory::is_allowed(grant)
    }

    async fn run(self, agent: &Scoped) -> Result<Nothing> {
        let change = agent.change::<Self>().await?;
        change.delete_category(&self.name).await?;
        change.finish(1).await?;
        Ok(Nothing {})
    }
}
