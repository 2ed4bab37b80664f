//! Which pod is tried next, once a change may have made room for one that is pending.

use super::decision::Decision;
use super::queue::Openings;
use super::state::Placing;
use super::waiting::{Room, Turn, Waiting};
use crate::labs::place::model::{Offer, Pin};
use crate::scenario::TaskId;
use std::collections::BTreeSet;

impl Placing {
    pub(super) fn next_to_try(&mut self) -> Option<TaskId> {
        let model = &*self.model;
        let nodes = &self.nodes;
        let freed = std::mem::take(&mut self.freed);
        if !freed.is_empty() {
            self.queue.wake(|pod, alike| {
                let workload = model.workload(pod);
                let pin = nodes.pin(model, pod);
                let is_running = matches!(pin, Pin::Running(_));
                if is_running || workload.preempts || model.terms.binds(model.cluster.task_row(pod)) {
                    return Some(Openings::Any);
                }
                let opens = |&node: &usize| {
                    alike.may_fit(&|size| nodes.has_room(model, node, &workload.request, size))
                };
                let open: BTreeSet<usize> =
                    freed.range(pin.nodes(model.node_count())).copied().filter(opens).collect();
                (!open.is_empty()).then_some(Openings::Only(open))
            });
        }
        let mut queue = std::mem::take(&mut self.queue);
        let next = queue.next(|alike, openings| self.first_fitting(alike, openings));
        self.queue = queue;
        next
    }

    fn first_fitting(&self, alike: &Waiting, openings: &Openings) -> Option<Turn> {
        let first = alike.first()?;
        let decision = Decision::new(&self.model, &self.nodes, first.2);
        let on_node = |best: Option<Turn>, node: usize| {
            if best == Some(first)
                || !decision.suits_neighbours(node)
                || !alike.may_fit(&|size| decision.has_room(node, size))
            {
                return best;
            }
            let room = Room { bound: decision.most_room(node), fits: &|size| decision.has_room(node, size) };
            alike.first_fitting(&room, best)
        };
        let fitting = match openings {
            Openings::Only(nodes) => {
                nodes.iter().copied().filter(|&node| decision.is_offered(node)).fold(None, on_node)
            }
            Openings::Any => decision.offers().iter().map(Offer::node).fold(None, on_node),
        };
        fitting.or_else(|| self.preemption(&decision).map(|_| first))
    }
}
