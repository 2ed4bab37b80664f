//! What the page shows of one step.

use super::admit::AdmitPicture;
use super::colocate::ColocatePicture;
use super::place::PlacePicture;
use super::plan::PlanPicture;
use super::queue::{LinePicture, QueuePicture};
use crate::base::wording::Wording;
use crate::base::words::grouped;
use crate::scenario::Cluster;
use crate::schedule::Unscheduled;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// What the latest step decided, and why.
    pub sentence: String,
    /// Such as the fields in use that the lab ignores.
    pub notes: Vec<String>,
    pub unscheduled: UnscheduledList,
    pub pseudocode: Pseudocode,
    /// `None` if the latest step chose nothing.
    pub choice: Option<Choice>,
    pub lab: LabPicture,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pseudocode {
    /// Indented by two spaces a level.
    pub lines: Vec<String>,
    /// The line that the latest step carried out.
    pub current: Option<usize>,
}

impl Pseudocode {
    /// A step says by name which line it carried out.
    pub fn named<Name: PartialEq + Copy>(lines: &[(Name, Wording)], current: Option<Name>) -> Self {
        Self {
            lines: lines.iter().map(|&(_, text)| text.into()).collect(),
            current: lines.iter().position(|&(name, _)| Some(name) == current),
        }
    }
}

/// The latest step as a question that a student could have been asked just before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub question: String,
    /// A few dozen at most, in an order that does not give the answer away.
    pub options: Vec<String>,
    pub chosen: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LabPicture {
    Plan(Rc<PlanPicture>),
    Place(Rc<PlacePicture>),
    Queue(Rc<QueuePicture>),
    /// Queue, under a policy with one shared line.
    Line(Rc<LinePicture>),
    Colocate(Rc<ColocatePicture>),
    Admit(Rc<AdmitPicture>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UnscheduledList {
    pub total: usize,
    /// The first few, as name and reason.
    pub first: Vec<(String, String)>,
}

impl UnscheduledList {
    pub fn new(cluster: &Cluster, all: &[Unscheduled]) -> Self {
        let named = |left: &Unscheduled| (cluster.task_name(left.task), left.reason.to_string());
        Self { total: all.len(), first: all.iter().take(50).map(named).collect() }
    }

    pub fn footnotes(&self) -> Vec<String> {
        let listed =
            self.first.iter().map(|(task, reason)| say!("Unscheduled: {task}: {reason}.", task, reason));
        let rest = (self.total > self.first.len()).then(|| {
            say!("{count} tasks are unscheduled in all; --json lists each.", count = grouped(self.total))
        });
        listed.chain(rest).collect()
    }
}
