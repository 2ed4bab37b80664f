//! What the page draws of Queue, with every word already written.

use crate::picture::Tag;
use crate::picture::chart::Chart;
use crate::schedule::Metric;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueuePicture {
    pub clock: String,
    /// Of all tasks that have finished.
    pub metrics: Vec<Metric>,
    pub timeline: Rc<Chart>,
    pub over_time: Rc<Chart>,
    pub by_priority: Rc<Chart>,
    /// The story of the selected task.
    pub selected: Option<String>,
    pub queues: Vec<QueueView>,
    /// Says which machines are left out.
    pub queues_note: Option<String>,
    /// The numbers behind the latest step.
    pub table: Table,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueView {
    pub machine: Tag,
    pub state: String,
    pub is_current: bool,
    /// Running, waiting and on the way: a heading, the first few, and how many more there are.
    pub groups: Vec<(String, Vec<Ticket>, usize)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub task: Tag,
    /// Such as `P3 → P2`.
    pub note: String,
    pub detail: String,
    /// How much of the wait for its next rise in priority is over, from 0 to 1.
    pub ageing: Option<f64>,
    pub has_aged: bool,
    pub is_late: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<TableRow>,
    /// The rule that settled a tie.
    pub tie: Option<String>,
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableRow {
    pub name: String,
    pub task: Option<Tag>,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    /// A predicted finish, unrounded.
    pub value: Option<f64>,
    /// How it was worked out.
    pub detail: String,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Emphasis {
    #[default]
    Plain,
    Chosen,
    Tied,
    Muted,
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}
