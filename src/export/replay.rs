//! Takes a run to the place that is exported.

use crate::base::number::index_at;
use crate::base::problem::Problems;
use crate::labs::menu::{self, Item, MENU};
use crate::labs::{self, LabRun, Status};
use crate::picture::chart::Chart;
use crate::scenario::link::Selection;
use crate::scenario::{Cluster, Scenario};
use serde::{Deserialize, Serialize};

/// A place in a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Source {
    pub lab: Option<String>,
    pub policy: Option<String>,
    /// `None` is the end.
    pub step: Option<u64>,
    pub selection: Selection,
    /// Where the app is served, for the report's link.
    pub address: String,
}

/// A run that has been taken to a place, and the files that can be made of it.
pub struct Exports {
    pub run: Box<dyn LabRun>,
    pub(super) cluster: Cluster,
    pub(super) item: Item,
    pub(super) source: Source,
    pub(super) charts: Vec<Chart>,
}

impl Exports {
    /// `goes_on` is asked every so often, and may stop the run short.
    pub fn new(
        scenario: Scenario,
        mut source: Source,
        goes_on: &mut dyn FnMut(&dyn LabRun) -> bool,
    ) -> Result<Self, Problems> {
        let lab = source.lab.as_deref();
        let policy = source.policy.as_deref();
        let item = MENU[menu::find(lab, policy)?];
        let mut run = labs::start(scenario.clone(), lab, policy)?;
        let stride = run.stride().max(1);
        // As in the player, a picture looks back one stride. Without a known last step, any may be it.
        let records_from = source.step.map_or(0, |step| step.saturating_sub(stride));
        run.set_recording(false);
        let has_arrived = |status: Status| status.is_finished || Some(status.step) == source.step;
        while !has_arrived(run.status()) {
            if run.status().step == records_from {
                run.set_recording(true);
            }
            run.step();
            if run.status().step % stride == 0 && !goes_on(run.as_ref()) {
                break;
            }
        }
        run.check_script()?;
        if run.status().is_finished && records_from > run.status().step.saturating_sub(stride) {
            // It ended before the step that was asked for, with too little recorded.
            return Self::new(scenario, Source { step: Some(run.status().step), ..source }, &mut |_| true);
        }
        if !has_arrived(run.status()) && !source.selection.has_limits() {
            // Nobody chose this step, so a whole schedule is of more use than the one that it works on.
            let front = run.front();
            let preferred = front.get(index_at(front.len(), scenario.plan.preference));
            let shown = run.shown_schedule(&source.selection).point;
            source.selection.deadline =
                preferred.filter(|&&point| point != shown).map(|point| point.makespan);
        }
        let charts = labs::timeline::charts(run.as_ref(), &scenario, &source.selection);
        let cluster = Cluster::new(scenario);
        let cluster = if item.lab == "plan" { cluster.for_plan() } else { cluster };
        Ok(Self { run, cluster, item, source, charts })
    }

    pub fn charts(&self) -> &[Chart] {
        &self.charts
    }
}
