//! Hosts in turn.

use super::{Among, FITS, Pick, Rules};
use crate::labs::Policy;
use crate::labs::colocate::run::start;
use crate::labs::colocate::world::World;

pub const POLICY: Policy = Policy {
    name: "round-robin",
    summary: say!(const "The hosts take tasks in turn, and nothing migrates."),
    start: |cluster| start(cluster, &RULES),
};

static RULES: Rules = Rules::blind(
    &[
        "for each waiting task, in order of arrival:",
        "  start it on the next host in turn that has a free slot",
        "  with none, wait",
    ],
    pick,
);

fn pick(world: &mut World, position: usize) -> Pick {
    let hosts = || world.hosts_for(world.queue.waiting[position].task).map(|host| host.id);
    let host = hosts().find(|&host| Some(host) > world.last_host).or_else(|| hosts().next()).expect(FITS);
    Pick {
        position,
        host,
        among: Among::Hosts,
        line: 1,
        why: "that is the next host in turn with a free slot",
    }
}
