//! A run as a whole: utilisation and the length of the line over time, and the spread of slowdown.

use super::context::{Context, is_run, stints};
use super::timeline;
use crate::base::instant::{earlier, same_instant};
use crate::base::measure::{Measure, time};
use crate::base::number::index_at;
use crate::labs::queue::view::figures::Finished;
use crate::picture::chart::{Body, Chart, Lines, Paint, Scale, Series, Stroke, merge};

const MOST_POINTS: usize = 100;
/// Slowdowns that reach beyond this get a logarithmic axis.
const WIDE: f64 = 30.0;

/// From, to, and how much it adds to a level meanwhile.
type Stretch = (f64, f64, f64);

pub(super) fn charts(view: &Context, recorded: &[Finished]) -> [Chart; 3] {
    [utilisation(view), length(view, recorded), slowdown(view, recorded)]
}

fn utilisation(view: &Context) -> Chart {
    let cores: f64 = view.state.rooms.iter().map(|room| room.machine.cores).sum();
    let runs = stints(view.state).filter(|stint| is_run(stint) && cores > 0.0);
    let runs = runs.map(|stint| (stint.start, stint.finish, view.base.spec_of(stint.task).cores / cores));
    let y = Scale {
        title: say!("Cores in use"),
        measure: Measure::Share,
        range: Some((0.0, 1.0)),
        ..Scale::default()
    };
    over_time(view, "utilisation", say!("Utilisation"), y, [runs.collect(), Vec::new()])
}

fn length(view: &Context, recorded: &[Finished]) -> Chart {
    let over = stints(view.state).map(|stint| (stint.joined, stint.taken, 1.0));
    let waits = over.chain(view.state.line.values().map(|job| (job.joined, f64::INFINITY, 1.0)));
    let recorded = recorded.iter().map(|done| (done.arrival, done.first_start, 1.0));
    let y = Scale { title: say!("Tasks waiting"), measure: Measure::Count, ..Scale::default() };
    over_time(view, "line", say!("Length of the line"), y, [waits.collect(), recorded.collect()])
}

/// Without a record to tell it from, the run's own line needs no name.
fn both(own: Vec<(f64, f64)>, recorded: Vec<(f64, f64)>, stroke: Stroke) -> Vec<Series> {
    let name = if recorded.is_empty() { String::new() } else { say!("This policy") };
    let all = [
        Series { name: say!("As recorded"), paint: Paint::Neutral, stroke, points: recorded },
        Series { name, paint: Paint::Series(0), stroke, points: own },
    ];
    all.into_iter().filter(|series| !series.points.is_empty()).collect()
}

fn over_time(view: &Context, name: &str, title: String, y: Scale, stretches: [Vec<Stretch>; 2]) -> Chart {
    let (start, end) = timeline::span(view);
    let (from, to) = merge::window_from(start, view.selection.window, end);
    let shown = (from, to.min(view.state.now));
    let most = merge::most(&view.selection, MOST_POINTS);
    let [own, recorded] = stretches.map(|all| clipped(all, shown));
    let is_exact = own.len().max(recorded.len()) <= most;
    let points =
        |all: &[Stretch]| if is_exact { exact_levels(all, shown) } else { mean_levels(all, shown, most) };
    let has_begun = earlier(shown.0, shown.1);
    let own = if has_begun { points(&own) } else { Vec::new() };
    let recorded = if recorded.is_empty() { Vec::new() } else { points(&recorded) };
    let x =
        Scale { title: say!("Time"), measure: Measure::Seconds, range: Some((from, to)), ..Scale::default() };
    let body = Body::Lines(Lines { x, y, series: both(own, recorded, Stroke::Steps), ..Lines::default() });
    let width = time(((shown.1 - shown.0) / most as f64).max(0.0));
    let notes = (!is_exact).then(|| say!("Each step is the mean over {width}.", width));
    Chart { notes: notes.into_iter().collect(), ..Chart::new(name, &title, "", body) }
}

fn clipped(all: Vec<Stretch>, (from, to): (f64, f64)) -> Vec<Stretch> {
    let cut = all.into_iter().map(|(start, end, weight)| (start.max(from), end.min(to), weight));
    cut.filter(|&(start, end, _)| earlier(start, end)).collect()
}

/// The level after each change.
fn exact_levels(all: &[Stretch], (from, to): (f64, f64)) -> Vec<(f64, f64)> {
    let mut changes: Vec<(f64, f64)> =
        all.iter().flat_map(|&(start, end, weight)| [(start, weight), (end, -weight)]).collect();
    changes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut points = vec![(from, 0.0)];
    let mut level = 0.0;
    for (at, change) in changes.into_iter().filter(|&(at, _)| earlier(at, to)) {
        level += change;
        points.pop_if(|last| same_instant(last.0, at));
        points.push((at, f64::max(level, 0.0)));
    }
    points.push((to, level.max(0.0)));
    points
}

/// The mean level in each of `count` equal parts of the time.
fn mean_levels(all: &[Stretch], (from, to): (f64, f64), count: usize) -> Vec<(f64, f64)> {
    let width = (to - from) / count as f64;
    // A change counts for the rest of its own part, and in full from the next on.
    let mut changes = vec![0.0; count + 2];
    for (at, change) in all.iter().flat_map(|&(start, end, weight)| [(start, weight), (end, -weight)]) {
        let place = ((at - from) / width).min(count as f64);
        changes[place as usize] += change * (1.0 - place.fract());
        changes[place as usize + 1] += change * place.fract();
    }
    let mut level = 0.0;
    let mut points: Vec<(f64, f64)> = Vec::new();
    for (index, change) in changes[..count].iter().enumerate() {
        level += change;
        points.push((from + index as f64 * width, f64::max(level, 0.0)));
    }
    points.push((to, f64::max(level, 0.0)));
    points
}

/// The share of the tasks that are slowed by at most so much.
fn slowdown(view: &Context, recorded: &[Finished]) -> Chart {
    let most = merge::most(&view.selection, MOST_POINTS);
    let spread = |finished: &[Finished]| {
        let mut sorted: Vec<f64> = finished.iter().map(Finished::slowdown).collect();
        sorted.sort_by(f64::total_cmp);
        let count = sorted.len().min(most);
        let point = |index: usize| {
            let value = sorted[index_at(sorted.len(), index as f64 / count as f64)];
            (value, sorted.partition_point(|&other| other <= value) as f64 / sorted.len() as f64)
        };
        let mut points: Vec<(f64, f64)> = (0..=count).filter(|_| count > 0).map(point).collect();
        points.dedup();
        points
    };
    let stroke = if view.progress.finished.len() <= 40 { Stroke::StepsWithDots } else { Stroke::Steps };
    let series = both(spread(&view.progress.finished), spread(recorded), stroke);
    let worst =
        series.iter().flat_map(|series| series.points.last()).map(|point| point.0).fold(2.0, f64::max);
    let x = Scale {
        title: say!("Bounded slowdown"),
        measure: Measure::Number,
        is_logarithmic: worst > WIDE,
        range: Some((1.0, worst)),
    };
    let y = Scale {
        title: say!("Tasks with at most that"),
        measure: Measure::Share,
        range: Some((0.0, 1.0)),
        ..Scale::default()
    };
    Chart::new(
        "slowdown",
        &say!("Spread of slowdown"),
        "",
        Body::Lines(Lines { x, y, series, ..Lines::default() }),
    )
}
