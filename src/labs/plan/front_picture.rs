//! A front as the page draws it.

use super::front::{Front, Solution};
use super::{Proof, Stage};
use crate::schedule::Point;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrontPicture {
    /// By rising makespan.
    pub marks: Vec<Mark>,
    pub overtaken: Vec<Point>,
    pub overtaken_count: u64,
    pub proof: Proof,
    /// The `step` of the mark whose schedule is on show.
    pub picked: Option<u64>,
    /// The search's current node.
    pub current: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub point: Point,
    pub stage: Stage,
    pub step: u64,
}

impl FrontPicture {
    pub(super) fn new(
        front: &Front,
        proof: Proof,
        picked: Option<&Solution>,
        current: Option<Point>,
    ) -> Self {
        let mark = |&Solution { point, stage, step, .. }| Mark { point, stage, step };
        let (overtaken, overtaken_count) = front.overtaken();
        Self {
            marks: front.solutions().iter().map(mark).collect(),
            overtaken: overtaken.collect(),
            overtaken_count,
            proof,
            picked: picked.map(|solution| solution.step),
            current,
        }
    }
}
