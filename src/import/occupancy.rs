//! How many cores a log's jobs held at once.

/// A job as it ran.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub start: f64,
    pub seconds: f64,
    pub cores: f64,
}

/// The cores in use just after each start, in the order of time.
pub(super) fn loads_at_starts(runs: impl Iterator<Item = Run>) -> Vec<f64> {
    let events = |run: Run| ((run.start, run.cores), (run.start + run.seconds, run.cores));
    let (mut starts, mut ends): (Vec<_>, Vec<_>) = runs.filter(|run| run.seconds > 0.0).map(events).unzip();
    for events in [&mut starts, &mut ends] {
        events.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }
    let mut ends = ends.into_iter().peekable();
    let mut load = 0.0;
    let after_start = |(start, cores): (f64, f64)| {
        while let Some((_, freed)) = ends.next_if(|&(end, _)| end <= start) {
            load -= freed;
        }
        load += cores;
        load
    };
    starts.into_iter().map(after_start).collect()
}

pub(super) fn widest(runs: impl Iterator<Item = Run>) -> f64 {
    runs.map(|run| run.cores).fold(1.0, f64::max)
}

pub(super) fn most_at_once(runs: impl Iterator<Item = Run> + Clone) -> f64 {
    loads_at_starts(runs.clone()).into_iter().fold(widest(runs), f64::max)
}
