//! One student's copy of a lesson, as the page shows it. It holds the explanations, so it is no secret.

use super::assignment::Assignments;
use super::format::Controls;
use crate::schedule::Point;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub numbers: Numbers,
    pub title: String,
    pub goal: Prose,
    pub source: String,
    pub controls: Controls,
    pub exercises: Vec<Exercise>,
}

/// Which numbers a student gets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Numbers {
    pub seed: u32,
    pub varies_work: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub id: String,
    pub is_prediction: bool,
    pub show: Place,
    pub then: Option<Place>,
    /// The panels that score the next choices would give the answer away.
    pub hides_choices: bool,
    pub text: Prose,
    /// The machines and the tasks, each with its headings first.
    pub givens: Vec<Vec<Vec<String>>>,
    pub prompt: Prose,
    pub form: Form,
    pub hint: Prose,
    pub right_answer: String,
    pub explanation: Prose,
}

/// Where to send the lab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// In JSON.
    pub scenario: String,
    pub lab: String,
    pub policy: String,
    pub step: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Number { unit: String },
    Options(Vec<String>),
    Points { currency: String, points: Vec<Point> },
    Build(Assignments),
}

/// Paragraphs.
pub type Prose = Vec<Vec<Span>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub words: String,
    /// From the glossary.
    pub meaning: Option<String>,
}

/// `A` for the first point.
pub fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub id: String,
    pub title: String,
    pub goal: String,
    /// The id of each, and whether it is a prediction.
    pub questions: Vec<(String, bool)>,
}
