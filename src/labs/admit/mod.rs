//! Admit: whose jobs get a shared cluster? `docs/admit.md` describes the model.

use super::Lab;
use serde::{Deserialize, Serialize};

pub const LAB: Lab = Lab {
    name: "admit",
    title: "Admit",
    question: "Whose jobs get a shared cluster?",
    next_milestone: "Next round",
    policies: &[],
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdmitPicture {}
