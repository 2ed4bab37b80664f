//! The timeline: for each machine its link, its queue and a lane per core. Only the window's bars are made.

use super::context::Context;
use super::core_lanes::{self, MOST_MACHINES};
use super::numbers::time;
use super::story::{self, task_look};
use super::waiting;
use crate::base::words::{grouped, task_count};
use crate::picture::Tag;
use crate::picture::chart::{Bar, Body, Chart, Key, Lane, Lanes, Look, Mark, Paint, Symbol, Texture, merge};
use crate::scenario::{MachineId, TaskId};
use std::collections::BTreeMap;

const MOST_MARKED: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum LaneRole {
    Link,
    Queue,
    Core,
}

pub(super) fn chart(view: &Context) -> Chart {
    let cluster = &view.model.cluster;
    let (start, end) = span(view);
    let window = merge::window_from(start, view.selection.window, end);
    let machines = if view.model.runnable > 0 { view.machines_shown(MOST_MACHINES) } else { Vec::new() };
    let most_bars = core_lanes::most_bars(cluster, &machines, &view.selection);

    let mut notes = Vec::new();
    let (roles, lanes): (Vec<LaneRole>, Vec<Lane>) =
        machines.iter().flat_map(|&machine| lanes_of(view, machine, window, most_bars, &mut notes)).collect();
    let notes = core_lanes::notes(cluster, &machines, notes);
    let marks = marks(view, &lanes, &roles, window, end);
    let legend = legend(&lanes, &marks);
    let now = (!view.run.is_finished()).then_some(view.run.now);
    let body = Body::Lanes(Lanes {
        lanes,
        start,
        end,
        window: view.selection.window,
        now,
        marks,
        ..Lanes::default()
    });
    Chart { legend, notes, ..Chart::new("timeline", &say!("Timeline"), &cluster.scenario().currency, body) }
}

/// Far enough for every arrival and all that is under way, and for deadlines that come soon after.
pub(super) fn span(view: &Context) -> (f64, f64) {
    let last_arrival = view.model.arrivals.last().map(|&row| view.model.spec(row).promise.arrival);
    let under_way = view.run.stations.iter().flat_map(|station| {
        [
            station.room.running().back().map(|last| last.finish),
            station.incoming.back().map(|queued| queued.joined),
        ]
    });
    let busy = under_way.chain([last_arrival, view.known_end]).flatten().fold(view.run.now, f64::max);
    let rows = view.model.arrivals.iter().filter(|_| view.model.runnable <= MOST_MARKED);
    let dues = rows.filter_map(|&row| view.model.spec(row).promise.due());
    let start = merge::start(view.model.cluster.first_arrival(), busy);
    let end = dues.filter(|&due| due - start <= 1.2 * (busy - start)).fold(busy, f64::max);
    (start, if end > start { end } else { start + 1.0 })
}

fn lanes_of(
    view: &Context,
    machine: MachineId,
    window: (f64, f64),
    most: usize,
    notes: &mut Vec<String>,
) -> Vec<(LaneRole, Lane)> {
    let tag = Tag::machine(&view.model.cluster, machine);

    let lane = |name: String, bars| Lane {
        name,
        is_part: true,
        machine: Some(tag.clone()),
        bars,
        ..Lane::default()
    };
    let mut lanes = Vec::new();

    let transfer = |&task: &TaskId| (view.past.record(task).sent, view.past.record(task).joined);
    if view.model.has_sizes && view.model.cluster.machine(machine).bandwidth.is_some() {
        let sent = view.past.sent(machine).iter();
        let transfers: Vec<TaskId> =
            sent.filter(|task| transfer(task).0 < transfer(task).1).copied().collect();
        let look = |tasks: &[TaskId]| {
            let [task] = tasks else {
                let label = say!("{count} transfer" | "{count} transfers", count = tasks.len());
                return Look { texture: Texture::Hatched, ..merge::many(label) };
            };
            let (sent, joined) = transfer(task);
            let story = story::of_task(view, *task);
            let detail = say!("Transfer of {time}: {story}", time = time(joined - sent), story);
            task_look(view, *task, Texture::Hatched, detail)
        };
        lanes.push((
            LaneRole::Link,
            lane(say!("link"), merge::bars(&transfers, window, most, transfer, look)),
        ));
    }
    let waiting = waiting::lanes(view, machine, window).into_iter();
    lanes.extend(waiting.map(|bars| (LaneRole::Queue, lane(say!("queue"), bars))));

    let mut assignments = view.run.cores.borrow_mut();
    let cores = assignments.cores(view.model, view.past, machine);
    let run = |&task: &TaskId| (view.past.record(task).start, view.past.record(task).finish);
    for (name, tasks) in core_lanes::shown(&view.model.cluster, machine, &view.selection, cores, notes) {
        let bars = merge::bars(tasks, window, most, run, |tasks| run_look(view, tasks));
        lanes.push((LaneRole::Core, lane(name, bars)));
    }
    lanes
}

