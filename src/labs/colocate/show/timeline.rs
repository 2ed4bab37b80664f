//! A lane for each slot: phases by kind, slowed stretches shaded, and migrations as arrows.

use super::{Scene, share, time};
use crate::base::units::exact_seconds;
use crate::base::words::{counted, grouped};
use crate::labs::colocate::record::{Migration, Seat, Stretch};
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

impl Scene<'_> {
    pub(super) fn timeline(&self) -> Chart {
        let (world, pause) = (self.world, self.world.model.settings().migration_time);
        let (first_lanes, seats) = self.seats();
        let lane_of = |seat: Seat| Some(first_lanes.get(&seat.host)? + seat.slot);
        let mut pieces = vec![Vec::new(); seats.len()];
        self.each_piece(|seat, piece| lane_of(seat).into_iter().for_each(|lane| pieces[lane].push(piece)));
        let end = pieces.iter().flatten().map(|piece| piece.span().1).fold(self.least_end(), f64::max);
        let window = self.selection.window;
        let shown = merge::window(window, end);
        let most = merge::most(self.selection, merge::most_per_lane(seats.len()));
        let lane = |(seat, mut pieces): (&Seat, Vec<Piece>)| {
            pieces.sort_by(|a, b| a.span().0.total_cmp(&b.span().0));
            Lane {
                name: format!("{} · {}", self.host(seat.host), seat.slot + 1),
                machine: Some(Tag::machine(&world.model.cluster, seat.host)),
                bars: merge::bars(&pieces, shown, most, Piece::span, |group| {
                    self.look(group, shown.1 - shown.0)
                }),
                ..Lane::default()
            }
        };
        let arrow = |it: &Migration| {
            let look =
                Look { detail: self.pause(it), is_current: it.start == world.now(), ..Look::default() };
            Some(Arrow { from: (lane_of(it.from)?, it.start), to: (lane_of(it.to)?, it.start + pause), look })
        };
        let in_sight = || {
            world
                .record
                .migrations
                .iter()
                .rev()
                .filter(|it| it.start <= shown.1 && it.start + pause >= shown.0)
        };
        let mut arrows: Vec<Arrow> = in_sight().filter_map(arrow).take(MOST_ARROWS).collect();
        if arrows.len() > MOST_BOLD_ARROWS {
            arrows.iter_mut().for_each(|arrow| arrow.look.texture = Texture::Faint);
        }
        let mut notes = world.model.notes.clone();
        if first_lanes.len() < world.hosts.len() && !seats.is_empty() {
            let (drawn, all) = (first_lanes.len(), grouped(world.hosts.len()));
            notes
                .push(format!("{drawn} of {all} hosts are drawn: those of the watched task, and the first."));
        }
        if arrows.len() < in_sight().count() {
            notes.push(format!(
                "{} of {} have an arrow.",
                arrows.len(),
                counted(in_sight().count(), "migration")
            ));
        }
        if seats.is_empty() {
            notes = vec![self.why_empty().into()];
        }
        let (lanes, now) =
            (seats.iter().zip(pieces).map(lane).collect(), (!world.is_finished()).then(|| world.now()));
        let body = Body::Lanes(Lanes { lanes, end, window, now, arrows, ..Lanes::default() });
        Chart { legend: self.legend(), notes, ..Chart::new("timeline", "Timeline", self.currency(), body) }
    }

    fn why_empty(&self) -> &'static str {
        match (self.world.hosts.len(), self.world.model.cluster.tasks().len()) {
            (0, 0) => "Add a machine and two tasks to begin.",
            (0, _) => "Add a machine for the tasks to share.",
            (_, 0) => "Add a task, or generate some.",
            _ => "No task can run on any host.",
        }
    }

    /// The seats that get a lane, and each drawn host's first lane.
    fn seats(&self) -> (BTreeMap<MachineId, usize>, Vec<Seat>) {
        let (world, watched) = (self.world, self.watched());
        let slots = |host| world.model.slots(host).min(world.model.runnable());
        let is_own = |task| [watched, self.subject()].contains(&Some(task));
        let own_now = world.jobs().filter(|job| is_own(job.task())).map(|job| job.stretch.seat.host);
        let own_before = world.record.runs.iter().rev().filter(|run| is_own(run.task)).map(|run| run.machine);
        let (mut hosts, mut lanes) = (BTreeSet::new(), 0);
        for host in own_now.chain(own_before).chain(world.model.cluster.machines()) {
            if (lanes == 0 || lanes + slots(host) <= MOST_LANES) && hosts.insert(host) {
                lanes += slots(host);
            }
        }
        let (mut first_lanes, mut seats) = (BTreeMap::new(), Vec::new());
        for host in hosts {
            first_lanes.insert(host, seats.len());
            seats.extend((0..slots(host)).map(|slot| Seat { host, slot }));
        }
        (first_lanes, seats)
    }

    fn each_piece(&self, mut add: impl FnMut(Seat, Piece)) {
        let (world, now) = (self.world, self.world.now());
        world.record.stretches.iter().for_each(|&stretch| add(stretch.seat, Piece::Ran(stretch)));
        for job in world.jobs().filter(|job| !job.is_paused) {
            if job.stretch.start < now {
                add(job.stretch.seat, Piece::Ran(Stretch { finish: now, ..job.stretch }));
            }
            add(
                job.stretch.seat,
                Piece::Ahead(Stretch { start: now, finish: job.phase_end().max(now), ..job.stretch }),
            );
        }
        let pause = world.model.settings().migration_time;
        for &migration in world.record.migrations.iter().filter(|_| pause > 0.0) {
            let piece = Piece::Paused(migration, migration.start + pause);
            add(migration.to, piece);
            if !migration.is_trade {
                add(migration.from, piece);
            }
        }
    }

    /// While the run lasts, a guess at its length keeps the axis from growing at every step.
    fn least_end(&self) -> f64 {
        let (world, cluster) = (self.world, &self.world.model.cluster);
        if world.is_finished() {
            return world.now();
        }
        let speeds =
            || cluster.machines().map(|host| (cluster.machine(host).speed, world.model.slots(host) as f64));
        let fastest = speeds().map(|(speed, _)| speed).fold(0.0, f64::max);
        let capacity: f64 = speeds().map(|(speed, slots)| speed * slots).sum();
        let tasks = || world.model.arrivals.iter().map(|&row| &cluster.scenario().tasks[row]);
        let work: f64 = tasks().map(|task| f64::from(task.count) * task.total_work().unwrap_or(0.0)).sum();
        let ends = tasks().map(|task| task.arrival + task.total_work().unwrap_or(0.0) / fastest);
        (1.2 * ends.fold(work / capacity, f64::max)).max(world.now())
    }

    pub(super) fn pause(&self, it: &Migration) -> String {
        let (task, from, to) = (self.task(it.task), self.host(it.from.host), self.host(it.to.host));
        let pause = time(self.world.model.settings().migration_time);
        format!("{task} migrates from {from} to {to} at {}, and pauses for {pause}.", exact_seconds(it.start))
    }

    fn look(&self, group: &[Piece], window: f64) -> Look {
        let tag = |task: TaskId| Some(Tag::task(&self.world.model.cluster, task));
        let (stretch, is_ahead) = match *group {
            [Piece::Ran(stretch)] => (stretch, false),
            [Piece::Ahead(stretch)] => (stretch, true),
            [Piece::Paused(it, _)] => {
                return Look { detail: self.pause(&it), task: tag(it.task), ..Look::default() };
            }
            _ => {
                return Look {
                    texture: Texture::Faint,
                    ..merge::many(say!("{count} part" | "{count} parts", count = group.len()))
                };
            }
        };
        let (name, kind, rate) = (self.task(stretch.task), self.kind(stretch.kind), share(stretch.rate));
        let slowed = if stretch.rate < 1.0 { format!(" ×{rate}") } else { String::new() };
        let room = (stretch.finish - stretch.start) / window * USUAL_WIDTH;
        let labels = [format!("{name} · {kind}{slowed}"), format!("{name}{slowed}")];
        let (texture, how) = match () {
            () if is_ahead => (Texture::Faint, format!("if it keeps its rate of ×{rate}")),
            () if stretch.is_in_conflict => (Texture::Alarm, format!("in conflict at ×{rate}")),
            () if stretch.rate < 1.0 => (Texture::Hatched, format!("slowed to ×{rate}")),
            () => (Texture::Solid, "at full speed".into()),
        };
        let (from, to) = (exact_seconds(stretch.start), exact_seconds(stretch.finish));
        let is_subject = is_ahead && self.subject() == Some(stretch.task);
        Look {
            paint: Paint::Series(stretch.kind),
            texture,
            detail: format!("{name} does {kind} work from {from} to {to}, {how}."),
            label: labels
                .into_iter()
                .skip(usize::from(name.starts_with(kind)))
                .find(|text| label::width(text, 12.0) + 4.0 <= room)
                .unwrap_or(name),
            task: tag(stretch.task),
            is_current: self.selected().map_or(is_subject, |selected| selected == stretch.task),
        }
    }

    fn legend(&self) -> Vec<Key> {
        let kinds = self.world.model.matrix.kinds();
        let mut keys: Vec<Key> = kinds
            .map(|kind| Key::Area(Paint::Series(kind), Texture::Solid, self.kind(kind).into()))
            .collect();
        keys.push(Key::Area(Paint::Neutral, Texture::Hatched, "slowed".into()));
        keys.push(Key::Area(Paint::Neutral, Texture::Alarm, "conflict".into()));
        if self.world.record.migrations.count() > 0 {
            keys.push(Key::Area(Paint::Neutral, Texture::Solid, "paused".into()));
            keys.push(Key::Arrow(Paint::Neutral, "migration".into()));
        }
        if !self.world.is_finished() {
            keys.push(Key::Area(Paint::Neutral, Texture::Faint, "rest of the phase".into()));
        }
        keys
    }
}
