//! The result of a lab that produces runs, for the command line.

use super::UnscheduledList;
use crate::base::json;
use crate::scenario::Cluster;
use crate::schedule::{Metric, Outcome, Schedule, Unscheduled};
use serde::{Serialize, Serializer};

pub struct Summary {
    pub headline: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub footnotes: Vec<String>,
}

pub struct RunsReport<'a> {
    pub cluster: &'a Cluster,
    pub schedule: Schedule,
    pub metrics: Vec<Metric>,
    pub notes: Vec<String>,
    pub is_finished: bool,
}

#[derive(Serialize)]
struct Output<'a, More> {
    complete: bool,
    runs: Vec<OutputRun>,
    unscheduled: Vec<OutputUnscheduled<'a>>,
    #[serde(serialize_with = "by_key")]
    metrics: &'a [Metric],
    notes: &'a [String],
    #[serde(flatten)]
    more: More,
}

#[derive(Serialize)]
struct OutputRun {
    task: String,
    machine: String,
    start: f64,
    finish: Option<f64>,
    outcome: Outcome,
}

#[derive(Serialize)]
pub struct OutputUnscheduled<'a> {
    task: String,
    reason: &'a str,
}

impl<'a> OutputUnscheduled<'a> {
    pub fn all(cluster: &Cluster, unscheduled: &'a [Unscheduled]) -> Vec<Self> {
        unscheduled
            .iter()
            .map(|left| Self { task: cluster.task_name(left.task), reason: &left.reason })
            .collect()
    }
}

fn by_key<S: Serializer>(metrics: &&[Metric], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(metrics.iter().map(|metric| (&metric.key, metric.value)))
}

impl RunsReport<'_> {
    pub fn json(&self) -> String {
        self.json_with(())
    }

    /// With the fields of `more` after its own.
    pub(crate) fn json_with(&self, more: impl Serialize) -> String {
        let runs = self.schedule.runs.iter().map(|run| OutputRun {
            task: self.cluster.task_name(run.task),
            machine: self.cluster.machine_name(run.machine),
            start: run.start,
            finish: run.finish.is_finite().then_some(run.finish),
            outcome: run.outcome,
        });
        json::readable(&Output {
            complete: self.is_finished,
            runs: runs.collect(),
            unscheduled: OutputUnscheduled::all(self.cluster, &self.schedule.unscheduled),
            metrics: &self.metrics,
            notes: &self.notes,
            more,
        })
    }

    pub fn summary(&self, headline: String) -> Summary {
        let currency = &self.cluster.scenario().currency;
        let rows = self.metrics.iter().map(|metric| vec![metric.title.clone(), metric.written(currency)]);
        let mut footnotes = UnscheduledList::new(self.cluster, &self.schedule.unscheduled).footnotes();
        footnotes.extend(self.notes.iter().cloned());
        footnotes.extend(
            (!self.is_finished).then(|| say!("The run stopped early; these are its figures so far.")),
        );
        footnotes.push(say!("--json lists each run."));
        Summary { headline, columns: vec![say!("Metric"), say!("Value")], rows: rows.collect(), footnotes }
    }
}
