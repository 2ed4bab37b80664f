//! A waiting task drawn by lot.

use super::{Among, FITS, Pick, Rules};
use crate::labs::Policy;
use crate::labs::colocate::run::start;
use crate::labs::colocate::world::World;

pub const POLICY: Policy = Policy {
    name: "random",
    summary: say!(const "A waiting task, drawn by lot, takes the first free slot."),
    start: |cluster| start(cluster, &RULES),
};

static RULES: Rules = Rules::blind(
    &[
        "while a slot is free:",
        "  draw a waiting task, and start it in the first free slot",
        "the others wait",
    ],
    pick,
);

fn pick(world: &mut World, first: usize) -> Pick {
    let length = world.queue.waiting.len();
    let drawn = first + world.dice.below(length - first);
    let free: Vec<_> = world.hosts.iter().filter(|host| host.has_room()).collect();
    // If the drawn task may use none of the free slots, the lot passes to the next.
    let place = |position: usize| {
        let host = free.iter().find(|host| world.fits(world.queue.waiting[position].task, host))?;
        Some((position, host.id))
    };
    let (position, host) = (drawn..length).chain([first]).find_map(place).expect(FITS);
    Pick { position, host, among: Among::Lots, line: 1, why: "it was drawn by lot for the first free slot" }
}
