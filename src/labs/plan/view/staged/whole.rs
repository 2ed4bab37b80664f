//! All of a small search's tree, with what each stage has made of it so far. The search keeps no such record,
//! so it is run again up to the present step.

use super::tree::{mark_turns, siblings};
use crate::base::words::paragraph;
use crate::labs::Stepper;
use crate::labs::plan::model::Model;
use crate::labs::plan::policies::staged::StagedSearch;
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::{Solver, State};
use crate::labs::plan::run::tree::{Branch, Child, FIRST, Fate, Verdict};
use crate::picture::Tag;
use crate::picture::tree::{self, Siblings, Tree, Whole};

const MOST_LEAVES: usize = 1024;
const MOST_LEVELS: usize = 10;
/// Each beam needs a strip.
const MOST_CHOICES: usize = 10;

pub(super) fn is_small(model: &Model) -> bool {
    // Each task above may have rented one more machine to choose from.
    let choices =
        |depth: usize| model.levels[depth].choices.len() + if model.fleet.is_elastic { depth } else { 0 };
    model.levels.len() <= MOST_LEVELS
        && model.widest <= MOST_CHOICES
        && (0..model.levels.len()).map(|depth| choices(depth) as f64).product::<f64>() <= MOST_LEAVES as f64
}

/// What the stages have done at a node.
struct Record {
    /// With its latest fate.
    child: Child,
    reached_in: u16,
    pruned_in: u16,
    below: Vec<Record>,
}

fn blank(branches: Vec<Branch>) -> Vec<Record> {
    let record = |Branch { child, below }| Record { child, reached_in: 0, pruned_in: 0, below: blank(below) };
    branches.into_iter().map(record).collect()
}

pub(super) fn tree(search: &StagedSearch, state: &State) -> Tree {
    let model = &state.model;
    let ranks: Vec<usize> = search.walk.path().iter().filter_map(|node| node.current).collect();
    let mut top = drawn(state, &records(search, state), &ranks);
    if search.walk.stage() == Stage::Lds {
        let mut on_greedy_path = &mut top;
        while !on_greedy_path.nodes.is_empty() {
            mark_turns(on_greedy_path);
            on_greedy_path = &mut on_greedy_path.nodes[FIRST].children;
        }
    }
    let stages = (0..=search.last_stage()).map(|stage| Stage::numbered(stage).to_string()).collect();
    Tree {
        levels: model.levels.iter().map(|level| Tag::task(&model.cluster, level.task)).collect(),
        depth: model.levels.len(),
        top,
        can_be_whole: true,
        whole: Some(Whole { stages, current: state.status.stage }),
        ..Tree::default()
    }
}

fn records(search: &StagedSearch, present: &State) -> Vec<Record> {
    let mut top = blank(search.walk.branches());
    let (front, status, counters) = Default::default();
    let mut state = State { front, status, counters, ..present.clone() };
    let mut search = search.clone();
    search.walk.set_trail(None);
    search.walk.restart(Stage::Greedy, &mut state);
    let mut again = Solver { state, method: Some(search) };
    for _ in 0..present.status.step {
        again.step();
        let stage = 1 << again.state.status.stage;
        let mut level = &mut top;
        for node in again.method.iter().flat_map(|search| search.walk.path()) {
            let Some((rank, &child)) = node.current.zip(node.current_child()) else { break };
            let record = &mut level[rank];
            record.reached_in |= stage;
            if matches!(child.fate, Fate::Pruned(_)) {
                record.pruned_in |= stage;
            }
            if child.fate != Fate::Schedule(Verdict::Repeat) || record.child.fate == Fate::Waiting {
                record.child = child;
            }
            level = &mut record.below;
        }
    }
    top
}

/// `path` holds the ranks along the search's path from here, if it comes this way.
fn drawn(state: &State, records: &[Record], path: &[usize]) -> Siblings {
    let children: Vec<Child> = records.iter().map(|record| record.child).collect();
    let current = path.first().copied();
    let mut level = siblings(&state.model, &children, &children, current, Default::default());
    for (rank, (node, record)) in level.nodes.iter_mut().zip(records).enumerate() {
        (node.reached_in, node.pruned_in) = (record.reached_in, record.pruned_in);
        if !record.below.is_empty() {
            node.children = drawn(state, &record.below, if current == Some(rank) { &path[1..] } else { &[] });
        }
        if record.reached_in == 0 {
            node.reason = say!("No stage has come to it.");
            continue;
        }
        let is_overtaken = node.state == tree::State::Found
            && node.step.and_then(|step| state.front.found_at(step)).is_none();
        let latest = match record.child.fate {
            _ if is_overtaken => Some(say!("It joined the front, and has been overtaken since.")),
            Fate::Opened | Fate::Greedy => None,
            _ => Some(std::mem::take(&mut node.reason)),
        };
        if is_overtaken {
            node.state = tree::State::Visited;
        }
        let stage = Stage::numbered(record.reached_in.trailing_zeros() as usize);
        node.reason = paragraph([Some(say!("{stage} came to it first.", stage)), latest]);
    }
    level
}
