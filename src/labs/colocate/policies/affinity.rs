//! ProSched's static policy: the slot chooses the task.

use super::{Among, FITS, Knowledge, Pick, Rules};
use crate::base::number::less;
use crate::labs::Policy;
use crate::labs::colocate::run::start;
use crate::labs::colocate::world::World;

pub const POLICY: Policy = Policy {
    name: "affinity",
    summary: say!(const "A free slot takes the waiting task that best suits its neighbour; nothing migrates."),
    start: |cluster| start(cluster, &RULES),
};

const PSEUDOCODE: &[&str] = &[
    "for each free slot, on the emptiest host first:",
    "  with no neighbour, take the next waiting task",
    "  else take the one whose overlapping phases have the best affinity",
    "the others wait",
];

static RULES: Rules = Rules { knowledge: Knowledge::Phases, ..Rules::blind(PSEUDOCODE, pick) };

fn pick(world: &mut World, first: usize) -> Pick {
    let hosts = world.hosts_for(world.queue.waiting[first].task);
    let host = hosts.min_by_key(|host| host.jobs.len()).expect(FITS);
    let pick = |position, among, line, why| Pick { position, host: host.id, among, line, why };
    if host.jobs.is_empty() {
        return pick(first, Among::Hosts, 1, "it is next, and that host is empty");
    }
    let (ceilings, mut best) = (world.ceilings(host), (first, 0.0));
    for (position, next) in world.waiting_rows() {
        if world.opening(next).is_none_or(|kind| best.1 < ceilings[kind])
            && let Some(overlap) = world.forecast(next.task, host).filter(|it| less(best.1, it.affinity))
            && world.fits(next.task, host)
        {
            best = (position, overlap.affinity);
        }
    }
    pick(best.0, Among::Tasks, 2, "no waiting task suits that host better")
}
