//! Small changes, by lot, to the machines and the order of a draft.

use super::build::{ANY, Draft};
use super::seeds;
use super::setup::Setup;
use crate::base::random::Random;
use crate::labs::plan::model::{Level, Model};
use crate::scenario::MachineId;

/// The most tasks that a move leaves to find their own machines, short of all.
const MOST_LOOSENED: usize = 6;
const TRIES_FOR_A_KIND: usize = 4;

pub(super) struct Mover<'a> {
    pub setup: &'a Setup,
    pub random: &'a mut Random,
    pub draft: &'a mut Draft,
    /// The machines that a task without one may take.
    pub pool: &'a mut Vec<MachineId>,
    /// The first machine of the one type that it keeps to, if it does.
    pub only: Option<MachineId>,
}

/// Each with its weight.
type Moves = [(usize, fn(&mut Mover))];

const OF_TASKS: &Moves = &[
    (8, |mover| mover.move_task()),
    (8, |mover| mover.swap_tasks()),
    (2, |mover| mover.move_chain()),
    (2, |mover| mover.loosen_some()),
];
const OF_ORDER: &Moves = &[(6, |mover| mover.shift_any()), (4, |mover| mover.move_and_shift())];
const OF_MACHINES: &Moves = &[
    (6, |mover| mover.replace_machine()),
    (3, |mover| mover.drop_machine()),
    (2, |mover| mover.add_machine()),
    (1, |mover| mover.replace_kind()),
    (1, |mover| mover.loosen_all()),
];

impl<'a> Mover<'a> {
    /// `machine_share` is the chance of a move that changes whole machines.
    pub(super) fn change(&mut self, machine_share: f64) {
        let of_order = if self.model().order_can_matter { OF_ORDER } else { &[] };
        let lists =
            if self.random.uniform() < machine_share { [OF_MACHINES, &[]] } else { [OF_TASKS, of_order] };
        let moves = || lists.into_iter().flatten();
        let mut lot = self.random.below(moves().map(|(weight, _)| weight).sum()) as isize;
        let drawn = moves().find(|(weight, _)| {
            lot -= *weight as isize;
            lot < 0
        });
        drawn.expect("the lot is below the sum").1(self);
    }

