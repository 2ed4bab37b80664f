//! A round's branch and bound as a tree, after any number of its nodes.

use super::phrases::{number, shortfall, stream};
use crate::base::number::less;
use crate::base::words::{counted, grouped};
use crate::labs::admit::model::{JobId, Model};
use crate::labs::admit::round::Pick;
use crate::labs::admit::search::{Bar, Fate, Search, Visit};
use crate::picture::Tag;
use crate::picture::tree::{Node, Siblings, State, Tree};
use crate::schedule::Point;
use serde::{Deserialize, Serialize};

/// With half as many again below the path, this keeps a frame within the nesting that a JSON parser takes.
const MOST_LEVELS: usize = 20;
/// Off the path, only nodes this recent have their subtrees drawn.
const RECENT_NODES: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchTree {
    pub tree: Tree,
    /// From 1. One past the last node shows the result.
    pub node: u64,
    pub position: String,
    pub sentence: String,
}

struct Drawing<'a> {
    model: &'a Model,
    pick: &'a Pick,
    search: &'a Search,
    visits: &'a [Visit],
    /// For the root and then each visit: its visits that take and that leave the next job.
    children: Vec<[Option<usize>; 2]>,
    path: Vec<usize>,
    last_level: usize,
    is_over: bool,
}

fn search_of(pick: &Pick) -> &Search {
    pick.search.as_ref().expect("only a search has a tree")
}

pub fn end(pick: &Pick) -> u64 {
    search_of(pick).visits.len() as u64 + 1
}

pub fn draw(model: &Model, pick: &Pick, node: u64) -> SearchTree {
    let (search, node) = (search_of(pick), node.clamp(1, end(pick)));
    let is_result = node == end(pick);
    let visits = &search.visits[..search.visits.len().min(node as usize)];
    let latest_best = visits.iter().rposition(|visit| visit.fate == Fate::Best);
    let focus = latest_best.filter(|_| is_result).unwrap_or(visits.len() - 1);

    let (mut children, mut trail, mut path) = (vec![[None; 2]; visits.len() + 1], Vec::new(), Vec::new());
    for (index, visit) in visits.iter().enumerate() {
        trail.truncate(visit.item);
        children[trail.last().map_or(0, |parent| parent + 1)][usize::from(!visit.takes)] = Some(index);
        trail.push(index);
        if index == focus {
            path.clone_from(&trail);
        }
    }
    let (depth, first) = (search.knapsack.size(), path.len().saturating_sub(MOST_LEVELS));
    let last_level = depth.min(path.len() + MOST_LEVELS / 2);
    let is_whole = visits.len() as u32 == search.nodes - search.head_start_nodes;
    let is_over = is_result && is_whole && search.is_proven();
    let drawing = Drawing { model, pick, search, visits, children, path, last_level, is_over };
    let top = drawing.siblings(first.checked_sub(1).map(|above| drawing.path[above]), first);
    let levels = (first..last_level).map(|item| model.tag(drawing.job(item))).collect();
    SearchTree {
        tree: Tree { levels, levels_above: first, depth, top },
        node,
        position: if is_result {
            "result".into()
        } else {
            format!("node {} of {}", grouped(node), grouped(end(pick) - 1))
        },
        sentence: if is_result { drawing.result(is_whole) } else { drawing.step(&visits[focus]) },
    }
}

