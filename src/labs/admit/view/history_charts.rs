//! Power over time, and the timeline.

use super::phrases::{mode_in_a_list, number, paint, stream};
use crate::base::measure::Measure;
use crate::base::order::Orderable;
use crate::base::units::exact_seconds;
use crate::base::words::grouped;
use crate::labs::admit::model::{Model, STREAMS};
use crate::labs::admit::run::{JobRun, State};
use crate::picture::chart::{
    Bar, Body, Chart, Key, Lane, Lanes, Lines, Look, Mark, Paint, Scale, Series, Stroke, Symbol, Texture,
    merge,
};
use crate::scenario::link::Selection;
use crate::scenario::{Machine, Outage, Stream};
use crate::schedule::Outcome;
use std::rc::Rc;

const MOST_POINTS: usize = 600;
const MOST_MARKS: usize = 60;
/// In the words of one mark.
const MOST_MODES: usize = 4;
/// For each stream.
const MOST_LANES: usize = 40;

/// It goes by the soonest that the run could end, so that it keeps still from step to step.
fn start(model: &Model) -> f64 {
    merge::start(
        model.first_arrival,
        model.jobs.iter().map(|job| job.arrival + job.seconds).fold(0.0, f64::max),
    )
}

/// The present, or the last finish that is already due.
fn horizon(state: &State) -> f64 {
    let finishes = state.running.iter().map(|(&job, running)| running.since + state.model.jobs[job].seconds);
    finishes.fold(state.now, f64::max)
}

fn window(state: &State, selection: &Selection) -> (f64, f64) {
    merge::window_from(start(&state.model), selection.window, horizon(state))
}

/// Each stretch in which some machine is down.
fn outages(state: &State, selection: &Selection) -> Vec<Bar> {
    let (from, to) = window(state, selection);
    let machines = state.model.cluster.scenario().machines.iter().filter(|machine| machine.count > 0);
    let mut all: Vec<_> =
        machines.flat_map(|machine| machine.outages.iter().map(move |outage| (outage, machine))).collect();
    all.retain(|(outage, _)| outage.from < to && outage.to > from);
    all.order_by(|a, b| a.0.from.total_cmp(&b.0.from));
    let look = |group: &[(&Outage, &Rc<Machine>)]| {
        let detail = match group {
            [(outage, machine)] => {
                let machines = match machine.count {
                    1 => machine.name.clone(),
                    count => format!("{} × {}", grouped(count), machine.name),
                };
                let [from, to] = [outage.from, outage.to].map(exact_seconds);
                say!("{machines} down from {from} to {to}.", machines, from, to)
            }
            _ => {
                say!("{count} outage, drawn as one." | "{count} outages, drawn as one.", count = group.len())
            }
        };
        Look { paint: Paint::Bad, label: say!("outage"), detail, ..Look::default() }
    };
    let most = merge::most(selection, MOST_MARKS);
    merge::bars(&all, (from, to), most, |(outage, _)| (outage.from, outage.to), look)
}

/// The power of both streams at each change within the window.
fn samples(state: &State, (from, to): (f64, f64)) -> Vec<(f64, [f64; 2])> {
    // The present power holds until the next event, and would have no width without that.
    let next = state.calendar.next_time().filter(|_| state.round.is_decided && !state.is_finished());
    let present = [state.now, next.map_or(state.now, |next| next.min(horizon(state)))]
        .map(|time| (time, state.power()));
    let mut samples: Vec<_> =
        [(0.0, [0.0; 2])].into_iter().chain(state.powers.iter().copied()).chain(present).collect();
    samples.dedup();
    samples.truncate(samples.partition_point(|sample| sample.0 <= to) + 1);
    samples.drain(..samples.partition_point(|sample| sample.0 < from).saturating_sub(1));
    samples[0].0 = samples[0].0.max(from);
    if let [.., before, last] = &mut samples[..]
        && last.0 > to
    {
        *last = (to, before.1);
    }
    samples
}

