//! The schedule on show: its timeline, and its bill if there is more to pay for than running.

mod arrows;
mod bill;
mod cores;
mod extras;
mod lane;
mod links;
mod timeline;
mod usage;

use crate::base::order::Orderable;
use crate::labs::plan::model::Model;
use crate::picture::chart::Chart;
use crate::scenario::MachineId;
use crate::scenario::link::Selection;
use crate::schedule::{Point, Run, Schedule};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;
use usage::Usage;

/// Up to this many machines, the unused ones get a lane too.
const FEW_MACHINES: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScheduleCharts {
    pub point: Point,
    pub timeline: Rc<Chart>,
    /// For a scenario with boots, transfers, billing steps or dependencies.
    pub bill: Option<Rc<Chart>>,
}

impl ScheduleCharts {
    pub(in crate::labs::plan::view) fn new(
        model: &Model,
        schedule: &Schedule,
        selection: &Selection,
    ) -> Self {
        let cluster = &model.cluster;
        let scenario = model.cluster.scenario();
        let mut by_machine: BTreeMap<MachineId, Vec<Run>> = BTreeMap::new();
        if cluster.machines().len() <= FEW_MACHINES && !model.fleet.is_elastic {
            by_machine.extend(cluster.machines().map(|machine| (machine, Vec::new())));
        }
        schedule.runs.iter().for_each(|&run| by_machine.entry(run.machine).or_default().push(run));
        let mut usages: Vec<Usage> =
            by_machine.into_iter().map(|(machine, runs)| Usage::new(cluster, machine, runs)).collect();
        usages.order_by_key(|usage| cluster.kind(usage.machine));
        let timeline = Rc::new(timeline::chart(cluster, schedule, &usages, selection));

        let has_transfers = scenario.machines.iter().any(|machine| machine.bandwidth.is_some())
            && scenario.tasks.iter().any(|task| task.size > 0.0);
        let is_itemised = has_transfers
            || model.is_pipeline()
            || !model.fleet.is_simple()
            || model.tariffs.iter().any(|tariff| !tariff.is_plain());
        usages.retain(|usage| !usage.runs.is_empty());
        Self {
            point: schedule.point,
            timeline,
            bill: is_itemised.then(|| Rc::new(bill::chart(cluster, &usages))),
        }
    }
}
