//! When a beam may drop an inner node.

use crate::base::number::no_more;
use crate::labs::plan::bounds::{Bounds, Capacities};
use crate::labs::plan::model::Model;
use crate::labs::plan::run::solver::State;
use crate::labs::plan::run::tree::{Child, Ends, Reason, Walk};
use crate::scenario::{PlanSettings, Pruning};
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct Pruner {
    rule: Pruning,
    /// If they are switched on.
    bounds: Option<Rc<(Capacities, Bounds)>>,
}

impl Pruner {
    pub(super) fn new(model: &Model, settings: &PlanSettings) -> Self {
        let bounds = (settings.bounds && !model.levels.is_empty()).then(|| Bounds::new(model));
        let bounds = bounds.map(|bounds| Rc::new((bounds.capacities(model, f64::INFINITY), bounds)));
        Self { rule: settings.pruning, bounds }
    }

    /// The bounds place the child's task for a moment, and leave the walk as it was.
    #[inline]
    pub(super) fn reason_to_drop(&self, walk: &mut Walk, rank: usize, state: &State) -> Option<Reason> {
        let child = walk.child(rank);
        let by_rule = match self.rule {
            Pruning::Off => None,
            Pruning::Sound => state.front.covering(child.point).map(|by| Reason::Covered { by }),
            Pruning::Published => walk.node().reached.and_then(|reached| published(reached, child)),
        };
        by_rule.or_else(|| self.by_bounds(walk, rank, state))
    }

    fn by_bounds(&self, walk: &mut Walk, rank: usize, state: &State) -> Option<Reason> {
        let (capacities, bounds) = self.bounds.as_deref()?;
        let depth = walk.depth() + 1;
        let may_beat = walk
            .peek(rank, |partial| bounds.may_beat(&state.model, capacities, partial, depth, &state.front));
        (!may_beat).then_some(Reason::Bounded)
    }
}

/// The thesis' rule. It is not sound: a node that is too slow may still lead to the cheapest schedule,
/// and one that is too dear to the fastest.
fn published(reached: Ends, child: &Child) -> Option<Reason> {
    let largest_makespan = reached.cheapest.makespan;
    let largest_cost = reached.fastest.cost;
    if child.is_undominated() {
        None
    } else if no_more(largest_makespan, child.point.makespan) {
        Some(Reason::AsSlow(reached.cheapest))
    } else {
        no_more(largest_cost, child.point.cost).then_some(Reason::AsDear(reached.fastest))
    }
}
