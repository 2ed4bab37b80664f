//! A result for scripts, comparisons and the command line.

use super::rental::rented;
use crate::base::json;
use crate::base::measure::Measure;
use crate::base::order::Orderable;
use crate::base::units::{Units, percent, significant};
use crate::base::words::{grouped, paragraph, shortened};
use crate::labs::plan::bounds::Gap;
use crate::labs::plan::model::Model;
use crate::labs::plan::policies::description::units;
use crate::labs::plan::run::front::Solution;
use crate::labs::plan::run::results::{Counters, Proof, Stage};
use crate::labs::plan::run::solver::State;
use crate::labs::report::OutputUnscheduled;
use crate::labs::{Summary, UnscheduledList};
use crate::scenario::link::Selection;
use crate::scenario::{CoreSharing, TaskId};
use crate::schedule::{Better, Metric};
use serde::{Serialize, Serializer};

/// A terminal's table lists at most this many points, and this much of each one's assignment.
const MOST_ROWS: usize = 200;
const MOST_TASKS: usize = 40;
const MOST_LETTERS: usize = 120;

pub(super) struct Report<'a> {
    pub state: &'a State,
    pub has_tree: bool,
    pub gap: Option<Gap>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
struct Output<'a> {
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<&'a Gap>,
    /// Only with a deadline or a budget: the index of the point that they pick, if any is within them.
    #[serde(skip_serializing_if = "Option::is_none")]
    picked: Option<Option<usize>>,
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
    rented: Rented<'a>,
    assignment: Assignment<'a>,
    /// Only in a pipeline or on shared cores, where the assignment alone does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<Starts<'a>>,
}

struct Assignment<'a>(&'a Model, &'a Solution);

struct Starts<'a>(&'a Model, &'a Solution);

struct Rented<'a>(&'a Model, &'a Solution);

impl Serialize for Rented<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(rented(self.0, self.1))
    }
}

impl Serialize for Starts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(model, solution) = self;
        let mut runs = model.schedule_of(solution).runs;
        runs.order_by_key(|run| run.task);
        serializer.collect_map(runs.iter().map(|run| (model.cluster.task_name(run.task), run.start)))
    }
}

impl Assignment<'_> {
    /// Task and machine, in the scenario's order of tasks.
    fn pairs(&self) -> impl Iterator<Item = (String, String)> {
        let Self(Model { cluster, levels, .. }, solution) = self;
        let mut pairs: Vec<(TaskId, _)> =
            levels.iter().map(|level| level.task).zip(&*solution.machines).collect();
        pairs.order();
        pairs
            .into_iter()
            .map(move |(task, &machine)| (cluster.task_name(task), cluster.machine_name(machine)))
    }
}

impl Serialize for Assignment<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.pairs())
    }
}

impl<'a> Report<'a> {
    pub(super) fn counters(&self) -> Counters {
        let State { front, status, counters, .. } = self.state;
        Counters { steps: status.step, front_size: front.solutions().len(), ..*counters }
    }

    pub(super) fn metrics(&self) -> Vec<Metric> {
        let solutions = self.state.front.solutions();
        let counters = self.counters();
        let count = |key, title: String, value: u64| {
            Metric::new(key, &title, Measure::Count, Better::Neither, value as f64)
        };
        let of_tree = |metric: Metric| Metric { value: metric.value.filter(|_| self.has_tree), ..metric };
        let least_makespan = solutions.front().map(|fastest| fastest.point.makespan);
        let least_cost = solutions.back().map(|cheapest| cheapest.point.cost);
        vec![
            Metric { title: say!("Fastest finish (makespan)"), ..Metric::makespan(least_makespan) },
            Metric::new("cost", &say!("Lowest cost"), Measure::Money, Better::Lower, least_cost),
            count("front_size", say!("Points on the front"), solutions.len() as u64),
            count("steps", say!("Steps"), counters.steps),
            count("schedules", say!("Schedules reported"), counters.schedules),
            of_tree(count("visited", say!("Nodes visited"), counters.visited)),
            of_tree(count("prunable", say!("Prunable nodes"), counters.prunable)),
            of_tree(count("pruned", say!("Pruned nodes"), counters.pruned)),
            of_tree(Metric::new(
                "removed_share",
                &say!("Share of the tree removed"),
                Measure::Share,
                Better::Neither,
                counters.removed_share,
            )),
            of_tree(count("final_width", say!("Final width"), counters.final_width as u64)),
            of_tree(count(
                "last_point_width",
                say!("Width of the last point"),
                counters.last_point_width as u64,
            )),
        ]
    }

