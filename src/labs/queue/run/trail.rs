//! What earlier forecasts have played of one machine's future, so that the next can skip most of a long queue.
//!
//! A task changes nothing on the machine until it leads the queue or backfills. So the trail keeps stops along the
//! play, and for each leg between two of them what a task must be to matter there. A forecast skips the legs in
//! which its tasks cannot matter, and a task that is sent cuts the trail where it can. The end of a transfer can
//! change a start too, so a forecast plays until all have ended, and skips only if its starts were the trail's.

use super::load::Load;
use super::queue::Queue;
use super::room::{Reservation, Room};
use super::station::Station;
use crate::labs::queue::model::{Model, QueuedTask};
use std::collections::VecDeque;

/// The least starts between two stops.
const SPACING: usize = 16;
/// Of the stops that hold a queue, each of which must be told of every task that is sent.
const MOST_STOPS: usize = 24;
/// Every task outranks an empty place.
const NOBODY: u64 = u64::MAX;

#[derive(Default)]
pub(crate) struct Trail {
    /// How many tasks the machine has really started.
    past: usize,
    /// The turn and the time of each start from there on.
    starts: VecDeque<(u32, f64)>,
    stops: VecDeque<Stop>,
}

/// It only saves time, so a fork of the run begins without one.
impl Clone for Trail {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The machine just after a start, with no transfer under way.
struct Stop {
    /// Counts the starts, the real ones included.
    started: usize,
    now: f64,
    room: Room,
    /// It is left empty if the order is fixed, since the count of starts then says who still waits.
    queue: Queue,
    /// From the stop before.
    leg: Leg,
}

#[derive(Default)]
struct Leg {
    /// The highest rank that a head had.
    weakest_head: u64,
    holes: Vec<Hole>,
}

/// A moment at which a task could backfill.
struct Hole {
    now: f64,
    load: Load,
    head: Reservation,
    /// The rank of the task that did.
    rival: u64,
}

fn rank_of(queued: Option<&QueuedTask>) -> u64 {
    queued.map_or(NOBODY, |queued| queued.rank.into())
}

impl Stop {
    /// For a task that was sent after all that are in the queue, and so loses a tie.
    fn may_be_changed_by(&self, model: &Model, queued: &QueuedTask) -> bool {
        let rank = u64::from(model.rank_at(queued, self.now).min(queued.rank));
        let spec = model.spec(queued.row);
        let fills = |hole: &Hole| {
            rank < hole.rival
                && hole.load.has_room(&self.room.machine, spec)
                && hole.head.allows(&self.room.machine, spec, hole.now + queued.seconds)
        };
        rank < self.leg.weakest_head || self.leg.holes.iter().any(fills)
    }
}

impl Trail {
    /// Call when the machine really starts a task.
    pub fn confirm(&mut self, queued: &QueuedTask, now: f64) {
        self.note(self.past, queued, now);
        self.starts.pop_front();
        self.past += 1;
        self.stops.pop_front_if(|stop| stop.started <= self.past);
    }

    /// Call when a task is really sent to the machine.
    pub fn send(&mut self, model: &Model, queued: QueuedTask) {
        while self.stops.pop_front_if(|stop| stop.now < queued.joined).is_some() {}
        if model.has_fixed_order {
            return self.stops.truncate(self.stops_before(queued.rank));
        }
        let kept = self.stops.iter().take_while(|stop| !stop.may_be_changed_by(model, &queued)).count();
        self.stops.truncate(kept);
        for stop in &mut self.stops {
            stop.queue.join(model, QueuedTask { rank: model.rank_at(&queued, stop.now), ..queued });
        }
    }

    /// Begins a play of the machine as it really is.
    pub(super) fn walk(&mut self) -> Walk<'_> {
        Walk { started: self.past, leg: Leg::default(), has_tried: false, trail: self }
    }

    /// In a fixed order: how many stops come before a new task of this rank leads.
    fn stops_before(&self, rank: u32) -> usize {
        self.stops.partition_point(|stop| stop.leg.weakest_head <= rank.into())
    }

    fn stops_up_to(&self, started: usize) -> usize {
        self.stops.partition_point(|stop| stop.started <= started)
    }

    /// Records the start after so many others. If it is not the one expected, the rest of the trail is void.
    #[inline]
    fn note(&mut self, started: usize, queued: &QueuedTask, now: f64) {
        let (index, start) = (started - self.past, (queued.turn, now));
        if self.starts.get(index) != Some(&start) {
            self.starts.truncate(index);
            self.starts.push_back(start);
            while self.stops.back().is_some_and(|stop| stop.started > started) {
                self.stops.pop_back();
            }
        }
    }

    #[inline]
    fn is_stop_due(&self, started: usize, room: &Room) -> bool {
        started
            >= self.stops.back().map_or(self.past, |last| last.started) + SPACING.max(room.running().len())
    }

