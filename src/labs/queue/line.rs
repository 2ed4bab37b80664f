//! One machine's queue. Sorting it again moves only the tasks whose priority has risen.

use super::model::{Job, Model};
use crate::base::instant::no_later;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// The bits of a time, which sort as the time does since it is not negative, and the key of a job.
type Promotion = Reverse<(u64, (u32, u32))>;

#[derive(Clone, Default)]
pub struct Line {
    /// By `Job::key`.
    jobs: VecDeque<Job>,
    /// Some are of jobs that have left.
    promotions: BinaryHeap<Promotion>,
}

impl Line {
    pub fn jobs(&self) -> &VecDeque<Job> {
        &self.jobs
    }

    pub fn head(&self) -> Option<&Job> {
        self.jobs.front()
    }

    pub fn join(&mut self, model: &Model, job: Job) {
        if self.promotions.len() > 2 * self.jobs.len() + 8 {
            let jobs = &self.jobs;
            self.promotions.retain(|Reverse((_, key))| jobs.binary_search_by_key(key, Job::key).is_ok());
        }
        self.insert(job);
        self.promotions.extend(promotion(model, &job));
    }

    fn insert(&mut self, job: Job) {
        self.jobs.insert(self.jobs.partition_point(|other| other.key() < job.key()), job);
    }

    pub fn take(&mut self, place: usize) -> Job {
        self.jobs.remove(place).expect("the place is in the queue")
    }

    pub fn retain(&mut self, keeps: impl FnMut(&Job) -> bool) {
        self.jobs.retain(keeps);
    }

    /// Whether the order may have changed by then.
    pub fn ages_by(&self, time: f64) -> bool {
        self.promotions.peek().is_some_and(|Reverse((due, _))| no_later(f64::from_bits(*due), time))
    }

    pub fn sort(&mut self, model: &Model, now: f64) {
        // A job that has waited exactly its deadline is due again at once, so these go back in afterwards.
        let mut on_the_boundary = Vec::new();
        while self.ages_by(now) {
            let Some(Reverse((_, key))) = self.promotions.pop() else { break };
            let Ok(place) = self.jobs.binary_search_by_key(&key, Job::key) else { continue };
            let rank = model.rank_at(&self.jobs[place], now);
            if rank < key.0 {
                let job = Job { rank, ..self.take(place) };
                self.insert(job);
                self.promotions.extend(promotion(model, &job));
            } else {
                on_the_boundary.extend(promotion(model, &self.jobs[place]));
            }
        }
        self.promotions.extend(on_the_boundary);
    }
}

fn promotion(model: &Model, job: &Job) -> Option<Promotion> {
    model.next_promotion(job).map(|time| Reverse((time.to_bits(), job.key())))
}
