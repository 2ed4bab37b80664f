//! What a second of each machine is worth, when some tasks suit some machines better than others.
//!
//! Every task takes the machine where its time is worth least. Machines that get more than their share go up
//! in worth, and the others down. Any such worths give a lower bound on the makespan; this keeps the best.

use crate::labs::plan::model::Model;

const MOST_ROUNDS: usize = 600;
/// Of a task with a machine, in all the rounds together.
const MOST_COMPARISONS: usize = 10_000_000;
const FIRST_STRIDE: f64 = 0.3;
const LAST_STRIDE: f64 = 0.002;

pub(super) fn balancing(model: &Model, speeds: &[f64]) -> Vec<f64> {
    let most_rounds = MOST_ROUNDS.min(20 * model.levels.len());
    let rounds = (MOST_COMPARISONS / (model.levels.len() * speeds.len())).clamp(1, most_rounds);
    let shrinking = libm::pow(LAST_STRIDE / FIRST_STRIDE, 1.0 / rounds as f64);
    let mut worths = speeds.to_vec();
    let mut stride = FIRST_STRIDE;
    let mut best = worths.clone();
    let mut best_bound = 0.0;
    for _ in 0..rounds {
        let mut loads = vec![0.0; speeds.len()];
        let mut total = 0.0;
        for level in &model.levels {
            let priced =
                level.seconds.iter().zip(&worths).map(|(seconds, worth)| seconds * worth).enumerate();
            let (machine, worth) =
                priced.fold((0, f64::INFINITY), |best, next| if next.1 < best.1 { next } else { best });
            loads[machine] += level.seconds[machine];
            total += worth;
        }
        let bound = total / worths.iter().sum::<f64>();
        if bound == 0.0 {
            break;
        }
        if bound > best_bound {
            best = worths.clone();
            best_bound = bound;
        }
        for (worth, load) in worths.iter_mut().zip(loads) {
            *worth *= 1.0 + stride * (load / bound - 1.0).min(1.0);
        }
        stride *= shrinking;
    }
    best
}
