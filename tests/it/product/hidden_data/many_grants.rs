//! The same rule at the store, where a grant costs so little that very many can be tried.

use fastrand::Rng;
use mailtag_model::{AgentId, Clock, Condition, Scope};

use super::world::World;
use super::{KEY, install};
use crate::support::block_on;
use crate::support::home::Home;

const GRANTS_PER_WORLD: u64 = 500;

#[test]
fn each_of_many_grants_selects_just_its_mail() {
    let (home, clock) = (Home::new(), Clock::default());
    clock.advance(jiff::SignedDuration::from_secs((36 * 3600 - clock.now().as_second() % 86_400) % 86_400));
    let (engine, now) = (home.engine(&clock), clock.now());
    let grants: u64 = std::env::var("MAILTAG_GRANTS").map_or(2000, |grants| grants.parse().unwrap());
    let mut seen = 0;
    for seed in 0..grants.div_ceil(GRANTS_PER_WORLD) {
        let mut random = Rng::with_seed(seed);
        let mut world = World::random(&mut random, now);
        block_on(async {
            install(&engine, "", &world, KEY).await.unwrap();
            let store = engine.store.of(engine.store.ensure_owner("").await.unwrap());
            let catalog = store.catalog().await.unwrap();
            for _ in 0..GRANTS_PER_WORLD {
                world.grant = world.random_grant(&mut random);
                let scope = Scope::new(AgentId::random(), &world.grant, &catalog, now);
                let selected = store.within(&scope).email_ids(Condition::ANYTHING).await.unwrap();
                for mail in &world.mail {
                    let (email, World { grant, views, .. }) = (&mail.email, &world);
                    let is_selected = selected.contains(&email.id);
                    assert_eq!(is_selected, world.is_visible(mail), "seed {seed}:\n{email:?}\n{grant:?}\n{views:?}");
                }
                seen += selected.len() as u64;
            }
        });
    }
    assert!(seen > grants, "the grants showed too little to prove much");
}
