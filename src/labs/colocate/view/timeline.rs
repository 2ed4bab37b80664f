//! A lane for each slot: phases by kind, slowed stretches shaded, and migrations as arrows.

use super::context::{View, share};
use crate::base::order::Orderable;
use crate::base::units::exact_seconds;
use crate::base::words::grouped;
use crate::labs::colocate::run::{Migration, Slot, Stretch};
use crate::picture::chart::{Arrow, Body, Chart, Key, Lane, Lanes, Look, Paint, Texture, merge};
use crate::picture::{Tag, label};
use crate::scenario::{MachineId, TaskId};
use std::collections::{BTreeMap, BTreeSet};

const MOST_LANES: usize = 48;
const MOST_ARROWS: usize = 200;
const MOST_BOLD_ARROWS: usize = 12;
/// About how many pixels the timeline is wide, for choosing how much a label says.
const USUAL_WIDTH: f64 = 590.0;

#[derive(Clone, Copy)]
enum Piece {
    Ran(Stretch),
    /// The rest of a phase that is under way, if its rate holds.
    Ahead(Stretch),
    Paused(Migration, f64),
}

impl Piece {
    fn span(&self) -> (f64, f64) {
        match *self {
            Self::Ran(stretch) | Self::Ahead(stretch) => (stretch.start, stretch.finish),
            Self::Paused(migration, finish) => (migration.start, finish),
        }
    }
}

