//! The timeline: for each machine its link, its queue and a lane per core. Only the window's bars are made.

use super::{Scene, time};

use crate::base::words::{counted, grouped};
use crate::picture::Tag;
use crate::picture::chart::{Bar, Body, Chart, Key, Lane, Lanes, Look, Mark, Paint, Symbol, Texture, merge};
use crate::scenario::{MachineId, TaskId};
use std::collections::BTreeMap;

const MOST_MACHINES: usize = 24;
/// A machine with more cores shows only a few, unless it is selected.
const MOST_CORES: usize = 16;
const SAMPLED_CORES: usize = 10;
const MOST_MARKED: usize = 40;
const MOST_BARS: usize = 1500;
const QUEUE: &str = "queue";

impl Scene<'_> {
    pub(super) fn timeline(&self) -> Chart {
        let (cluster, end) = (&self.model.cluster, self.end());
        let window = merge::window(self.selection.window, end);
        let machines: Vec<MachineId> =
            self.machines_in_sight(MOST_MACHINES).filter(|_| self.model.runnable > 0).collect();
        let cores_shown = |&machine: &MachineId| match cluster.machine(machine).cores.ceil() as usize {
            cores if cores <= MOST_CORES || self.selected_machine == Some(machine) => cores.min(128) + 1,
            _ => SAMPLED_CORES + 1,
        };
        let most_bars = (MOST_BARS / machines.iter().map(cores_shown).sum::<usize>().max(1)).clamp(12, 400);
        let most_bars = merge::most(&self.selection, most_bars);

        let mut notes = Vec::new();
        let lanes: Vec<Lane> =
            machines.iter().flat_map(|&machine| self.lanes(machine, window, most_bars, &mut notes)).collect();
        if machines.is_empty() {
            notes.push("There is nothing to run.".into());
        } else if machines.len() < self.run.stations.len() {
            notes.push(format!(
                "{} of {} are drawn.",
                machines.len(),
                counted(self.run.stations.len(), "machine")
            ));
        }
        notes.sort();
        notes.dedup();
        let marks = self.marks(&lanes, window, end);
        let legend = legend(&lanes, &marks);
        let now = (!self.run.is_finished()).then_some(self.run.now);
        let body =
            Body::Lanes(Lanes { lanes, end, window: self.selection.window, now, marks, ..Lanes::default() });
        Chart { legend, notes, ..Chart::new("timeline", "Timeline", &cluster.scenario().currency, body) }
    }

    /// Far enough for every arrival and all that is under way, and for deadlines that come soon after.
    fn end(&self) -> f64 {
        let last_arrival = self.model.arrivals.last().map(|&row| self.model.kind(row).promise.arrival);
        let under_way = self.run.stations.iter().flat_map(|station| {
            [
                station.room.running().back().map(|last| last.finish),
                station.incoming.back().map(|job| job.joined),
            ]
        });
        let busy = under_way.chain([last_arrival, self.known_end]).flatten().fold(self.run.now, f64::max);
        let rows = self.model.arrivals.iter().filter(|_| self.model.runnable <= MOST_MARKED);
        let dues = rows.filter_map(|&row| self.model.kind(row).promise.due());
        let end = dues.filter(|&due| due <= 1.2 * busy).fold(busy, f64::max);
        if end > 0.0 { end } else { 1.0 }
    }

    fn lanes(
        &self,
        machine: MachineId,
        window: (f64, f64),
        most: usize,
        notes: &mut Vec<String>,
    ) -> Vec<Lane> {
        let tag = Tag::machine(&self.model.cluster, machine);

        let lane = |name: String, bars| Lane { name, machine: Some(tag.clone()), bars, ..Lane::default() };
        let mut lanes = Vec::new();

        let transfer = |&task: &TaskId| (self.past.visit(task).sent, self.past.visit(task).joined);
        if self.model.has_sizes && self.model.cluster.machine(machine).bandwidth.is_some() {
            let sent = self.past.sent(machine).iter();
            let transfers: Vec<TaskId> =
                sent.filter(|task| transfer(task).0 < transfer(task).1).copied().collect();
            let look = |tasks: &[TaskId]| match tasks {
                [task] => self.task_look(
                    *task,
                    Texture::Hatched,
                    &format!("Transfer of {}", time(transfer(task).1 - transfer(task).0)),
                ),
                _ => Look {
                    texture: Texture::Hatched,
                    ..merge::many(say!("{count} transfer" | "{count} transfers", count = tasks.len()))
                },
            };
            lanes.push(lane("link".into(), merge::bars(&transfers, window, most, transfer, look)));
        }
        lanes.extend(self.waiting_lanes(machine, window).into_iter().map(|bars| lane(QUEUE.into(), bars)));

        let mut seating = self.run.seating.borrow_mut();
        let cores = seating.cores(self.model, self.past, machine);
        let is_sampled = cores.len() > MOST_CORES && self.selected_machine != Some(machine);
        let own_cores = self.model.cluster.machine(machine).cores.ceil();
        if is_sampled {
            notes.push("A wide machine shows a sample of its cores; select it for more.".into());
        } else if (cores.len() as f64) < own_cores {
            notes.push(format!("{} of the cores of {} are drawn.", cores.len(), tag.name));
        }
        // Tasks that take part of a core each get a lane, so there can be more lanes than cores.
        let noun =
            if cores.last().is_some_and(|&(last, _)| last as f64 > own_cores) { "lane" } else { "core" };
        let run = |&task: &TaskId| (self.past.visit(task).start, self.past.visit(task).finish);
        for &(number, tasks) in
            cores.iter().step_by(if is_sampled { cores.len().div_ceil(SAMPLED_CORES) } else { 1 })
        {
            let bars = merge::bars(tasks, window, most, run, |tasks| self.run_look(tasks));
            lanes.push(lane(format!("{noun} {}", grouped(number)), bars));
        }
        lanes
    }

    fn is_late(&self, task: TaskId) -> bool {
        let ends_after =
            if self.past.has_started(task) { self.past.visit(task).finish } else { self.run.now };
        !self.model.kind_of(task).promise.is_kept(ends_after)
    }

    fn run_look(&self, tasks: &[TaskId]) -> Look {
        let late = tasks.iter().filter(|&&task| self.is_late(task)).count();
        let texture = if 2 * late > tasks.len() { Texture::Alarm } else { Texture::Solid };
        if let [task] = tasks {
            return self.task_look(*task, texture, "");
        }
        let many = merge::many(say!("{count} task" | "{count} tasks", count = tasks.len()));
        let detail =
            format!("{} drawn as one, {} late. Zoom in to tell them apart.", many.label, grouped(late));
        Look { texture, detail, ..many }
    }

    pub(super) fn task_look(&self, task: TaskId, texture: Texture, doing: &str) -> Look {
        let (tag, story) = (self.tag(task), self.story(task));
        Look {
            paint: Paint::Task(tag.row),
            texture,
            label: tag.name.clone(),
            detail: if doing.is_empty() { story } else { format!("{doing}: {story}") },
            is_current: self.selected_task.or(self.subject().map(|(_, task)| task)) == Some(task),
            task: Some(tag),
        }
    }

    /// Arrivals and deadlines, each on the lane that its task is in at the time.
    fn marks(&self, lanes: &[Lane], (from, to): (f64, f64), end: f64) -> Vec<Mark> {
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
                let is_queue = |other: &Lane| other.name == QUEUE && other.machine == lanes[lane].machine;
                let queue = lanes[..=lane].iter().rposition(is_queue).filter(|_| at < bar.start);
                queue.or(Some(lane))
            };
            let own = &bars[0].1.look;
            let mark = |at, symbol, paint, verb: &str| {
                let detail = format!("{} {verb} at {}.", own.label, time(at));
                let look = Look {
                    paint,
                    detail,
                    task: own.task.clone(),
                    is_current: own.is_current,
                    ..Look::default()
                };
                Mark { at, lane: lane_at(at), symbol, look }
            };
            let promise = self.model.kind_of(task).promise;
            marks.push(mark(promise.arrival, Symbol::Down, own.paint, "arrives"));
            marks.extend(promise.due().filter(|&due| due <= end).map(|due| match self.is_late(task) {
                true => mark(due, Symbol::Up, Paint::Bad, "misses its deadline"),
                false => mark(due, Symbol::Diamond, own.paint, "is due"),
            }));
        }
        marks
    }
}

/// Only what is in the picture.
fn legend(lanes: &[Lane], marks: &[Mark]) -> Vec<Key> {
    let textures = [
        (Texture::Hatched, "transfer"),
        (Texture::Faint, "waiting"),
        (Texture::Solid, "running"),
        (Texture::Alarm, "late"),
    ];
    let symbols = [
        (Paint::Neutral, Symbol::Down, "arrival"),
        (Paint::Neutral, Symbol::Diamond, "deadline"),
        (Paint::Bad, Symbol::Up, "deadline missed"),
    ];
    let is_drawn = |texture| lanes.iter().flat_map(|lane| &lane.bars).any(|bar| bar.look.texture == texture);
    let areas = textures.into_iter().filter(|&(texture, _)| is_drawn(texture));
    let symbols =
        symbols.into_iter().filter(|&(_, symbol, _)| marks.iter().any(|mark| mark.symbol == symbol));
    let areas = areas.map(|(texture, name)| Key::Area(Paint::Neutral, texture, name.into()));
    areas.chain(symbols.map(|(paint, symbol, name)| Key::Mark(paint, symbol, name.into()))).collect()
}
