//! Reactive towards a task that it has never seen, and informed by history afterwards.

use super::{Knowledge, Pick, Rules, informed, reactive};
use crate::labs::Policy;
use crate::labs::colocate::run::start;
use crate::labs::colocate::world::World;

pub const POLICY: Policy = Policy {
    name: "learning",
    summary: say!(const "Reactive for a task with no history, and informed by its history afterwards."),
    start: |cluster| start(cluster, &RULES),
};

static RULES: Rules = Rules {
    knowledge: Knowledge::History,
    waits_out_conflicts: true,
    migrates: true,
    pseudocode: &[
        "for each waiting task, in order of arrival:",
        "  with a history, start it on an empty host",
        "    or else where the overlapping phases have the best affinity",
        "  with no history, start it on the host with the fewest tasks",
        "  if every host is full or would conflict, wait and let others pass",
    ],
    pick,
};

fn pick(world: &mut World, position: usize) -> Pick {
    if world.knows(world.queue.waiting[position].task) {
        informed::pick(world, position)
    } else {
        let why = "it has no history, and no host with a free slot has fewer tasks";
        Pick { line: 3, why, ..reactive::pick(world, position) }
    }
}
