//! Power over time, and the timeline.

use super::phrases::{STREAMS, mode, number, paint, stream};
use crate::base::measure::Measure;
use crate::base::units::exact_seconds;
use crate::base::words::{counted, grouped};
use crate::labs::admit::state::{State, Stint};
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
/// For each stream.
const MOST_LANES: usize = 40;

/// The present, or the last finish that is already due.
fn horizon(state: &State) -> f64 {
    let finishes = state.running.iter().map(|(&job, running)| running.since + state.model.jobs[job].seconds);
    finishes.fold(state.now, f64::max)
}

fn window(state: &State, selection: &Selection) -> (f64, f64) {
    merge::window(selection.window, horizon(state))
}

/// Each stretch in which some machine is down.
fn outages(state: &State, selection: &Selection) -> Vec<Bar> {
    let (from, to) = window(state, selection);
    let machines = state.model.cluster.scenario().machines.iter().filter(|machine| machine.count > 0);
    let mut all: Vec<_> =
        machines.flat_map(|machine| machine.outages.iter().map(move |outage| (outage, machine))).collect();
    all.retain(|(outage, _)| outage.from < to && outage.to > from);
    all.sort_by(|a, b| a.0.from.total_cmp(&b.0.from));
    let look = |group: &[(&Outage, &Rc<Machine>)]| {
        let detail = match group {
            [(outage, machine)] => {
                let copies =
                    if machine.count > 1 { format!("{} × ", grouped(machine.count)) } else { String::new() };
                format!(
                    "{copies}{} down from {} to {}.",
                    machine.name,
                    exact_seconds(outage.from),
                    exact_seconds(outage.to)
                )
            }
            _ => format!("{}, drawn as one.", counted(group.len(), "outage")),
        };
        Look { paint: Paint::Bad, label: "outage".into(), detail, ..Look::default() }
    };
    merge::bars(
        &all,
        (from, to),
        merge::most(selection, MOST_MARKS),
        |(outage, _)| (outage.from, outage.to),
        look,
    )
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

pub fn power(state: &State, selection: &Selection) -> Chart {
    let (from, to) = window(state, selection);
    let samples = samples(state, (from, to));
    let series = |name: &str, paint, power: &dyn Fn([f64; 2]) -> f64| {
        let points: Vec<(f64, f64)> = samples.iter().map(|&(time, both)| (time, power(both))).collect();
        Series {
            name: name.into(),
            paint,
            stroke: Stroke::Steps,
            points: merge::points(&points, merge::most(selection, MOST_POINTS)),
        }
    };
    let present: Vec<Stream> =
        STREAMS.into_iter().filter(|&of| state.model.jobs.iter().any(|job| job.stream == of)).collect();
    let total = (present.len() > 1).then(|| series("both", Paint::Neutral, &|[local, grid]| local + grid));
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
    let mut chart = Chart::new("power", "Value running (power)", "", Body::Lines(lines));
    let modes = STREAMS.map(Some).into_iter().chain([None]);
    for leader in modes.filter(|&leader| shown.iter().any(|switches| switches[0].1 == leader)) {
        chart.legend.push(match leader {
            Some(of) => Key::Mark(paint(of), symbol(of), format!("{} leads", stream(of))),
            None => Key::Mark(Paint::Neutral, Symbol::Diamond, "one queue".into()),
        });
    }
    chart.notes.extend(
        (instants.len() > MOST_MARKS).then(|| format!("The last {MOST_MARKS} mode changes are marked.")),
    );
    chart
}

/// The changes of one instant. Its sign is that of the first, which decided the round.
fn mode_mark(switches: &[(f64, Option<Stream>)]) -> Mark {
    let (at, leader) = switches[0];
    let modes: Vec<String> = switches.iter().take(4).map(|switch| mode(switch.1).to_lowercase()).collect();
    let detail = format!("At {}: {}.", exact_seconds(at), modes.join("; then "));
    let look = Look { paint: leader.map_or(Paint::Neutral, paint), detail, ..Look::default() };
    Mark { at, lane: None, symbol: leader.map_or(Symbol::Diamond, symbol), look }
}

fn symbol(leader: Stream) -> Symbol {
    if leader == Stream::Grid { Symbol::Up } else { Symbol::Down }
}

pub fn timeline(state: &State, selection: &Selection) -> Chart {
    let (model, window) = (&state.model, window(state, selection));
    let mut packed: [Vec<Vec<Stint>>; 2] = Default::default();
    let mut hidden = 0;
    for mut stint in state.all_stints() {
        if stint.outcome == Outcome::Running {
            stint.finish = stint.start + model.jobs[stint.job].seconds;
        }
        let lanes = &mut packed[state.stream_of(stint.job) as usize];
        match lanes.iter().position(|lane| lane[lane.len() - 1].finish <= stint.start) {
            Some(lane) => lanes[lane].push(stint),
            None if lanes.len() < MOST_LANES => lanes.push(vec![stint]),
            None => hidden += 1,
        }
    }
    let most = merge::most(selection, merge::most_per_lane(packed[0].len() + packed[1].len()));
    let look = |stints: &[Stint]| match stints {
        [stint] => stint_look(state, selection, stint),
        _ => merge::many(say!("{count} run" | "{count} runs", count = stints.len())),
    };
    let (mut lanes, mut marks) = (Vec::new(), Vec::new());
    for (of, rows) in STREAMS.into_iter().zip(&packed) {
        for (index, stints) in rows.iter().enumerate() {
            let is_cut = |stint: &&Stint| was_cut(stint) && (window.0..=window.1).contains(&stint.finish);
            marks.extend(stints.iter().filter(is_cut).take(most).map(|stint| Mark {
                at: stint.finish,
                lane: Some(lanes.len()),
                symbol: Symbol::Cross,
                look: Look {
                    paint: Paint::Bad,
                    detail: stint_look(state, selection, stint).detail,
                    ..Look::default()
                },
            }));
            let bars = merge::bars(stints, window, most, |stint| (stint.start, stint.finish), look);
            let name = if index == 0 { stream(of).into() } else { String::new() };
            lanes.push(Lane { name, bars, ..Lane::default() });
        }
    }
    let (has_cuts, is_empty) = (!marks.is_empty(), lanes.is_empty());
    let body = Lanes {
        lanes,
        end: horizon(state),
        window: selection.window,
        now: (!state.is_finished()).then_some(state.now),
        marks,
        bands: outages(state, selection),
        ..Lanes::default()
    };
    let mut chart = Chart::new("timeline", "Timeline", "", Body::Lanes(body));
    chart.legend.extend(has_cuts.then(|| Key::Mark(Paint::Bad, Symbol::Cross, "evicted or stopped".into())));
    chart.legend.extend(has_cuts.then(|| Key::Area(Paint::Neutral, Texture::Hatched, "work lost".into())));
    chart.notes.extend(is_empty.then(|| "No job has started yet.".into()));
    chart
        .notes
        .extend((hidden > 0).then(|| {
            format!("{} beyond {MOST_LANES} lanes a stream are not drawn.", counted(hidden, "run"))
        }));
    chart
}

fn was_cut(stint: &Stint) -> bool {
    matches!(stint.outcome, Outcome::Evicted | Outcome::Stopped)
}

fn stint_look(state: &State, selection: &Selection, stint: &Stint) -> Look {
    let (tag, job) = (state.model.tag(stint.job), &state.model.jobs[stint.job]);
    let ending = match stint.outcome {
        Outcome::Evicted => "evicted",
        Outcome::Stopped => "stopped by an outage",
        Outcome::Running => "due to finish",
        Outcome::Done | Outcome::Moved => "done",
    };
    let (start, finish) = (exact_seconds(stint.start), exact_seconds(stint.finish));
    Look {
        paint: Paint::Task(tag.row),
        texture: if was_cut(stint) { Texture::Hatched } else { Texture::Solid },
        label: tag.name.clone(),
        detail: format!(
            "{} ({}, value {}): started at {start}, {ending} at {finish}.",
            tag.name,
            stream(job.stream),
            number(job.value)
        ),
        is_current: selection.task == Some(tag.id),
        task: Some(tag),
    }
}
