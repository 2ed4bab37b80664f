//! Several policies on one scenario.

mod charts;
pub mod fronts;
mod report;

use super::{Budget, Column, Figures};
use crate::base::measure::Measure;
use crate::base::problem::Problem;
use crate::base::words::{agreeing, counted};
use crate::labs::LabRun;
use crate::picture::chart::Chart;
use crate::scenario::Scenario;
use crate::scenario::link::Selection;
use crate::schedule::Better;
use fronts::{Snapshot, Yardstick};
use serde::{Deserialize, Serialize};

/// What to compare.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contest {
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
pub struct Entry {
    /// Into the contest's policies.
    index: usize,
    is_finished: bool,
    steps: u64,
    columns: Vec<Column>,
    figures: Figures,
    error: Option<String>,
    notes: Vec<String>,
    charts: Vec<Chart>,
    /// The front as it grew. The last is the result, and is whole. Empty in a lab that has no front.
    history: Vec<Snapshot>,
}

pub struct Comparison {
    contest: Contest,
    entries: Vec<Entry>,
    columns: Vec<Column>,
    yardstick: Option<Yardstick>,
}

impl Contest {
    pub fn run(&self, scenario: &Scenario, index: usize, clock: &dyn Fn() -> f64) -> Entry {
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
                return Entry { index, error: problems.lines().into_iter().next(), ..Entry::default() };
            }
        };
        let (steps, front) = (spent.run.status().step, spent.run.front());
        let fastest = front.first().copied();
        if fastest.is_some() {
            history.push(Snapshot { steps, seconds: spent.seconds, front });
        }
        let (columns, figures) = Column::split(spent.metrics(self.is_timed.then_some(&[])));
        let picture = spent.run.picture(&Selection::default());
        let left = picture.unscheduled.total;
        let unscheduled = picture.unscheduled.first.first().map(|(task, reason)| {
            format!(
                "{} {} unscheduled. {task}: {reason}.",
                counted(left, "task"),
                agreeing(left, "is", "are")
            )
        });
        let notes = unscheduled.into_iter().chain(picture.notes).collect();
        let charts = if self.is_drawn { charts::own(spent.run.as_ref(), fastest) } else { Vec::new() };
        let is_finished = spent.is_finished;
        Entry { index, is_finished, steps, columns, figures, error: None, notes, charts, history }
    }
}

impl Comparison {
    /// Some policies may be missing, as when they are still running.
    pub fn new(contest: Contest, mut entries: Vec<Entry>) -> Self {
        entries.sort_by_key(|entry| entry.index);
        let results = entries.iter().filter_map(|entry| entry.history.last());
        let yardstick = Yardstick::new(results.flat_map(|result| result.front.iter().copied()).collect());
        let mut columns = Vec::new();
        if let Some(yardstick) = &yardstick {
            let (key, title) = ("hypervolume".to_owned(), "Front quality (hypervolume)".into());
            for entry in &mut entries {
                let share = entry.history.last().map(|result| yardstick.share(&result.front));
                entry.figures.set(&key, share);
            }
            columns.push(Column { key, title, measure: Measure::Share, better: Better::Higher });
        }
        entries.iter().for_each(|entry| Column::unite(&mut columns, entry.columns.clone()));
        Self { contest, entries, columns, yardstick }
    }

    pub fn check_any_ran(&self) -> Result<(), Problem> {
        super::check_any_ran(self.entries.iter().map(|entry| entry.error.as_deref()))
    }

    fn policy(&self, entry: &Entry) -> &str {
        &self.contest.policies[entry.index]
    }
}
