//! The shape of every policy: which tasks it weighs, which pair it takes, and how machines sort their queues.

use super::offers::{Offer, Offers};
use crate::base::wording::Wording;
use crate::labs::queue::model::{Order, Scope};

pub(crate) struct Rules {
    pub scope: Scope,
    pub order: Order,
    /// Whether `choose` reads finishes or satisfactions.
    pub predicts: bool,
    pub choose: fn(&Offers) -> Offer,
    /// Whether another offer is as good as the chosen one, before any tie rule.
    pub ties: fn(&Offers, chosen: &Offer, other: &Offer) -> bool,
    /// Says that the task goes to the machine, and why.
    pub explain: fn(task: &str, machine: &str) -> String,
    /// What it does with a batch.
    pub pseudocode: &'static [(Line, Wording)],
}

/// A line of the pseudocode. A policy writes `Loop`, `Predict` and `Send`; the rest are the same for all.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Line {
    Arrive,
    Loop,
    Predict,
    Send,
    Wake,
    Sort,
    StartHead,
    Backfill,
}
