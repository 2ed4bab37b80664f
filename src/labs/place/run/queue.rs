//! The pods that wait for a node. Of pending pods that are alike only the first is tried again, so a long
//! queue costs no more than a short one.

use crate::labs::place::model::{Likeness, Model};
use crate::scenario::TaskId;
use std::collections::{BTreeMap, BTreeSet};

/// A workload's rank, and the pod.
type Turn = (u32, TaskId);

#[derive(Clone, Default)]
pub(crate) struct Queue {
    untried: BTreeSet<Turn>,
    pending: BTreeMap<Likeness, BTreeSet<Turn>>,
    /// Pending pods that a change may have made room for.
    hopeful: BTreeSet<Turn>,
}

fn turn(model: &Model, pod: TaskId) -> Turn {
    (model.workload(pod).rank, pod)
}

impl Queue {
    pub(super) fn add(&mut self, model: &Model, pod: TaskId) {
        self.untried.insert(turn(model, pod));
    }

    pub(super) fn hold(&mut self, model: &Model, pod: TaskId) {
        self.untried.remove(&turn(model, pod));
        self.pending.entry(model.likeness(pod)).or_default().insert(turn(model, pod));
    }

    pub(crate) fn remove(&mut self, model: &Model, pod: TaskId) {
        let turn = turn(model, pod);
        let likeness = model.likeness(pod);
        if self.untried.remove(&turn) {
            return;
        }
        let Some(alike) = self.pending.get_mut(&likeness) else { return };
        alike.remove(&turn);
        if self.hopeful.remove(&turn) {
            self.hopeful.extend(alike.first());
        }
        if alike.is_empty() {
            self.pending.remove(&likeness);
        }
    }

    pub(super) fn wake(&mut self, may_fit: impl Fn(TaskId) -> bool) {
        self.hopeful.extend(self.pending.values().filter_map(BTreeSet::first).filter(|turn| may_fit(turn.1)));
    }

    /// The first pod that is untried, or is pending and now fits.
    pub(crate) fn next(&mut self, fits: impl Fn(TaskId) -> bool) -> Option<TaskId> {
        let untried = self.untried.first();
        while let Some(&(_, pod)) =
            self.hopeful.first().filter(|turn| untried.is_none_or(|first| *turn < first))
        {
            if fits(pod) {
                return Some(pod);
            }
            self.hopeful.pop_first();
        }
        untried.map(|turn| turn.1)
    }

    pub(super) fn footprint(&self) -> usize {
        16 * (self.untried.len() + self.pending.values().map(|alike| alike.len() + 12).sum::<usize>())
    }
}
