//! The labs. Each is a list of policies, and each policy starts a resumable stepper.

pub mod menu;
pub mod plan;

use crate::base::problem::{Problem, Problems};
use crate::scenario::link::Selection;
use crate::scenario::{Cluster, Scenario};
use crate::schedule::Schedule;
use serde::{Deserialize, Serialize};

const LABS: [&Lab; 1] = [&plan::LAB];

pub struct Lab {
    pub name: &'static str,
    pub title: &'static str,
    /// The first is the default.
    pub policies: &'static [Policy],
}

pub struct Policy {
    pub name: &'static str,
    pub start: fn(Cluster) -> Result<Box<dyn Stepper>, Problem>,
}

/// The scenario must be valid. An absent name means the first.
pub fn start(
    scenario: Scenario,
    lab: Option<&str>,
    policy: Option<&str>,
) -> Result<Box<dyn Stepper>, Problems> {
    let mut policies = LABS.iter().flat_map(|lab| lab.policies);
    let policy = policies.nth(menu::find(lab, policy)?).expect("the menu lists the same policies");
    Ok((policy.start)(Cluster::new(scenario))?)
}

/// A deterministic run that can stop after any step. It only goes forward; going back is replay from a fork.
pub trait Stepper {
    /// Takes one step of an unfinished run.
    fn step(&mut self);

    fn status(&self) -> Status;

    fn stage_count(&self) -> usize;

    fn stage_name(&self, stage: usize) -> String;

    /// How many steps take well under a millisecond. Callers look at the clock no more often, and a
    /// picture looks back no further.
    fn stride(&self) -> u64;

    fn fork(&self) -> Box<dyn Stepper>;

    /// About how many bytes a fork takes.
    fn footprint(&self) -> usize;

    /// Whether to remember the last `stride` steps for the picture. Nothing else depends on it.
    fn set_recording(&mut self, is_recording: bool);

    fn picture(&self, selection: &Selection) -> Picture;

    /// The result so far, for the checker.
    fn schedules(&self) -> Vec<Schedule>;

    /// The result so far, for scripts.
    fn json(&self) -> String;

    /// The result so far, for people at a terminal.
    fn summary(&self) -> Summary;
}

/// Where a run stands after its latest step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub step: u64,
    pub stage: usize,
    /// The step is worth stopping at; in Plan it reported a schedule.
    pub is_milestone: bool,
    pub ends_stage: bool,
    pub is_finished: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// What the latest step decided, and why.
    pub sentence: String,
    /// Such as the fields in use that the lab ignores.
    pub notes: Vec<String>,
    pub unscheduled: UnscheduledList,
    pub lab: LabPicture,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LabPicture {
    Plan(std::rc::Rc<plan::PlanPicture>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UnscheduledList {
    pub total: usize,
    /// The first few, as name and reason.
    pub first: Vec<(String, String)>,
}

pub struct Summary {
    pub headline: String,
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
    pub footnotes: Vec<String>,
}
