//! Shakes a schedule of independent tasks: takes a few tasks out, and puts each back where it adds least.

use super::setup::Setup;
use crate::base::number::less;
use crate::base::random::Random;
use crate::labs::plan::bounds::running_cost;
use crate::labs::plan::run::front::Solution;
use crate::labs::plan::run::partial::later;
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;
use crate::scenario::MachineId;

/// The worst change that is ever accepted, as a share of what an average task is charged.
const HEAT: f64 = 0.05;
const MOST_TAKEN: usize = 5;
/// The chance of overlooking a machine, so that tasks do not just return to where they were.
const OVERLOOKING: f64 = 0.1;
/// The chance of emptying a whole machine, which is the only way to save its boot or its last billing step.
const EMPTYING: f64 = 0.05;
const MOST_EMPTIED: u32 = 30;
/// The chance of putting the tasks back longest first.
const LONGEST_FIRST: f64 = 0.5;
const TASK_JOINS: i32 = 1;
const TASK_LEAVES: i32 = -1;
/// When it is after speed, a machine may run late at a price that grows with the square. This is the lateness,
/// in average tasks, that counts double at the start of a trial and at its end. While that is large, tasks
/// find the machines that suit them; as it shrinks, the machines are levelled.
const FIRST_GRACE: f64 = 15.0;
const LAST_GRACE: f64 = 0.05;
const TIGHTENINGS: f64 = 100.0;

#[derive(Clone, Copy)]
struct Bin {
    busy: f64,
    tasks: u32,
    charge: f64,
}

#[derive(Clone)]
pub(super) struct Repack {
    machines: Vec<MachineId>,
    bins: Vec<Bin>,
    deadline: f64,
    is_for_speed: bool,
    /// The lowest makespan or cost so far.
    record: f64,
    heat: f64,
    /// One over the grace in seconds, and the progress at which it next rises.
    strictness: f64,
    tightens_at: f64,
    /// The levels that are out, each with the machine that it came from, and the bins as they were.
    taken: Vec<(usize, MachineId)>,
    old_bins: Vec<(usize, Bin)>,
}

impl Repack {
    pub(super) fn new(setup: &Setup, start: &Solution, deadline: Option<f64>) -> Self {
        let empty =
            setup.model.tariffs.iter().map(|tariff| Bin { busy: tariff.startup, tasks: 0, charge: 0.0 });
        let mut bins: Vec<Bin> = empty.collect();
        for (level, machine) in setup.model.levels.iter().zip(start.machines.iter()) {
            bins[machine.index()].busy += level.seconds[machine.index()];
            bins[machine.index()].tasks += 1;
        }
        let mut repack = Self {
            machines: start.machines.to_vec(),
            bins,
            deadline: 0.0,
            is_for_speed: deadline.is_none(),
            record: if deadline.is_some() { start.point.cost } else { start.point.makespan },
            heat: 0.0,
            strictness: 0.0,
            tightens_at: 0.0,
            taken: Vec::new(),
            old_bins: Vec::new(),
        };
        repack.aim_at(setup, deadline.unwrap_or(0.0).max(repack.makespan()));
        repack.heat = HEAT * repack.total() / start.machines.len() as f64;
        repack
    }

    /// Aims halfway between the record and the lower bound.
    fn tighten(&mut self, setup: &Setup, progress: f64) {
        let in_use = self.bins.iter().filter(|bin| bin.tasks > 0).count();
        let average_task = self.record * in_use as f64 / self.machines.len() as f64;
        self.strictness = 1.0 / (average_task * FIRST_GRACE * libm::pow(LAST_GRACE / FIRST_GRACE, progress));
        self.tightens_at = progress + 1.0 / TIGHTENINGS;
        self.aim_at(setup, (self.record + setup.bounds.makespan) / 2.0);
    }

    fn aim_at(&mut self, setup: &Setup, deadline: f64) {
        self.deadline = deadline;
        for machine in 0..self.bins.len() {
            let Bin { busy, tasks, .. } = self.bins[machine];
            self.bins[machine].charge = if tasks > 0 { self.charge(setup, machine, busy) } else { 0.0 };
        }
    }

    /// For cost, the machine's bill. For speed, what its time is worth, and more if it is late.
    #[inline]
    fn charge(&self, setup: &Setup, machine: usize, busy: f64) -> f64 {
        if self.is_for_speed {
            let late = later(busy - self.deadline, 0.0);
            setup.bounds.worths()[machine] * (busy + self.strictness * late * late)
        } else if busy <= self.deadline {
            setup.model.tariffs[machine].bill(busy)
        } else {
            f64::INFINITY
        }
    }

