//! What goes into the player and what comes out. The page and the worker come from one build, so these
//! may change freely.

use crate::base::problem::Problems;
use crate::labs::{Picture, Status};
use crate::scenario::Patch;
use crate::scenario::link::Selection;
use crate::script::Failure;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Changes the scenario of the last `Open`, and starts a run on it.
    Open(Patch, Opening),
    Go(Target),
    Pause,
    Select(Selection),
}

/// What to run, and where to take it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opening {
    pub lab: String,
    pub policy: String,
    pub target: Target,
    pub selection: Selection,
}

/// Where to send the player. A target beyond the end means the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Step(u64),
    Back,
    Forward(u64),
    NextMilestone,
    /// The end of this stage, or of the next if this one is over.
    NextStageEnd,
    StageEnd(usize),
    End,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    Frame(Box<Frame>),
    /// The lab cannot take the scenario.
    Refused(Problems),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub position: Position,
    /// `None` means that the last picture stays.
    pub picture: Option<Picture>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub status: Status,
    pub is_moving: bool,
    /// The furthest step computed so far, and whether it is the last.
    pub furthest: u64,
    pub knows_end: bool,
    pub stage_count: usize,
    /// All the stages, or the first two and those around the current one.
    pub stages: Vec<StageMark>,
    /// Of the script, which may be at a later step.
    pub failure: Option<Failure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageMark {
    pub stage: usize,
    pub name: String,
    /// Enough where the stage before it is of its kind: a beam's width.
    pub short_name: Option<String>,
}
