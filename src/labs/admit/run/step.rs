//! What one step did.

use super::pick::Pick;
use crate::labs::admit::model::JobId;
use crate::script::Decision;
use std::rc::Rc;

#[derive(Clone)]
pub(crate) enum Step {
    Began(Rc<Events>),
    /// These no longer fit the pool.
    Stopped(Vec<JobId>),
    Switched,
    Searching(Searching),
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
    /// A script started one job, or ruled them all out.
    Scored(Rc<Decision>),
    Abandoned,
}

/// What happened at the instant that began a round. Machines are rows.
#[derive(Default)]
pub(crate) struct Events {
    pub finished: Vec<JobId>,
    pub back_up: Vec<usize>,
    pub gone_down: Vec<usize>,
    pub arrived: Vec<JobId>,
    /// They arrived before their predecessors were done.
    pub held: Vec<JobId>,
    pub released: Vec<JobId>,
}

/// How far a search has come that takes several steps.
#[derive(Clone, Copy)]
pub(crate) struct Searching {
    pub nodes: u32,
    pub value: f64,
    pub bound: f64,
}

/// Why a round with a leading stream is an ordinary one after all.
#[derive(Clone, Copy)]
pub(crate) enum Refusal {
    NothingFits,
    /// The jobs that have been evicted fewer times than this do not hold enough.
    Protected {
        evictions: u32,
    },
    NoGain {
        gain: f64,
        loss: f64,
    },
}

/// A line of the pseudocode, in the order in which a round meets them. A policy has those that it needs.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum Line {
    #[default]
    Wait,
    Shed,
    /// One that no step carries out, such as the head of a loop.
    Remark,
    Weigh,
    Claim,
    Evict,
    StartLeader,
    StartOther,
    /// Where a policy has it, it stands for the steps of a long search.
    Search,
    Start,
    WeighAgain,
}
