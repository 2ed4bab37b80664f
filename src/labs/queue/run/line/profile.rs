//! What one machine will hold from now on, with every reservation counted.

use crate::base::instant::{earlier, no_later, same_instant, slack};
use crate::labs::queue::model::TaskSpec;
use crate::labs::queue::run::load::Load;
use crate::scenario::{Machine, MachineId};

/// The seconds that a task with no work reserves, so that nothing can be booked across it.
const MOMENT: f64 = 2e-4;

/// Room on a machine, from one time to another.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub machine: MachineId,
    pub start: f64,
    pub end: f64,
}

/// The load from this time until the next change.
#[derive(Clone)]
struct Change {
    time: f64,
    /// How many slots start or end here.
    edges: u32,
    load: Load,
}

/// By rising time. No two changes are the same instant, and the load after the last is nothing.
#[derive(Clone, Default)]
pub(super) struct Profile(Vec<Change>);

impl Profile {
    /// The first start and end from now on between which the task fits. Each is the exact time of a change,
    /// if there is one at that instant.
    pub fn earliest(&self, machine: &Machine, spec: &TaskSpec, now: f64, seconds: f64) -> (f64, f64) {
        let end_of = |start: f64| match earlier(start, start + seconds) {
            true => start + seconds,
            false => start + MOMENT.max(4.0 * slack(start)),
        };
        let (past, future) = self.0.split_at(self.0.partition_point(|change| no_later(change.time, now)));
        let mut start =
            past.last().map(|change| change.time).filter(|&time| same_instant(time, now)).unwrap_or(now);
        let mut end = end_of(start);
        let mut fits = past.last().is_none_or(|change| change.load.has_room(machine, spec));
        for change in future {
            if !fits {
                start = change.time;
                end = end_of(start);
            } else if no_later(end, change.time) {
                return (start, if same_instant(end, change.time) { change.time } else { end });
            }
            fits = change.load.has_room(machine, spec);
        }
        (start, end)
    }

    pub fn book(&mut self, machine: &Machine, spec: &TaskSpec, slot: Slot) {
        let first = self.add_edge(slot.start);
        let last = self.add_edge(slot.end);
        self.0[first..last].iter_mut().for_each(|change| change.load.add(machine, spec));
    }

    pub fn cancel(&mut self, machine: &Machine, spec: &TaskSpec, slot: Slot) {
        let [first, last] = [slot.start, slot.end].map(|time| self.index_of(time));
        self.0[first..last].iter_mut().for_each(|change| change.load.remove(machine, spec));
        for index in [last, first] {
            self.0[index].edges -= 1;
            if self.0[index].edges == 0 {
                self.0.remove(index);
            }
        }
    }

    fn index_of(&self, time: f64) -> usize {
        self.0.partition_point(|change| change.time < time)
    }

    fn add_edge(&mut self, time: f64) -> usize {
        let index = self.index_of(time);
        if self.0.get(index).is_none_or(|change| change.time != time) {
            let load = self.0[..index].last().map(|before| before.load.clone()).unwrap_or_default();
            self.0.insert(index, Change { time, edges: 0, load });
        }
        self.0[index].edges += 1;
        index
    }

    /// About how many bytes a copy takes.
    pub fn footprint(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.0[..])
    }
}
