//! What a question does with a run that has ended: it counts steps of its own, and puts other runs in its place.

use super::nodes::Nodes;
use super::queue::Queue;
use super::state::Placing;
use super::stay::Phase;
use super::step::Step;
use crate::labs::place::model::Model;
use crate::schedule::Outcome;
use std::rc::Rc;

impl Placing {
    /// Counts a step that is not the run's own.
    pub(super) fn stand_by(&mut self) {
        self.steps += 1;
        self.latest = Step::StoodBy;
    }

    /// The run as it has ended, on a model with more nodes and with their daemons, about to try its pending pods again.
    pub(super) fn carried_to(&self, model: Model) -> Self {
        let mut run = self.clone();
        run.nodes = self.nodes_on(&model);
        run.model = Rc::new(model);
        run.queue = Queue::default();
        run.phases.resize(run.model.cluster.tasks().len(), Phase::Untried);
        for pod in self.pending().chain(run.pods().skip(self.phases.len())) {
            run.queue.add(run.ticket(pod));
        }
        run.resume();
        run
    }

    /// The nodes as they are, on a model that has more.
    pub(super) fn nodes_on(&self, model: &Model) -> Nodes {
        let mut nodes = Nodes::empty(model);
        nodes.released.clone_from(&self.nodes.released);
        nodes.next_in_turn = self.nodes.next_in_turn;
        for stay in self.stays.iter().filter(|stay| stay.run.outcome == Outcome::Running) {
            nodes.add(model, stay.run.task, stay.run.machine.index());
        }
        (0..self.model.node_count())
            .filter(|&node| self.nodes.used(node).is_down)
            .for_each(|node| nodes.take_down(node));
        nodes
    }

    /// Becomes another run, and goes on counting steps.
    pub(super) fn give_way_to(&mut self, other: Self) {
        let steps = std::mem::replace(self, other).steps;
        self.steps = steps;
        self.latest = Step::StoodBy;
    }
}
