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

/// The lease shows through it, and no task has its look.
pub(super) fn waiting_key() -> Key {
    Key::Area(Paint::Neutral, Texture::Hatched, Item::Waiting.name())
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
    let paid_until = usage.lease.ends_at + usage.seconds(Item::Idle);
    let mut idle = gaps(usage, usage.seconds(Item::Boot));
    idle.extend(less(paid_until, makespan).then_some((paid_until, makespan)));
    gap_bars(&idle, window, most, |length, from| Look {
        texture: Texture::Hatched,
        detail: say!("{name} is idle for {length}, from {from}.", name, length, from),
        ..Look::default()
    })
}

/// The stretches of a lease in which a machine does nothing, and is paid for.
pub(super) fn waiting_bars(usage: &Usage, name: &str, window: (f64, f64), most: usize) -> Vec<Bar> {
    let first_start = usage.runs.first().map_or(0.0, |run| run.start);
    gap_bars(&gaps(usage, first_start), window, most, |length, from| Look {
        texture: Texture::Hatched,
        detail: say!("{name} is rented and waits for {length}, from {from}.", name, length, from),
        ..Look::default()
    })
}

/// Between `from` and the machine's last task.
fn gaps(usage: &Usage, from: f64) -> Vec<(f64, f64)> {
    let mut busy_until = from;
    let gap_before = |run: &Run| {
        let gap = less(busy_until, run.start).then_some((busy_until, run.start));
        busy_until = busy_until.max(run.finish);
        gap
    };
    usage.runs.iter().filter_map(gap_before).collect()
}

/// `look` is given a bar's length and start, in words.
fn gap_bars(
    gaps: &[(f64, f64)],
    window: (f64, f64),
    most: usize,
    look: impl Fn(String, String) -> Look,
) -> Vec<Bar> {
    let look = |gaps: &[(f64, f64)]| {
        look(exact_seconds(gaps.iter().map(|(from, to)| to - from).sum()), exact_seconds(gaps[0].0))
    };
    merge::bars(gaps, window, most, |&gap| gap, look)
}

pub(super) fn pins(usage: &Usage, lane: usize, window: (f64, f64), look: impl Fn(&Run) -> Look) -> Vec<Mark> {
    let shortest = if usage.runs.len() <= FEW_TASKS { SHORTEST_SHARE * (window.1 - window.0) } else { 0.0 };
    let is_short =
        |run: &&Run| run.finish - run.start <= shortest && (window.0..=window.1).contains(&run.start);
    let pin = |run: &Run| Mark { at: run.start, lane: Some(lane), symbol: Symbol::Pin, look: look(run) };
    usage.runs.iter().filter(is_short).take(FEW_TASKS).map(pin).collect()
}
