//! What each node holds at one moment.

use super::census::Census;
use crate::base::number::{less, no_more};
use crate::labs::place::model::{Model, Request};
use crate::scenario::TaskId;
use std::collections::BTreeMap;

/// What a pod does to a node's count.
const COMES: i32 = 1;
const GOES: i32 = -1;

#[derive(Clone, Copy, Default)]
pub(crate) struct Used {
    pub cores: f64,
    pub memory: f64,
    pub padded_cores: f64,
    pub padded_memory: f64,
    pub pods: u32,
    pub is_down: bool,
}

/// From 0 to 1. They are kept up to date, since every decision reads those of every node.
#[derive(Clone, Copy)]
pub(crate) struct Shares {
    pub cores: f64,
    pub memory: f64,
    pub slots: f64,
    /// The mean free share of those of cores, memory and gpu that the node has in a finite amount.
    pub idle: f64,
}

impl Shares {
    pub(crate) fn idle_score(&self) -> f64 {
        100.0 * (1.0 - (self.cores + self.memory) / 2.0)
    }

    pub(crate) fn slot_score(&self) -> f64 {
        1.0 - 100.0 * self.slots
    }

    /// The part of Altran's score that is the same for every pod.
    pub(crate) fn headroom(&self) -> f64 {
        self.idle_score() + self.slot_score()
    }
}

/// Something that a node has too little of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lack {
    Slots,
    Cores,
    Memory,
    Resource(usize),
}

#[derive(Clone)]
pub(crate) struct Nodes {
    used: Vec<Used>,
    shares: Vec<Shares>,
    headroom: Vec<f64>,
    /// By node and resource.
    extras: BTreeMap<(usize, usize), f64>,
    pub census: Census,
    pub next_in_turn: usize,
}

impl Nodes {
    pub(super) fn empty(model: &Model) -> Self {
        let unused = Shares { cores: 0.0, memory: 0.0, slots: 0.0, idle: 1.0 };
        Self {
            used: vec![Used::default(); model.node_count()],
            shares: vec![unused; model.node_count()],
            headroom: vec![unused.headroom(); model.node_count()],
            extras: BTreeMap::new(),
            census: Census::default(),
            next_in_turn: 0,
        }
    }

    pub(crate) fn used(&self, node: usize) -> &Used {
        &self.used[node]
    }

    pub(crate) fn shares(&self) -> &[Shares] {
        &self.shares
    }

    pub(crate) fn headroom(&self) -> &[f64] {
        &self.headroom
    }

    pub(super) fn take_down(&mut self, node: usize) {
        self.used[node].is_down = true;
    }

    pub(super) fn bring_up(&mut self, node: usize) {
        self.used[node].is_down = false;
    }

    /// How much of it the node has in use, and in all.
    pub(crate) fn amounts(&self, model: &Model, node: usize, of: Lack) -> (f64, f64) {
        let used = &self.used[node];
        let has = &model.capacities[node];
        match of {
            Lack::Slots => (used.pods.into(), has.slots.into()),
            Lack::Cores => (used.cores, has.cores),
            Lack::Memory => (used.memory, has.memory),
            Lack::Resource(number) => {
                let found = has.extras.binary_search_by_key(&number, |extra| extra.0);
                let used = || self.extras.get(&(node, number)).copied().unwrap_or(0.0);
                found.map_or((0.0, 0.0), |index| (used(), has.extras[index].1))
            }
        }
    }

    pub(crate) fn lacks(
        &self,
        model: &Model,
        node: usize,
        request: &Request,
    ) -> impl Iterator<Item = (Lack, f64)> {
        let basics = [(Lack::Slots, 1.0), (Lack::Cores, request.cores), (Lack::Memory, request.memory)];
        let extras = request.extras.iter().map(|&(number, amount)| (Lack::Resource(number), amount));
        basics.into_iter().chain(extras).filter(move |&(of, amount)| {
            let (used, has) = self.amounts(model, node, of);
            if of == Lack::Slots { used >= has } else { has.is_finite() && less(has, used + amount) }
        })
    }

    /// The same as being up with no `lacks`, and quicker.
    #[inline]
    pub(super) fn has_room(&self, model: &Model, node: usize, request: &Request) -> bool {
        let used = &self.used[node];
        let has = &model.capacities[node];
        !used.is_down
            && used.pods < has.slots
            && no_more(used.cores + request.cores, has.cores)
            && no_more(used.memory + request.memory, has.memory)
            && (request.extras.is_empty() || self.lacks(model, node, request).next().is_none())
    }

    pub(super) fn add(&mut self, model: &Model, pod: TaskId, node: usize) {
        self.change(model, pod, node, COMES);
    }

    pub(crate) fn remove(&mut self, model: &Model, pod: TaskId, node: usize) {
        self.change(model, pod, node, GOES);
    }

    fn change(&mut self, model: &Model, pod: TaskId, node: usize, by: i32) {
        let request = &model.workload(pod).request;
        let used = &mut self.used[node];
        used.pods = used.pods.saturating_add_signed(by);
        // An empty node starts afresh, so rounding cannot build up.
        let is_empty = used.pods == 0;
        let shift = |total: &mut f64, amount: f64| {
            *total = if is_empty { 0.0 } else { (*total + f64::from(by) * amount).max(0.0) };
        };
        shift(&mut used.cores, request.cores);
        shift(&mut used.memory, request.memory);
        shift(&mut used.padded_cores, request.padded_cores());
        shift(&mut used.padded_memory, request.padded_memory());
        for &(number, amount) in &request.extras {
            shift(self.extras.entry((node, number)).or_default(), amount);
        }
        self.census.change(model, pod, node, by);
        let share = |of: Lack| {
            let (used, has) = self.amounts(model, node, of);
            (has > 0.0 && has.is_finite()).then(|| (used / has).min(1.0))
        };
        let counted =
            [share(Lack::Cores), share(Lack::Memory), model.gpu.map(Lack::Resource).and_then(share)];
        let finite = || counted.iter().flatten();
        self.shares[node] = Shares {
            cores: counted[0].unwrap_or(0.0),
            memory: counted[1].unwrap_or(0.0),
            slots: share(Lack::Slots).unwrap_or(0.0),
            idle: 1.0 - finite().sum::<f64>() / finite().count().max(1) as f64,
        };
        self.headroom[node] = self.shares[node].headroom();
    }

    pub(super) fn footprint(&self) -> usize {
        self.used.len() * (size_of::<Used>() + size_of::<Shares>() + 8)
            + 40 * self.extras.len()
            + self.census.footprint()
    }
}
