//! How full one machine is over time.

use crate::base::instant::rounding;
use crate::base::number::TOLERANCE;
use crate::labs::plan::model::{Fleet, Level};

/// Shares are whole numbers, so that taking a task off leaves no rounding error behind.
const WHOLE: i64 = 1 << 50;
const LIMIT: i64 = WHOLE + (WHOLE as f64 * TOLERANCE / 2.0) as i64;

/// Stretch i lasts from `times[i]` to the next. The machine is empty before the first time and after the last.
#[derive(Clone, Default)]
pub struct Profile {
    times: Vec<f64>,
    /// By stretch, then by measure.
    used: Vec<i64>,
    /// No core is free in the stretches before this one.
    first_with_room: usize,
}

/// What a task takes of a machine.
#[derive(Clone, Default)]
pub struct Claim {
    shares: Vec<i64>,
    is_exclusive: bool,
}

impl Fleet {
    /// Sets the claim to that of the task on a machine of this kind.
    #[inline]
    pub fn claim(&self, level: &Level, kind: usize, claim: &mut Claim) {
        // Never nothing, so that a machine in use can be told from an empty one.
        let share = |measure| ((self.share(level, kind, measure) * WHOLE as f64) as i64).max(1);
        claim.is_exclusive = !self.shares_cores;
        claim.shares.clear();
        claim.shares.extend((0..self.measures()).map(share));
    }
}

/// Which ends of a task made a new stretch.
pub type Cuts = [bool; 2];

impl Profile {
    pub fn clear(&mut self) {
        self.times.clear();
        self.used.clear();
        self.first_with_room = 0;
    }

    /// The first moment, no earlier than `from`, from which there is room for so many seconds. A task that
    /// lasts no time takes no room, but does not interrupt one that has the machine to itself.
    #[inline]
    pub fn earliest(&self, claim: &Claim, from: f64, seconds: f64) -> f64 {
        let count = self.times.len();
        if count == 0 || from >= self.times[count - 1] || (seconds == 0.0 && !claim.is_exclusive) {
            return from;
        }
        let mut start = from;
        // The index of the time that ends the stretch in hand.
        let mut next = self.times.partition_point(|&time| time <= from);
        if seconds == 0.0 {
            let is_inside = next > 0 && self.times[next - 1] < from && self.used[next - 1] > 0;
            return if is_inside { self.times[next] } else { from };
        }
        if next > 0 && next <= self.first_with_room && claim.shares[0] > LIMIT - WHOLE {
            start = self.times[self.first_with_room];
            next = self.first_with_room + 1;
        }
        let width = claim.shares.len();
        while next < count {
            let end = self.times[next];
            let used = &self.used[next.saturating_sub(1) * width..next * width];
            let is_full = used.iter().zip(&claim.shares).any(|(used, share)| used + share > LIMIT);
            // Rounding can make two tasks that follow each other overlap by a sliver.
            if is_full && (end - self.times[next - 1] > rounding(end) || start >= self.times[next - 1]) {
                start = end;
            } else if start + seconds - end <= rounding(end) {
                break;
            } else if claim.is_exclusive {
                start = end;
            }
            next += 1;
        }
        start
    }

    /// For how much of this span something runs.
    pub fn busy_within(&self, start: f64, finish: f64) -> f64 {
        let width = self.used.len() / self.times.len().max(1);
        let first = self.times.partition_point(|&time| time <= start).saturating_sub(1);
        let stretches = self.times[first..].windows(2).zip(first..).take_while(|(ends, _)| ends[0] < finish);
        let busy = stretches.filter(|&(_, index)| self.used[index * width] > 0);
        busy.map(|(ends, _)| (ends[1].min(finish) - ends[0].max(start)).max(0.0)).sum()
    }

    #[inline]
    pub fn add(&mut self, claim: &Claim, start: f64, finish: f64) -> Cuts {
        let width = claim.shares.len();
        let (first, cut_start) = self.cut(start, width);
        let (last, cut_finish) = self.cut(finish, width);
        self.change(claim, first..last, 1);
        self.first_with_room = self.first_with_room.min(first);
        while self.used[self.first_with_room * width] >= WHOLE - (LIMIT - WHOLE) {
            self.first_with_room += 1;
        }
        [cut_start, cut_finish]
    }

    /// Takes back the latest `add`.
    pub fn remove(&mut self, claim: &Claim, start: f64, finish: f64, cuts: Cuts) {
        let width = claim.shares.len();
        let [first, last] = [start, finish].map(|at| self.times.partition_point(|&time| time < at));
        self.change(claim, first..last, -1);
        for (index, _) in [(last, cuts[1]), (first, cuts[0])].into_iter().filter(|&(_, was_cut)| was_cut) {
            self.times.remove(index);
            self.used.drain(index * width..(index + 1) * width);
        }
        self.first_with_room = self.first_with_room.min(first.saturating_sub(1));
    }

    #[inline]
    fn change(&mut self, claim: &Claim, stretches: std::ops::Range<usize>, sign: i64) {
        let width = claim.shares.len();
        for (measure, share) in claim.shares.iter().enumerate() {
            stretches.clone().for_each(|index| self.used[index * width + measure] += sign * share);
        }
    }

    /// The index of the stretch that begins at this time, and whether it is new.
    #[inline]
    fn cut(&mut self, at: f64, width: usize) -> (usize, bool) {
        let index = self.times.partition_point(|&time| time < at);
        if self.times.get(index) == Some(&at) {
            return (index, false);
        }
        self.times.insert(index, at);
        // The new stretch is as full as the one that it was cut from.
        let length = self.used.len();
        self.used.resize(length + width, 0);
        self.used.copy_within(index.saturating_sub(1) * width..length, index.max(1) * width);
        if index == 0 {
            self.used[..width].fill(0);
        }
        (index, true)
    }

    pub fn footprint(&self) -> usize {
        8 * (self.times.len() + self.used.len())
    }
}
