//! Runs one policy of a comparison.

use super::fronts::{self, Snapshot};
use crate::base::problem::Problem;
use crate::experiment::replay::Ending;
use crate::experiment::{Budget, Column, Figures};
use crate::labs::LabRun;
use crate::picture::chart::Chart;
use crate::scenario::Scenario;
use crate::scenario::link::Selection;
use crate::schedule::Point;
use serde::{Deserialize, Serialize};

/// What to compare.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ComparisonSetup {
    pub lab: String,
    pub policies: Vec<String>,
    pub budget: Budget,
    pub is_timed: bool,
    /// Whether to keep each policy's own charts.
    pub is_drawn: bool,
    pub currency: String,
}

/// What one policy did.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PolicyResult {
    /// Into the setup's policies.
    pub(super) index: usize,
    pub(super) is_finished: bool,
    pub(super) steps: u64,
    pub(super) columns: Vec<Column>,
    pub(super) figures: Figures,
    /// The keys of the figures that a table should begin with.
    pub(super) leading: Vec<String>,
    /// Those that a log recorded.
    pub(super) recorded: Option<Figures>,
    pub(super) error: Option<Problem>,
    pub(super) notes: Vec<String>,
    pub(super) charts: Vec<Chart>,
    /// The front as it grew. The last is the result, and is whole. Empty in a lab that has no front.
    pub(super) history: Vec<Snapshot>,
}

impl PolicyResult {
    pub(in crate::experiment) fn ending(&self) -> Ending {
        Ending { index: self.index, steps: self.steps, was_stopped: !self.is_finished }
    }
}

impl ComparisonSetup {
    pub fn run(&self, scenario: &Scenario, index: usize, clock: &dyn Fn() -> f64) -> PolicyResult {
        let which = (self.lab.as_str(), self.policies[index].as_str());
        if self.is_timed {
            self.budget.warm_up(scenario.clone(), which, clock);
        }
        let mut history: Vec<Snapshot> = Vec::new();
        let watch = |run: &dyn LabRun, seconds| {
            let front = fronts::thinned(&run.front(), fronts::MOST_IN_SNAPSHOT);
            if !front.is_empty() && history.last().is_none_or(|last| last.front != front) {
                history.push(Snapshot { steps: run.status().step, seconds, front });
            }
        };
        let spent = match self.budget.spend(scenario.clone(), which, clock, watch) {
            Ok(spent) => spent,
            Err(problems) => {
                return PolicyResult {
                    index,
                    error: problems.listed().first().cloned(),
                    ..PolicyResult::default()
                };
            }
        };
        let steps = spent.run.status().step;
        let front = spent.run.front();
        let fastest = front.first().copied();
        if fastest.is_some() {
            history.push(Snapshot { steps, seconds: spent.seconds, front });
        }
        let (columns, figures) = Column::split(spent.metrics(self.is_timed.then_some(&[])));
        let picture = spent.run.picture(&Selection::default());
        let left = picture.unscheduled.total;
        let unscheduled = picture.unscheduled.first.first().map(|(task, reason)| {
            say!(
                "{left} task is unscheduled. {task}: {reason}."
                    | "{left} tasks are unscheduled. {task}: {reason}.",
                left,
                task,
                reason
            )
        });
        let notes = unscheduled.into_iter().chain(picture.notes).collect();
        let charts = if self.is_drawn { own_charts(spent.run.as_ref(), fastest) } else { Vec::new() };
        let leading = spent.run.leading_metrics();
        let recorded = spent.run.recorded().map(|metrics| Column::split(metrics).1);
        let is_finished = spent.is_finished;
        PolicyResult {
            index,
            is_finished,
            steps,
            columns,
            figures,
            leading,
            recorded,
            error: None,
            notes,
            charts,
            history,
        }
    }
}

/// The charts of a run that are worth seeing beside another's. Of a front's schedules they show the fastest.
fn own_charts(run: &dyn LabRun, fastest: Option<Point>) -> Vec<Chart> {
    let mut charts =
        run.charts(&Selection { deadline: fastest.map(|point| point.makespan), ..Selection::default() });
    charts.retain(|chart| !["front", "tree"].contains(&chart.name.as_str()));
    for chart in charts.iter_mut().filter(|chart| fastest.is_some() && chart.name == "timeline") {
        chart.title = say!("Fastest schedule");
    }
    charts
}
