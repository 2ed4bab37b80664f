//! ProSched without knowledge (ASC): spread the tasks, watch them, and migrate out of conflicts.

use super::{Among, FITS, Pick, Rules};
use crate::labs::Policy;
use crate::labs::colocate::run::start;
use crate::labs::colocate::world::World;

pub const POLICY: Policy = Policy {
    name: "reactive",
    summary: say!(const "Knows nothing in advance, and migrates when the monitor reports a conflict."),
    start: |cluster| start(cluster, &RULES),
};

const PSEUDOCODE: &[&str] = &[
    "for each waiting task, in order of arrival:",
    "  start it on the host with the fewest tasks",
    "  with no free slot, wait",
];

static RULES: Rules = Rules { migrates: true, ..Rules::blind(PSEUDOCODE, pick) };

pub fn pick(world: &mut World, position: usize) -> Pick {
    let hosts = world.hosts_for(world.queue.waiting[position].task);
    let host = hosts.min_by_key(|host| host.jobs.len()).expect(FITS).id;
    Pick { position, host, among: Among::Hosts, line: 1, why: "no host with a free slot has fewer tasks" }
}