    pub(super) fn json(&self, limits: &Selection) -> String {
        let State { model, front, proof, .. } = self.state;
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
            rented: Rented(model, solution),
            assignment: Assignment(model, solution),
            starts: (model.is_pipeline() || model.settings().sharing == CoreSharing::Cores)
                .then_some(Starts(model, solution)),
        };
        let index_of =
            |picked: &Solution| front.solutions().iter().position(|found| found.step == picked.step);
        json::readable(&Output {
            picked: limits.has_limits().then(|| front.best_within(limits).and_then(index_of)),
            complete: proof.is_complete(),
            gap: self.gap.as_ref(),
            front: front.solutions().iter().map(point).collect(),
            unscheduled: OutputUnscheduled::all(&model.cluster, &model.unscheduled),
            notes: &self.notes,
            stats: self.counters(),
        })
    }

    pub(super) fn summary(&self) -> Summary {
        let State { model, front, .. } = self.state;
        let count = front.solutions().len();
        let listed = count.min(MOST_ROWS);
        let spread = (0..listed).map(|row| row * (count - 1) / (listed - 1).max(1));
        let solutions: Vec<&Solution> = spread.map(|index| &front.solutions()[index]).collect();
        let units = units(model, solutions.iter().map(|solution| solution.point));
        let row = |solution: &Solution| {
            let assignment = Assignment(model, solution);
            let pairs: Vec<String> = assignment
                .pairs()
                .take(MOST_TASKS)
                .map(|(task, machine)| format!("{task}→{machine}"))
                .collect();
            vec![
                units.time(solution.point.makespan),
                significant(solution.point.makespan, 6),
                units.money(solution.point.cost),
                solution.stage.to_string(),
                shortened(&pairs.join(", "), MOST_LETTERS),
            ]
        };
        let mut footnotes = if self.has_tree { tree_footnotes(self.counters()) } else { Vec::new() };
        footnotes.extend(
            (listed < count).then(|| say!("{listed} of the points are listed; --json lists all.", listed)),
        );
        footnotes.extend(self.gap.as_ref().map(|gap| gap_sentences(gap, &units)));
        footnotes.extend(UnscheduledList::new(&model.cluster, &model.unscheduled).footnotes());
        footnotes.extend(self.notes.iter().cloned());
        Summary {
            headline: headline(self.state),
            columns: vec![
                say!("Finish time"),
                say!("Seconds"),
                say!("Cost"),
                say!("Found by"),
                say!("Assignment"),
            ],
            rows: solutions.into_iter().map(row).collect(),
            footnotes,
        }
    }
}

fn headline(state: &State) -> String {
    let count = state.front.solutions().len();
    let size = match state.proof {
        _ if state.model.levels.is_empty() => return say!("No task can run, so there is no front."),
        Proof::Proven | Proof::Sliding => {
            return say!(
                "The front has {count} point, and is proven complete."
                    | "The front has {count} points, and is proven complete.",
                count
            );
        }
        Proof::ForThisOrder => say!(
            "The front has {count} point, and is the best for this order of tasks."
                | "The front has {count} points, and is the best for this order of tasks.",
            count
        ),
        Proof::Unfinished => {
            say!("The front so far has {count} point." | "The front so far has {count} points.", count)
        }
        _ => say!("The front has {count} point." | "The front has {count} points.", count),
    };
    let caveat = match state.proof {
        Proof::ForThisOrder => say!("Another order may do better."),
        Proof::Unfinished => say!("The search stopped early, so it is not proven."),
        Proof::Capped => say!("It is not proven: the width was capped."),
        Proof::Unsound => say!("It is not proven: the published pruning can lose points."),
        _ => say!("It is not proven: better schedules may exist."),
    };
    paragraph([size, caveat])
}

fn tree_footnotes(counters: Counters) -> Vec<String> {
    let Counters { final_width, last_point_width, .. } = counters;
    vec![
        say!(
            "Nodes: {visited} visited, {prunable} prunable, {pruned} pruned; {share} of the tree removed.",
            visited = grouped(counters.visited),
            prunable = grouped(counters.prunable),
            pruned = grouped(counters.pruned),
            share = percent(counters.removed_share)
        ),
        say!(
            "Final width {final_width}; the last point was found at width {last_point_width}.",
            final_width,
            last_point_width
        ),
    ]
}

pub(super) fn gap_sentences(gap: &Gap, units: &Units) -> String {
    let time = say!("No schedule can finish before {time}.", time = units.time(gap.least_makespan));
    let Some(excess) = gap.excess_cost.map(percent) else { return time };
    paragraph([say!("On average the front costs {excess} more than its lower bound.", excess), time])
}
