//! A Plan result for scripts, comparisons and the command line.

use super::best::Gap;
use super::front::{Front, Solution};
use super::model::Model;
use super::{Counters, Proof, Stage};
use crate::base::json;
use crate::base::measure::Measure;
use crate::base::units::{Units, percent, significant};
use crate::base::words::{counted, grouped, shortened};
use crate::labs::Summary;
use crate::labs::report::OutputUnscheduled;
use crate::scenario::{Cluster, TaskId};
use crate::schedule::{Better, Metric, Schedule};
use serde::{Serialize, Serializer};

/// A terminal's table lists at most this many points.
const MOST_ROWS: usize = 200;

pub struct Report<'a> {
    pub model: &'a Model,
    pub front: &'a Front,
    pub proof: Proof,
    pub counters: Counters,
    /// Whether the counters of nodes and widths mean anything.
    pub has_tree: bool,
    pub gap: Option<Gap>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
struct Output<'a> {
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<&'a Gap>,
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
    /// Only in a pipeline, where the assignment alone does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<Starts<'a>>,
}

struct Assignment<'a>(&'a Model, &'a Solution);

struct Starts<'a>(&'a Model, &'a Solution);

impl Serialize for Starts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(model, solution) = self;
        let mut runs = model.schedule(&solution.machines).runs;
        runs.sort_by_key(|run| run.task);
        serializer.collect_map(runs.iter().map(|run| (model.cluster.task_name(run.task), run.start)))
    }
}

impl Assignment<'_> {
    /// Task and machine, in the scenario's order of tasks.
    fn pairs(&self) -> impl Iterator<Item = (String, String)> {
        let Self(Model { cluster, levels, .. }, solution) = self;
        let mut pairs: Vec<(TaskId, _)> =
            levels.iter().map(|level| level.task).zip(&*solution.machines).collect();
        pairs.sort_unstable();
        let cluster: &Cluster = cluster;
        pairs.into_iter().map(|(task, &machine)| (cluster.task_name(task), cluster.machine_name(machine)))
    }
}

impl Serialize for Assignment<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.pairs())
    }
}

impl<'a> Report<'a> {
    pub fn schedules(&self) -> Vec<Schedule> {
        let schedule = |solution: &Solution| Schedule {
            point: solution.point,
            ..self.model.schedule(&solution.machines)
        };
        self.front.solutions().iter().map(schedule).collect()
    }

    pub fn metrics(&self) -> Vec<Metric> {
        let (solutions, counters) = (self.front.solutions(), self.counters);
        let count =
            |key, title, value: u64| Metric::new(key, title, Measure::Count, Better::Neither, value as f64);
        let of_tree = |metric: Metric| Metric { value: metric.value.filter(|_| self.has_tree), ..metric };
        let (fastest, cheapest) = (solutions.front(), solutions.back());
        let removed = counters.removed_share;
        vec![
            Metric {
                title: "Fastest finish (makespan)".into(),
                ..Metric::makespan(fastest.map(|it| it.point.makespan))
            },
            Metric::new(
                "cost",
                "Lowest cost",
                Measure::Money,
                Better::Lower,
                cheapest.map(|it| it.point.cost),
            ),
            count("front_size", "Points on the front", solutions.len() as u64),
            count("steps", "Steps", counters.steps),
            count("schedules", "Schedules reported", counters.schedules),
            of_tree(count("visited", "Nodes visited", counters.visited)),
            of_tree(count("prunable", "Prunable nodes", counters.prunable)),
            of_tree(count("pruned", "Pruned nodes", counters.pruned)),
            of_tree(Metric::new(
                "removed_share",
                "Share of the tree removed",
                Measure::Share,
                Better::Neither,
                removed,
            )),
            of_tree(count("final_width", "Final width", counters.final_width as u64)),
            of_tree(count("last_point_width", "Width of the last point", counters.last_point_width as u64)),
        ]
    }

    pub fn json(&self) -> String {
        let point = |solution: &'a Solution| OutputPoint {
            makespan: solution.point.makespan,
            cost: solution.point.cost,
            stage: match solution.stage {
                Stage::Greedy => "greedy",
                Stage::Lds => "lds",
                Stage::Beam(_) => "beam",
                Stage::Packing => "packing",
                Stage::Polishing => "polishing",
                Stage::Proof => "exact",
                Stage::Baseline => "baseline",
            },
            width: solution.stage.width(),
            assignment: Assignment(self.model, solution),
            starts: self.model.is_pipeline().then_some(Starts(self.model, solution)),
        };
        json::readable(&Output {
            complete: self.proof == Proof::Proven,
            gap: self.gap.as_ref(),
            front: self.front.solutions().iter().map(point).collect(),
            unscheduled: OutputUnscheduled::all(&self.model.cluster, &self.model.unscheduled),
            notes: &self.notes,
            stats: self.counters,
        })
    }

    pub fn summary(&self) -> Summary {
        let count = self.front.solutions().len();
        let listed = count.min(MOST_ROWS);
        let spread = (0..listed).map(|row| row * (count - 1) / (listed - 1).max(1));
        let solutions: Vec<&Solution> = spread.map(|index| &self.front.solutions()[index]).collect();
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
        let size = counted(count, "point");
        let headline = match self.proof {
            _ if self.model.levels.is_empty() => "No task can run, so there is no front.".into(),
            Proof::ForThisOrder => format!(
                "The front has {size}, and is the best for this order of tasks. Another order may do better."
            ),
            Proof::Capped => format!("The front has {size}. It is not proven: the width was capped."),
            Proof::Heuristic => {
                format!("The front has {size}. It is not proven: better schedules may exist.")
            }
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
        let of_tree = [
            format!(
                "Nodes: {} visited, {} prunable, {} pruned; {} of the tree removed.",
                grouped(visited),
                grouped(prunable),
                grouped(pruned),
                percent(removed_share)
            ),
            format!("Final width {final_width}; the last point was found at width {last_point_width}."),
        ];
        let mut footnotes: Vec<String> = of_tree.into_iter().filter(|_| self.has_tree).collect();
        footnotes.extend(
            (listed < count).then(|| format!("{listed} of the points are listed; --json lists all.")),
        );
        footnotes.extend(self.gap.as_ref().map(|gap| gap.sentence(&units)));
        footnotes.extend(self.model.unscheduled_list().footnotes());
        footnotes.extend(self.notes.iter().cloned());
        let columns =
            vec![say!("Finish time"), say!("Seconds"), say!("Cost"), say!("Found by"), say!("Assignment")];
        Summary { headline, columns, rows: solutions.into_iter().map(row).collect(), footnotes }
    }
}
