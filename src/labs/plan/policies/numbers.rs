//! The numbers behind a step.

use crate::base::units::{Units, rounded, significant};
use crate::picture::Tag;
use crate::picture::step_table::StepTable;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// What a policy without a search tree is doing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// From 0 to 1.
    pub progress: f64,
    pub facts: Vec<(String, String)>,
    /// Its title and its note are shown even if it has no rows.
    pub table: Rc<StepTable>,
}

impl Work {
    pub(in crate::labs::plan) fn of_facts(
        title: String,
        progress: f64,
        facts: Vec<(String, String)>,
        note: String,
    ) -> Self {
        Self { progress, facts, table: Rc::new(StepTable { title, note, ..StepTable::default() }) }
    }
}

/// The choices for one task of a search tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub task: Tag,
    /// In the order of search: at most a few dozen, around the one that the step dealt with.
    pub candidates: Rc<StepTable>,
    /// Tells the candidates apart.
    pub units: Units,
}

/// Seconds as a textbook's table has them: `80`, `63.33`, `0.00125`.
pub(in crate::labs::plan) fn bare(seconds: f64) -> String {
    if seconds < 1.0 { significant(seconds, 3) } else { rounded(seconds, 2) }
}
