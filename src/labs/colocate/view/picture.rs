//! What the page shows of one step.

use crate::picture::chart::Chart;
use crate::picture::step_table::StepTable;
use crate::scenario::Phase;
use crate::scenario::settings::colocate::Profile;
use crate::schedule::Metric;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColocatePicture {
    pub metrics: Vec<Metric>,
    pub timeline: Rc<Chart>,
    /// One task's samples and averages: all of them, and those around its latest change.
    pub monitor: Rc<Chart>,
    pub close_up: Option<Rc<Chart>>,
    /// The numbers behind the latest step.
    pub numbers: Rc<StepTable>,
    pub history: Rc<StepTable>,
    /// The policy goes by that history.
    pub reads_history: bool,
    /// Once the run has ended, the profiles that it added to.
    pub learned: Vec<Remembered>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    pub name: String,
    pub runs: u32,
    /// Kind and work.
    pub phases: Vec<(String, f64)>,
}

impl Remembered {
    /// As `colocate.history` holds it.
    pub fn saved(&self) -> Profile {
        let phases = self.phases.iter().map(|(kind, work)| Phase { kind: kind.clone(), work: *work });
        Profile { runs: self.runs, phases: phases.collect() }
    }
}
