//! Pods that lose their node: to an outage, to a pod of higher priority, or to a drain.

use super::decision::Decision;
use super::preemption::{Preemption, preemption};
use super::queue::{Queue, Ticket};
use super::state::Placing;
use super::stay::Phase;
use super::step::Step;
use crate::scenario::TaskId;
use crate::schedule::Outcome;

impl Placing {
    /// The stays that are running on the node.
    pub(crate) fn residents(&self, node: usize) -> impl Iterator<Item = usize> {
        self.residents.range((node as u32, 0)..=(node as u32, u32::MAX)).map(|&(_, stay)| stay as usize)
    }

    pub(super) fn preemption(&self, decision: &Decision) -> Option<Preemption> {
        preemption(decision, &self.stays, |node| self.residents(node))
    }

    fn send_back(&mut self, pod: TaskId) {
        self.phases[pod.index()] = Phase::Pending;
        self.queue.add(Ticket::new(&self.model, &self.nodes, pod));
    }

    pub(super) fn take_down(&mut self, node: usize) -> Step {
        let stays: Vec<usize> = self.residents(node).collect();
        for &stay in &stays {
            self.end(stay, Outcome::Stopped);
            self.send_back(self.stays[stay].run.task);
        }
        self.nodes.take_down(node);
        Step::Down { node, pods: stays.len() }
    }

    /// The pod that takes its place is a new one, which is bound to nothing.
    pub(super) fn evict(&mut self, stay: usize) {
        let pod = self.stays[stay].run.task;
        self.end(stay, Outcome::Evicted);
        if self.model.cluster.task(pod).is_terminating() {
            self.phases[pod.index()] = Phase::Gone;
        } else {
            self.nodes.released.insert(pod);
            self.send_back(pod);
        }
    }

    /// The stays that a drain of the node would end.
    pub(super) fn movable(&self, node: usize) -> Vec<usize> {
        let moves = |&stay: &usize| !self.model.cluster.task(self.stays[stay].run.task).belongs_to_its_node();
        self.residents(node).filter(moves).collect()
    }

    /// Cordons the nodes of a run that has ended, and sends their pods back. Gives how many those are. Pods that were
    /// pending before are not tried again.
    pub(super) fn drain(&mut self, nodes: &[usize]) -> usize {
        self.queue = Queue::default();
        let stays: Vec<usize> = nodes.iter().flat_map(|&node| self.movable(node)).collect();
        for &node in nodes {
            self.nodes.set_cordon(node, true);
            self.cordons.push((self.steps, node));
        }
        stays.iter().for_each(|&stay| self.evict(stay));
        self.resume();
        stays.len()
    }
}
