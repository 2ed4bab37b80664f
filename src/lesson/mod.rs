//! Lessons, and the marking of answers. `docs/teaching.md` describes both.

pub mod answers;
pub mod board;
pub mod draft;
mod facts;
pub mod format;
pub mod formula;
mod givens;
mod glossary;
pub mod marking;
mod setting;
pub mod sheet;

use crate::base::problem::{Problem, Problems};
use crate::base::wire;
use crate::base::words::{choose_from, quoted};
use crate::picture::qr;
use answers::{Response, Source, Try};
use facts::Facts;
use format::Lesson;
use serde::{Deserialize, Serialize};
pub use setting::{Key, Set};
use sheet::{Listing, Numbers, Sheet};

/// How often to draw again for a seed whose own numbers leave a question without an answer.
const REDRAWS: u32 = 8;
/// Far from any seed that a browser picks.
const REDRAW_STRIDE: u32 = 1 << 24;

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Job {
    /// Gives the `Listing`s.
    List,
    /// Gives the `Sheet` for a seed.
    Open(Source, u32),
    /// Takes the one or more things that an answer can mean. Gives the `Try`: the right one, or else the first.
    Mark { source: Source, numbers: Numbers, question: usize, readings: Vec<Response> },
    /// Takes names and texts. Gives the rows, headings first.
    MarkFiles(Vec<(String, String)>),
    /// Gives those rows as CSV.
    MarksCsv(Vec<Vec<String>>),
    /// Gives the side and the path.
    QrCode(String),
    /// Gives a policy's `Metric`s, for a teacher to ask about.
    Metrics(sheet::Place),
    /// Gives the fragment of the exercise's link.
    Publish(Box<draft::Draft>),
}

pub fn run(job: Job) -> Result<Vec<u8>, Problems> {
    Ok(match job {
        Job::List => wire::write(&listings()?),
        Job::Open(source, seed) => wire::write(&sheet(&source, seed)?),
        Job::Mark { source, numbers, question, readings } => {
            let lesson = read(&source)?;
            let key = setting::set(&mut Facts::new(&lesson, numbers), &lesson.questions[question])?.key;
            let right = readings.iter().find(|response| key.accepts(response));
            wire::write(&Try { response: right.unwrap_or(&readings[0]).clone(), right: right.is_some() })
        }
        Job::MarkFiles(files) => wire::write(&marking::mark_files(&files).rows),
        Job::MarksCsv(rows) => wire::write(&marking::csv(&rows)),
        Job::QrCode(link) => wire::write(&qr::draw(&link)?),
        Job::Metrics(place) => wire::write(&draft::metrics(&place)?),
        Job::Publish(draft) => wire::write(&draft::fragment(&draft.lesson()?)?),
    })
}

pub fn read(source: &Source) -> Result<Lesson, Problem> {
    match source {
        Source::Exercise(json) => Lesson::from_json(json),
        Source::Lesson(id) => match LESSONS.iter().find(|(known, _)| known == id) {
            Some((_, json)) => Lesson::from_json(json),
            None => {
                let known: Vec<&str> = LESSONS.iter().map(|&(id, _)| id).collect();
                Err(Problem::new(
                    "the lesson",
                    format!("there is no lesson {}", quoted(id)),
                    choose_from(id, &known),
                ))
            }
        },
    }
}

fn listings() -> Result<Vec<Listing>, Problem> {
    let listing = |&(id, json): &(&str, &str)| {
        let Lesson { title, goal, questions, .. } = Lesson::from_json(json)?;
        let questions = questions.into_iter().map(|question| (question.id, question.prediction)).collect();
        Ok(Listing { id: id.into(), title, goal, questions })
    };
    LESSONS.iter().map(listing).collect()
}

/// Every question of a lesson, with the seed's own numbers.
pub fn set_all(lesson: &Lesson, seed: u32) -> Result<Vec<Set>, Problem> {
    Ok(set_with_first(lesson, vec![Numbers { seed, varies_work: lesson.vary_work }])?.1)
}

/// The numbers of any student for whom no others will do. No lesson is shared unless one of these works, so
/// a shared one can be set for every seed.
fn last_resorts(lesson: &Lesson) -> Vec<Numbers> {
    [lesson.vary_work, false].map(|varies_work| Numbers { seed: 0, varies_work }).into()
}

/// Saved answers depend on the order in which numbers are tried.
fn set_for_student(lesson: &Lesson, seed: u32) -> Result<(Numbers, Vec<Set>), Problem> {
    let is_varied = lesson.vary_work || !lesson.variables.is_empty();
    let draw =
        |draw: u32| Numbers { seed: seed.wrapping_add(draw * REDRAW_STRIDE), varies_work: lesson.vary_work };
    let candidates =
        if is_varied { (0..=REDRAWS).map(draw).chain(last_resorts(lesson)).collect() } else { vec![draw(0)] };
    set_with_first(lesson, candidates)
}

/// Sets every question with the first numbers that allow it. The problem is that of the last.
fn set_with_first(lesson: &Lesson, mut candidates: Vec<Numbers>) -> Result<(Numbers, Vec<Set>), Problem> {
    let set = |numbers| {
        let mut facts = Facts::new(lesson, numbers);
        let sets = lesson.questions.iter().map(|question| setting::set(&mut facts, question));
        Ok((numbers, sets.collect::<Result<_, _>>()?))
    };
    candidates.dedup();
    let last = candidates.pop().expect("there is a candidate");
    candidates.into_iter().map(set).find(Result::is_ok).unwrap_or_else(|| set(last))
}

pub fn sheet(source: &Source, seed: u32) -> Result<Sheet, Problem> {
    let lesson = read(source)?;
    let (numbers, sets) = set_for_student(&lesson, seed)?;
    let exercises = sets.into_iter().map(|set| set.exercise).collect();
    let Lesson { title, goal, source, controls, .. } = lesson;
    Ok(Sheet {
        numbers,
        title,
        goal: glossary::Glossary::default().prose(&goal),
        source,
        controls,
        exercises,
    })
}
