//! A schedule in the making. This is the one place that knows when a task starts and what it adds to the bill.

use crate::base::number::less;
use crate::labs::plan::model::{Level, Model};
use crate::scenario::MachineId;
use crate::schedule::{self, Outcome, Point, Run, Schedule};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Load {
    /// When it can take another task.
    pub free: f64,
    /// Its boot, transfers and runs, without the gaps between them.
    pub busy: f64,
    pub is_open: bool,
}

/// A task on a machine, after all that is placed already.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub machine: MachineId,
    pub seconds: f64,
    pub start: f64,
    pub finish: f64,
    /// Of the whole partial schedule.
    pub point: Point,
}

/// What a placement overwrote. Subtracting would leave rounding errors behind.
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    machine: MachineId,
    load: Load,
    row_gate: f64,
    point: Point,
}

#[derive(Clone)]
pub struct PartialSchedule {
    pub loads: Vec<Load>,
    /// The latest finish so far behind each gate.
    gates: Vec<f64>,
    pub point: Point,
}

impl PartialSchedule {
    pub fn new(model: &Model) -> Self {
        let mut partial =
            Self { loads: Vec::new(), gates: vec![0.0; model.gate_count], point: Point::default() };
        partial.clear(model);
        partial
    }

    pub(super) fn clear(&mut self, model: &Model) {
        let booted = model.tariffs.iter().map(|tariff| tariff.startup);
        self.loads.clear();
        self.loads.extend(booted.map(|at| Load { free: at, busy: at, is_open: false }));
        self.gates.fill(0.0);
        self.point = Point::default();
    }

    /// Starts afresh, and gives the first tasks to these machines.
    pub fn replay(&mut self, model: &Model, machines: &[MachineId]) -> Point {
        self.clear(model);
        for (level, &machine) in model.levels.iter().zip(machines) {
            self.assign(model, level, machine);
        }
        self.point
    }

    /// When the last of the task's placed predecessors is done.
    #[inline]
    pub fn ready(&self, level: &Level) -> f64 {
        level.waits.iter().fold(0.0, |ready, &gate| later(ready, self.gates[gate as usize]))
    }

    #[inline]
    pub(crate) fn consider(&self, model: &Model, level: &Level, machine: MachineId, ready: f64) -> Placement {
        let load = &self.loads[machine.index()];
        let tariff = &model.tariffs[machine.index()];
        let seconds = level.seconds[machine.index()];
        let start = later(load.free, ready);
        let added = match load.is_open {
            false => tariff.bill(load.busy + seconds),
            true if tariff.billing == 0.0 => schedule::cost(tariff.price, seconds),
            true => tariff.bill(load.busy + seconds) - tariff.bill(load.busy),
        };
        let finish = start + seconds;
        let point = Point { makespan: later(self.point.makespan, finish), cost: self.point.cost + added };
        Placement { machine, seconds, start, finish, point }
    }

    /// The task on each machine that it may use, in the scenario's order.
    pub fn options<'a>(&'a self, model: &'a Model, level: &'a Level) -> impl Iterator<Item = Placement> + 'a {
        let machines = model.cluster.machines();
        let ready = self.ready(level);
        machines
            .filter(|&machine| level.admits(machine))
            .map(move |machine| self.consider(model, level, machine, ready))
    }

    /// Where the task would finish first. A tie goes to the earlier machine.
    pub fn earliest(&self, model: &Model, level: &Level) -> Placement {
        let sooner =
            |best: Placement, next: Placement| if less(next.finish, best.finish) { next } else { best };
        self.options(model, level).reduce(sooner).expect("a level has a choice")
    }

    #[inline]
    pub fn place(&mut self, level: &Level, placement: &Placement) -> Undo {
        let Placement { machine, seconds, finish, point, .. } = *placement;
        let load = &mut self.loads[machine.index()];
        let mut undo = Undo { machine, load: *load, row_gate: 0.0, point: self.point };
        *load = Load { free: finish, busy: load.busy + seconds, is_open: true };
        self.point = point;
        if !self.gates.is_empty() {
            let [own, row] = level.gates.map(|gate| gate as usize);
            undo.row_gate = self.gates[row];
            self.gates[own] = finish;
            self.gates[row] = later(undo.row_gate, finish);
        }
        undo
    }

    /// Places the task on this machine, as early as it can start there.
    #[inline]
    pub(crate) fn assign(&mut self, model: &Model, level: &Level, machine: MachineId) -> Undo {
        self.place(level, &self.consider(model, level, machine, self.ready(level)))
    }

    /// Takes back the latest placement.
    #[inline]
    pub fn undo(&mut self, level: &Level, undo: &Undo) {
        self.loads[undo.machine.index()] = undo.load;
        self.point = undo.point;
        if !self.gates.is_empty() {
            let [own, row] = level.gates.map(|gate| gate as usize);
            self.gates[own] = 0.0;
            self.gates[row] = undo.row_gate;
        }
    }

    pub(crate) fn footprint(&self) -> usize {
        size_of_val(self.loads.as_slice()) + size_of_val(self.gates.as_slice())
    }
}

impl Model {
    /// The makespan and cost when the first tasks go to these machines.
    pub fn point(&self, machines: &[MachineId]) -> Point {
        PartialSchedule::new(self).replay(self, machines)
    }

    pub fn schedule(&self, machines: &[MachineId]) -> Schedule {
        self.schedule_in_order(&machines.iter().copied().enumerate().collect::<Vec<_>>())
    }

    /// Each of these levels' tasks in turn starts once its machine is free and its predecessors are done.
    pub(crate) fn schedule_in_order(&self, placed: &[(usize, MachineId)]) -> Schedule {
        let mut partial = PartialSchedule::new(self);
        let run = |&(level, machine): &(usize, MachineId)| {
            let level = &self.levels[level];
            let placement = partial.consider(self, level, machine, partial.ready(level));
            partial.place(level, &placement);
            Run {
                task: level.task,
                machine,
                start: placement.start,
                finish: placement.finish,
                outcome: Outcome::Done,
            }
        };
        Schedule {
            runs: placed.iter().map(run).collect(),
            unscheduled: self.unscheduled.clone(),
            point: partial.point,
        }
    }
}

/// `f64::max` minds NaN, which makes it a function call in wasm.
#[inline]
pub fn later(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