    /// In a fixed order: adds a stop if one is due, where the latest start was of this rank.
    fn stop_after_rank(&mut self, rank: u32, started: usize, now: f64, room: &Room) {
        if self.is_stop_due(started, room) {
            let leg = Leg { weakest_head: rank.into(), holes: Vec::new() };
            self.stops.push_back(Stop { started, now, room: room.clone(), queue: Queue::default(), leg });
        }
    }

    /// Most tasks matter near the end, so it joins the two legs that are shortest for their distance from there.
    fn thin_out(&mut self) {
        let started = |index: usize| self.stops[index].started;
        let end = started(self.stops.len() - 1) + SPACING;
        let loss = |&index: &usize| {
            let from = index.checked_sub(1).map_or(self.past, started);
            1000 * (started(index + 1) - from) / (end - started(index + 1))
        };
        let index = (0..self.stops.len() - 1).min_by_key(loss).expect("there are many stops");
        let mut leg = self.stops.remove(index).expect("it is one of them").leg;
        let next = &mut self.stops[index].leg;
        leg.holes.append(&mut next.holes);
        *next = Leg { weakest_head: leg.weakest_head.max(next.weakest_head), ..leg };
    }
}

/// One forecast's play, which follows the trail and extends it.
pub(super) struct Walk<'a> {
    trail: &'a mut Trail,
    started: usize,
    /// Since the latest stop.
    leg: Leg,
    /// Whether it has tried to skip since then.
    has_tried: bool,
}

impl Walk<'_> {
    /// Call at each moment at which the snapshot decides, with the task that it picks.
    pub fn decide(&mut self, snapshot: &Station, gap: Option<&Reservation>, picked: Option<&QueuedTask>) {
        self.leg.weakest_head = self.leg.weakest_head.max(rank_of(snapshot.queue.head()));
        let rival = rank_of(picked);
        if let Some(head) = gap.filter(|_| rival > 0) {
            let load = snapshot.room.load().clone();
            self.leg.holes.push(Hole { now: snapshot.now, load, head: head.clone(), rival });
        }
    }

    /// Call when the snapshot has started a task.
    pub fn start(&mut self, model: &Model, snapshot: &Station, queued: &QueuedTask) {
        let trail = &mut *self.trail;
        trail.note(self.started, queued, snapshot.now);
        self.started += 1;
        if model.has_fixed_order {
            return;
        }
        if snapshot.incoming.is_empty() && trail.is_stop_due(self.started, &snapshot.room) {
            let (room, queue) = (snapshot.room.clone(), snapshot.queue.clone());
            let leg = std::mem::take(&mut self.leg);
            trail.stops.push_back(Stop { started: self.started, now: snapshot.now, room, queue, leg });
            if trail.stops.len() > MOST_STOPS {
                trail.thin_out();
            }
        } else if trail.stops.binary_search_by_key(&self.started, |stop| stop.started).is_ok() {
            (self.leg, self.has_tried) = (Leg::default(), false);
        }
    }

    /// Moves the snapshot on as far as none of the candidates can matter. Call after a start, once all have joined.
    pub fn skip(&mut self, model: &Model, snapshot: &mut Station, candidates: &Queue) {
        let Some(first) = candidates.head().filter(|_| snapshot.incoming.is_empty()) else { return };
        if model.has_fixed_order {
            return self.start_all_before(model, snapshot, first);
        }
        if std::mem::replace(&mut self.has_tried, true) {
            return;
        }
        let is_safe =
            |stop: &&Stop| !candidates.tasks().iter_from(0).any(|it| stop.may_be_changed_by(model, it));
        let ahead = self.trail.stops.range(self.trail.stops_up_to(self.started)..);
        if let Some(stop) = ahead.take_while(is_safe).last() {
            (snapshot.now, snapshot.room, snapshot.queue) = (stop.now, stop.room.clone(), stop.queue.clone());
            (self.started, self.leg) = (stop.started, Leg::default());
        }
    }

    /// In a fixed order each task starts as soon as it fits, so the queue need only be read.
    fn start_all_before(&mut self, model: &Model, snapshot: &mut Station, first: &QueuedTask) {
        let trail = &mut *self.trail;
        let Station { now, room, queue, .. } = snapshot;
        let (from, count) = (self.started, queue.tasks().count_before(first.key()));
        let nearest = trail.stops.range(..trail.stops_up_to(from + count)).next_back();
        if let Some(stop) = nearest.filter(|stop| stop.started > from) {
            (self.started, *now, *room) = (stop.started, stop.now, stop.room.clone());
        }
        let skipped = self.started - from;
        let mut rank_before = None;
        queue.tasks().iter_from(skipped).take(count - skipped).for_each(|queued| {
            // A new task goes behind all of its rank, so no forecast would set out from among them.
            if let Some(rank) = rank_before.replace(queued.rank).filter(|&rank| rank != queued.rank) {
                trail.stop_after_rank(rank, self.started, *now, room);
            }
            *now = room.start_when_it_fits(model, queued, *now);
            trail.note(self.started, queued, *now);
            self.started += 1;
        });
        if let Some(rank) = rank_before {
            trail.stop_after_rank(rank, self.started, *now, room);
        }
        queue.drop_first(count);
    }
}
