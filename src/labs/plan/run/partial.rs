//! A schedule in the making. This is the one place that knows when a task starts and what it adds to the bill.

pub use super::placement::{Load, Placement, later, sooner};

use super::bookings::Bookings;
use crate::base::number::less;
use crate::labs::plan::model::{Level, Model};
use crate::scenario::MachineId;
use crate::schedule::Point;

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
    /// By kind: that of its first machine.
    pub loads: Vec<Load>,
    /// The latest finish so far behind each gate.
    gates: Vec<f64>,
    pub point: Point,
    /// The thesis' model does without.
    bookings: Option<Box<Bookings>>,
}

impl PartialSchedule {
    /// Each machine starts its tasks in the order in which they are placed.
    pub fn new(model: &Model) -> Self {
        Self::with(model, (!model.fleet.is_simple()).then(|| Bookings::new(model, false)))
    }

    /// A task takes the first gap that has room for it, also before tasks that were placed earlier.
    pub fn filling_gaps(model: &Model) -> Self {
        Self::with(model, Some(Bookings::new(model, true)))
    }

    fn with(model: &Model, bookings: Option<Bookings>) -> Self {
        Self {
            loads: model.tariffs.iter().map(Load::unused).collect(),
            gates: vec![0.0; model.gate_count],
            point: Point::default(),
            bookings: bookings.map(Box::new),
        }
    }

    pub fn clear(&mut self, model: &Model) {
        let mut reset = |kind: usize| self.loads[kind] = Load::unused(&model.tariffs[kind]);
        match &mut self.bookings {
            Some(bookings) => bookings.clear(reset),
            None => (0..model.tariffs.len()).for_each(&mut reset),
        }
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

    pub fn load(&self, model: &Model, machine: MachineId) -> Load {
        match &self.bookings {
            Some(bookings) => bookings.load(machine).unwrap_or_else(|| Load::unused(model.tariff(machine))),
            None => self.loads[machine.index()],
        }
    }

    /// When the last of the task's placed predecessors is done.
    #[inline]
    pub fn ready(&self, level: &Level) -> f64 {
        level.waits.iter().fold(0.0, |ready, &gate| later(ready, self.gates[gate as usize]))
    }

    /// When they are done, their data has arrived, and the machine can have booted. All must be placed.
    pub fn ready_on(&self, model: &Model, level: &Level, machine: MachineId) -> f64 {
        let arrival =
            self.bookings.as_ref().map_or(0.0, |bookings| bookings.arrival(level, machine, &self.gates));
        later(later(self.ready(level), arrival), model.tariff(machine).startup)
    }

    /// The task at its earliest start on the machine from `not_before` on, which must be no less than `ready`.
    #[inline]
    pub(crate) fn consider(
        &self,
        model: &Model,
        level: &Level,
        machine: MachineId,
        not_before: f64,
    ) -> Placement {
        let Some(bookings) = &self.bookings else { return self.append(model, level, machine, not_before) };
        let ready = later(not_before, bookings.arrival(level, machine, &self.gates));
        bookings.consider(model, level, machine, ready, self.point)
    }

    /// `consider`, for a simple fleet that fills no gaps.
    #[inline]
    pub(crate) fn append(&self, model: &Model, level: &Level, machine: MachineId, ready: f64) -> Placement {
        let load = &self.loads[machine.index()];
        let seconds = level.seconds[machine.index()];
        let start = later(load.free, ready);
        let finish = start + seconds;
        let cost = self.point.cost + load.charge(&model.tariffs[machine.index()], seconds);
        let point = Point { makespan: later(self.point.makespan, finish), cost };
        Placement { machine, seconds, start, finish, busy: load.busy + seconds, point }
    }

    /// The machines of a kind that are worth trying: of an elastic one, those in use and one more.
    #[inline]
    pub fn copies<'a>(&self, model: &'a Model, kind: MachineId) -> impl Iterator<Item = MachineId> + use<'a> {
        let elastic =
            self.bookings.as_ref().filter(|_| model.fleet.is_elastic && model.cluster.is_elastic(kind));
        let in_use = elastic.map_or(0, |bookings| bookings.in_use(kind));
        (0..in_use + 1).map(move |copy| model.cluster.copy_of(kind, copy))
    }

    /// The machines that the task may use, in the scenario's order.
    pub fn machines<'a>(
        &'a self,
        model: &'a Model,
        level: &'a Level,
    ) -> impl Iterator<Item = MachineId> + 'a {
        model.cluster.machines().filter(|&kind| level.admits(kind)).flat_map(|kind| self.copies(model, kind))
    }

    /// The same machines, in the order of the level's `choices`.
    pub fn choices<'a>(&'a self, model: &'a Model, level: &'a Level) -> impl Iterator<Item = MachineId> + 'a {
        level.choices.iter().flat_map(|&kind| self.copies(model, kind))
    }

    /// The task on each of its `machines`.
    pub fn options<'a>(&'a self, model: &'a Model, level: &'a Level) -> impl Iterator<Item = Placement> + 'a {
        let ready = self.ready(level);
        self.machines(model, level).map(move |machine| self.consider(model, level, machine, ready))
    }

    /// Where the task would finish first. A tie goes to the earlier machine.
    pub fn earliest(&self, model: &Model, level: &Level) -> Placement {
        let sooner =
            |best: Placement, next: Placement| if less(next.finish, best.finish) { next } else { best };
        self.options(model, level).reduce(sooner).expect("a level has a choice")
    }

    #[inline]
    pub fn place(&mut self, level: &Level, placement: &Placement) -> Undo {
        let Placement { machine, finish, busy, point, .. } = *placement;
        let new = match &mut self.bookings {
            Some(bookings) => bookings.place(level, placement),
            None => Load { free: finish, busy, is_open: true },
        };
        let load = self.loads.get_mut(machine.index()).map_or(new, |load| std::mem::replace(load, new));
        let mut undo = Undo { machine, load, row_gate: 0.0, point: self.point };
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
        if let Some(bookings) = &mut self.bookings {
            bookings.undo(level);
        }
        if let Some(load) = self.loads.get_mut(undo.machine.index()) {
            *load = undo.load;
        }
        self.point = undo.point;
        if !self.gates.is_empty() {
            let [own, row] = level.gates.map(|gate| gate as usize);
            self.gates[own] = 0.0;
            self.gates[row] = undo.row_gate;
        }
    }

    pub(crate) fn footprint(&self) -> usize {
        let bookings = self.bookings.as_ref().map_or(0, |bookings| bookings.footprint());
        size_of_val(self.loads.as_slice()) + size_of_val(self.gates.as_slice()) + bookings
    }
}