fn is_late(view: &Context, task: TaskId) -> bool {
    let ends_after = if view.past.has_started(task) { view.past.record(task).finish } else { view.run.now };
    !view.model.spec_of(task).promise.is_kept(ends_after)
}

fn run_look(view: &Context, tasks: &[TaskId]) -> Look {
    let late = tasks.iter().filter(|&&task| is_late(view, task)).count();
    let texture = if 2 * late > tasks.len() { Texture::Alarm } else { Texture::Solid };
    if let [task] = tasks {
        return task_look(view, *task, texture, story::of_task(view, *task));
    }
    let label = task_count(tasks.len());
    let detail = say!(
        "{tasks} drawn as one, {late} late. Zoom in to tell them apart.",
        tasks = label,
        late = grouped(late)
    );
    Look { texture, label, detail, ..Look::default() }
}

/// Arrivals and deadlines, each on the lane that its task is in at the time.
fn marks(view: &Context, lanes: &[Lane], roles: &[LaneRole], (from, to): (f64, f64), end: f64) -> Vec<Mark> {
    let mut bars: BTreeMap<TaskId, Vec<(usize, &Bar)>> = BTreeMap::new();
    for (lane, bar) in
        lanes.iter().enumerate().flat_map(|(index, lane)| lane.bars.iter().map(move |bar| (index, bar)))
    {
        if let Some(tag) = &bar.look.task {
            bars.entry(TaskId(tag.id)).or_default().push((lane, bar));
        }
    }
    bars.retain(|_, bars| {
        bars.iter().any(|(_, bar)| bar.look.is_current || (bar.finish >= from && bar.start <= to))
    });
    if bars.len() > MOST_MARKED {
        bars.retain(|_, bars| bars[0].1.look.is_current);
    }
    let mut marks = Vec::new();
    for (&task, bars) in &bars {
        let lane_at = |at: f64| {
            let distance = |bar: &Bar| (bar.start - at).max(at - bar.finish).max(0.0);
            let &(lane, bar) = bars.iter().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
            // Where a queue is drawn as its length, a waiting task has no bar of its own.
            let is_queue = |&other: &usize| {
                roles[other] == LaneRole::Queue && lanes[other].machine == lanes[lane].machine
            };
            let queue = (0..=lane).rfind(is_queue).filter(|_| at < bar.start);
            queue.or(Some(lane))
        };
        let own = &bars[0].1.look;
        let mark = |at, symbol, paint, describe: fn(&str, String) -> String| {
            let detail = describe(&own.label, time(at));
            let look =
                Look { paint, detail, task: own.task.clone(), is_current: own.is_current, ..Look::default() };
            Mark { at, lane: lane_at(at), symbol, look }
        };
        let promise = view.model.spec_of(task).promise;
        marks.push(mark(promise.arrival, Symbol::Down, own.paint, |task, at| {
            say!("{task} arrives at {at}.", task, at)
        }));
        marks.extend(promise.due().filter(|&due| due <= end).map(|due| match is_late(view, task) {
            true => mark(due, Symbol::Up, Paint::Bad, |task, at| {
                say!("{task} misses its deadline at {at}.", task, at)
            }),
            false => {
                mark(due, Symbol::Diamond, own.paint, |task, at| say!("{task} is due at {at}.", task, at))
            }
        }));
    }
    marks
}

/// Only what is in the picture.
fn legend(lanes: &[Lane], marks: &[Mark]) -> Vec<Key> {
    let textures = [
        (Texture::Hatched, say!("transfer")),
        (Texture::Faint, say!("waiting")),
        (Texture::Solid, say!("running")),
        (Texture::Alarm, say!("late")),
    ];
    let symbols = [
        (Paint::Neutral, Symbol::Down, say!("arrival")),
        (Paint::Neutral, Symbol::Diamond, say!("deadline")),
        (Paint::Bad, Symbol::Up, say!("deadline missed")),
    ];
    let is_drawn = |texture| lanes.iter().flat_map(|lane| &lane.bars).any(|bar| bar.look.texture == texture);
    let areas = textures.into_iter().filter(|&(texture, _)| is_drawn(texture));
    let symbols =
        symbols.into_iter().filter(|&(_, symbol, _)| marks.iter().any(|mark| mark.symbol == symbol));
    let areas = areas.map(|(texture, name)| Key::Area(Paint::Neutral, texture, name));
    areas.chain(symbols.map(|(paint, symbol, name)| Key::Mark(paint, symbol, name))).collect()
}
