//! Lets tasks in once they have arrived and their predecessors are done.

use crate::base::instant::no_later;
use crate::labs::queue::model::Model;
use crate::labs::waits::Waits;
use crate::scenario::TaskId;

#[derive(Clone)]
pub(super) struct Arrivals {
    /// How many of the model's arrivals have come.
    arrived: usize,
    pub waits: Waits,
    /// Rows that have arrived, and whose last predecessor has just finished.
    released: Vec<u32>,
}

pub(super) struct Ready {
    pub rows: Vec<u32>,
    /// How many of their tasks had been waiting for predecessors.
    pub released: usize,
    /// The time of the last row that has just arrived, ready or not.
    pub latest: Option<f64>,
}

impl Arrivals {
    pub fn new(waits: Waits) -> Self {
        Self { arrived: 0, waits, released: Vec::new() }
    }

    pub fn next_time(&self, model: &Model) -> Option<f64> {
        model.arrivals.get(self.arrived).map(|&row| model.spec(row).promise.arrival)
    }

    pub fn take(&mut self, model: &Model, now: f64) -> Ready {
        let rows = std::mem::take(&mut self.released);
        let released = rows.iter().map(|&row| model.spec(row).ids.len()).sum();
        let mut ready = Ready { rows, released, latest: None };
        while let Some(time) = self.next_time(model).filter(|&time| no_later(time, now)) {
            let row = model.arrivals[self.arrived];
            self.arrived += 1;
            ready.latest = Some(time);
            if self.waits.is_ready(&model.cluster, TaskId(model.spec(row).ids.start)) {
                ready.rows.push(row);
            }
        }
        ready
    }

    /// Call when a task is done. Returns whether any are now ready to be taken.
    pub fn release(&mut self, model: &Model, done: TaskId) -> bool {
        for task in self.waits.finish(&model.cluster, done) {
            let spec = model.spec_of(task);
            // A row that is still to arrive will be found ready then.
            let has_arrived = self.next_time(model).is_none_or(|next| spec.promise.arrival < next);
            if spec.can_run && has_arrived && task.0 == spec.ids.start {
                self.released.push(model.cluster.task_row(task) as u32);
            }
        }
        !self.released.is_empty()
    }

    /// About how many bytes a copy takes.
    pub fn footprint(&self) -> usize {
        self.waits.footprint()
    }
}
