//! Several policies on one scenario.

mod charts;
pub mod fronts;
mod replays;
mod report;
mod run;

pub use run::{ComparisonSetup, PolicyResult};

use super::Column;
use crate::base::measure::Measure;
use crate::base::problem::Problem;
use crate::schedule::Better;
use fronts::JointFront;

pub struct Comparison {
    setup: ComparisonSetup,
    entries: Vec<PolicyResult>,
    columns: Vec<Column>,
    joint_front: Option<JointFront>,
}

impl Comparison {
    /// Some policies may be missing, as when they are still running.
    pub fn new(setup: ComparisonSetup, mut entries: Vec<PolicyResult>) -> Self {
        entries.sort_by_key(|entry| entry.index);
        let results = entries.iter().filter_map(|entry| entry.history.last());
        let joint_front = JointFront::new(results.flat_map(|result| result.front.iter().copied()).collect());
        let mut columns = Vec::new();
        if let Some(joint_front) = &joint_front {
            let key = "hypervolume".to_owned();
            let title = say!("Front quality (hypervolume)");
            for entry in &mut entries {
                let share = entry.history.last().map(|result| joint_front.share(&result.front));
                entry.figures.set(&key, share);
            }
            columns.push(Column { key, title, measure: Measure::Share, better: Better::Higher });
        }
        entries.iter().for_each(|entry| Column::unite(&mut columns, entry.columns.clone()));
        Self { setup, entries, columns, joint_front }
    }

    pub fn check_any_ran(&self) -> Result<(), Problem> {
        super::check_any_ran(self.entries.iter().map(|entry| entry.error.as_ref()))
    }

    fn policy(&self, entry: &PolicyResult) -> &str {
        &self.setup.policies[entry.index]
    }
}
