//! Where the pods are that rules about neighbours count.

use crate::labs::place::model::Model;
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

impl Census {
    pub(super) fn change(&mut self, model: &Model, pod: TaskId, node: usize, by: i32) {
        let row = model.cluster.task_row(pod);
        let matching = model.terms.matching(row).iter().map(|&term| Group::Matching(term));
        let holding = model.terms.own(row).iter().map(|&term| Group::Holding(term));
        let copies = model.spreads_by_default(pod).then_some(Group::Copies(row));
        for key in matching.chain(holding).chain(copies).map(|group| (group, node as u32)) {
            let count = self.0.entry(key).or_default();
            *count = count.saturating_add_signed(by);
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
