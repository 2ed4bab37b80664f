//! Colocate: which neighbours slow each other down? `docs/colocate.md` describes the model.

use super::Lab;
use serde::{Deserialize, Serialize};

pub const LAB: Lab = Lab {
    name: "colocate",
    title: "Colocate",
    question: "Which neighbours slow each other down?",
    next_milestone: "Next migration",
    policies: &[],
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColocatePicture {}
