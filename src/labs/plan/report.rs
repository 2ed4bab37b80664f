//! A Plan result for the command line.

use super::front::{Front, Solution};
use super::model::Model;
use super::{Counters, Proof, Stage};
use crate::base::json;
use crate::base::units::{Units, percent, significant};
use crate::base::words::{counted, grouped, shortened};
use crate::labs::Summary;
use crate::labs::report::OutputUnscheduled;
use serde::{Serialize, Serializer};

pub struct Report<'a> {
    pub model: &'a Model,
    pub front: &'a Front,
    pub proof: Proof,
    pub counters: Counters,
}

#[derive(Serialize)]
struct Output<'a> {
    complete: bool,
    front: Vec<OutputPoint<'a>>,
    unscheduled: Vec<OutputUnscheduled<'a>>,
    notes: &'a [String],
    stats: Counters,
}

#[derive(Serialize)]
struct OutputPoint<'a> {
    makespan: f64,
    cost: f64,
    stage: &'static str,
    width: usize,
    assignment: Assignment<'a>,
}

struct Assignment<'a>(&'a Model, &'a Solution);

impl Assignment<'_> {
    /// Task and machine, in the scenario's order of tasks.
    fn pairs(&self) -> impl Iterator<Item = (String, String)> {
        let Self(Model { cluster, levels, .. }, solution) = self;
        let pairs = levels.iter().zip(solution.machines.iter());
        pairs.map(|(level, &machine)| (cluster.task_name(level.task), cluster.machine_name(machine)))
    }
}

impl Serialize for Assignment<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.pairs())
    }
}

impl<'a> Report<'a> {
    pub fn json(&self) -> String {
        let point = |solution: &'a Solution| OutputPoint {
            makespan: solution.point.makespan,
            cost: solution.point.cost,
            stage: match solution.stage {
                Stage::Greedy => "greedy",
                Stage::Lds => "lds",
                Stage::Beam(_) => "beam",
            },
            width: solution.stage.width(),
            assignment: Assignment(self.model, solution),
        };
        json::readable(&Output {
            complete: self.proof == Proof::Proven,
            front: self.front.solutions().iter().map(point).collect(),
            unscheduled: OutputUnscheduled::all(&self.model.cluster, &self.model.unscheduled),
            notes: &self.model.notes,
            stats: self.counters,
        })
    }

    pub fn summary(&self) -> Summary {
        let solutions = self.front.solutions();
        let currency = &self.model.cluster.scenario().currency;
        let units = Units::telling_apart(currency, solutions.iter().map(|solution| solution.point.pair()));
        let row = |solution: &Solution| {
            let Solution { point, stage, .. } = solution;
            let assignment = Assignment(self.model, solution);
            let pairs: Vec<String> =
                assignment.pairs().take(40).map(|(task, machine)| format!("{task}→{machine}")).collect();
            let (time, seconds) = (units.time(point.makespan), significant(point.makespan, 6));
            vec![time, seconds, units.money(point.cost), stage.to_string(), shortened(&pairs.join(", "), 120)]
        };
        let size = counted(solutions.len(), "point");
        let headline = match self.proof {
            _ if self.model.levels.is_empty() => "No task can run, so there is no front.".into(),
            Proof::Proven => format!("The front has {size}, and is proven complete."),
            Proof::Unfinished => {
                format!("The front so far has {size}. The search stopped early, so it is not proven.")
            }
            Proof::Unsound => {
                format!("The front has {size}. It is not proven: the published pruning can lose points.")
            }
        };
        let Counters { visited, prunable, pruned, removed_share, final_width, last_point_width, .. } =
            self.counters;
        let mut footnotes = vec![
            format!(
                "Nodes: {} visited, {} prunable, {} pruned; {} of the tree removed.",
                grouped(visited),
                grouped(prunable),
                grouped(pruned),
                percent(removed_share)
            ),
            format!("Final width {final_width}; the last point was found at width {last_point_width}."),
        ];
        footnotes.extend(self.model.unscheduled_list().footnotes());
        footnotes.extend(self.model.notes.iter().cloned());
        let columns = vec!["Finish time", "Seconds", "Cost", "Found by", "Assignment"];
        Summary { headline, columns, rows: solutions.iter().map(row).collect(), footnotes }
    }
}
