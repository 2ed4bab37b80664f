//! Where the pods are that rules about neighbours count.

use crate::labs::place::model::{Model, Term};
use crate::scenario::TaskId;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    /// The pods that a term picks out.
    Matching(usize),
    /// The pods that have the term.
    Holding(usize),
    /// The copies of a task entry.
    Copies(usize),
}

/// How many pods of each group are on each node.
#[derive(Clone, Default)]
pub(crate) struct Census(BTreeMap<(Group, u32), u32>);

pub(super) fn shifted(count: u32, by: i64) -> u32 {
    (i64::from(count) + by).clamp(0, u32::MAX.into()) as u32
}

/// No spread counts a pod that is being deleted.
pub(super) fn groups_of(model: &Model, pod: TaskId) -> impl Iterator<Item = Group> {
    let row = model.cluster.task_row(pod);
    let is_terminating = model.cluster.task(pod).is_terminating();
    let counts = move |&&term: &&usize| {
        !(is_terminating && matches!(model.terms.list[term], Term::Spread(_) | Term::Siblings(_)))
    };
    (model.terms.matching(row).iter().filter(counts).map(|&term| Group::Matching(term)))
        .chain(model.terms.own(row).iter().map(|&term| Group::Holding(term)))
        .chain(model.spreads_copies(pod).then_some(Group::Copies(row)))
}

impl Census {
    pub(super) fn change(&mut self, model: &Model, pod: TaskId, node: usize, by: i64) {
        for key in groups_of(model, pod).map(|group| (group, node as u32)) {
            let count = self.0.entry(key).or_default();
            *count = shifted(*count, by);
            if *count == 0 {
                self.0.remove(&key);
            }
        }
    }

    /// Only the nodes that have some.
    pub(crate) fn of(&self, group: Group) -> impl Iterator<Item = (usize, u32)> {
        self.0.range((group, 0)..=(group, u32::MAX)).map(|(&(_, node), &count)| (node as usize, count))
    }

    pub(super) fn footprint(&self) -> usize {
        48 * self.0.len()
    }
}