pub(super) fn power(state: &State, selection: &Selection) -> Chart {
    let (from, to) = window(state, selection);
    let samples = samples(state, (from, to));
    let series = |name, paint, power: &dyn Fn([f64; 2]) -> f64| {
        let points: Vec<(f64, f64)> = samples.iter().map(|&(time, both)| (time, power(both))).collect();
        let points = merge::points(&points, merge::most(selection, MOST_POINTS));
        Series { name, paint, stroke: Stroke::Steps, points }
    };
    let present: Vec<Stream> =
        STREAMS.into_iter().filter(|&of| state.model.jobs.iter().any(|job| job.stream == of)).collect();
    let total =
        (present.len() > 1).then(|| series(say!("both"), Paint::Neutral, &|[local, grid]| local + grid));
    let streams = present.iter().map(|&of| series(stream(of), paint(of), &|both| both[of as usize]));
    let peak = samples.iter().map(|(_, [local, grid])| local + grid).fold(0.0, f64::max);

    let switches: Vec<_> =
        state.switches.iter().copied().filter(|(time, _)| (from..=to).contains(time)).collect();
    let instants: Vec<_> = switches.chunk_by(|a, b| a.0 == b.0).collect();
    let shown = &instants[instants.len().saturating_sub(MOST_MARKS)..];
    let lines = Lines {
        x: Scale { measure: Measure::Seconds, range: Some((from, to)), ..Scale::default() },
        y: Scale { range: Some((0.0, if peak > 0.0 { peak * 1.1 } else { 1.0 })), ..Scale::default() },
        series: total.into_iter().chain(streams).collect(),
        marks: shown.iter().map(|switches| mode_mark(switches)).collect(),
        bands: outages(state, selection),
    };
    let mut chart = Chart::new("power", &say!("Value running (power)"), "", Body::Lines(lines));
    let modes = STREAMS.map(Some).into_iter().chain([None]);
    for leader in modes.filter(|&leader| shown.iter().any(|switches| switches[0].1 == leader)) {
        chart.legend.push(match leader {
            Some(of) => Key::Mark(paint(of), symbol(of), say!("{stream} leads", stream = stream(of))),
            None => Key::Mark(Paint::Neutral, Symbol::Diamond, mode_in_a_list(leader)),
        });
    }
    chart.notes.extend(
        (instants.len() > MOST_MARKS)
            .then(|| say!("The last {most} mode changes are marked.", most = MOST_MARKS)),
    );
    chart
}

/// The changes of one instant. Its sign is that of the first, which decided the round.
fn mode_mark(switches: &[(f64, Option<Stream>)]) -> Mark {
    let (at, leader) = switches[0];
    let modes = switches.iter().take(MOST_MODES).map(|&(_, leader)| mode_in_a_list(leader));
    let modes = modes.reduce(|earlier, later| say!("{earlier}; then {later}", earlier, later));
    let detail = say!("At {at}: {modes}.", at = exact_seconds(at), modes = modes.unwrap_or_default());
    let look = Look { paint: leader.map_or(Paint::Neutral, paint), detail, ..Look::default() };
    Mark { at, lane: None, symbol: leader.map_or(Symbol::Diamond, symbol), look }
}

fn symbol(leader: Stream) -> Symbol {
    if leader == Stream::Grid { Symbol::Up } else { Symbol::Down }
}

