//! Saved states of a run, within a fixed amount of memory. They lie close together near the player and
//! ever further apart away from it, so a short way back is always quick.

use crate::base::limits::MEGABYTE;
use crate::labs::LabRun;

const MEMORY: usize = 64 * MEGABYTE;

pub struct Checkpoints {
    /// By rising step; the first is the start.
    saved: Vec<Box<dyn LabRun>>,
}

/// The steps between two new checkpoints: enough that copying the state costs little beside them.
pub(super) fn spacing(run: &dyn LabRun) -> u64 {
    (8 * run.stride()).max(run.footprint() as u64 / 400)
}

impl Checkpoints {
    pub fn new(start: &dyn LabRun) -> Self {
        Self { saved: vec![start.fork()] }
    }

    fn count_up_to(&self, step: u64) -> usize {
        self.saved.partition_point(|saved| saved.status().step <= step)
    }

    pub(super) fn latest_up_to(&self, step: u64) -> &dyn LabRun {
        self.saved[self.count_up_to(step) - 1].as_ref()
    }

    /// Saves the run if it has come far enough from the checkpoint before.
    pub fn offer(&mut self, run: &dyn LabRun, player_step: u64) {
        let step = run.status().step;
        if step - self.latest_up_to(step).status().step < spacing(run) {
            return;
        }
        let mut saved = run.fork();
        saved.set_recording(false);
        self.saved.insert(self.count_up_to(step), saved);
        while self.saved.len() > (MEMORY / run.footprint().max(1)).clamp(4, 96) {
            self.drop_least_useful(player_step);
        }
    }

    /// Drops the one that leaves the smallest gap for its distance from the player. Both ends stay.
    fn drop_least_useful(&mut self, player_step: u64) {
        let step = |index: usize| self.saved[index].status().step;
        let use_of = |index| {
            (step(index + 1) - step(index - 1)) as f64 / (step(index).abs_diff(player_step) + 1) as f64
        };
        let least = (1..self.saved.len() - 1).min_by(|&a, &b| use_of(a).total_cmp(&use_of(b)));
        self.saved.remove(least.expect("there are more than two"));
    }
}