impl Drawing<'_> {
    fn job(&self, item: usize) -> JobId {
        self.pick.among[self.search.knapsack.places[item]]
    }

    fn siblings(&self, parent: Option<usize>, item: usize) -> Siblings {
        let [take, leave] = self.children[parent.map_or(0, |parent| parent + 1)];
        let bar = leave.and_then(|leave| self.visits[leave].bar);
        let node = |(id, index): (u32, Option<usize>)| {
            let (state, reason) = match (index.map(|index| &self.visits[index]), bar) {
                (Some(visit), _) => (state(visit.fate), reason(visit)),
                (None, Some(bar)) => (State::Outside, self.barred(bar)),
                (None, None) if self.is_over => {
                    (State::Pruned, "The best set meets the first bound, so nothing can beat it.".into())
                }
                (None, None) => (State::Waiting, "It has not been tried yet.".into()),
            };
            let on_path = index.is_some() && self.path.get(item).copied() == index;
            let is_drawn = |&index: &usize| {
                let is_in_sight =
                    item + 1 < self.last_level && (on_path || index + RECENT_NODES >= self.visits.len());
                is_in_sight && self.visits[index].fate == Fate::Opened
            };
            Node {
                choice: Tag { id, row: 0, name: ["take", "leave"][id as usize].into() },
                point: Point::default(),
                numbers: match (index, bar) {
                    (Some(index), _) => numbers(&self.visits[index]),
                    (None, Some(Bar::NoRoom)) => "no room".into(),
                    (None, Some(Bar::Twin(_))) => "twin left".into(),
                    (None, None) => "not tried".into(),
                },
                state,
                on_path,
                is_picked: false,
                step: index.map(|index| index as u64 + 1),
                reason,
                children: index
                    .filter(is_drawn)
                    .map(|index| self.siblings(Some(index), item + 1))
                    .unwrap_or_default(),
            }
        };
        Siblings { nodes: [(0, take), (1, leave)].map(node).into(), earlier: 0, later: 0 }
    }

    fn barred(&self, bar: Bar) -> String {
        match bar {
            Bar::NoRoom => "It does not fit beside the jobs taken so far.".into(),
            Bar::Twin(twin) => {
                format!("{} is the same and came earlier, and it was left.", self.model.name(self.job(twin)))
            }
        }
    }

    fn step(&self, visit: &Visit) -> String {
        let (verb, name) =
            (if visit.takes { "Take" } else { "Leave" }, self.model.name(self.job(visit.item)));
        let why = visit.bar.map(|bar| format!(" {}", self.barred(bar))).unwrap_or_default();
        format!("{verb} {name}.{why} {}", reason(visit))
    }

    fn result(&self, is_whole: bool) -> String {
        let (search, chosen) = (self.search, &self.pick.chosen);
        let whose = self.pick.stream.map(|of| format!("{} ", stream(of))).unwrap_or_default();
        let (names, value) = (self.model.names(chosen), number(search.value()));
        let mut sentence = format!(
            "After {}, the best {whose}set is {names}, worth {value}.",
            counted(search.nodes, "node")
        );
        sentence += &shortfall(search);
        if search.head_start_nodes > 0 {
            let (nodes, left) =
                (counted(search.head_start_nodes, "node"), counted(search.knapsack.size(), "job"));
            sentence += &format!(" A first pass of {nodes} left these {left} to decide.");
        } else if search.knapsack.size() < self.pick.among.len() {
            sentence += " Jobs that cannot be in the best set are left out.";
        }
        if !is_whole {
            sentence += &format!(" The first {} are drawn.", counted(self.visits.len(), "node"));
        }
        sentence
    }
}

fn state(fate: Fate) -> State {
    match fate {
        Fate::Opened => State::Visited,
        Fate::Pruned => State::Pruned,
        Fate::Best => State::Found,
    }
}

fn numbers(visit: &Visit) -> String {
    if less(visit.value, visit.bound) {
        format!("{}, bound {}", number(visit.value), number(visit.bound))
    } else {
        format!("worth {}", number(visit.value))
    }
}

fn reason(visit: &Visit) -> String {
    let (value, bound, best) = (number(visit.value), number(visit.bound), number(visit.best));
    let beats = less(visit.best, visit.bound);
    let hope = format!("The set is worth {value}, and at most {bound} even if later jobs could be split.");
    match visit.fate {
        Fate::Best if beats => format!("Nothing more fits. The set is worth {value}, which beats {best}."),
        Fate::Best => format!(
            "Nothing more fits. The set is worth {value}, the value to beat, and is the first to reach it."
        ),
        Fate::Opened if beats => format!("{hope} That could beat {best}."),
        Fate::Opened => format!("{hope} That could tie {best} with earlier arrivals."),
        Fate::Pruned if less(visit.value, visit.bound) => {
            format!("{hope} That cannot beat {best}, so it is pruned.")
        }
        Fate::Pruned => {
            format!("Nothing can be added. The set is worth {value}, which does not beat {best}.")
        }
    }
}
