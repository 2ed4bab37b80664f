//! The machines of the first tasks, and what any schedule that keeps to them must at least come to.

use crate::labs::plan::bounds::floor::{Floor, cheapest_in_time, core_seconds};
use crate::labs::plan::model::{Level, Model};
use crate::labs::plan::run::front::Front;
use crate::labs::plan::run::partial::{later, sooner};
use crate::scenario::MachineId;
use crate::schedule::cost;

/// What the exact search works out once. All is by level.
pub(super) struct Facts {
    /// The levels that it waits for, each with the MB that it takes from there.
    pub awaited: Vec<Vec<(usize, f64)>>,
    /// Whether it could change places with the level before.
    pub is_copy: Vec<bool>,
    shortest: Vec<f64>,
    floor: Floor,
    least_startup: f64,
}

impl Facts {
    pub(super) fn new(model: &Model) -> Self {
        let levels = &model.levels;
        let edge = |level: &Level, earlier: &Level| {
            let size = level
                .inputs
                .iter()
                .find(|(ids, _)| ids.contains(&earlier.task.0))
                .map_or(0.0, |input| input.1);
            level.awaits(earlier).then_some(size)
        };
        let awaited = |level: &Level| -> Vec<(usize, f64)> {
            levels
                .iter()
                .enumerate()
                .filter_map(|(index, earlier)| Some((index, edge(level, earlier)?)))
                .collect()
        };
        let are_alike = |a: &Level, b: &Level| {
            (&a.seconds, &a.demand) == (&b.seconds, &b.demand)
                && levels
                    .iter()
                    .all(|other| edge(a, other) == edge(b, other) && edge(other, a) == edge(other, b))
        };
        Self {
            awaited: levels.iter().map(awaited).collect(),
            is_copy: [false]
                .into_iter()
                .chain(levels.windows(2).map(|pair| are_alike(&pair[0], &pair[1])))
                .collect(),
            shortest: levels.iter().map(Level::shortest).collect(),
            floor: Floor::new(model),
            least_startup: model.tariffs.iter().map(|tariff| tariff.startup).fold(f64::INFINITY, sooner),
        }
    }
}

/// A machine in use.
#[derive(Clone)]
pub(super) struct Host {
    pub machine: MachineId,
    pub kind: usize,
    /// Rising levels.
    pub tasks: Vec<usize>,
    /// The least seconds that it is billed for.
    pub billed: f64,
}

/// What the tasks on a machine that is not elastic leave to the others.
#[derive(Clone, Copy)]
struct Taken {
    core_seconds: f64,
    least_head: f64,
    least_tail: f64,
}

const NOTHING_TAKEN: Taken =
    Taken { core_seconds: 0.0, least_head: f64::INFINITY, least_tail: f64::INFINITY };

#[derive(Clone)]
pub(super) struct Allotment {
    /// For the first levels.
    pub machines: Vec<MachineId>,
    pub hosts: Vec<Host>,
    /// By kind: its machines in use.
    pub in_use: Vec<usize>,
    /// By level, as of the latest `may_gain`: the least time before it, for it and after it.
    pub heads: Vec<f64>,
    pub seconds: Vec<f64>,
    pub tails: Vec<f64>,
    /// The least makespan, and the least that the hosts cost.
    pub soonest: f64,
    pub bills: f64,
    taken: Vec<Taken>,
    /// Only kept to save allocations.
    reach: Vec<f64>,
}

impl Allotment {
    pub(super) fn new(model: &Model) -> Self {
        let zeros = vec![0.0; model.levels.len()];
        Self {
            machines: Vec::new(),
            hosts: Vec::new(),
            in_use: vec![0; model.tariffs.len()],
            heads: zeros.clone(),
            seconds: zeros.clone(),
            tails: zeros.clone(),
            soonest: 0.0,
            bills: 0.0,
            taken: vec![NOTHING_TAKEN; model.tariffs.len()],
            reach: zeros,
        }
    }

    pub(super) fn push(&mut self, machine: MachineId) {
        let (task, kind) = (self.machines.len(), machine.among(self.in_use.len()));
        self.machines.push(machine);
        match self.hosts.iter_mut().find(|host| host.machine == machine) {
            Some(host) => host.tasks.push(task),
            None => {
                self.in_use[kind] += 1;
                self.hosts.push(Host { machine, kind, tasks: vec![task], billed: 0.0 });
            }
        }
    }

    pub(super) fn pop(&mut self) {
        let Some(machine) = self.machines.pop() else { return };
        self.hosts.iter_mut().filter(|host| host.machine == machine).for_each(|host| _ = host.tasks.pop());
        if let Some(host) = self.hosts.pop_if(|host| host.tasks.is_empty()) {
            self.in_use[host.kind] -= 1;
            self.taken[host.kind] = NOTHING_TAKEN;
        }
    }

    /// The least time from the finish of one task to the start of a later one that takes so many MB from it.
    #[inline]
    pub(super) fn lag(&self, model: &Model, earlier: usize, task: usize, size: f64) -> f64 {
        match self.machines.get(task) {
            Some(&machine) if size > 0.0 => model.fleet.transfer(size, self.machines[earlier], machine),
            _ => 0.0,
        }
    }

