//! The pods that wait for a node. Pending pods are kept in groups that the filters see alike but for their size, and
//! a group is searched only after a change that may let one in, so a long queue costs little more than a short one.

use super::nodes::Nodes;
use super::waiting::{Turn, Waiting};
use crate::labs::place::model::{Model, Pin, Size};
use crate::scenario::TaskId;
use std::collections::{BTreeMap, BTreeSet};

/// A workload's shape, and where the pod may go.
pub(crate) type Likeness = (usize, Pin);

/// A pod as the queue knows it.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    turn: Turn,
    pub likeness: Likeness,
    pub size: Size,
}

impl Ticket {
    pub(crate) fn new(model: &Model, nodes: &Nodes, pod: TaskId) -> Self {
        let workload = model.workload(pod);
        let pin = nodes.pin(model, pod);
        Self {
            turn: (pin.claim(), workload.rank, pod),
            likeness: (workload.shape, pin),
            size: workload.request.size(),
        }
    }

    pub(super) fn turn(&self) -> Turn {
        self.turn
    }
}

/// The nodes on which a group's pods may now find room.
#[derive(Clone)]
pub(super) enum Openings {
    Only(BTreeSet<usize>),
    Any,
}

#[derive(Clone, Default)]
struct Group {
    pods: Waiting,
    /// No pod before this turn fits.
    hope: Option<(Turn, Openings)>,
}

#[derive(Clone, Default)]
pub(crate) struct Queue {
    untried: BTreeSet<Turn>,
    pending: BTreeMap<Likeness, Group>,
    pending_count: usize,
    /// The groups that have a hope, by its turn.
    hopeful: BTreeSet<(Turn, Likeness)>,
}

impl Queue {
    pub(super) fn add(&mut self, ticket: Ticket) {
        self.untried.insert(ticket.turn);
    }

    pub(super) fn hold(&mut self, Ticket { turn, likeness, size }: Ticket) {
        self.untried.remove(&turn);
        self.pending.entry(likeness).or_default().pods.insert(size, turn);
        self.pending_count += 1;
    }

    pub(super) fn remove(&mut self, Ticket { turn, likeness, size }: Ticket) {
        if self.untried.remove(&turn) {
            return;
        }
        let Some(group) = self.pending.get_mut(&likeness) else { return };
        group.pods.remove(size, turn);
        self.pending_count = self.pending_count.saturating_sub(1);
        if group.pods.first().is_none() {
            group.hope.iter().for_each(|hope| _ = self.hopeful.remove(&(hope.0, likeness)));
            self.pending.remove(&likeness);
        }
    }

    /// Whether a pod like this and of its size has failed, and nothing has changed in its favour since.
    pub(super) fn is_hopeless(&self, ticket: Ticket) -> bool {
        self.pending
            .get(&ticket.likeness)
            .is_some_and(|group| group.hope.is_none() && group.pods.holds(ticket.size))
    }

    /// `openings` is given the first pod of each group, and the whole group.
    pub(super) fn wake(&mut self, openings: impl Fn(TaskId, &Waiting) -> Option<Openings>) {
        for (&likeness, Group { pods, hope }) in &mut self.pending {
            let Some(first) = pods.first() else { continue };
            let Some(mut new) = openings(first.2, pods) else { continue };
            if let Some((turn, old)) = hope.take() {
                self.hopeful.remove(&(turn, likeness));
                new = match (old, new) {
                    (Openings::Only(mut old), Openings::Only(new)) => {
                        old.extend(new);
                        Openings::Only(old)
                    }
                    _ => Openings::Any,
                };
            }
            *hope = Some((first, new));
            self.hopeful.insert((first, likeness));
        }
    }

    /// The first pod that is untried, or is pending and now fits.
    pub(super) fn next(
        &mut self,
        first_fitting: impl Fn(&Waiting, &Openings) -> Option<Turn>,
    ) -> Option<TaskId> {
        let untried = self.untried.first();
        let mut found = None;
        while let Some(&(turn, likeness)) =
            self.hopeful.first().filter(|hope| untried.is_none_or(|first| hope.0 < *first))
        {
            if found == Some(turn) {
                return Some(turn.2);
            }
            self.hopeful.pop_first();
            let Group { pods, hope } =
                self.pending.get_mut(&likeness).expect("an empty group loses its hope");
            *hope = hope.take().and_then(|(_, openings)| Some((first_fitting(pods, &openings)?, openings)));
            if let Some((turn, _)) = *hope {
                self.hopeful.insert((turn, likeness));
                found = Some(found.map_or(turn, |found: Turn| found.min(turn)));
            }
        }
        untried.map(|turn| turn.2)
    }

    pub(super) fn footprint(&self) -> usize {
        20 * self.untried.len() + 300 * self.pending_count
    }
}
