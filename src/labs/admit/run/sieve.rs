//! The waiting jobs as bits, in one order. It passes over those that need a resource which has run out, 64 at a time.

use crate::labs::admit::model::{JobId, Model};
use std::collections::BTreeMap;
use std::rc::Rc;

const WORD: usize = u64::BITS as usize;

/// What is asked of one resource.
struct Demand {
    /// Of the needs above 0.
    least: f64,
    /// By rank: whether the job needs any.
    words: Vec<u64>,
}

#[derive(Clone)]
pub(super) struct Sieve {
    /// By rank.
    jobs: Rc<[JobId]>,
    demands: Rc<[Demand]>,
    /// The words in which some job waits, by their index.
    waiting: BTreeMap<usize, u64>,
}

impl Sieve {
    /// None of the jobs waits yet. A job's rank is its place among them.
    pub fn new(model: &Model, jobs: Vec<JobId>) -> Self {
        let demand = |resource: usize| {
            let mut demand = Demand { least: f64::INFINITY, words: vec![0; jobs.len().div_ceil(WORD)] };
            let needs = jobs.iter().map(|&job| model.needs(job)[resource]);
            for (rank, need) in needs.enumerate().filter(|&(_, need)| need > 0.0) {
                demand.least = demand.least.min(need);
                demand.words[rank / WORD] |= 1 << (rank % WORD);
            }
            demand
        };
        let demands = (0..model.resources.len()).map(demand).collect();
        Self { jobs: jobs.into(), demands, waiting: BTreeMap::new() }
    }

    /// The job of this rank begins or ceases to wait.
    pub fn flip(&mut self, rank: usize) {
        let word = self.waiting.entry(rank / WORD).or_default();
        *word ^= 1 << (rank % WORD);
        if *word == 0 {
            self.waiting.remove(&(rank / WORD));
        }
    }

    /// In order from about this rank on, the waiting jobs that need nothing which has run out.
    pub fn passing(&self, room: &[f64], rank: usize) -> impl Iterator<Item = JobId> {
        let spent = self.demands.iter().zip(room).filter(|&(demand, &room)| room < demand.least);
        let spent: Vec<&[u64]> = spent.map(|(demand, _)| &demand.words[..]).collect();
        let sift = move |(&index, &waiting): (&usize, &u64)| {
            let left = spent.iter().fold(waiting, |left, needing| left & !needing[index]);
            (left != 0).then_some((index, left))
        };
        self.waiting.range(rank / WORD..).filter_map(sift).flat_map(move |(index, mut left)| {
            std::iter::from_fn(move || {
                let bit = (left != 0).then(|| left.trailing_zeros())?;
                left &= left - 1;
                Some(self.jobs[index * WORD + bit as usize])
            })
        })
    }

    pub fn footprint(&self) -> usize {
        24 * self.waiting.len()
    }
}