pub(super) fn timeline(state: &State, selection: &Selection) -> Chart {
    let model = &state.model;
    let window = window(state, selection);
    let mut packed: [Vec<Vec<JobRun>>; 2] = Default::default();
    let mut hidden: usize = 0;
    for mut run in state.all_runs() {
        if run.outcome == Outcome::Running {
            run.finish = run.start + model.jobs[run.job].seconds;
        }
        let lanes = &mut packed[state.stream_of(run.job) as usize];
        match lanes.iter().position(|lane| lane[lane.len() - 1].finish <= run.start) {
            Some(lane) => lanes[lane].push(run),
            None if lanes.len() < MOST_LANES => lanes.push(vec![run]),
            None => hidden += 1,
        }
    }
    let most = merge::most(selection, merge::most_per_lane(packed[0].len() + packed[1].len()));
    let look = |runs: &[JobRun]| match runs {
        [run] => run_look(state, selection, run),
        _ => merge::many(say!("{count} run" | "{count} runs", count = runs.len())),
    };
    let mut lanes = Vec::new();
    let mut marks = Vec::new();
    for (of, rows) in STREAMS.into_iter().zip(&packed) {
        for (index, runs) in rows.iter().enumerate() {
            let is_cut = |run: &&JobRun| was_cut(run) && (window.0..=window.1).contains(&run.finish);
            marks.extend(runs.iter().filter(is_cut).take(most).map(|run| Mark {
                at: run.finish,
                lane: Some(lanes.len()),
                symbol: Symbol::Cross,
                look: Look {
                    paint: Paint::Bad,
                    detail: run_look(state, selection, run).detail,
                    ..Look::default()
                },
            }));
            let bars = merge::bars(runs, window, most, |run| (run.start, run.finish), look);
            let name = if index == 0 { stream(of) } else { String::new() };
            lanes.push(Lane { name, bars, ..Lane::default() });
        }
    }
    let has_cuts = !marks.is_empty();
    let is_empty = lanes.is_empty();
    let body = Lanes {
        lanes,
        start: start(model),
        end: horizon(state).max(start(model)),
        window: selection.window,
        now: (!state.is_finished()).then_some(state.now),
        marks,
        bands: outages(state, selection),
        ..Lanes::default()
    };
    let mut chart = Chart::new("timeline", &say!("Timeline"), "", Body::Lanes(body));
    chart.legend.extend(has_cuts.then(|| Key::Mark(Paint::Bad, Symbol::Cross, say!("evicted or stopped"))));
    chart.legend.extend(has_cuts.then(|| Key::Area(Paint::Neutral, Texture::Hatched, say!("work lost"))));
    chart.notes.extend(is_empty.then(|| say!("No job has started yet.")));
    if hidden > 0 {
        chart.notes.push(say!(
            "{hidden} run beyond {most} lanes a stream are not drawn."
                | "{hidden} runs beyond {most} lanes a stream are not drawn.",
            hidden,
            most = MOST_LANES
        ));
    }
    chart
}

fn was_cut(run: &JobRun) -> bool {
    matches!(run.outcome, Outcome::Evicted | Outcome::Stopped)
}

fn run_look(state: &State, selection: &Selection, run: &JobRun) -> Look {
    let tag = state.model.tag(run.job);
    let job = &state.model.jobs[run.job];
    let [start, finish] = [run.start, run.finish].map(exact_seconds);
    let stream = stream(job.stream);
    let value = number(job.value);
    let job = &tag.name;
    let detail = match run.outcome {
        Outcome::Evicted => say!(
            "{job} ({stream}, value {value}): started at {start}, evicted at {finish}.",
            job,
            stream,
            value,
            start,
            finish
        ),
        Outcome::Stopped => say!(
            "{job} ({stream}, value {value}): started at {start}, stopped by an outage at {finish}.",
            job,
            stream,
            value,
            start,
            finish
        ),
        Outcome::Running => say!(
            "{job} ({stream}, value {value}): started at {start}, due to finish at {finish}.",
            job,
            stream,
            value,
            start,
            finish
        ),
        Outcome::Done | Outcome::Moved | Outcome::Preempted => say!(
            "{job} ({stream}, value {value}): started at {start}, done at {finish}.",
            job,
            stream,
            value,
            start,
            finish
        ),
    };
    Look {
        paint: Paint::Task(tag.row),
        texture: if was_cut(run) { Texture::Hatched } else { Texture::Solid },
        label: tag.name.clone(),
        detail,
        is_current: selection.task == Some(tag.id),
        task: Some(tag),
        ..Look::default()
    }
}
