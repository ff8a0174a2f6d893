//! The programs' allocator is mimalloc, since a first sync frees on one thread what it allocated on another, which
//! slows the system's down.

use mimalloc::{MiMalloc, option_set, sys};

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

const RESERVE_KIB: i32 = 32 << 10;
const PURGE_DELAY_MS: i32 = 50;

/// Its defaults suit a large server: they would break a limit on address space, and hold freed memory for long.
pub fn tune() {
    option_set(sys::mi_option_arena_reserve, RESERVE_KIB.into());
    option_set(sys::mi_option_purge_delay, PURGE_DELAY_MS.into());
}
