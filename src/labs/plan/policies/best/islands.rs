//! A front for each machine type alone. On the whole price list, a mixed plan soon overtakes a type's first
//! plans, and polishing would never find out how good they can become.

use crate::labs::plan::run::front::{Front, Solution};
use crate::labs::plan::run::results::Stage;
use crate::scenario::MachineId;
use crate::schedule::Point;
use std::collections::BTreeMap;

/// A point is worth keeping if it would join the whole front with this share of its time and its cost.
const NEAR: f64 = 0.95;

/// By the first machine of the type.
#[derive(Clone, Default)]
pub(super) struct Islands(BTreeMap<MachineId, Front>);

fn is_near(whole: &Front, point: Point) -> bool {
    whole.covering(Point { makespan: NEAR * point.makespan, cost: NEAR * point.cost }).is_none()
}

impl Islands {
    pub(super) fn offer(
        &mut self,
        first: MachineId,
        whole: &Front,
        point: Point,
        machines: &[MachineId],
        starts: &[f64],
    ) {
        if !is_near(whole, point) {
            return;
        }
        let front = self.0.entry(first).or_default();
        if front.covering(point).is_none() {
            let (machines, starts) = (machines.into(), Some(starts.into()));
            front.insert(Solution { point, stage: Stage::Polishing, step: 0, machines, starts });
        }
    }

    /// Each point that is near the whole front: its type, that type's front, and its index there. It forgets
    /// the types that have none.
    pub(super) fn contenders(&mut self, whole: &Front) -> Vec<(MachineId, &Front, usize)> {
        self.0.retain(|_, front| front.points().any(|point| is_near(whole, point)));
        let mut contenders = Vec::new();
        for (&first, front) in &self.0 {
            let near = front.points().enumerate().filter(|&(_, point)| is_near(whole, point));
            contenders.extend(near.map(|(index, _)| (first, front, index)));
        }
        contenders
    }

    pub(super) fn footprint(&self) -> usize {
        self.0.values().map(Front::footprint).sum()
    }
}
