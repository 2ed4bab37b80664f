//! Which nodes can go. It is a heuristic: each is tried once, the dearest first, and stays gone if its pods find room.

use super::turn::{Hindrance, Turn};
use crate::base::order::Orderable;
use crate::labs::place::model::question::is_control_plane;
use crate::labs::place::run::decision::Decision;
use crate::labs::place::run::state::Placing;
use crate::labs::place::run::stay::Phase;
use crate::scenario::TaskId;
use std::rc::Rc;

/// Up to this many nodes, those that go must also be safe to drain all at once, which takes a run for each.
const MOST_FOR_JOINT_DRAIN: usize = 200;

#[derive(Clone, Default)]
pub(crate) struct Shrinking {
    order: Option<Rc<[usize]>>,
    tried: usize,
    pub removed: Vec<usize>,
}

impl Shrinking {
    pub(super) fn advance(&mut self, run: &mut Placing, before: &Placing) -> Turn {
        let order = self.order.get_or_insert_with(|| dearest_first(before).into());
        let Some(&node) = order.get(self.tried) else { return Turn::Answered };
        self.tried += 1;
        if is_control_plane(run.model.machine(node)) {
            return Turn::Kept { node, why: Hindrance::ControlPlane };
        }
        self.removed.push(node);
        let is_small = run.model.node_count() <= MOST_FOR_JOINT_DRAIN;
        match first_stranded(run, node)
            .or_else(|| is_small.then(|| stranded_jointly(before, &self.removed))?)
        {
            Some(pod) => {
                self.removed.pop();
                Turn::Kept { node, why: Hindrance::Strands(pod) }
            }
            None => Turn::Removed { node, pods: run.drain(&[node]) },
        }
    }
}

/// Of those at one price, the one with the fewest pods to move comes first.
fn dearest_first(run: &Placing) -> Vec<usize> {
    let mut nodes: Vec<_> = (0..run.model.node_count())
        .map(|node| (node, run.model.machine(node).price, run.movable(node).len()))
        .collect();
    nodes.order_by(|a, b| b.1.total_cmp(&a.1).then(a.2.cmp(&b.2)));
    nodes.into_iter().map(|(node, ..)| node).collect()
}

/// Moves the node's pods as a drain would, and then back. A copy of a large cluster for each node would take too long.
fn first_stranded(run: &mut Placing, node: usize) -> Option<TaskId> {
    let model = run.model.clone();
    let mut pods: Vec<TaskId> = run.movable(node).into_iter().map(|stay| run.stays[stay].run.task).collect();
    let next_in_turn = run.nodes.next_in_turn;
    let newly_released: Vec<TaskId> =
        pods.iter().copied().filter(|&pod| run.nodes.released.insert(pod)).collect();
    pods.order_by_key(|&pod| run.ticket(pod).turn());
    let nodes = &mut run.nodes;
    nodes.set_cordon(node, true);
    pods.iter().for_each(|&pod| nodes.remove(&model, pod, node));

    let mut moves = Vec::new();
    let stranded =
        pods.iter().copied().filter(|&pod| !model.cluster.task(pod).is_terminating()).find(|&pod| {
            let Some(offer) = (run.method.pick)(&Decision::new(&model, nodes, pod)) else { return true };
            nodes.add(&model, pod, offer.node());
            nodes.next_in_turn = offer.node() + 1;
            moves.push((pod, offer.node()));
            false
        });

    moves.into_iter().for_each(|(pod, other)| nodes.remove(&model, pod, other));
    pods.iter().for_each(|&pod| nodes.add(&model, pod, node));
    newly_released.iter().for_each(|pod| _ = nodes.released.remove(pod));
    nodes.set_cordon(node, false);
    nodes.next_in_turn = next_in_turn;
    stranded
}

fn stranded_jointly(before: &Placing, nodes: &[usize]) -> Option<TaskId> {
    let mut trial = before.clone();
    trial.stand_by();
    trial.drain(nodes);
    while !trial.is_finished() {
        trial.advance();
    }
    trial.pending().find(|pod| before.phases[pod.index()] != Phase::Pending)
}