    fn model(&self) -> &'a Model {
        &self.setup.model
    }

    fn level(&self, task: usize) -> &'a Level {
        &self.model().levels[task]
    }

    fn any_task(&mut self) -> usize {
        self.random.below(self.draft.machines.len())
    }

    fn any_in_use(&mut self) -> MachineId {
        self.pool[self.random.below(self.pool.len())]
    }

    /// One that the task may use: often of a kind in use, and else more likely the cheaper it is.
    fn any_kind(&mut self, task: usize) -> MachineId {
        let model = self.model();
        if let Some(first) = self.only {
            let machines = seeds::machines(model, (first, 1 + self.random.below(self.pool.len() + 1)));
            return model.cluster.kind(machines.last().unwrap_or(first));
        }
        if model.fleet.is_elastic && self.random.below(3) == 0 {
            return model.cluster.kind(self.any_in_use());
        }
        let choices = &self.level(task).choices;
        let mut draw = || choices[self.random.below(choices.len()).min(self.random.below(choices.len()))];
        let mut tries = std::iter::repeat_with(&mut draw).take(TRIES_FOR_A_KIND * choices.len());
        tries.find(|kind| self.setup.is_worthwhile[kind.index()]).unwrap_or(choices[0])
    }

    /// An unused copy if the kind is elastic. It joins the pool.
    fn rent(&mut self, kind: MachineId) -> MachineId {
        let cluster = &self.model().cluster;
        let mut copies = (0..).map(|copy| cluster.copy_of(kind, copy));
        let unused = copies.find(|copy| !cluster.is_elastic(kind) || self.pool.binary_search(copy).is_err());
        let machine = unused.expect("there is no end to them");
        if let Err(place) = self.pool.binary_search(&machine) {
            self.pool.insert(place, machine);
        }
        machine
    }

    fn any_machine(&mut self, task: usize) -> MachineId {
        if self.random.below(4) > 0 {
            return self.any_in_use();
        }
        let kind = self.any_kind(task);
        self.rent(kind)
    }

    fn send(&mut self, task: usize, machine: MachineId) {
        if machine == ANY || self.level(task).admits(machine) {
            self.draft.machines[task] = machine;
        }
    }

    fn move_task(&mut self) {
        let task = self.any_task();
        let machine = self.any_machine(task);
        self.send(task, machine);
    }

    /// Half of the time the two are near each other in the order, and so in time.
    fn swap_tasks(&mut self) {
        let count = self.draft.order.len();
        let first = self.any_task();
        let reach = if self.random.below(2) == 0 { count } else { count.min(4 + 2 * self.pool.len()) };
        let [one, other] =
            [first, (first + self.random.below(reach)) % count].map(|place| self.draft.order[place]);
        let [here, there] = [one, other].map(|task| self.draft.machines[task]);
        self.send(one, there);
        self.send(other, here);
    }

    /// Moves a task, and a chain of those that wait for it, to one machine, where no data needs to travel.
    fn move_chain(&mut self) {
        let place = self.any_task();
        let mut last = self.draft.order[place];
        let machine = self.any_machine(last);
        self.send(last, machine);
        for place in place + 1..self.draft.order.len() {
            let next = self.draft.order[place];
            if self.level(next).awaits(self.level(last)) {
                self.send(next, machine);
                last = next;
                if self.random.below(2) == 0 {
                    return;
                }
            }
        }
    }

    fn loosen_some(&mut self) {
        let (first, count) = (self.any_task(), 1 + self.random.below(MOST_LOOSENED));
        self.draft.order.iter().skip(first).take(count).for_each(|&task| self.draft.machines[task] = ANY);
    }

    fn loosen_all(&mut self) {
        let first = if self.random.below(2) == 0 { 0 } else { self.any_task() };
        self.draft.order[first..].iter().for_each(|&task| self.draft.machines[task] = ANY);
    }

    fn shift_any(&mut self) {
        let place = self.any_task();
        self.shift(place);
    }

    fn move_and_shift(&mut self) {
        let place = self.any_task();
        let task = self.draft.order[place];
        let machine = self.any_machine(task);
        self.send(task, machine);
        self.shift(place);
    }

    /// Moves a task in the order, to anywhere between what it waits for and what waits for it.
    fn shift(&mut self, place: usize) {
        let (levels, order) = (&self.model().levels, &mut self.draft.order);
        let level = &levels[order[place]];
        let earlier = order[..place].iter().rev().take_while(|&&other| !level.awaits(&levels[other])).count();
        let later = order[place + 1..].iter().take_while(|&&other| !levels[other].awaits(level)).count();
        match place - earlier + self.random.below(earlier + 1 + later) {
            to if to < place => order[to..=place].rotate_right(1),
            to => order[place..=to].rotate_left(1),
        }
    }

    /// Two machines exchange all their tasks, or all from one on. One of the two may be unused.
    fn replace_machine(&mut self) {
        let place = self.any_task();
        let task = self.draft.order[place];
        let kind = self.any_kind(task);
        let (old, new) = (self.draft.machines[task], self.rent(kind));
        let first = if self.random.below(3) > 0 { 0 } else { place };
        for place in first..self.draft.order.len() {
            let task = self.draft.order[place];
            match self.draft.machines[task] {
                machine if machine == old => self.send(task, new),
                machine if machine == new => self.send(task, old),
                _ => {}
            }
        }
    }

    fn replace_kind(&mut self) {
        let cluster = &self.model().cluster;
        let task = self.any_task();
        let (old, new) = (self.any_in_use(), self.any_kind(task));
        for machine in
            self.pool.clone().into_iter().filter(|&machine| cluster.kind(machine) == cluster.kind(old))
        {
            let replacement = self.rent(new);
            self.hand_over(machine, replacement);
        }
    }

    fn hand_over(&mut self, from: MachineId, to: MachineId) {
        for task in 0..self.draft.machines.len() {
            if self.draft.machines[task] == from {
                self.send(task, to);
            }
        }
    }

    /// Its tasks find places on the others, or all tasks do.
    fn drop_machine(&mut self) {
        if self.pool.len() > 1 {
            let dropped = self.pool.remove(self.random.below(self.pool.len()));
            self.hand_over(dropped, ANY);
            if self.random.below(2) == 0 {
                self.draft.machines.fill(ANY);
            }
        }
    }

    /// It may take the place of another.
    fn add_machine(&mut self) {
        if self.random.below(2) == 0 {
            self.drop_machine();
        }
        let task = self.any_task();
        let kind = self.any_kind(task);
        self.rent(kind);
        self.loosen_all();
    }
}
