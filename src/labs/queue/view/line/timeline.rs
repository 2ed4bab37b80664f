//! The timeline: a lane for each core, with reservations as outlines. One core alone is the textbook's strip.

use super::context::{Context, is_run, stints};
use crate::base::instant::{earlier, same_instant};
use crate::base::order::Orderable;
use crate::labs::queue::run::MachineCores;
use crate::labs::queue::run::line::{Step, Stint};
use crate::labs::queue::view::context::page_of;
use crate::labs::queue::view::core_lanes::{self, MOST_MACHINES};
use crate::labs::queue::view::numbers::time;
use crate::picture::Tag;
use crate::picture::chart::{Bar, Body, Chart, Key, Lane, Lanes, Look, Paint, Texture, merge};
use crate::scenario::{MachineId, TaskId};
use crate::schedule::Outcome;

/// A run of at most so many tasks and steps is played to its end, so that its axis keeps still.
const SMALL_RUN: usize = 100;
const SMALL_RUN_STEPS: u64 = 5000;
const MOST_RESERVATIONS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Switch,
    Run(Outcome),
    /// What is left of its estimate after its true finish.
    Asked,
    Reserved,
}

#[derive(Clone, Copy)]
struct Piece {
    task: TaskId,
    kind: Kind,
    from: f64,
    to: f64,
}

/// A task on its cores: a switch, a run or reservation, and then what was asked for beyond it.
struct Stay {
    main: Piece,
    machine: MachineId,
    from: f64,
    to: f64,
}

impl Stay {
    fn pieces(&self) -> impl Iterator<Item = Piece> {
        let main = self.main;
        let switch = Piece { kind: Kind::Switch, from: self.from, to: main.from, ..main };
        let asked = Piece { kind: Kind::Asked, from: main.to, to: self.to, ..main };
        let has_length = |piece: &Piece| earlier(piece.from, piece.to);
        let main = Some(main).filter(|main| has_length(main) || main.kind != Kind::Run(Outcome::Preempted));
        [Some(switch).filter(has_length), main, Some(asked).filter(has_length)].into_iter().flatten()
    }
}

/// Far enough for every arrival and all that is under way.
pub(super) fn span(view: &Context) -> (f64, f64) {
    let last_arrival = view.base.arrivals.last().map(|&row| view.base.spec(row).promise.arrival);
    let known_end = (view.base.runnable <= SMALL_RUN).then(|| view.run.final_makespan(SMALL_RUN_STEPS));
    let under_way = view.state.running.values().map(|active| active.stint.finish);
    let end = under_way.chain(last_arrival).chain(known_end).fold(view.state.now, f64::max);
    let start = merge::start(view.base.cluster.first_arrival(), end);
    (start, if end > start { end } else { start + 1.0 })
}

pub(super) fn chart(view: &Context) -> Chart {
    let cluster = &view.base.cluster;
    let machines = machines(view);
    let mut notes = Vec::new();
    let stays = stays(view, &machines, &mut notes);
    let (start, end) = span(view);
    let end = stays.iter().map(|stay| stay.to).fold(end, f64::max);
    let window = merge::window_from(start, view.selection.window, end);
    let most = core_lanes::most_bars(cluster, &machines, &view.selection);

    let mut lanes = Vec::new();
    for &machine in &machines {
        let mut cores = MachineCores::new(cluster.machine(machine).cores);
        for (index, stay) in stays.iter().enumerate().filter(|(_, stay)| stay.machine == machine) {
            cores.assign(index, view.base.spec_of(stay.main.task).cores, stay.from, stay.to);
        }
        let shown = core_lanes::shown(cluster, machine, &view.selection, cores.lanes(|all| all), &mut notes);
        let is_part = shown.len() > 1;
        for (name, indices) in shown {
            let pieces: Vec<Piece> = indices.iter().flat_map(|&index| stays[index].pieces()).collect();
            let bars = merge::bars(
                &pieces,
                window,
                most,
                |piece| (piece.from, piece.to),
                |pieces| look(view, pieces),
            );
            let tag = Tag::machine(cluster, machine);
            let name = if is_part { name } else { tag.name.clone() };
            lanes.push(Lane { name, is_part, machine: Some(tag), bars, ..Lane::default() });
        }
    }
    let legend = legend(&lanes);
    let writes_times = lanes.len() == 1;
    // On the strip, a line at a boundary would cross out its time.
    let now = view.state.now;
    let is_written =
        writes_times && stays.iter().any(|stay| same_instant(stay.from, now) || same_instant(stay.to, now));
    let body = Body::Lanes(Lanes {
        writes_times,
        lanes,
        start,
        end,
        window: view.selection.window,
        now: (!view.run.is_finished() && !is_written).then_some(now),
        ..Lanes::default()
    });
    let notes = core_lanes::notes(cluster, &machines, notes);
    Chart { legend, notes, ..Chart::new("timeline", &say!("Timeline"), &cluster.scenario().currency, body) }
}

