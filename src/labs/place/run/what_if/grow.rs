//! How many more nodes leave nothing pending. Each number is tried by a run with that many more.

use super::turn::Turn;
use crate::base::limits;
use crate::base::number::TOLERANCE;
use crate::labs::place::model::{Model, Pin, Term, question};
use crate::labs::place::run::decision::Decision;
use crate::labs::place::run::nodes::{Lack, Nodes};
use crate::labs::place::run::state::Placing;
use crate::scenario::{Cluster, TaskId};

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Up to this many pods × nodes, each number is tried by a whole run. Beyond it, pods that have a node keep it.
const MOST_FOR_WHOLE_RUNS: u64 = 20_000_000;

#[derive(Clone)]
pub(crate) struct Growth {
    /// The node that the new ones are like.
    pub like: usize,
    /// How many the present run has.
    pub added: u32,
    /// The most that have been too few, and how many pods that left waiting.
    too_few: Option<(u32, usize)>,
    /// The fewest that have been enough, and their run.
    enough: Option<(u32, Rc<Placing>)>,
    has_tried_one_fewer: bool,
    /// Pods that a new node could take, and that were pending all the same with the most nodes that could be of use.
    given_up: Rc<BTreeSet<TaskId>>,
    spare: Option<Rc<Spare>>,
}

/// A cluster with one more node, which holds only its daemons.
struct Spare {
    model: Model,
    nodes: Nodes,
    node: usize,
}

impl Growth {
    pub(super) fn new(like: usize) -> Self {
        Self {
            like,
            added: 0,
            too_few: None,
            enough: None,
            has_tried_one_fewer: false,
            given_up: Rc::default(),
            spare: None,
        }
    }

    /// Judges the run that has just ended, and starts the next or gives the best.
    pub(super) fn advance(&mut self, run: &mut Placing, before: &Placing) -> Turn {
        let tried = self.added;
        let most = most_of_use(before);
        let pending =
            run.pending().filter(|pod| pod.index() < before.phases.len() && !self.given_up.contains(pod));
        let pending: Vec<TaskId> = pending.collect();
        let (waiting, needed) = if tried < most {
            self.shortfall(run, before, &pending)
        } else {
            self.too_few = self.too_few.filter(|_| pending.is_empty());
            self.given_up = Rc::new(BTreeSet::from_iter(pending));
            (0, 0)
        };
        let earlier = self.too_few;
        if waiting == 0 {
            self.enough = Some((tried, Rc::new(run.clone())));
        } else {
            self.too_few = Some((tried, waiting));
        }

        let least = self.too_few.map_or(0, |(added, _)| added + 1);
        let next = match &self.enough {
            None => tried.saturating_add(needed.max(by_progress(earlier, tried, waiting))).min(most),
            Some((added, best)) if *added <= least => {
                self.added = *added;
                run.give_way_to(Placing::clone(best));
                return Turn::Answered;
            }
            // An estimate that was enough is mostly the answer.
            Some((added, _)) if !std::mem::replace(&mut self.has_tried_one_fewer, true) => added - 1,
            Some((added, _)) => least + (added - least) / 2,
        };
        match self.model(before, next) {
            Some(model) => {
                self.added = next;
                let is_small =
                    before.phases.len() as u64 * before.model.node_count() as u64 <= MOST_FOR_WHOLE_RUNS;
                run.give_way_to(if is_small {
                    Placing::on(model, run.method)
                } else {
                    before.carried_to(model)
                });
                Turn::Grown { added: next, tried, waiting }
            }
            None => Turn::Answered,
        }
    }

    /// `None` if it is past one of Place's limits.
    fn model(&self, before: &Placing, added: u32) -> Option<Model> {
        let scenario = question::grown(&before.model.cluster, self.like, added);
        Model::new(Cluster::new(scenario), before.model.reads).ok()
    }

    /// How many of the pending pods one more node could take, and at least how many nodes they would fill.
    fn shortfall(&mut self, run: &Placing, before: &Placing, pending: &[TaskId]) -> (usize, u32) {
        let row = |pod: &TaskId| run.model.cluster.task_row(*pod);
        if pending.iter().any(|pod| self.spare.is_none() || run.model.terms.binds(row(pod))) {
            self.spare = self.model(before, self.added + 1).map(|model| Rc::new(Spare::new(model, run)));
        }
        let Some(Spare { model, nodes, node }) = self.spare.as_deref() else { return (0, 0) };
        let mut alike: BTreeMap<_, (TaskId, usize)> = BTreeMap::new();
        for &pod in pending {
            let ticket = run.ticket(pod);
            alike.entry((ticket.likeness, ticket.size.map(f64::to_bits))).or_insert((pod, 0)).1 += 1;
        }
        let mut waiting = 0;
        let mut needed: f64 = 1.0;
        let mut totals: BTreeMap<Lack, f64> = BTreeMap::new();
        for (pod, count) in alike.into_values() {
            let decision = Decision::new(model, nodes, pod);
            if !decision.is_offered(*node) || !decision.can_take(*node) {
                continue;
            }
            let keeps_apart =
                decision.checks.iter().any(|it| it.picks_itself && matches!(it.term, Term::Apart(_)));
            let each = if keeps_apart { 1 } else { nodes.room_for(model, *node, decision.request).max(1) };
            waiting += count;
            needed = needed.max(count as f64 / f64::from(each));
            Lack::asked_by(decision.request)
                .for_each(|(of, asked)| *totals.entry(of).or_default() += asked * count as f64);
        }
        for (of, total) in totals.into_iter().filter(|&(_, total)| total > 0.0) {
            let (used, has) = nodes.amounts(model, *node, of);
            needed = needed.max(total / (has - used));
        }
        (waiting, (needed * (1.0 - TOLERANCE)).ceil() as u32)
    }
}

/// A node for each pod that may go anywhere, within the limit on machines.
fn most_of_use(before: &Placing) -> u32 {
    let free = before.pods().filter(|&pod| before.nodes.pin(&before.model, pod) == Pin::Free).count();
    // One more is for the spare, or for a spread that wants a further place.
    (free + 1).min(limits::MACHINES.saturating_sub(before.model.node_count())) as u32
}

/// How many more nodes it would take at the rate of the last ones, and at most as many again.
fn by_progress(earlier: Option<(u32, usize)>, tried: u32, waiting: usize) -> u32 {
    let Some((fewer, waited)) = earlier else { return 1 };
    match waited.saturating_sub(waiting) {
        0 => 2 * (tried - fewer),
        helped => {
            (waiting as u64 * u64::from(tried - fewer)).div_ceil(helped as u64).min(tried.into()) as u32
        }
    }
}

impl Spare {
    fn new(model: Model, run: &Placing) -> Self {
        let node = model.node_count() - 1;
        let mut nodes = run.nodes_on(&model);
        for daemon in model.cluster.tasks().skip(run.phases.len()) {
            if Decision::new(&model, &nodes, daemon).candidates().next().is_some() {
                nodes.add(&model, daemon, node);
            }
        }
        Self { model, nodes, node }
    }
}
