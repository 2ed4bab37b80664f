//! The numbers behind one step, in any lab: what was weighed, and what became of it.

use super::Tag;
use super::tree::State;
use crate::schedule::Point;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepTable {
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// A last row that sums the others up.
    pub totals: Option<Row>,
    /// Stands under the rows, or in their place if there are none.
    pub note: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub title: String,
    /// A second line, such as what a rule asks of the label in the title.
    pub subtitle: String,
    pub meaning: String,
    pub content: Content,
    /// It is left out where there is little room.
    pub is_optional: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// What the row is about.
    Name,
    #[default]
    Text,
    Number,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// One for each column.
    pub cells: Vec<Cell>,
    pub verdict: Verdict,
    /// Pointing at the row marks these in every view. Its name is the machine's, or else the task's.
    pub task: Option<Tag>,
    pub machine: Option<Tag>,
    pub point: Option<Point>,
    /// What a click on its name does, in words. Without them the name is no button.
    pub action: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    /// How it was worked out, or its exact value.
    pub working: String,
    pub verdict: Verdict,
}

/// What the step made of a row or a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    #[default]
    None,
    Chosen,
    /// As good as the chosen one.
    Tied,
    RuledOut,
    Passes,
    Fails,
    /// A preference that is not met.
    Misses,
    /// A number that the rows are compared on.
    Decides,
    /// A node of a search tree.
    Node(State),
}

impl Column {
    fn new(title: impl Into<String>, content: Content) -> Self {
        Self { title: title.into(), content, ..Self::default() }
    }

    pub fn name(title: impl Into<String>) -> Self {
        Self::new(title, Content::Name)
    }

    pub fn text(title: impl Into<String>) -> Self {
        Self::new(title, Content::Text)
    }

    pub fn number(title: impl Into<String>) -> Self {
        Self::new(title, Content::Number)
    }

    pub fn meaning(self, meaning: impl Into<String>) -> Self {
        Self { meaning: meaning.into(), ..self }
    }

    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }
}

impl Row {
    pub fn new(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { cells: cells.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

impl Cell {
    pub fn new(text: String, working: String) -> Self {
        Self { text, working, verdict: Verdict::None }
    }

    pub fn judged(self, verdict: Verdict) -> Self {
        Self { verdict, ..self }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}
