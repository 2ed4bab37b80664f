//! What a timeline adds so that nothing goes unseen: idle time, and pins for tasks that have no width.

use super::usage::{Item, Usage};
use crate::base::number::less;
use crate::base::units::exact_seconds;
use crate::picture::chart::{Bar, Key, Look, Mark, Paint, Symbol, Texture, merge};
use crate::schedule::Run;

/// A task shorter than this share of the window could be missed.
const SHORTEST_SHARE: f64 = 1.0 / 250.0;
/// In a lane with more, pins for all the short ones would be clutter.
const FEW_TASKS: usize = 20;

pub(super) fn idle_key() -> Key {
    Key::Area(Paint::Neutral, Texture::Hatched, say!("idle"))
}

pub(super) fn pin_key() -> Key {
    Key::Mark(Paint::Neutral, Symbol::Pin, say!("a very short task"))
}

/// The stretches up to the makespan in which a machine does nothing and costs nothing.
pub(super) fn idle_bars(
    usage: &Usage,
    name: &str,
    makespan: f64,
    window: (f64, f64),
    most: usize,
) -> Vec<Bar> {
    let mut ends: Vec<f64> = usage.runs.iter().map(|run| run.finish).collect();
    ends.last_mut().into_iter().for_each(|last| *last += usage.seconds(Item::Idle));
    let starts = usage.runs.iter().map(|run| run.start).chain([makespan]);
    let gaps = [usage.seconds(Item::Boot)].into_iter().chain(ends).zip(starts);
    let gaps: Vec<(f64, f64)> = gaps.filter(|&(from, to)| less(from, to)).collect();
    let look = |gaps: &[(f64, f64)]| {
        let [length, from] = [gaps.iter().map(|(from, to)| to - from).sum(), gaps[0].0].map(exact_seconds);
        Look {
            texture: Texture::Hatched,
            detail: say!("{name} is idle for {length}, from {from}.", name, length, from),
            ..Look::default()
        }
    };
    merge::bars(&gaps, window, most, |&gap| gap, look)
}

pub(super) fn pins(usage: &Usage, lane: usize, window: (f64, f64), look: impl Fn(&Run) -> Look) -> Vec<Mark> {
    let shortest = if usage.runs.len() <= FEW_TASKS { SHORTEST_SHARE * (window.1 - window.0) } else { 0.0 };
    let is_short =
        |run: &&Run| run.finish - run.start <= shortest && (window.0..=window.1).contains(&run.start);
    let pin = |run: &Run| Mark { at: run.start, lane: Some(lane), symbol: Symbol::Pin, look: look(run) };
    usage.runs.iter().filter(is_short).take(FEW_TASKS).map(pin).collect()
}
