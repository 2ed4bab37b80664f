//! Shakes a pipeline's schedule. A move can delay any later task, so each one is played through in full.

use super::setup::Setup;
use crate::base::random::Random;
use crate::labs::plan::model::Level;
use crate::labs::plan::run::front::Solution;
use crate::labs::plan::run::partial::PartialSchedule;
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;
use crate::scenario::MachineId;

/// The worst change that is ever accepted, as a share of the score of an average task.
const HEAT: f64 = 0.2;
const ONE_MORE_CHANGE: f64 = 0.3;

#[derive(Clone)]
pub(super) struct Reroute {
    machines: Vec<MachineId>,
    changed: Vec<MachineId>,
    partial: PartialSchedule,
    /// `None` if it is after speed.
    deadline: Option<f64>,
    /// The cost, or else the makespan.
    score: f64,
}

impl Reroute {
    pub(super) fn new(setup: &Setup, start: &Solution, deadline: Option<f64>) -> Self {
        Self {
            machines: start.machines.to_vec(),
            changed: start.machines.to_vec(),
            partial: PartialSchedule::new(&setup.model),
            deadline: deadline.map(|deadline| deadline.max(start.point.makespan)),
            score: if deadline.is_some() { start.point.cost } else { start.point.makespan },
        }
    }

    /// `progress` runs from 0 to 1 over the trial. Returns its effort.
    pub(super) fn shake(
        &mut self,
        setup: &Setup,
        random: &mut Random,
        progress: f64,
        state: &mut State,
    ) -> usize {
        let levels = &setup.model.levels;
        let count = self.machines.len();
        self.changed.copy_from_slice(&self.machines);
        self.change(levels, random);
        while random.uniform() < ONE_MORE_CHANGE {
            self.change(levels, random);
        }
        if self.changed == self.machines {
            return 20;
        }
        let point = self.partial.replay(&setup.model, &self.changed);
        state.offer(point, &self.changed, Stage::Polishing);
        let score = match self.deadline {
            Some(deadline) if point.makespan > deadline => f64::INFINITY,
            Some(_) => point.cost,
            None => point.makespan,
        };
        if score <= self.score * (1.0 + HEAT * (1.0 - progress) * random.uniform() / count as f64) {
            self.score = score;
            std::mem::swap(&mut self.machines, &mut self.changed);
        }
        20 + 3 * count + self.partial.loads.len()
    }

    fn change(&mut self, levels: &[Level], random: &mut Random) {
        let one = random.below(levels.len());
        let other = random.below(levels.len());
        let here = self.changed[one];
        let there = self.changed[other];
        // The lower of two draws favours the cheap machines.
        let choices = &levels[one].choices;
        let drawn = choices[random.below(choices.len()).min(random.below(choices.len()))];
        let kind = random.below(10);
        let send = |machine: &mut MachineId, level: &Level, to| {
            if level.admits(to) {
                *machine = to;
            }
        };
        // In tenths: 3 move a task to the drawn machine, 2 to another task's, and 4 swap two tasks.
        match kind {
            0..=2 => send(&mut self.changed[one], &levels[one], drawn),
            3..=4 => send(&mut self.changed[one], &levels[one], there),
            5..=8 => {
                send(&mut self.changed[one], &levels[one], there);
                send(&mut self.changed[other], &levels[other], here);
            }
            // Two machines exchange all their tasks, or all from this one on.
            _ => {
                let from = if other.is_multiple_of(2) { 0 } else { one };
                for (machine, level) in self.changed.iter_mut().zip(levels).skip(from) {
                    if *machine == here || *machine == drawn {
                        send(machine, level, if *machine == here { drawn } else { here });
                    }
                }
            }
        }
    }
}
