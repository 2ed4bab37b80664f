//! The lessons that come with Beamlab.

use super::answers::Source;
use super::format::Lesson;
use super::sheet::Listing;
use crate::base::problem::Problem;
use crate::base::words::{choose_from, quoted};

macro_rules! lessons {
    ($($id:literal),*) => { &[$(($id, include_str!(concat!("../../static/lessons/", $id, ".json")))),*] };
}

/// Ids and texts, in the order of the course. Links and answer files hold the ids.
pub const LESSONS: &[(&str, &str)] = lessons![
    "makespan",
    "dominance",
    "greedy",
    "discrepancy",
    "beam",
    "pruning",
    "bounds",
    "pipelines",
    "labels",
    "deadlines",
    "neighbours",
    "sharing"
];

pub fn read(source: &Source) -> Result<Lesson, Problem> {
    match source {
        Source::Exercise(json) => Lesson::from_json(json),
        Source::Lesson(id) => match LESSONS.iter().find(|(known, _)| known == id) {
            Some((_, json)) => Lesson::from_json(json),
            None => {
                let known: Vec<&str> = LESSONS.iter().map(|&(id, _)| id).collect();
                Err(Problem::new(
                    say!("the lesson"),
                    say!("there is no lesson {id}", id = quoted(id)),
                    choose_from(id, &known),
                ))
            }
        },
    }
}

pub(super) fn listings() -> Result<Vec<Listing>, Problem> {
    let listing = |&(id, json): &(&str, &str)| {
        let Lesson { title, goal, questions, .. } = Lesson::from_json(json)?;
        let questions = questions.into_iter().map(|question| (question.id, question.prediction)).collect();
        Ok(Listing { id: id.into(), title, goal, questions })
    };
    LESSONS.iter().map(listing).collect()
}
