//! Heterogeneous Earliest Finish Time (HEFT). This one appends to a machine, and never fills an earlier gap.

use super::rule::{Line, Rule};
use crate::labs::Policy;
use crate::labs::plan::model::Order;
use crate::labs::plan::run::list::{ListSchedule, Pick};
use crate::labs::plan::run::solver::Solver;

pub(super) const POLICY: Policy = Policy {
    name: "heft",
    summary: say!(const "Takes tasks by upward rank, each to the machine where it finishes first. It ignores cost."),
    start: |cluster| Solver::start(cluster, Order::Ranked, |model| RULE.begin(model)),
};

const RULE: Rule = Rule {
    pseudocode: &[
        (Line::Rank, say!(const "rank each task: its mean time, plus the highest rank that waits for it")),
        (Line::Repeat, say!(const "for each task, by falling rank")),
        (Line::Place, say!(const "  place it on the machine where it finishes first")),
    ],
    pick,
    title: say!(const "The next task on each machine"),
    sentence,
};

fn pick(schedule: &ListSchedule) -> Pick {
    let candidates = schedule.on_each_machine(schedule.next_task());
    Pick::lowest(candidates, |candidate| candidate.placement.finish)
}

fn sentence(task: &str, machine: &str, finish: &str) -> String {
    say!(
        "{task} goes to {machine} and finishes at {finish}, because it has the highest rank left, and finishes no sooner anywhere else.",
        task,
        machine,
        finish
    )
}
