//! Round robin: the machines take turns.

use super::rule::{Line, Rule};
use crate::labs::Policy;
use crate::labs::plan::model::Order;
use crate::labs::plan::run::list::{Candidate, ListSchedule, Pick};
use crate::labs::plan::run::solver::Solver;

pub(super) const POLICY: Policy = Policy {
    name: "round-robin",
    summary: say!(const "Deals the tasks to the machines in turn. It ignores both time and cost."),
    start: |cluster| Solver::start(cluster, Order::Listed, |model| RULE.begin(model)),
};

const RULE: Rule = Rule {
    pseudocode: &[
        (Line::Repeat, say!(const "for each task")),
        (Line::Place, say!(const "  place it on the next machine in turn that may run it")),
    ],
    pick,
    title: say!(const "The next task on each machine"),
    sentence,
};

fn pick(schedule: &ListSchedule) -> Pick {
    let candidates: Vec<Candidate> = schedule.on_each_machine(schedule.next_task()).collect();
    let machine = |index: &usize| candidates[*index].placement.machine;
    let later = (0..candidates.len()).filter(|index| Some(machine(index)) > schedule.last_machine());
    // After the last machine, the first has its turn again. The ids of elastic copies go round the kinds too.
    let chosen = later.min_by_key(machine).unwrap_or_default();
    Pick { candidates, chosen }
}

fn sentence(task: &str, machine: &str, finish: &str) -> String {
    say!(
        "{task} goes to {machine} and finishes at {finish}, because that machine is the next in turn that may run it.",
        task,
        machine,
        finish
    )
}
