//! Place: which node may run this pod, and which is best? `docs/place.md` describes the model.

use super::Lab;
use serde::{Deserialize, Serialize};

pub const LAB: Lab = Lab {
    name: "place",
    title: "Place",
    question: "Which node may run this pod, and which is best?",
    next_milestone: "Next pending",
    policies: &[],
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacePicture {}
