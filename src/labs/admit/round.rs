//! What a planning round has decided so far, as data. The sentences and tables are made from this.

use super::model::{JobId, Model};
use super::policies::greedy;
use super::search::{Item, Knapsack, Search};
use super::state::State;
use crate::scenario::Stream;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Round {
    /// From 1.
    pub number: u64,
    /// The first step of this instant, which may have several rounds.
    pub first_step: u64,
    /// The queue and the free resources that the policy was given.
    pub waiting: Rc<[JobId]>,
    pub room: Vec<f64>,
    /// The power before a machine went down, if one did.
    pub power_before_loss: Option<f64>,
    /// The set for which the leading stream gets a part of the pool.
    pub claim: Option<Rc<Pick>>,
    pub evicted: Vec<JobId>,
    pub started: Vec<JobId>,
    /// The latest choice whose search has a tree.
    pub searched: Option<Rc<Pick>>,
    /// The largest of its searches that ran out of budget.
    pub gap: Option<f64>,
    pub is_decided: bool,
}

impl Round {
    pub fn note_search(&mut self, pick: &Rc<Pick>) {
        let Some(search) = &pick.search else { return };
        if !search.visits.is_empty() {
            self.searched = Some(pick.clone());
        }
        if !search.is_proven() {
            self.gap = Some(search.gap().max(self.gap.unwrap_or(0.0)));
        }
    }
}

/// A choice of a set.
#[derive(Clone)]
pub struct Pick {
    /// By arrival.
    pub among: Rc<[JobId]>,
    pub room: Vec<f64>,
    /// The only stream that it looked at.
    pub stream: Option<Stream>,
    pub chosen: Vec<JobId>,
    pub search: Option<Search>,
}

impl Pick {
    /// A search for the most valuable set, which has greedy's set to beat. Nothing is chosen yet.
    pub fn searching(
        model: &Model,
        among: Rc<[JobId]>,
        room: Vec<f64>,
        most_value: f64,
        budget: Option<u32>,
    ) -> Self {
        let item = |&job: &JobId| Item {
            value: model.jobs[job].value,
            needs: model.needs(job),
            kind: model.jobs[job].kind,
        };
        let knapsack = Knapsack::new(among.iter().map(item), &room, most_value);
        let mut worth = 0.0;
        let is_within = |&&job: &&JobId| {
            worth += model.jobs[job].value;
            worth <= most_value
        };
        let candidates: Vec<JobId> = knapsack.places.iter().map(|&place| among[place]).collect();
        let guess = greedy::choose(model, &candidates, &room);
        let places: Vec<usize> =
            guess.iter().take_while(is_within).flat_map(|job| among.binary_search(job)).collect();
        Self {
            search: Some(Search::new(knapsack, &places, budget)),
            among,
            room,
            stream: None,
            chosen: Vec::new(),
        }
    }

    /// Searches on for one slice. Returns whether the choice is final.
    pub fn advance(&mut self) -> bool {
        let Some(search) = &mut self.search else { return true };
        search.advance();
        self.chosen = search.chosen().into_iter().map(|place| self.among[place]).collect();
        search.is_over()
    }
}

/// What happened at the instant that began a round. Machines are rows.
#[derive(Default)]
pub struct News {
    pub finished: Vec<JobId>,
    pub back_up: Vec<usize>,
    pub gone_down: Vec<usize>,
    pub arrived: Vec<JobId>,
    /// They arrived before their predecessors were done.
    pub held: Vec<JobId>,
    pub released: Vec<JobId>,
}

/// What one step did.
#[derive(Clone)]
pub enum Deed {
    Began(Rc<News>),
    /// These no longer fit the pool.
    Stopped(Vec<JobId>),
    Switched,
    /// A long search takes several steps.
    Searching {
        nodes: u32,
        value: f64,
        bound: f64,
    },
    /// `is_single` if every job that fits is worth more than the lead.
    Claimed {
        lead: f64,
        is_single: bool,
    },
    /// `gain` is the value of the claimed jobs that could not have started otherwise.
    Evicted {
        gain: f64,
    },
    Refused(Refusal),
    Started(Rc<Pick>),
}

/// Why a round with a leading stream is an ordinary one after all.
#[derive(Clone, Copy)]
pub enum Refusal {
    NothingFits,
    /// The jobs that may still be evicted do not hold enough.
    Protected,
    NoGain {
        gain: f64,
        loss: f64,
    },
}

/// How a run goes on. A step lasts until something is told with `State::tell`.
#[derive(Clone)]
pub enum Next {
    Round,
    /// Stop the jobs that no longer fit.
    Shed,
    Do(fn(&mut State) -> Next),
    /// Finish this search, which carries out a line of the policy, and hand over what it chose.
    Search(Box<Pick>, usize, fn(&mut State, Rc<Pick>) -> Next),
}
