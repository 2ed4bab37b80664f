//! From the machines that a policy gave the tasks to a schedule with its runs.

use super::front::Solution;
use super::partial::PartialSchedule;
use crate::base::order::Orderable;
use crate::labs::plan::model::Model;
use crate::scenario::MachineId;
use crate::schedule::{Outcome, Point, Run, Schedule};

impl Model {
    /// The makespan and cost when the first tasks go to these machines.
    pub fn point(&self, machines: &[MachineId]) -> Point {
        PartialSchedule::new(self).replay(self, machines)
    }

    pub fn schedule(&self, machines: &[MachineId]) -> Schedule {
        self.schedule_in_order(&machines.iter().copied().enumerate().collect::<Vec<_>>())
    }

    /// Each of these levels' tasks in turn starts once its machine has room and its inputs are there.
    pub(crate) fn schedule_in_order(&self, placed: &[(usize, MachineId)]) -> Schedule {
        let mut partial = PartialSchedule::new(self);
        let run = |&(index, machine): &(usize, MachineId)| {
            let level = &self.levels[index];
            let placement = partial.consider(self, level, machine, partial.ready(level));
            partial.place(level, &placement);
            self.run(index, machine, placement.start)
        };
        Schedule {
            runs: placed.iter().map(run).collect(),
            unscheduled: self.unscheduled.clone(),
            point: partial.point,
        }
    }

    /// Each run comes after those that it waits for, and those that start before it on its machine.
    pub fn schedule_of(&self, solution: &Solution) -> Schedule {
        let Some(starts) = &solution.starts else {
            return Schedule { point: solution.point, ..self.schedule(&solution.machines) };
        };
        let run = |level: usize| self.run(level, solution.machines[level], starts[level]);
        Schedule {
            runs: self.order_of(solution).into_iter().map(run).collect(),
            unscheduled: self.unscheduled.clone(),
            point: solution.point,
        }
    }

    /// The levels, in an order in which placing them gives the solution or one that is no slower.
    pub fn order_of(&self, solution: &Solution) -> Vec<usize> {
        match &solution.starts {
            Some(starts) => self.by_start(&solution.machines, starts),
            None => (0..self.levels.len()).collect(),
        }
    }

    pub fn run(&self, level: usize, machine: MachineId, start: f64) -> Run {
        let level = &self.levels[level];
        Run {
            task: level.task,
            machine,
            start,
            finish: start + level.seconds_on(machine),
            outcome: Outcome::Done,
        }
    }

    /// The levels by their start, and then by their finish. The starts must keep to the dependencies.
    pub fn by_start(&self, machines: &[MachineId], starts: &[f64]) -> Vec<usize> {
        let span =
            |level: usize| (starts[level], starts[level] + self.levels[level].seconds_on(machines[level]));
        let mut order: Vec<usize> = (0..self.levels.len()).collect();
        order.order_by(|&a, &b| span(a).partial_cmp(&span(b)).unwrap_or(std::cmp::Ordering::Equal));
        order
    }
}
