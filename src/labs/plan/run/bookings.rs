//! What a partial schedule keeps beyond the thesis' model: where each task's data lies, how full each machine
//! is over time, when its lease begins, and the copies of an elastic kind.

use super::placement::{Load, Placement, later, sooner};
use super::profile::{Claim, Cuts, Profile};
use crate::labs::plan::model::{Fleet, Level, Model};
use crate::scenario::MachineId;
use crate::schedule::Point;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct Bookings {
    fleet: Rc<Fleet>,
    /// If not, a machine starts its tasks in the order in which they are placed.
    fills_gaps: bool,
    /// By kind, then by copy. Some may be unused.
    tracks: Vec<Vec<Track>>,
    /// By kind: its machines in use.
    in_use: Vec<usize>,
    /// By the id of a placed task.
    hosts: Vec<MachineId>,
    history: Vec<Booking>,
    /// Only kept to save allocations.
    claim: RefCell<Claim>,
}

#[derive(Clone, Default)]
struct Track {
    /// `None` while it is unused.
    usage: Option<Usage>,
    profile: Profile,
}

#[derive(Clone, Copy)]
struct Usage {
    load: Load,
    first_start: f64,
    last_start: f64,
}

#[derive(Clone, Copy)]
struct Booking {
    machine: MachineId,
    start: f64,
    finish: f64,
    before: Option<Usage>,
    cuts: Cuts,
}

impl Bookings {
    pub(super) fn new(model: &Model, fills_gaps: bool) -> Self {
        let kinds = model.tariffs.len();
        Self {
            fleet: model.fleet.clone(),
            fills_gaps,
            tracks: vec![Vec::new(); kinds],
            in_use: vec![0; kinds],
            hosts: vec![MachineId(0); if model.fleet.moves_data { model.cluster.tasks().len() } else { 0 }],
            history: Vec::new(),
            claim: RefCell::default(),
        }
    }

    /// Calls `on_kind` for each kind that was in use.
    pub(super) fn clear(&mut self, mut on_kind: impl FnMut(usize)) {
        while let Some(booking) = self.history.pop() {
            if booking.before.is_none() {
                let (kind, copy) = self.address(booking.machine);
                let track = &mut self.tracks[kind][copy];
                track.usage = None;
                track.profile.clear();
                self.in_use[kind] = 0;
                on_kind(kind);
            }
        }
    }

    #[inline]
    fn address(&self, machine: MachineId) -> (usize, usize) {
        let kinds = self.tracks.len() as u32;
        if machine.0 < kinds {
            (machine.index(), 0)
        } else {
            ((machine.0 % kinds) as usize, (machine.0 / kinds) as usize)
        }
    }

    #[inline]
    pub(super) fn in_use(&self, kind: MachineId) -> usize {
        self.in_use[kind.index()]
    }

    pub(super) fn load(&self, machine: MachineId) -> Option<Load> {
        let (kind, copy) = self.address(machine);
        Some(self.tracks[kind].get(copy)?.usage?.load)
    }

    /// When the last of the task's inputs is on the machine. `finishes` is by task id.
    #[inline]
    pub(super) fn arrival(&self, level: &Level, machine: MachineId, finishes: &[f64]) -> f64 {
        let senders = level.senders().take_while(|_| self.fleet.moves_data);
        senders.fold(0.0, |last, (task, size)| {
            later(last, finishes[task] + self.fleet.transfer(size, self.hosts[task], machine))
        })
    }

    fn keeps_profiles(&self) -> bool {
        self.fills_gaps || self.fleet.shares_cores
    }

    /// `so_far` is the partial schedule's point.
    pub(super) fn consider(
        &self,
        model: &Model,
        level: &Level,
        machine: MachineId,
        ready: f64,
        so_far: Point,
    ) -> Placement {
        let (kind, copy) = self.address(machine);
        let (tariff, seconds) = (&model.tariffs[kind], level.seconds[kind]);
        let ready = later(ready, tariff.startup);
        let track =
            self.tracks[kind].get(copy).and_then(|track| Some((track.usage.as_ref()?, &track.profile)));
        let (load, start, paid) = match track {
            None => (Load::unused(tariff), ready, seconds),
            Some((usage, profile)) => {
                let start = if self.keeps_profiles() {
                    let mut claim = self.claim.borrow_mut();
                    self.fleet.claim(level, kind, &mut claim);
                    let from = if self.fills_gaps { ready } else { later(ready, usage.last_start) };
                    profile.earliest(&claim, from, seconds)
                } else {
                    later(ready, usage.load.free)
                };
                (usage.load, start, self.paid(usage, profile, start, seconds))
            }
        };
        let finish = start + seconds;
        let point =
            Point { makespan: later(so_far.makespan, finish), cost: so_far.cost + load.charge(tariff, paid) };
        Placement { machine, seconds, start, finish, busy: load.busy + paid, point }
    }

    /// The seconds that a task adds to the paid time of a machine in use.
    #[inline]
    fn paid(&self, usage: &Usage, profile: &Profile, start: f64, seconds: f64) -> f64 {
        let free = usage.load.free;
        match (self.fleet.is_rented, start >= free) {
            (true, true) => start - free + seconds,
            (true, false) => later(start + seconds - free, 0.0) + later(usage.first_start - start, 0.0),
            (false, false) if self.fleet.shares_cores => {
                later(seconds - profile.busy_within(start, start + seconds), 0.0)
            }
            (false, _) => seconds,
        }
    }

    /// Returns the machine's new load.
    pub(super) fn place(&mut self, level: &Level, placement: &Placement) -> Load {
        let Placement { machine, start, finish, busy, .. } = *placement;
        let (kind, copy) = self.address(machine);
        let keeps_profiles = self.keeps_profiles();
        if self.tracks[kind].len() <= copy {
            self.tracks[kind].resize_with(copy + 1, Track::default);
        }
        let track = &mut self.tracks[kind][copy];
        let before = track.usage;
        let free = before.map_or(finish, |usage| later(usage.load.free, finish));
        let first_start = before.map_or(start, |usage| sooner(usage.first_start, start));
        let load = Load { free, busy, is_open: true };
        track.usage = Some(Usage { load, first_start, last_start: start });
        let mut cuts = Cuts::default();
        if keeps_profiles {
            self.fleet.claim(level, kind, self.claim.get_mut());
            cuts = track.profile.add(self.claim.get_mut(), start, finish);
        }
        if self.fleet.moves_data {
            self.hosts[level.task.index()] = machine;
        }
        self.in_use[kind] += usize::from(before.is_none());
        self.history.push(Booking { machine, start, finish, before, cuts });
        load
    }

    pub(super) fn undo(&mut self, level: &Level) {
        let Booking { machine, start, finish, before, cuts } = self.history.pop().expect("a task is placed");
        let (kind, copy) = self.address(machine);
        if self.keeps_profiles() {
            self.fleet.claim(level, kind, self.claim.get_mut());
            self.tracks[kind][copy].profile.remove(self.claim.get_mut(), start, finish, cuts);
        }
        self.tracks[kind][copy].usage = before;
        self.in_use[kind] -= usize::from(before.is_none());
    }

    pub(super) fn footprint(&self) -> usize {
        let tracks = self.tracks.iter().flatten().map(|track| size_of::<Track>() + track.profile.footprint());
        tracks.sum::<usize>() + 32 * self.tracks.len() + 4 * self.hosts.len() + size_of_val(&self.history[..])
    }
}