    /// Whether some schedule that keeps to these machines may add to the front.
    pub(super) fn may_gain(
        &mut self,
        model: &Model,
        facts: &Facts,
        front: &Front,
        effort: &mut usize,
    ) -> bool {
        self.measure_chains(model, facts);
        let (mut bills, mut used) = (0.0, 0.0);
        for index in 0..self.hosts.len() {
            let paid = later(self.measure_crowding(model, index), self.longest_path(model, facts, index));
            let host = &mut self.hosts[index];
            let tariff = &model.tariffs[host.kind];
            host.billed = tariff.billed(tariff.startup + paid);
            bills += cost(tariff.price, host.billed);
            used += cost(tariff.price, tariff.startup + self.taken[host.kind].core_seconds);
        }
        self.bills = bills;
        *effort += 20 + 6 * model.levels.len() + self.machines.len().pow(2) / 2;
        front.may_gain(self.soonest, |deadline| {
            *effort += 10 + 3 * (model.levels.len() - self.machines.len()) + model.tariffs.len() / 4;
            later(bills, used + self.cost_of_the_rest(model, facts, deadline))
        })
    }

    fn measure_chains(&mut self, model: &Model, facts: &Facts) {
        for (task, level) in model.levels.iter().enumerate() {
            let (mut head, seconds) = match self.machines.get(task) {
                Some(&machine) => (model.tariff(machine).startup, level.seconds_on(machine)),
                None => (facts.least_startup, facts.shortest[task]),
            };
            for &(earlier, size) in &facts.awaited[task] {
                head = later(
                    head,
                    self.heads[earlier] + self.seconds[earlier] + self.lag(model, earlier, task, size),
                );
            }
            (self.heads[task], self.seconds[task], self.tails[task]) = (head, seconds, 0.0);
        }
        self.soonest = facts.floor.makespan;
        for task in (0..model.levels.len()).rev() {
            let rest = self.seconds[task] + self.tails[task];
            self.soonest = later(self.soonest, self.heads[task] + rest);
            for &(earlier, size) in &facts.awaited[task] {
                self.tails[earlier] = later(self.tails[earlier], self.lag(model, earlier, task, size) + rest);
            }
        }
    }

    /// Any set of a host's tasks needs its least head, its share of the machine, and its least tail. Returns the
    /// least time that the host is busy.
    fn measure_crowding(&mut self, model: &Model, host: usize) -> f64 {
        let Host { kind, ref tasks, .. } = self.hosts[host];
        let Self { heads, tails, seconds, reach: lengths, .. } = self;
        let mut busy = tasks.iter().fold(0.0, |longest, &task| later(longest, seconds[task]));
        for measure in 0..model.fleet.measures() {
            let mut all = NOTHING_TAKEN;
            for &task in tasks {
                lengths[task] = seconds[task] * model.fleet.share(&model.levels[task], kind, measure);
                all.core_seconds += lengths[task];
                all.least_head = sooner(all.least_head, heads[task]);
                all.least_tail = sooner(all.least_tail, tails[task]);
            }
            busy = later(busy, all.core_seconds);
            if measure == 0 {
                self.taken[kind] = all;
            }
            for (near, far) in [(&*heads, &*tails), (&*tails, &*heads)] {
                for &first in tasks {
                    let set = tasks.iter().filter(|&&task| near[task] >= near[first]);
                    let (sum, least) = set.fold((0.0, f64::INFINITY), |(sum, least), &task| {
                        (sum + lengths[task], sooner(least, far[task]))
                    });
                    self.soonest = later(self.soonest, near[first] + sum + least);
                }
            }
        }
        busy
    }

    /// The longest chain of tasks that begins and ends on the host. A rented one pays for all of it, and any
    /// other for its own part.
    fn longest_path(&mut self, model: &Model, facts: &Facts, host: usize) -> f64 {
        let tasks = &self.hosts[host].tasks;
        let (first, last) = (tasks[0], tasks[tasks.len() - 1]);
        let mut longest = 0.0;
        if !(model.fleet.is_rented || model.fleet.shares_cores) {
            return longest;
        }
        for task in first..=last {
            let is_own = self.machines[task] == self.machines[first];
            let mut reach = if is_own { 0.0 } else { f64::NEG_INFINITY };
            for &(earlier, size) in facts.awaited[task].iter().filter(|&&(earlier, _)| earlier >= first) {
                let lag = if model.fleet.is_rented { self.lag(model, earlier, task, size) } else { 0.0 };
                reach = later(reach, self.reach[earlier] + lag);
            }
            self.reach[task] =
                if is_own || model.fleet.is_rented { reach + self.seconds[task] } else { reach };
            longest = if is_own { later(longest, self.reach[task]) } else { longest };
        }
        longest
    }

    /// The least that the core seconds of the tasks without a machine cost, if all is to end by the deadline.
    fn cost_of_the_rest(&self, model: &Model, facts: &Facts, deadline: f64) -> f64 {
        let (mut one_by_one, mut work, mut least_head) = (0.0, 0.0, f64::INFINITY);
        for (task, level) in model.levels.iter().enumerate().skip(self.machines.len()) {
            let tail = self.tails[task];
            one_by_one += cheapest_in_time(model, level, |kind| {
                let head = later(self.heads[task], model.tariffs[kind].startup);
                let taken = &self.taken[kind];
                let beside = || {
                    let busy = taken.core_seconds + core_seconds(model, level, kind);
                    sooner(taken.least_head, head) + busy + sooner(taken.least_tail, tail)
                };
                head + level.seconds[kind] + tail <= deadline
                    && (beside() <= deadline || model.cluster.is_elastic(MachineId(kind as u32)))
            });
            work += facts.floor.works[task];
            least_head = sooner(least_head, self.heads[task]);
        }
        if work == 0.0 {
            return one_by_one;
        }
        let room = |kind: usize| {
            let taken = &self.taken[kind];
            deadline
                - later(model.tariffs[kind].startup, sooner(taken.least_head, least_head))
                - taken.core_seconds
        };
        later(one_by_one, facts.floor.pour(work, room))
    }
}
