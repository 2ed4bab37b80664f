//! Shakes a pipeline's schedule. A move can delay any later task, so each one is played through in full.

use super::setup::Setup;
use crate::base::dice::Dice;
use crate::labs::plan::Stage;
use crate::labs::plan::front::Solution;
use crate::labs::plan::ledger::Ledger;
use crate::labs::plan::model::Level;
use crate::labs::plan::solver::Board;
use crate::scenario::MachineId;

/// The worst change that is ever accepted, as a share of the score of an average task.
const HEAT: f64 = 0.2;

#[derive(Clone)]
pub struct Reroute {
    machines: Vec<MachineId>,
    changed: Vec<MachineId>,
    ledger: Ledger,
    /// `None` if it is after speed.
    deadline: Option<f64>,
    /// The cost, or else the makespan.
    score: f64,
}

impl Reroute {
    pub fn new(setup: &Setup, start: &Solution, deadline: Option<f64>) -> Self {
        Self {
            machines: start.machines.to_vec(),
            changed: start.machines.to_vec(),
            ledger: Ledger::new(&setup.model),
            deadline: deadline.map(|deadline| deadline.max(start.point.makespan)),
            score: if deadline.is_some() { start.point.cost } else { start.point.makespan },
        }
    }

    /// `progress` runs from 0 to 1 over the trial. Returns its effort.
    pub fn shake(&mut self, setup: &Setup, dice: &mut Dice, progress: f64, board: &mut Board) -> usize {
        let (levels, count) = (&setup.model.levels, self.machines.len());
        self.changed.copy_from_slice(&self.machines);
        self.change(levels, dice);
        while dice.uniform() < 0.3 {
            self.change(levels, dice);
        }
        if self.changed == self.machines {
            return 20;
        }
        let point = self.ledger.replay(&setup.model, &self.changed);
        board.offer(point, &self.changed, Stage::Polishing);
        let score = match self.deadline {
            Some(deadline) if point.makespan > deadline => f64::INFINITY,
            Some(_) => point.cost,
            None => point.makespan,
        };
        if score <= self.score * (1.0 + HEAT * (1.0 - progress) * dice.uniform() / count as f64) {
            self.score = score;
            std::mem::swap(&mut self.machines, &mut self.changed);
        }
        20 + 3 * count + self.ledger.loads.len()
    }

    fn change(&mut self, levels: &[Level], dice: &mut Dice) {
        let (one, other) = (dice.below(levels.len()), dice.below(levels.len()));
        let (here, there) = (self.changed[one], self.changed[other]);
        // The lower of two draws favours the cheap machines.
        let choices = &levels[one].choices;
        let drawn = choices[dice.below(choices.len()).min(dice.below(choices.len()))];
        let kind = dice.below(10);
        let send = |machine: &mut MachineId, level: &Level, to| {
            if level.admits(to) {
                *machine = to;
            }
        };
        match kind {
            0..=2 => send(&mut self.changed[one], &levels[one], drawn),
            3..=4 => send(&mut self.changed[one], &levels[one], there),
            5..=8 => {
                send(&mut self.changed[one], &levels[one], there);
                send(&mut self.changed[other], &levels[other], here);
            }
            // Two machines exchange all their tasks, or all from this one on.
            _ => {
                let from = if other % 2 == 0 { 0 } else { one };
                for (machine, level) in self.changed.iter_mut().zip(levels).skip(from) {
                    if *machine == here || *machine == drawn {
                        send(machine, level, if *machine == here { drawn } else { here });
                    }
                }
            }
        }
    }
}
