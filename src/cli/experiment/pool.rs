//! Spreads runs over threads.

use crate::scenario::Scenario;
use indicatif::{ProgressBar, ProgressStyle};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

/// That of the main thread on Linux, so that what a lab can solve alone it can solve here.
const STACK_BYTES: usize = 8 << 20;

/// The outcomes of these runs, in order. A scenario cannot cross threads, so `prepare` makes each thread
/// its own.
pub(crate) fn run<S, T: Send>(
    runs: &[usize],
    jobs: Option<NonZeroUsize>,
    prepare: impl Fn() -> S + Sync,
    work: impl Fn(&S, usize, &dyn Fn() -> f64) -> T + Sync,
) -> Vec<T> {
    let threads = jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(runs.len());
    // It draws only on a terminal.
    let style = {
        let count = say!("{done} of {all} runs, {time}", done = "{pos}", all = "{len}", time = "{elapsed}");
        ProgressStyle::with_template(&format!("{{wide_bar}} {count}"))
    };
    let progress = ProgressBar::new(runs.len() as u64).with_style(style.expect("the template is valid"));
    progress.tick();
    let next = AtomicUsize::new(0);
    let began = Instant::now();
    let serve = || {
        let state = prepare();
        let mut outcomes = Vec::new();
        while let Some(&index) = runs.get(next.fetch_add(1, Ordering::Relaxed)) {
            outcomes.push((index, work(&state, index, &|| began.elapsed().as_secs_f64())));
            progress.inc(1);
        }
        outcomes
    };
    let mut outcomes = thread::scope(|scope| {
        // If the system allows fewer threads, those that started do the work.
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut outcomes = serve();
        for other in others {
            outcomes.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        outcomes
    });
    progress.finish_and_clear();
    outcomes.sort_by_key(|&(index, _)| index);
    outcomes.into_iter().map(|(_, outcome)| outcome).collect()
}

/// A thread's own copy of a scenario, from its JSON.
pub(super) fn reread(json: &str) -> Scenario {
    Scenario::from_json(json).expect("a valid scenario reads back")
}
