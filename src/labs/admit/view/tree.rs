//! A round's branch and bound as a tree, after any number of its nodes.

use super::phrases::{number, shortfall};
use super::picture::SearchTree;
use crate::base::number::less;
use crate::base::words::{grouped, node_count, paragraph};
use crate::labs::admit::model::{JobId, Model};
use crate::labs::admit::run::Pick;
use crate::labs::admit::search::{Fate, Obstacle, Search, Visit};
use crate::picture::Tag;
use crate::picture::tree::{LEAVE, Node, Siblings, State, TAKE, Tree};
use crate::scenario::Stream;
use crate::schedule::Point;

/// With half as many again below the path, this keeps a frame within the nesting that a JSON parser takes.
const MOST_LEVELS: usize = 20;
/// Off the path, only nodes this recent have their subtrees drawn.
const RECENT_NODES: usize = 400;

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

pub(super) fn end(pick: &Pick) -> u64 {
    search_of(pick).visits.len() as u64 + 1
}

pub(super) fn draw(model: &Model, pick: &Pick, node: u64) -> SearchTree {
    let search = search_of(pick);
    let node = node.clamp(1, end(pick));
    let is_result = node == end(pick);
    let visits = &search.visits[..search.visits.len().min(node as usize)];
    let latest_best = visits.iter().rposition(|visit| visit.fate == Fate::Best);
    let focus = latest_best.filter(|_| is_result).unwrap_or(visits.len() - 1);

    let mut children = vec![[None; 2]; visits.len() + 1];
    let mut trail = Vec::new();
    let mut path = Vec::new();
    for (index, visit) in visits.iter().enumerate() {
        trail.truncate(visit.item);
        children[trail.last().map_or(0, |parent| parent + 1)][usize::from(!visit.takes)] = Some(index);
        trail.push(index);
        if index == focus {
            path.clone_from(&trail);
        }
    }
    let depth = search.knapsack.size();
    let first = path.len().saturating_sub(MOST_LEVELS);
    let last_level = depth.min(path.len() + MOST_LEVELS / 2);
    let is_whole = visits.len() as u32 == search.nodes - search.first_pass_nodes;
    let is_over = is_result && is_whole && search.is_proven();
    let drawing = Drawing { model, pick, search, visits, children, path, last_level, is_over };
    let top = drawing.siblings(first.checked_sub(1).map(|above| drawing.path[above]), first);
    let levels = (first..last_level).map(|item| model.tag(drawing.job(item))).collect();
    SearchTree {
        tree: Tree { levels, levels_above: first, depth, top, ..Tree::default() },
        node,
        position: if is_result {
            say!("result")
        } else {
            say!("node {node} of {all}", node = grouped(node), all = grouped(end(pick) - 1))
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
        let obstacle = leave.and_then(|leave| self.visits[leave].obstacle);
        let node = |(id, index): (u32, Option<usize>)| {
            let (state, reason) = match (index.map(|index| &self.visits[index]), obstacle) {
                (Some(visit), _) => (state(visit.fate), reason(visit)),
                (None, Some(obstacle)) => (State::Outside, self.why_left(obstacle)),
                (None, None) if self.is_over => {
                    (State::Pruned, say!("The best set meets the first bound, so nothing can beat it."))
                }
                (None, None) => (State::Waiting, say!("It has not been tried yet.")),
            };
            let on_path = index.is_some() && self.path.get(item).copied() == index;
            let is_drawn = |&index: &usize| {
                let is_near =
                    item + 1 < self.last_level && (on_path || index + RECENT_NODES >= self.visits.len());
                is_near && self.visits[index].fate == Fate::Opened
            };
            Node {
                choice: Tag { id, row: 0, name: if id == TAKE { say!("take") } else { say!("leave") } },
                point: Point::default(),
                numbers: match (index, obstacle) {
                    (Some(index), _) => numbers(&self.visits[index]),
                    (None, Some(Obstacle::NoRoom)) => say!("no room"),
                    (None, Some(Obstacle::Twin(_))) => say!("twin left"),
                    (None, None) => say!("not tried"),
                },
                state,
                on_path,
                step: index.map(|index| index as u64 + 1),
                reason,
                children: index
                    .filter(is_drawn)
                    .map(|index| self.siblings(Some(index), item + 1))
                    .unwrap_or_default(),
                ..Node::default()
            }
        };
        Siblings { nodes: [(TAKE, take), (LEAVE, leave)].map(node).into(), ..Siblings::default() }
    }

    fn why_left(&self, obstacle: Obstacle) -> String {
        match obstacle {
            Obstacle::NoRoom => say!("It does not fit beside the jobs taken so far."),
            Obstacle::Twin(twin) => {
                let job = self.model.name(self.job(twin));
                say!("{job} is the same and came earlier, and it was left.", job)
            }
        }
    }

    fn step(&self, visit: &Visit) -> String {
        let job = self.model.name(self.job(visit.item));
        let choice = if visit.takes { say!("Take {job}.", job) } else { say!("Leave {job}.", job) };
        paragraph([Some(choice), visit.obstacle.map(|obstacle| self.why_left(obstacle)), Some(reason(visit))])
    }

    fn result(&self, is_whole: bool) -> String {
        let Self { search, pick, .. } = *self;
        let jobs = self.model.names(&pick.chosen);
        let value = number(search.value());
        let all = node_count(search.nodes);
        let best = match pick.stream {
            Some(Stream::Local) => {
                say!("After {all}, the best local set is {jobs}, worth {value}.", all, jobs, value)
            }
            Some(Stream::Grid) => {
                say!("After {all}, the best grid set is {jobs}, worth {value}.", all, jobs, value)
            }
            None => say!("After {all}, the best set is {jobs}, worth {value}.", all, jobs, value),
        };
        let count = search.knapsack.size();
        let narrowed = match search.first_pass_nodes {
            0 => {
                (count < pick.among.len()).then(|| say!("Jobs that cannot be in the best set are left out."))
            }
            first => Some(say!(
                "A first pass of {nodes} left these {count} job to decide."
                    | "A first pass of {nodes} left these {count} jobs to decide.",
                count,
                nodes = node_count(first)
            )),
        };
        let cut = (!is_whole)
            .then(|| say!("The first {nodes} are drawn.", nodes = node_count(self.visits.len() as u32)));
        paragraph([Some(best), shortfall(search), narrowed, cut])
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
        say!("{value}, bound {bound}", value = number(visit.value), bound = number(visit.bound))
    } else {
        say!("worth {value}", value = number(visit.value))
    }
}

fn reason(visit: &Visit) -> String {
    let value = number(visit.value);
    let bound = number(visit.bound);
    let best = number(visit.best);
    let beats = less(visit.best, visit.bound);
    let hope = say!(
        "The set is worth {value}, and at most {bound} even if later jobs could be split.",
        value,
        bound
    );
    match visit.fate {
        Fate::Best if beats => {
            say!("Nothing more fits. The set is worth {value}, which beats {best}.", value, best)
        }
        Fate::Best => say!(
            "Nothing more fits. The set is worth {value}, the value to beat, and is the first to reach it.",
            value
        ),
        Fate::Opened if beats => say!("{hope} That could beat {best}.", hope, best),
        Fate::Opened => say!("{hope} That could tie {best} with earlier arrivals.", hope, best),
        Fate::Pruned if less(visit.value, visit.bound) => {
            say!("{hope} That cannot beat {best}, so it is pruned.", hope, best)
        }
        Fate::Pruned => {
            say!("Nothing can be added. The set is worth {value}, which does not beat {best}.", value, best)
        }
    }
}
