//! An index of the waiting jobs, so that a round need not read them all.

use super::sieve::Sieve;
use crate::base::order::Orderable;
use crate::labs::admit::model::{JobId, Model};
use crate::labs::admit::search::{fits, take_from};
use crate::labs::minima::Minima;
use std::cmp::{Ordering, Reverse};
use std::rc::Rc;

/// Ties go to earlier arrivals.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// By falling value for the job's size.
    Density,
    /// By falling value.
    Value,
}

const ORDERS: usize = 2;
/// With more, nearly every branch of the tree has a job that does without any one resource, so few are passed over.
const FEW_RESOURCES: usize = 4;
/// A sieve cannot tell a small need from a large one. After so many jobs that are too large, the tree takes over.
const MOST_SIFTED: usize = 16;

struct Places {
    /// Sorted by their needs, so that a branch of the index lacks room for the same reason.
    jobs: Vec<JobId>,
    /// By job: its index in `jobs`, and its place in each order.
    items: Vec<usize>,
    ranks: [Vec<usize>; ORDERS],
}

#[derive(Clone)]
pub(super) struct WaitingIndex {
    places: Rc<Places>,
    /// Of `numbers`.
    minima: Minima,
    /// By order, or none if the resources are few.
    sieves: Vec<Sieve>,
}

impl WaitingIndex {
    pub fn new(model: &Model) -> Self {
        let sorted = |compare: &dyn Fn(JobId, JobId) -> Ordering| {
            let mut jobs: Vec<JobId> = (0..model.jobs.len()).collect();
            jobs.order_by(|&a, &b| compare(a, b));
            jobs
        };
        let value = |job: JobId| Reverse(model.jobs[job].value.to_bits());
        let by_density = sorted(&|a, b| model.density_rank(a).cmp(&model.density_rank(b)));
        let by_value = sorted(&|a, b| value(a).cmp(&value(b)));
        let jobs = sorted(&|a, b| model.needs(a).partial_cmp(model.needs(b)).unwrap_or(Ordering::Equal));
        let places =
            Places { items: inverse(&jobs), ranks: [inverse(&by_density), inverse(&by_value)], jobs };
        let minima = Minima::new(model.jobs.len(), ORDERS + 2 * model.resources.len());
        let orders = [by_density, by_value].into_iter().filter(|_| model.resources.len() > FEW_RESOURCES);
        Self { places: Rc::new(places), minima, sieves: orders.map(|jobs| Sieve::new(model, jobs)).collect() }
    }

    pub fn insert(&mut self, model: &Model, job: JobId) {
        self.minima.insert(self.places.items[job], self.places.numbers(model, job));
        self.flip_in_sieves(job);
    }

    /// It may have been taken out already.
    pub fn remove(&mut self, model: &Model, job: JobId) {
        let places = &*self.places;
        if !self.minima.contains(places.items[job]) {
            return;
        }
        self.minima.remove(places.items[job], |item| places.numbers(model, places.jobs[item]));
        self.flip_in_sieves(job);
    }

    fn flip_in_sieves(&mut self, job: JobId) {
        self.sieves.iter_mut().zip(&self.places.ranks).for_each(|(sieve, ranks)| sieve.flip(ranks[job]));
    }

    /// Takes out what `fill` chooses. The room only shrinks, so each is the first of all that still fit.
    pub fn take(&mut self, model: &Model, room: &[f64], order: Order) -> Vec<JobId> {
        let (mut room, mut chosen, mut rank) = (room.to_vec(), Vec::new(), 0);
        while let Some(job) = self.first_that_fits(model, &room, order, rank) {
            take_from(&mut room, model.needs(job));
            self.remove(model, job);
            chosen.push(job);
            rank = self.places.ranks[order as usize][job];
        }
        chosen
    }

    /// No job before this rank fits.
    fn first_that_fits(&self, model: &Model, room: &[f64], order: Order, rank: usize) -> Option<JobId> {
        if let Some(sieve) = self.sieves.get(order as usize) {
            let mut passing = sieve.passing(room, rank);
            let first = passing.by_ref().take(MOST_SIFTED).find(|&job| fits(model.needs(job), room));
            if first.is_some() || passing.next().is_none() {
                return first;
            }
        }
        let Places { jobs, ranks, .. } = &*self.places;
        let item = self.minima.first(
            (order as usize, f64::INFINITY),
            |item| ranks[order as usize][jobs[item]] as f64,
            |least| fits(&least[ORDERS..], room),
            |item| fits(model.needs(jobs[item]), room),
        );
        item.map(|item| jobs[item])
    }

    /// By resource: the highest value that waits for it, or 0.
    pub fn highest_values(&self, model: &Model) -> Vec<f64> {
        let negated = &self.minima.least()[ORDERS + model.resources.len()..];
        negated.iter().map(|&least| if least < 0.0 { -least } else { 0.0 }).collect()
    }

    pub fn footprint(&self) -> usize {
        self.minima.footprint() + self.sieves.iter().map(Sieve::footprint).sum::<usize>()
    }
}

impl Places {
    /// Its places in the orders, its needs, and for each resource that it needs its value, negated.
    fn numbers(&self, model: &Model, job: JobId) -> impl Iterator<Item = f64> {
        let (needs, value) = (model.needs(job).iter().copied(), model.jobs[job].value);
        let values = needs.clone().map(move |need| if need > 0.0 { -value } else { 0.0 });
        self.ranks.iter().map(move |ranks| ranks[job] as f64).chain(needs).chain(values)
    }
}

fn inverse(jobs: &[JobId]) -> Vec<usize> {
    let mut places = vec![0; jobs.len()];
    jobs.iter().enumerate().for_each(|(place, &job)| places[job] = place);
    places
}
