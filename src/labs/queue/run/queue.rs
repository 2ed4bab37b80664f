//! One machine's queue. Sorting it again moves only the tasks whose priority has risen.

use crate::base::instant::no_later;
use crate::labs::queue::model::{Model, QueuedTask};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// The first place in a queue.
pub(super) const HEAD: usize = 0;

/// The bits of a time, which sort as the time does since it is not negative, and the key of a task.
type Promotion = Reverse<(u64, (u32, u32))>;

#[derive(Clone, Default)]
pub(crate) struct Queue {
    /// By `QueuedTask::key`.
    tasks: VecDeque<QueuedTask>,
    /// Some are of tasks that have left.
    promotions: BinaryHeap<Promotion>,
}

impl Queue {
    pub fn tasks(&self) -> &VecDeque<QueuedTask> {
        &self.tasks
    }

    pub fn head(&self) -> Option<&QueuedTask> {
        self.tasks.front()
    }

    pub fn join(&mut self, model: &Model, queued: QueuedTask) {
        if self.promotions.len() > 2 * self.tasks.len() + 8 {
            let tasks = &self.tasks;
            self.promotions
                .retain(|Reverse((_, key))| tasks.binary_search_by_key(key, QueuedTask::key).is_ok());
        }
        self.insert(queued);
        self.promotions.extend(promotion(model, &queued));
    }

    fn insert(&mut self, queued: QueuedTask) {
        self.tasks.insert(self.tasks.partition_point(|other| other.key() < queued.key()), queued);
    }

    pub fn take(&mut self, place: usize) -> QueuedTask {
        self.tasks.remove(place).expect("the place is in the queue")
    }

    pub fn retain(&mut self, keeps: impl FnMut(&QueuedTask) -> bool) {
        self.tasks.retain(keeps);
    }

    /// Whether the order may have changed by then.
    pub(super) fn ages_by(&self, time: f64) -> bool {
        self.promotions.peek().is_some_and(|Reverse((due, _))| no_later(f64::from_bits(*due), time))
    }

    pub fn sort(&mut self, model: &Model, now: f64) {
        // A task that has waited exactly its deadline is due again at once, so these go back in afterwards.
        let mut on_the_boundary = Vec::new();
        while self.ages_by(now) {
            let Some(Reverse((_, key))) = self.promotions.pop() else { break };
            let Ok(place) = self.tasks.binary_search_by_key(&key, QueuedTask::key) else { continue };
            let rank = model.rank_at(&self.tasks[place], now);
            if rank < key.0 {
                let queued = QueuedTask { rank, ..self.take(place) };
                self.insert(queued);
                self.promotions.extend(promotion(model, &queued));
            } else {
                on_the_boundary.extend(promotion(model, &self.tasks[place]));
            }
        }
        self.promotions.extend(on_the_boundary);
    }
}

fn promotion(model: &Model, queued: &QueuedTask) -> Option<Promotion> {
    model.next_promotion(queued).map(|time| Reverse((time.to_bits(), queued.key())))
}
