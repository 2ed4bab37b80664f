//! ProSched with knowledge (ACC): place each task by the phases that it would run beside.

use super::{Among, FITS, Knowledge, Pick, Rules};
use crate::base::number::less;
use crate::labs::Policy;
use crate::labs::colocate::run::start;
use crate::labs::colocate::world::World;

pub const POLICY: Policy = Policy {
    name: "informed",
    summary: say!(const "Knows the phases, picks the best neighbour, and waits rather than conflict."),
    start: |cluster| start(cluster, &RULES),
};

static RULES: Rules = Rules {
    knowledge: Knowledge::Phases,
    waits_out_conflicts: true,
    migrates: true,
    pseudocode: &[
        "for each waiting task, in order of arrival:",
        "  if a host is empty, start it there",
        "  else start it where the overlapping phases have the best affinity",
        "  if every host is full or would conflict, wait and let others pass",
    ],
    pick,
};

pub fn pick(world: &mut World, position: usize) -> Pick {
    let task = world.queue.waiting[position].task;
    let pick = |host, line, why| Pick { position, host, among: Among::Hosts, line, why };
    if let Some(empty) = world.hosts.iter().find(|host| host.jobs.is_empty() && world.fits(task, host)) {
        return pick(empty.id, 1, "that host is empty");
    }
    // A neighbour of which nothing is known yet counts as just good enough.
    let affinity = |host| world.forecast(task, host).map_or(world.model.matrix.threshold, |it| it.affinity);
    let scored = world.hosts_for(task).map(|host| (host.id, affinity(host)));
    let (host, _) = scored.reduce(|best, next| if less(best.1, next.1) { next } else { best }).expect(FITS);
    pick(host, 2, "no free slot has a better affinity")
}
