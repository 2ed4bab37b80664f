//! Puts every task off for as long as no machine ends later. A rented machine then boots later, and costs less.

use crate::base::instant::rounding;
use crate::base::number::no_more;
use crate::labs::plan::model::Model;
use crate::labs::plan::run::partial::{later, sooner};
use crate::labs::plan::run::profile::{Claim, Profile};
use crate::scenario::MachineId;
use crate::schedule::Point;

#[derive(Clone, Default)]
pub(super) struct Postponer {
    /// By level.
    pub starts: Vec<f64>,
    /// The machines in use, by id. The rest is only kept to save allocations.
    pool: Vec<MachineId>,
    leases: Vec<Lease>,
    by_finish: Vec<(f64, usize)>,
    /// By gate: when the tasks behind it must be done.
    due: Vec<f64>,
    hosts: Vec<MachineId>,
    claim: Claim,
}

#[derive(Clone, Default)]
struct Lease {
    start: f64,
    end: f64,
    /// Time runs backwards in it, so that its earliest gap is the latest one.
    mirror: Profile,
}

impl Postponer {
    /// Returns the cost of the new leases, unless there is nothing to gain.
    pub(super) fn postpone(
        &mut self,
        model: &Model,
        machines: &[MachineId],
        starts: &[f64],
        point: Point,
    ) -> Option<f64> {
        distinct(machines, &mut self.pool);
        let minimums: f64 = self.pool.iter().map(|&machine| model.tariff(machine).bill(0.0)).sum();
        if self.pool.len() == 1 || no_more(point.cost, minimums) {
            return None;
        }
        self.begin(model, machines, starts);
        // Mirrored times stay large, so that their rounding errors stay small beside them.
        let horizon = 2.0 * point.makespan;
        for &(_, index) in self.by_finish.iter().rev() {
            let (level, machine) = (&model.levels[index], machines[index]);
            let lease = &mut self.leases[self.pool.partition_point(|&other| other < machine)];
            let due = level.gates.iter().fold(lease.end, |due, &gate| sooner(due, self.due[gate as usize]));
            let seconds = level.seconds_on(machine);
            model.fleet.claim(level, machine.among(model.tariffs.len()), &mut self.claim);
            let from = lease.mirror.earliest(&self.claim, horizon - due, seconds);
            lease.mirror.add(&self.claim, from, from + seconds);
            let start = horizon - from - seconds;
            let start = if start - starts[index] > rounding(horizon) { start } else { starts[index] };
            self.starts[index] = start;
            lease.start = sooner(lease.start, start);
            level
                .waits
                .iter()
                .for_each(|&gate| self.due[gate as usize] = sooner(self.due[gate as usize], start));
            for (task, size) in level.senders() {
                self.due[task] =
                    sooner(self.due[task], start - model.fleet.transfer(size, self.hosts[task], machine));
            }
        }
        let bill = |(&machine, lease): (&MachineId, &Lease)| {
            model.tariff(machine).bill(model.tariff(machine).startup + lease.end - lease.start)
        };
        Some(self.pool.iter().zip(&self.leases).map(bill).sum())
    }

    fn begin(&mut self, model: &Model, machines: &[MachineId], starts: &[f64]) {
        self.starts.resize(starts.len(), 0.0);
        self.hosts.resize(model.cluster.tasks().len(), MachineId(0));
        self.due.clear();
        self.due.resize(model.gate_count, f64::INFINITY);
        self.leases.resize_with(self.leases.len().max(self.pool.len()), Lease::default);
        for lease in &mut self.leases[..self.pool.len()] {
            (lease.start, lease.end) = (f64::INFINITY, 0.0);
            lease.mirror.clear();
        }
        self.by_finish.clear();
        for (index, (level, &machine)) in model.levels.iter().zip(machines).enumerate() {
            let finish = starts[index] + level.seconds_on(machine);
            let lease = &mut self.leases[self.pool.partition_point(|&other| other < machine)];
            lease.end = later(lease.end, finish);
            self.hosts[level.task.index()] = machine;
            self.by_finish.push((finish, index));
        }
        self.by_finish.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
}

/// Fills `pool` with each machine once, by id.
pub(super) fn distinct(machines: &[MachineId], pool: &mut Vec<MachineId>) {
    pool.clear();
    for machine in machines {
        if let Err(place) = pool.binary_search(machine) {
            pool.insert(place, *machine);
        }
    }
}