    fn makespan(&self) -> f64 {
        self.bins.iter().filter(|bin| bin.tasks > 0).fold(0.0, |makespan, bin| later(makespan, bin.busy))
    }

    fn total(&self) -> f64 {
        self.bins.iter().map(|bin| bin.charge).sum()
    }

    /// `progress` runs from 0 to 1 over the trial. Returns its effort.
    pub(super) fn shake(
        &mut self,
        setup: &Setup,
        random: &mut Random,
        progress: f64,
        state: &mut State,
    ) -> usize {
        if self.is_for_speed && progress >= self.tightens_at {
            self.tighten(setup, progress);
        }
        let tolerated = self.heat * (1.0 - progress) * random.uniform();
        let mut effort = self.choose(random);
        let mut change = 0.0;
        for index in 0..self.taken.len() {
            let (level, machine) = self.taken[index];
            change += self.shift(
                setup,
                machine.index(),
                -setup.model.levels[level].seconds[machine.index()],
                TASK_LEAVES,
            );
        }
        let is_accepted = (0..self.taken.len()).all(|index| {
            change += self.put_back(setup, random, self.taken[index].0, &mut effort);
            change <= tolerated
        });
        if !is_accepted {
            self.old_bins.iter().rev().for_each(|&(machine, bin)| self.bins[machine] = bin);
            self.taken.iter().for_each(|&(level, machine)| self.machines[level] = machine);
        } else if change != 0.0 {
            effort += self.offer_a_record(setup, state);
        }
        effort
    }

    fn choose(&mut self, random: &mut Random) -> usize {
        self.taken.clear();
        self.old_bins.clear();
        let count = self.machines.len();
        let first = random.below(self.machines.len());
        let source = self.machines[first];
        let mut effort = 30;
        if self.bins[source.index()].tasks <= MOST_EMPTIED && random.uniform() < EMPTYING {
            self.taken
                .extend(self.machines.iter().copied().enumerate().filter(|&(_, machine)| machine == source));
            effort += count / 4;
        } else {
            self.taken.push((first, source));
        }
        for _ in 0..1 + random.below(MOST_TAKEN - 1) {
            let level = random.below(count);
            if self.taken.iter().all(|taken| taken.0 != level) {
                self.taken.push((level, self.machines[level]));
            }
        }
        if random.uniform() < LONGEST_FIRST {
            self.taken.sort_unstable();
        }
        effort
    }

    /// Returns the change in the machine's charge.
    fn shift(&mut self, setup: &Setup, machine: usize, seconds: f64, tasks: i32) -> f64 {
        let old = self.bins[machine];
        let busy = old.busy + seconds;
        let tasks = old.tasks.wrapping_add_signed(tasks);
        let charge = if tasks > 0 { self.charge(setup, machine, busy) } else { 0.0 };
        self.old_bins.push((machine, old));
        self.bins[machine] = Bin { busy, tasks, charge };
        charge - old.charge
    }

    /// Returns what the task adds, which is infinite if it fits nowhere.
    fn put_back(&mut self, setup: &Setup, random: &mut Random, index: usize, effort: &mut usize) -> f64 {
        let level = &setup.model.levels[index];
        let mut best = (f64::INFINITY, None);
        let rises = !self.is_for_speed && !setup.bounds.has_billing;
        for &machine in level.choices.iter() {
            if rises && best.1.is_some() && running_cost(&setup.model, level, machine) >= best.0 {
                break;
            }
            *effort += 1;
            let bin = &self.bins[machine.index()];
            let added =
                self.charge(setup, machine.index(), bin.busy + level.seconds[machine.index()]) - bin.charge;
            if added < best.0 && random.uniform() >= OVERLOOKING {
                best = (added, Some(machine));
            }
        }
        let Some(machine) = best.1 else { return f64::INFINITY };
        self.machines[index] = machine;
        self.shift(setup, machine.index(), level.seconds[machine.index()], TASK_JOINS)
    }

    fn offer_a_record(&mut self, setup: &Setup, state: &mut State) -> usize {
        let score = if self.is_for_speed { self.makespan() } else { self.total() };
        if !less(score, self.record) {
            return self.bins.len();
        }
        self.record = score;
        state.offer(setup.model.point(&self.machines), &self.machines, Stage::Polishing);
        2 * self.machines.len() + 2 * self.bins.len()
    }
}