impl View<'_> {
    pub(super) fn timeline(&self) -> Chart {
        let state = self.state;
        let pause = self.state.model.settings().migration_time;
        let (first_lanes, slots) = self.slots();
        let lane_of = |slot: Slot| Some(first_lanes.get(&slot.host)? + slot.index);
        let mut pieces = vec![Vec::new(); slots.len()];
        self.each_piece(|slot, piece| lane_of(slot).into_iter().for_each(|lane| pieces[lane].push(piece)));
        let end = pieces.iter().flatten().map(|piece| piece.span().1).fold(self.least_end(), f64::max);
        let window = self.selection.window;
        let start = merge::start(state.model.first_arrival, end);
        let shown = merge::window_from(start, window, end);
        let most = merge::most(self.selection, merge::most_per_lane(slots.len()));
        let lane = |(slot, mut pieces): (&Slot, Vec<Piece>)| {
            pieces.order_by(|a, b| a.span().0.total_cmp(&b.span().0));
            Lane {
                name: format!("{} · {}", self.host(slot.host), slot.index + 1),
                machine: Some(Tag::machine(&state.model.cluster, slot.host)),
                bars: merge::bars(&pieces, shown, most, Piece::span, |group| {
                    self.look(group, shown.1 - shown.0)
                }),
                ..Lane::default()
            }
        };
        let arrow = |it: &Migration| {
            let look =
                Look { detail: self.pause(it), is_current: it.start == state.now(), ..Look::default() };
            Some(Arrow { from: (lane_of(it.from)?, it.start), to: (lane_of(it.to)?, it.start + pause), look })
        };
        let is_shown = |it: &&Migration| it.start <= shown.1 && it.start + pause >= shown.0;
        let in_window = || state.record.migrations.iter().rev().filter(is_shown);
        let mut arrows: Vec<Arrow> = in_window().filter_map(arrow).take(MOST_ARROWS).collect();
        if arrows.len() > MOST_BOLD_ARROWS {
            arrows.iter_mut().for_each(|arrow| arrow.look.texture = Texture::Faint);
        }
        let mut notes = state.model.notes.clone();
        if first_lanes.len() < state.hosts.len() && !slots.is_empty() {
            notes.push(say!(
                "{drawn} of {all} hosts are drawn: those of the watched task, and the first.",
                drawn = first_lanes.len(),
                all = grouped(state.hosts.len())
            ));
        }
        if arrows.len() < in_window().count() {
            notes.push(say!(
                "{drawn} of {all} migration have an arrow." | "{drawn} of {all} migrations have an arrow.",
                all = in_window().count(),
                drawn = arrows.len()
            ));
        }
        if slots.is_empty() {
            notes = vec![self.why_empty()];
        }
        let lanes = slots.iter().zip(pieces).map(lane).collect();
        let now = (!state.is_finished()).then(|| state.now());
        let body = Body::Lanes(Lanes { lanes, start, end, window, now, arrows, ..Lanes::default() });
        Chart { legend: self.legend(), notes, ..self.chart("timeline", &say!("Timeline"), body) }
    }

    fn why_empty(&self) -> String {
        match (self.state.hosts.len(), self.state.model.cluster.tasks().len()) {
            (0, 0) => say!("Add a machine and two tasks to begin."),
            (0, _) => say!("Add a machine for the tasks to share."),
            (_, 0) => say!("Add a task, or generate some."),
            _ => say!("No task can run on any host."),
        }
    }

    /// The slots that get a lane, and each drawn host's first lane.
    fn slots(&self) -> (BTreeMap<MachineId, usize>, Vec<Slot>) {
        let state = self.state;
        let watched = self.watched();
        let count = |host| state.model.slots(host).min(state.model.runnable());
        let is_own = |task| [watched, self.subject()].contains(&Some(task));
        let own_now = state
            .active_tasks()
            .filter(|active| is_own(active.task()))
            .map(|active| active.stretch.slot.host);
        let own_before = state.record.runs.iter().rev().filter(|run| is_own(run.task)).map(|run| run.machine);
        let mut hosts = BTreeSet::new();
        let mut lanes = 0;
        for host in own_now.chain(own_before).chain(state.model.cluster.machines()) {
            if (lanes == 0 || lanes + count(host) <= MOST_LANES) && hosts.insert(host) {
                lanes += count(host);
            }
        }
        let mut first_lanes = BTreeMap::new();
        let mut slots = Vec::new();
        for host in hosts {
            first_lanes.insert(host, slots.len());
            slots.extend((0..count(host)).map(|index| Slot { host, index }));
        }
        (first_lanes, slots)
    }

    fn each_piece(&self, mut add: impl FnMut(Slot, Piece)) {
        let state = self.state;
        let now = self.state.now();
        state.record.stretches.iter().for_each(|&stretch| add(stretch.slot, Piece::Ran(stretch)));
        for active in state.active_tasks().filter(|active| !active.is_paused) {
            if active.stretch.start < now {
                add(active.stretch.slot, Piece::Ran(Stretch { finish: now, ..active.stretch }));
            }
            let ahead = Stretch { start: now, finish: active.phase_end().max(now), ..active.stretch };
            add(ahead.slot, Piece::Ahead(ahead));
        }
        let pause = state.model.settings().migration_time;
        for &migration in state.record.migrations.iter().filter(|_| pause > 0.0) {
            let piece = Piece::Paused(migration, migration.start + pause);
            add(migration.to, piece);
            if !migration.is_trade {
                add(migration.from, piece);
            }
        }
    }

    /// While the run lasts, a guess at its length keeps the axis from growing at every step.
    fn least_end(&self) -> f64 {
        let state = self.state;
        let cluster = &self.state.model.cluster;
        if state.is_finished() {
            return state.now();
        }
        let speeds =
            || cluster.machines().map(|host| (cluster.machine(host).speed, state.model.slots(host) as f64));
        let fastest = speeds().map(|(speed, _)| speed).fold(0.0, f64::max);
        let capacity: f64 = speeds().map(|(speed, slots)| speed * slots).sum();
        let tasks = || state.model.arrivals.iter().map(|&row| &cluster.scenario().tasks[row]);
        let work: f64 = tasks().map(|task| f64::from(task.count) * task.total_work().unwrap_or(0.0)).sum();
        let ends = tasks().map(|task| task.arrival + task.total_work().unwrap_or(0.0) / fastest);
        let last = ends.fold(0.0, f64::max);
        let first = state.model.first_arrival;
        let start = merge::start(first, last.max(first + work / capacity));
        (start + 1.2 * (last - start).max(work / capacity)).max(state.now())
    }

    pub(super) fn pause(&self, it: &Migration) -> String {
        say!(
            "{task} migrates from {from} to {to} at {time}, and pauses for {pause}.",
            task = self.task(it.task),
            from = self.host(it.from.host),
            to = self.host(it.to.host),
            time = exact_seconds(it.start),
            pause = self.pause_length()
        )
    }

    fn look(&self, group: &[Piece], window: f64) -> Look {
        let tag = |task: TaskId| Some(Tag::task(&self.state.model.cluster, task));
        let (stretch, is_ahead) = match *group {
            [Piece::Ran(stretch)] => (stretch, false),
            [Piece::Ahead(stretch)] => (stretch, true),
            [Piece::Paused(it, _)] => {
                return Look { detail: self.pause(&it), task: tag(it.task), ..Look::default() };
            }
            _ => {
                let parts = say!("{count} part" | "{count} parts", count = group.len());
                return Look { texture: Texture::Faint, ..merge::many(parts) };
            }
        };
        let name = self.task(stretch.task);
        let kind = self.kind(stretch.kind);
        let rate = share(stretch.rate);
        let slowed = if stretch.rate < 1.0 { format!(" ×{rate}") } else { String::new() };
        let room = (stretch.finish - stretch.start) / window * USUAL_WIDTH;
        let labels = [format!("{name} · {kind}{slowed}"), format!("{name}{slowed}")];
        let mut labels = labels.into_iter().skip(usize::from(name.starts_with(kind)));
        let texture = match () {
            () if is_ahead => Texture::Faint,
            () if stretch.is_in_conflict => Texture::Alarm,
            () if stretch.rate < 1.0 => Texture::Hatched,
            () => Texture::Solid,
        };
        let [from, to] = [stretch.start, stretch.finish].map(exact_seconds);
        let detail = match texture {
            Texture::Faint => say!(
                "{name} does {kind} work from {from} to {to}, if it keeps its rate of ×{rate}.",
                name,
                kind,
                from,
                to,
                rate
            ),
            Texture::Alarm => say!(
                "{name} does {kind} work from {from} to {to}, in conflict at ×{rate}.",
                name,
                kind,
                from,
                to,
                rate
            ),
            Texture::Hatched => say!(
                "{name} does {kind} work from {from} to {to}, slowed to ×{rate}.",
                name,
                kind,
                from,
                to,
                rate
            ),
            _ => say!("{name} does {kind} work from {from} to {to}, at full speed.", name, kind, from, to),
        };
        let is_subject = is_ahead && self.subject() == Some(stretch.task);
        Look {
            paint: Paint::Series(stretch.kind),
            texture,
            detail,
            label: labels.find(|text| label::width(text, 12.0) + 4.0 <= room).unwrap_or(name),
            task: tag(stretch.task),
            is_current: self.selected().map_or(is_subject, |selected| selected == stretch.task),
            ..Look::default()
        }
    }

    fn legend(&self) -> Vec<Key> {
        let kinds = self.state.model.matrix.kinds();
        let mut keys: Vec<Key> = kinds
            .map(|kind| Key::Area(Paint::Series(kind), Texture::Solid, self.kind(kind).into()))
            .collect();
        keys.push(Key::Area(Paint::Neutral, Texture::Hatched, say!("slowed")));
        keys.push(Key::Area(Paint::Neutral, Texture::Alarm, say!("conflict")));
        if self.state.record.migrations.count() > 0 {
            keys.push(Key::Area(Paint::Neutral, Texture::Solid, say!("paused")));
            keys.push(Key::Arrow(Paint::Neutral, say!("migration")));
        }
        if !self.state.is_finished() {
            keys.push(Key::Area(Paint::Neutral, Texture::Faint, say!("rest of the phase")));
        }
        keys
    }
}
