//! What each node holds at one moment.

use super::census::{Census, shifted};
use crate::base::number::{TOLERANCE, no_more};
use crate::labs::place::model::{Model, Pin, Request, Size};
use crate::scenario::TaskId;
use std::collections::{BTreeMap, BTreeSet};

/// What a pod does to a node's count.
const COMES: i64 = 1;
const GOES: i64 = -1;

#[derive(Clone, Copy, Default)]
pub(crate) struct Used {
    pub cores: f64,
    pub memory: f64,
    pub padded_cores: f64,
    pub padded_memory: f64,
    pub pods: u32,
    pub is_down: bool,
    /// A question has drained it.
    pub is_cordoned: bool,
}

impl Used {
    #[inline]
    pub(crate) fn is_open(&self) -> bool {
        !self.is_down && !self.is_cordoned
    }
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
    /// A host port, of which a node has one.
    Port(usize),
}

impl Lack {
    pub(super) fn asked_by(request: &Request) -> impl Iterator<Item = (Self, f64)> {
        let basics = [(Self::Slots, 1.0), (Self::Cores, request.cores), (Self::Memory, request.memory)];
        basics.into_iter().chain(Self::rarer(request, request.size()))
    }

    /// The extras and ports of a request, if it had this size.
    fn rarer(request: &Request, size: Size) -> impl Iterator<Item = (Self, f64)> {
        let extras = request.extras.iter().enumerate();
        (extras.map(move |(index, &(number, amount))| {
            (Self::Resource(number), if index == 0 { size[2] } else { amount })
        }))
        .chain(request.ports.iter().map(|&port| (Self::Port(port), 1.0)))
    }

    /// How much of it a pod with this request keeps from others.
    pub(super) fn held_by(self, model: &Model, request: &Request) -> f64 {
        match self {
            Self::Port(port) => {
                request.ports.iter().filter(|own| model.ports[port].clashes.contains(own)).count() as f64
            }
            _ => Self::asked_by(request).find(|asked| asked.0 == self).map_or(0.0, |asked| asked.1),
        }
    }

    /// Whether its sums have no rounding to allow for.
    pub(super) fn is_exact(self, request: &Request) -> bool {
        self == Self::Slots || (self == Self::Memory && request.is_exact)
    }
}

/// A pod that asks for none of something fits even where that is overcommitted.
#[inline]
pub(super) fn is_within(used: f64, asked: f64, has: f64, is_exact: bool) -> bool {
    used + asked <= has || asked == 0.0 || (!is_exact && no_more(used + asked, has))
}

#[derive(Clone)]
pub(crate) struct Nodes {
    used: Vec<Used>,
    shares: Vec<Shares>,
    headroom: Vec<f64>,
    /// By node and resource.
    extras: BTreeMap<(usize, usize), f64>,
    /// How many pods hold each, by node and port.
    ports: BTreeMap<(usize, usize), u32>,
    /// How many pods of each disruption budget are up.
    protected: Vec<u32>,
    /// The pods that have been evicted, and so are no longer bound.
    pub released: BTreeSet<TaskId>,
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
            ports: BTreeMap::new(),
            protected: vec![0; model.allowances.len()],
            released: BTreeSet::new(),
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

    pub(super) fn set_cordon(&mut self, node: usize, is_cordoned: bool) {
        self.used[node].is_cordoned = is_cordoned;
    }

    /// Where the pod may go now.
    pub(crate) fn pin(&self, model: &Model, pod: TaskId) -> Pin {
        match model.workload(pod).pin(pod) {
            Pin::Running(node) | Pin::Bound(node) if self.released.contains(&pod) => {
                if model.cluster.task(pod).belongs_to_its_node() { Pin::Daemon(node) } else { Pin::Free }
            }
            pin => pin,
        }
    }

    pub(crate) fn evictions_allowed(&self, model: &Model, budget: usize) -> u32 {
        model.allowances[budget].evictions(self.protected[budget])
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
            Lack::Port(port) => {
                let holders =
                    model.ports[port].clashes.iter().filter_map(|&other| self.ports.get(&(node, other)));
                (holders.map(|&count| f64::from(count)).sum(), 1.0)
            }
        }
    }

    pub(crate) fn lacks(
        &self,
        model: &Model,
        node: usize,
        request: &Request,
    ) -> impl Iterator<Item = (Lack, f64)> {
        Lack::asked_by(request).filter(move |&(of, asked)| !self.has(model, node, request, of, asked))
    }

    fn has(&self, model: &Model, node: usize, request: &Request, of: Lack, asked: f64) -> bool {
        let (used, has) = self.amounts(model, node, of);
        is_within(used, asked, has, of.is_exact(request))
    }

    /// For the request's own size, the same as being open with no `lacks`, and quicker.
    #[inline]
    pub(super) fn has_room(&self, model: &Model, node: usize, request: &Request, size: Size) -> bool {
        let used = &self.used[node];
        let has = &model.capacities[node];
        used.is_open()
            && used.pods < has.slots
            && is_within(used.cores, size[0], has.cores, false)
            && is_within(used.memory, size[1], has.memory, request.is_exact)
            && ((request.extras.is_empty() && request.ports.is_empty())
                || Lack::rarer(request, size).all(|(of, asked)| self.has(model, node, request, of, asked)))
    }

    /// How many pods with this request the node has room for.
    pub(super) fn room_for(&self, model: &Model, node: usize, request: &Request) -> u32 {
        let fitting = |(of, asked): (Lack, f64)| {
            let (used, has) = self.amounts(model, node, of);
            let slack = if of.is_exact(request) { 0.0 } else { TOLERANCE * has };
            (asked > 0.0).then(|| ((has - used + slack) / asked) as u32)
        };
        Lack::asked_by(request).filter_map(fitting).min().filter(|_| self.used[node].is_open()).unwrap_or(0)
    }

    pub(super) fn add(&mut self, model: &Model, pod: TaskId, node: usize) {
        self.change(model, pod, node, COMES);
    }

    pub(super) fn add_copies(&mut self, model: &Model, pod: TaskId, node: usize, count: u32) {
        self.change(model, pod, node, count.into());
    }

    pub(crate) fn remove(&mut self, model: &Model, pod: TaskId, node: usize) {
        self.change(model, pod, node, GOES);
    }

    fn change(&mut self, model: &Model, pod: TaskId, node: usize, by: i64) {
        let request = &model.workload(pod).request;
        let used = &mut self.used[node];
        used.pods = shifted(used.pods, by);
        // An empty node starts afresh, so rounding cannot build up.
        let is_empty = used.pods == 0;
        let shift = |total: &mut f64, amount: f64| {
            *total = if is_empty { 0.0 } else { (*total + by as f64 * amount).max(0.0) };
        };
        shift(&mut used.cores, request.cores);
        shift(&mut used.memory, request.memory);
        shift(&mut used.padded_cores, request.padded.cores);
        shift(&mut used.padded_memory, request.padded.memory);
        for &(number, amount) in &request.extras {
            shift(self.extras.entry((node, number)).or_default(), amount);
        }
        for &port in &request.ports {
            let holders = self.ports.entry((node, port)).or_default();
            *holders = shifted(*holders, by);
        }
        if !model.cluster.task(pod).is_terminating() {
            for &budget in model.terms.budgets(model.cluster.task_row(pod)) {
                self.protected[budget] = shifted(self.protected[budget], by);
            }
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
            + 40 * (self.extras.len() + self.ports.len())
            + 8 * self.released.len()
            + self.census.footprint()
    }
}
