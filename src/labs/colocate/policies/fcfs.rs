//! First come, first served.

use super::{Among, FITS, Pick, Rules};
use crate::labs::Policy;
use crate::labs::colocate::run::start;
use crate::labs::colocate::world::World;

pub const POLICY: Policy = Policy {
    name: "fcfs",
    summary: say!(const "The next waiting task takes the first free slot."),
    start: |cluster| start(cluster, &RULES),
};

static RULES: Rules = Rules::blind(
    &[
        "for each waiting task, in order of arrival:",
        "  start it in the first free slot",
        "  with none, wait",
    ],
    pick,
);

fn pick(world: &mut World, position: usize) -> Pick {
    let host = world.hosts_for(world.queue.waiting[position].task).next().expect(FITS).id;
    Pick { position, host, among: Among::Hosts, line: 1, why: "it is next, and that is the first free slot" }
}
