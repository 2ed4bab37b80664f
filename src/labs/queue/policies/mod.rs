//! The policies. Each says which tasks it weighs, which pair it takes, and how machines sort their queues.

mod qts;

use super::offers::{Offer, Offers};
use crate::base::instant::same_instant;

crate::labs::policies! {
    [qts::AGEING, qts::STATIC],
    round_robin,
    min_min,
    max_min,
    mct,
    edf,
}

pub struct Method {
    pub scope: Scope,
    pub order: Order,
    /// Whether `choose` reads finishes or satisfactions.
    pub predicts: bool,
    pub choose: fn(&Offers) -> Offer,
    /// Whether another offer is as good as the chosen one, before any tie rule.
    pub ties: fn(&Offers, chosen: &Offer, other: &Offer) -> bool,
    /// Ends the sentence "A goes to B, as …".
    pub reason: &'static str,
    /// What it does with a batch. The last line sends a task.
    pub pseudocode: &'static [&'static str],
}

/// The tasks that one choice is among.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    NextTask,
    /// Those of the highest priority that is left.
    TopClass,
    WholeBatch,
}

/// What a machine sorts its queue by. Ties go to the task that joined first.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Joined,
    Priority,
    AgedPriority,
    DueTime,
}

fn same_finish(_: &Offers, chosen: &Offer, other: &Offer) -> bool {
    same_instant(chosen.finish, other.finish)
}