/// Around the selected one, or the latest step's.
fn machines(view: &Context) -> Vec<MachineId> {
    let latest = match &view.run.latest {
        Step::Started(start) => start.machine,
        Step::Reserved(reserved) => reserved.slot.machine,
        Step::Finished { machine, .. } if !view.run.is_finished() => *machine,
        _ => MachineId(0),
    };
    let count = if view.base.runnable > 0 { view.state.rooms.len() } else { 0 };
    let centre = view.selection.machine.unwrap_or(latest.0) as usize;
    page_of(centre, count, MOST_MACHINES).map(|id| MachineId(id as u32)).collect()
}

/// By rising start.
fn stays(view: &Context, machines: &[MachineId], notes: &mut Vec<String>) -> Vec<Stay> {
    let is_shown = |machine: MachineId| machines.binary_search(&machine).is_ok();
    let mut past: Vec<&Stint> = stints(view.state).filter(|stint| is_shown(stint.machine)).collect();
    past.sort_unstable_by_key(|stint| stint.number);
    let of_stint = |stint: &Stint| {
        let from = if is_run(stint) { stint.start } else { stint.finish };
        let is_planned = stint.outcome == Outcome::Running && view.backfills();
        let to = if is_planned { view.state.running[&stint.task].planned_end } else { stint.finish };
        let main = Piece { task: stint.task, kind: Kind::Run(stint.outcome), from, to: stint.finish };
        Stay { main, machine: stint.machine, from: stint.taken, to }
    };
    let mut reservations = view.reservations();
    reservations.retain(|(_, slot)| is_shown(slot.machine));
    reservations.order_by(|a, b| a.1.start.total_cmp(&b.1.start));
    if reservations.len() > MOST_RESERVATIONS {
        notes.push(say!("The first {most} reservations are drawn.", most = MOST_RESERVATIONS));
    }
    let booked = reservations.into_iter().take(MOST_RESERVATIONS).map(|(task, slot)| {
        let main = Piece { task, kind: Kind::Reserved, from: slot.start, to: slot.end };
        Stay { main, machine: slot.machine, from: slot.start, to: slot.end }
    });
    past.into_iter().map(of_stint).chain(booked).collect()
}

fn look(view: &Context, pieces: &[Piece]) -> Look {
    let &[Piece { task: id, kind, from, to }] = pieces else {
        let count = pieces.iter().filter(|piece| matches!(piece.kind, Kind::Run(_))).count();
        return match count {
            0 => Look {
                texture: Texture::Outline,
                ..merge::many(say!("{count} booking" | "{count} bookings", count = pieces.len()))
            },
            _ => merge::many(say!("{count} run" | "{count} runs", count)),
        };
    };
    let tag = view.tag(id);
    let task = &tag.name;
    let is_late = !view.base.spec_of(id).promise.is_kept(to);
    let solid = if is_late { Texture::Alarm } else { Texture::Solid };
    let [from, to] = [from, to].map(time);
    let (texture, detail) = match kind {
        Kind::Switch => {
            (Texture::Hatched, say!("The switch to {task}, from {from} to {to}.", task, from, to))
        }
        Kind::Asked => (
            Texture::Faint,
            say!("{task} will end at {from}, but the policy expects it until {to}.", task, from, to),
        ),
        Kind::Reserved => {
            (Texture::Outline, say!("Reserved for {task}, from {from} to {to}.", task, from, to))
        }
        Kind::Run(Outcome::Preempted) => {
            (solid, say!("{task} runs from {from}, and is preempted at {to}.", task, from, to))
        }
        Kind::Run(Outcome::Done) => {
            (solid, say!("{task} runs from {from}, and finishes at {to}.", task, from, to))
        }
        Kind::Run(_) => (solid, say!("{task} runs from {from}, for now until {to}.", task, from, to)),
    };
    let is_present = kind != Kind::Run(Outcome::Preempted) || view.selected_task().is_some();
    Look {
        paint: if kind == Kind::Switch { Paint::Neutral } else { Paint::Task(tag.row) },
        texture,
        label: if matches!(kind, Kind::Switch | Kind::Asked) { String::new() } else { task.clone() },
        detail,
        is_current: is_present && view.selected_task().or(view.subject()) == Some(id) && kind != Kind::Switch,
        task: Some(tag),
        ..Look::default()
    }
}

/// Only what is in the picture, and nothing if that is plain runs alone.
fn legend(lanes: &[Lane]) -> Vec<Key> {
    let textures = [
        (Texture::Hatched, say!("switch")),
        (Texture::Faint, say!("rest of its estimate")),
        (Texture::Outline, say!("reserved")),
        (Texture::Alarm, say!("late")),
    ];
    let bars = || lanes.iter().flat_map(|lane| &lane.bars);
    let drawn =
        textures.into_iter().filter(|(texture, _)| bars().any(|bar: &Bar| bar.look.texture == *texture));
    drawn.map(|(texture, name)| Key::Area(Paint::Neutral, texture, name)).collect()
}
