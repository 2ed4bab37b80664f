//! What the page shows after a step. It is all made from the state, and only when it is asked for.

mod choice;
mod history_charts;
mod phrases;
mod present_charts;
mod sentence;
mod table;
mod tree;

pub use table::{JobRow, RoundTable};
pub use tree::SearchTree;

use super::model::sum;
use super::policies::Rules;
use super::state::{Line, State};
use crate::base::measure::Measure;
use crate::base::units::percent;
use crate::base::words::counted;
use crate::labs::{LabPicture, Picture, Pseudocode, UnscheduledList};
use crate::picture::chart::{Body, Chart};
use crate::scenario::Entry;
use crate::scenario::link::Selection;
use crate::schedule::{Better, Metric};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const EVERY_ROUND: [&str; 2] = [
    "at each arrival, finish, or start or end of an outage:",
    "  stop the least valuable jobs that no longer fit",
];
const ON_THE_PAGE: [&str; 8] = [
    "mean_power",
    "use_coefficient",
    "utilisation",
    "retention",
    "mean_wait_local",
    "mean_wait_grid",
    "evictions",
    "work_lost",
];
const MOST_MACHINES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdmitPicture {
    /// Whether any job can run at all.
    pub has_jobs: bool,
    pub is_finished: bool,
    pub mode: String,
    pub has_two_queues: bool,
    pub queues: Rc<Chart>,
    pub pool: Rc<Chart>,
    pub power: Rc<Chart>,
    pub timeline: Rc<Chart>,
    pub round: RoundTable,
    /// The selection that opens the round's search at its result, if it has a tree.
    pub tree_end: Option<u64>,
    /// Only while the selection has a `point`, which counts its nodes.
    pub tree: Option<SearchTree>,
    pub metrics: Vec<Metric>,
    pub now: f64,
    /// The step at which this instant began.
    pub first_step: u64,
    /// The rows of machines that could be taken down now, each with the name of the copy that would go.
    pub machines_up: Vec<(usize, String)>,
    /// Seconds for an outage that is long enough to be seen.
    pub typical_seconds: f64,
}

pub fn picture(state: &State, rules: &Rules, selection: &Selection) -> Picture {
    let (model, searched) = (&*state.model, state.round.searched.as_deref());
    let admit = AdmitPicture {
        has_jobs: !model.jobs.is_empty(),
        is_finished: state.is_finished(),
        mode: phrases::mode(state.leader),
        has_two_queues: state.leader.is_some(),
        queues: present_charts::queues(state, rules, selection).into(),
        pool: present_charts::pool(state, selection).into(),
        power: history_charts::power(state, selection).into(),
        timeline: history_charts::timeline(state, selection).into(),
        round: table::round(state, rules),
        tree_end: searched.map(tree::end),
        tree: searched.zip(selection.point).map(|(pick, node)| tree::draw(model, pick, node)),
        metrics: figures(state),
        now: state.now,
        first_step: if state.now == 0.0 { 1 } else { state.round.first_step },
        machines_up: machines_up(state),
        typical_seconds: typical_seconds(state),
    };
    let lines = EVERY_ROUND
        .map(String::from)
        .into_iter()
        .chain(rules.pseudocode.iter().map(|line| format!("  {line}")));
    let current = state.told.as_ref().map(|(_, line)| match line {
        Line::Wait => 0,
        Line::Shed => 1,
        Line::Policy(line) => EVERY_ROUND.len() + line,
    });
    Picture {
        sentence: sentence::of_step(state, rules),
        notes: notes(state),
        unscheduled: UnscheduledList::new(&model.cluster, &model.unscheduled),
        pseudocode: Pseudocode { lines: lines.collect(), current },
        choice: choice::of_step(state),
        lab: LabPicture::Admit(Rc::new(admit)),
    }
}

pub fn charts(state: &State, rules: &Rules, selection: &Selection) -> Vec<Chart> {
    let tree = state.round.searched.as_ref().map(|pick| {
        let tree = tree::draw(&state.model, pick, selection.point.unwrap_or(u64::MAX)).tree;
        Chart::new("tree", "Search tree", "", Body::Sets(tree))
    });
    let always = [
        history_charts::timeline(state, selection),
        history_charts::power(state, selection),
        present_charts::queues(state, rules, selection),
        present_charts::pool(state, selection),
    ];
    always.into_iter().chain(tree).collect()
}

pub fn notes(state: &State) -> Vec<String> {
    let tally = &state.tally;
    let over_budget = (tally.rounds_over_budget > 0).then(|| {
        let outcome = match tally.largest_gap {
            0.0 => "Each reached the best value, with a gap of 0%, but may not have settled a tie".into(),
            gap => format!("The largest gap to a bound was {}", percent(gap)),
        };
        format!("{} ran out of budget. {outcome}.", counted(tally.rounds_over_budget, "round"))
    });
    state.model.notes.iter().cloned().chain(over_budget).collect()
}

fn figures(state: &State) -> Vec<Metric> {
    let time = if state.is_finished() { "Finish time" } else { "Time" };
    let power = sum(state.power().into_iter());
    let present = [
        Metric::new("now", time, Measure::Seconds, Better::Neither, state.now),
        Metric::new("power", "Power now", Measure::Number, Better::Higher, power),
    ];
    let so_far = state.metrics().into_iter().filter(|metric| ON_THE_PAGE.contains(&metric.key.as_str()));
    present.into_iter().chain(so_far).collect()
}

fn machines_up(state: &State) -> Vec<(usize, String)> {
    let rows = state.model.cluster.scenario().machines.iter().enumerate();
    let up =
        rows.filter(|(row, machine)| machine.count > 0 && state.calendar.is_up(*row) && !state.is_finished());
    up.map(|(row, machine)| (row, machine.copy_name(machine.count))).take(MOST_MACHINES).collect()
}

/// Half the mean run time, to one digit.
fn typical_seconds(state: &State) -> f64 {
    let jobs = &state.model.jobs;
    let half = sum(jobs.iter().map(|job| job.seconds)) / jobs.len().max(1) as f64 / 2.0;
    format!("{half:.0e}").parse().ok().filter(|&seconds| seconds > 0.0).unwrap_or(1.0)
}
