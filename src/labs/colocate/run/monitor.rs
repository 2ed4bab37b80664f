//! The monitor: noisy samples of a task's use of each resource, smoothed by an exponential moving average.

use crate::base::number::less;
use crate::base::random::Random;
use crate::labs::colocate::model::Kind;
use crate::scenario::TaskId;
use crate::scenario::settings::colocate::{ColocateSettings, MOST_KINDS};

const OWN_USE: f64 = 0.9;
const OTHER_USE: f64 = 0.1;
/// After this many samples of one phase the monitor rests until the next, so that any run ends soon.
pub(super) const SAMPLES_A_PHASE: u32 = 10_000;

/// One value for each kind.
pub(crate) type Uses = [f64; MOST_KINDS];

/// The monitor of one task. Its random numbers are the task's own, so a chart can take the same samples again.
#[derive(Clone)]
pub(crate) struct Monitor {
    random: Random,
    has_sampled: bool,
    just_spiked: bool,
    pub averages: Uses,
    /// The kind with the highest average. It waits for the second sample, since the first may be a spike.
    pub verdict: Option<Kind>,
}

impl Monitor {
    pub(crate) fn new(settings: &ColocateSettings, task: TaskId) -> Self {
        let random = Random::new(settings.seed, 1 + u64::from(task.0));
        Self { random, has_sampled: false, just_spiked: false, averages: Uses::default(), verdict: None }
    }

    /// Samples a task whose true kind is `kind`.
    pub(crate) fn sample(&mut self, settings: &ColocateSettings, kind: Kind) -> Uses {
        let kinds = settings.matrix.len();
        let mut sample = Uses::default();
        for (resource, used) in sample[..kinds].iter_mut().enumerate() {
            let level = if resource == kind { OWN_USE } else { OTHER_USE };
            *used = (level + self.random.between(-settings.noise, settings.noise)).clamp(0.0, 1.0);
        }
        self.just_spiked = self.random.uniform() < settings.spikes && !self.just_spiked && kinds > 1;
        if self.just_spiked {
            sample[(kind + 1 + self.random.below(kinds - 1)) % kinds] = 1.0;
        }
        for (average, used) in self.averages[..kinds].iter_mut().zip(sample) {
            *average += settings.alpha * (used - *average);
        }
        if std::mem::replace(&mut self.has_sampled, true) {
            // A tie keeps the verdict.
            let higher =
                |best: Kind, next| if less(self.averages[best], self.averages[next]) { next } else { best };
            self.verdict = Some((0..kinds).fold(self.verdict.unwrap_or(0), higher));
        }
        sample
    }
}
