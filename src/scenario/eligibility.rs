//! Which machines a task may use, and why not the others.

use super::rule::Rule;
use super::{Cluster, Effect, Machine, MachineId, Taint, Task, TaskId};
use crate::base::number::{exact, less};
use crate::base::words::{agreeing, counted, grouped, shortened};

/// The first thing that keeps a task off a machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle<'a> {
    NoSlot,
    Cores(f64),
    Memory(f64),
    Resource(&'a str, f64),
    Taint(&'a Taint),
    Rule(&'a Rule),
    /// The task has no `work`, and its `times` leave the machine out.
    NoTime,
    /// The task is bound to the machine of this name.
    Bound(&'a str),
}

/// What keeps the task off any copy of the machine, even while it is empty.
pub fn obstacle<'a>(task: &'a Task, machine: &'a Machine) -> Option<Obstacle<'a>> {
    if machine.slots == Some(0) {
        return Some(Obstacle::NoSlot);
    }
    if less(machine.cores, task.cores) {
        return Some(Obstacle::Cores(task.cores));
    }
    if machine.memory.is_some_and(|memory| less(memory, task.memory)) {
        return Some(Obstacle::Memory(task.memory));
    }
    let has = |name| machine.resources.get(name).copied().unwrap_or(0.0);
    let lacking = task.needs.iter().find(|&(name, &amount)| less(has(name), amount));
    lacking
        .map(|(name, &amount)| Obstacle::Resource(name, amount))
        .or_else(|| task.repelled_by(machine).map(Obstacle::Taint))
        .or_else(|| task.rules.iter().find(|rule| !rule.prefer && !rule.admits(machine)).map(Obstacle::Rule))
}

impl Task {
    /// A bound task has passed the scheduler already, so only `NoExecute` can keep it off.
    pub fn is_repelled_by(&self, taint: &Taint) -> bool {
        (self.node.is_none() || taint.effect == Effect::NoExecute) && taint.repels(&self.tolerations)
    }

    pub fn repelled_by<'a>(&self, machine: &'a Machine) -> Option<&'a Taint> {
        machine.taints.iter().find(|taint| self.is_repelled_by(taint))
    }
}

impl Obstacle<'_> {
    /// `3 have too few cores (it needs 8)`
    fn describe(&self, machines: usize) -> String {
        let have = agreeing(machines, "has", "have");
        let what = match self {
            Self::NoSlot => format!("{have} no slots"),
            Self::Cores(needed) => format!("{have} too few cores (it needs {})", exact(*needed)),
            Self::Memory(needed) => format!("{have} too little memory (it needs {} GiB)", exact(*needed)),
            Self::Resource(name, needed) => format!("{have} too little {name} (it needs {})", exact(*needed)),
            Self::Taint(taint) => format!("{have} the taint {taint}"),
            Self::Rule(rule) => {
                let rule = rule.short_form().unwrap_or_else(|| format!("\"{rule}\""));
                format!("{} {rule}", agreeing(machines, "fails", "fail"))
            }
            Self::NoTime => format!("{} not in its times", agreeing(machines, "is", "are")),
            Self::Bound(node) => {
                format!("{} not {node}, which it is bound to", agreeing(machines, "is", "are"))
            }
        };
        format!("{} {}", grouped(machines), shortened(&what, 160))
    }
}

impl Cluster {
    /// `None` if the task is eligible for the machine.
    pub fn obstacle(&self, task: TaskId, machine: MachineId) -> Option<Obstacle<'_>> {
        if let Some(node) = self.task(task).node.as_ref().filter(|node| **node != self.machine_name(machine))
        {
            return Some(Obstacle::Bound(node));
        }
        let lacks_time = || !self.task(task).is_service() && self.seconds(task, machine).is_none();
        obstacle(self.task(task), self.machine(machine)).or_else(|| lacks_time().then_some(Obstacle::NoTime))
    }

    /// For a task that is eligible nowhere: `0 of 3 machines can run it: 2 fail zone=eq-eu, 1 has no slots`.
    pub fn why_nowhere(&self, task: TaskId) -> String {
        const MOST_CAUSES: usize = 6;
        if self.machines().len() == 0 {
            return "there are no machines".into();
        }
        let mut tally: Vec<(Obstacle, usize)> = Vec::new();
        let mut others = 0;
        for obstacle in self.machines().filter_map(|machine| self.obstacle(task, machine)) {
            match tally.iter().position(|(seen, _)| *seen == obstacle) {
                Some(index) => tally[index].1 += 1,
                None if tally.len() < MOST_CAUSES => tally.push((obstacle, 1)),
                None => others += 1,
            }
        }
        let others = (others > 0).then(|| format!("{} for other reasons", grouped(others)));
        let causes: Vec<String> =
            tally.iter().map(|(obstacle, count)| obstacle.describe(*count)).chain(others).collect();
        format!("0 of {} can run it: {}", counted(self.machines().len(), "machine"), causes.join(", "))
    }
}
