//! Queue: who goes next when work keeps arriving? `docs/queue.md` describes the model.

use super::Lab;
use serde::{Deserialize, Serialize};

pub const LAB: Lab = Lab {
    name: "queue",
    title: "Queue",
    question: "Who goes next when work keeps arriving?",
    next_milestone: "Next dispatch",
    policies: &[],
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueuePicture {}
