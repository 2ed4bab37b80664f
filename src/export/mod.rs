//! Results in other people's formats. Each export is a file, and is asked for by its name.

mod report;
mod results;
mod tables;
mod trace;

pub use tables::{machines_csv, tasks_csv};

use crate::base::number::index_at;
use crate::base::problem::{Problem, Problems};
use crate::base::wire;
use crate::base::words::{joined, quoted};
use crate::labs::menu::{self, Item, MENU};
use crate::labs::{self, LabRun, Status};
use crate::picture::chart::{self, Chart};
use crate::scenario::link::Selection;
use crate::scenario::{Cluster, Patch, Scenario};
use serde::{Deserialize, Serialize};

/// Besides the charts.
const FILES: [&str; 10] = [
    "front.csv",
    "front.json",
    "runs.csv",
    "runs.json",
    "metrics.csv",
    "metrics.json",
    "machines.csv",
    "tasks.csv",
    "trace.json",
    "report.html",
];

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub scenario: Patch,
    pub source: Source,
    /// The name of the file to answer with, or `None` for an `Overview`.
    pub file: Option<String>,
}

/// What there is to export.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub names: Vec<String>,
    pub figures: Vec<Figure>,
    pub is_finished: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub name: String,
    pub title: String,
    pub svg: String,
}

pub fn run(job: Job) -> Result<Vec<u8>, Problems> {
    let scenario = job.scenario.unpacked();
    if let Some(table) = job.file.as_deref().and_then(|name| table(&scenario, name)) {
        return Ok(wire::write(&table));
    }
    let exports = Exports::new(scenario, job.source, &mut |_| true)?;
    Ok(match job.file {
        Some(name) => wire::write(&exports.file(&name)?),
        None => wire::write(&exports.overview()),
    })
}

/// Whether some lab has a file of this name that is not a chart.
pub fn is_known(name: &str) -> bool {
    FILES.contains(&name)
}

/// The files that need no run.
pub fn table(scenario: &Scenario, name: &str) -> Option<String> {
    match name {
        "machines.csv" => Some(machines_csv(scenario)),
        "tasks.csv" => Some(tasks_csv(scenario)),
        _ => None,
    }
}

/// A run that has been taken to a place, and the files that can be made of it.
pub struct Exports {
    pub run: Box<dyn LabRun>,
    cluster: Cluster,
    item: Item,
    source: Source,
    charts: Vec<Chart>,
}

impl Exports {
    /// `goes_on` is asked every so often, and may stop the run short.
    pub fn new(
        scenario: Scenario,
        source: Source,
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
        if run.status().is_finished && records_from > run.status().step.saturating_sub(stride) {
            // It ended before the step that was asked for, with too little recorded.
            return Self::new(scenario, Source { step: Some(run.status().step), ..source }, &mut |_| true);
        }
        let mut source = source.clone();
        if !has_arrived(run.status()) && !source.selection.has_limits() {
            // Nobody chose this step, so a whole schedule is of more use than the one that it works on.
            let front = run.front();
            let preferred = front.get(index_at(front.len(), scenario.plan.preference));
            let shown = run.shown_schedule(&source.selection).point;
            source.selection.deadline =
                preferred.filter(|&&point| point != shown).map(|point| point.makespan);
        }
        let charts = run.charts(&source.selection);
        Ok(Self { run, cluster: Cluster::new(scenario), item, source, charts })
    }

    pub fn charts(&self) -> &[Chart] {
        &self.charts
    }

    /// Whether the lab's result is a front of schedules, even if it has no point yet.
    fn has_front(&self) -> bool {
        self.item.lab == "plan"
    }

    pub fn names(&self) -> Vec<String> {
        let files = FILES.iter().filter(|name| self.has_front() || !name.starts_with("front"));
        let charts = self.charts.iter().map(|chart| format!("{}.svg", chart.name));
        charts.chain(files.map(|&name| name.to_owned())).collect()
    }

    fn overview(&self) -> Overview {
        let figure = |chart: &Chart| Figure {
            name: chart.name.clone(),
            title: chart.title.clone(),
            svg: chart::svg(chart),
        };
        Overview {
            names: self.names(),
            figures: self.charts.iter().map(figure).collect(),
            is_finished: self.run.status().is_finished,
        }
    }

    pub fn file(&self, name: &str) -> Result<String, Problem> {
        let (run, cluster) = (self.run.as_ref(), &self.cluster);
        let schedule = || run.shown_schedule(&self.source.selection);
        Ok(match name {
            "front.csv" if self.has_front() => results::front_csv(cluster, &run.schedules()),
            "front.json" if self.has_front() => run.json(),
            "runs.json" if self.has_front() => {
                results::point_json(cluster, schedule(), run.status().is_finished)
            }
            "runs.json" => run.json(),
            "runs.csv" => results::runs_csv(cluster, &schedule()),
            "metrics.csv" => results::metrics_csv(&run.metrics(), &cluster.scenario().currency),
            "metrics.json" => results::metrics_json(&run.metrics()),
            "trace.json" => trace::trace(cluster, &schedule())?,
            "report.html" => report::report(self),
            _ => {
                let chart = self.charts.iter().find(|chart| name.strip_suffix(".svg") == Some(&chart.name));
                chart
                    .map(chart::svg)
                    .or_else(|| table(cluster.scenario(), name))
                    .ok_or_else(|| self.unknown(name))?
            }
        })
    }

    pub fn check_name(&self, name: &str) -> Result<(), Problem> {
        if self.names().iter().any(|known| known == name) { Ok(()) } else { Err(self.unknown(name)) }
    }

    fn unknown(&self, name: &str) -> Problem {
        let remedy = match name.strip_suffix(".png") {
            Some(stem) => format!("Only the app makes a PNG; ask for {}", quoted(&format!("{stem}.svg"))),
            None => format!("Use {}", joined(&self.names(), "or")),
        };
        Problem::new("the export", format!("{} has no {}", self.item.lab_title, quoted(name)), remedy)
    }
}
