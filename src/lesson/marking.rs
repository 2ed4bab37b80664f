//! Marks answer files again from their seeds, whatever they claim.

use super::answers::{AnswerFile, Progress, TRIES};
use super::setting::SetQuestion;
use super::{catalogue, seeding};
use crate::base::problem::Problem;
use crate::base::sheet::Sheet;

const HEADINGS: [&str; 9] =
    ["file", "student", "lesson", "seed", "questions", "answered", "right_first_time", "right", "problem"];

pub struct Marks {
    /// The headings, then a row for each student and lesson.
    pub rows: Vec<Vec<String>>,
    /// Each has a row too, so that one bad file neither vanishes nor holds up the class.
    pub problems: Vec<Problem>,
}

/// Takes the name and the text of each file.
pub fn mark_files(files: &[(String, String)]) -> Marks {
    let mut marks = Marks { rows: vec![HEADINGS.map(String::from).into()], problems: Vec::new() };
    for (name, json) in files {
        match AnswerFile::from_json(name, json) {
            Err(problem) => marks.add([name, "", "", ""], Err(problem)),
            Ok(file) if file.lessons.is_empty() => marks.add([name, &file.student, "", ""], Ok([0; 4])),
            Ok(file) => {
                for progress in &file.lessons {
                    let inside =
                        |problem: Problem| Problem { place: format!("{name}: {}", problem.place), ..problem };
                    let seed = progress.seed.to_string();
                    match count(progress).map_err(inside) {
                        Ok((title, counts)) => marks.add([name, &file.student, &title, &seed], Ok(counts)),
                        Err(problem) => {
                            marks.add([name, &file.student, &progress.title, &seed], Err(problem))
                        }
                    }
                }
            }
        }
    }
    marks
}

pub fn csv(rows: &[Vec<String>]) -> String {
    let mut sheet = Sheet::new(&rows[0]);
    for row in &rows[1..] {
        row.iter().for_each(|cell| sheet.text(cell));
        sheet.end_row();
    }
    sheet.finish()
}

impl Marks {
    fn add(&mut self, whose: [&str; 4], counts: Result<[usize; 4], Problem>) {
        let mut row: Vec<String> = whose.map(String::from).into();
        row.extend(counts.as_ref().map(|counts| counts.map(|count| count.to_string())).unwrap_or_default());
        row.push(counts.as_ref().err().map(Problem::to_string).unwrap_or_default());
        self.rows.push(row);
        self.problems.extend(counts.err());
    }
}

fn count(progress: &Progress) -> Result<(String, [usize; 4]), Problem> {
    let lesson = catalogue::read(&progress.source)?;
    let (_, sets) = seeding::set_for_student(&lesson, progress.seed)?;
    let [mut questions, mut answered, mut first_time, mut right] = [0; 4];
    for SetQuestion { exercise, key } in sets.iter().filter(|set| !set.exercise.is_prediction) {
        let tries = progress.tries(&exercise.id);
        let first_right = tries.iter().take(TRIES).position(|attempt| key.accepts(&attempt.response));
        questions += 1;
        answered += usize::from(!tries.is_empty());
        first_time += usize::from(first_right == Some(0));
        right += usize::from(first_right.is_some());
    }
    Ok((lesson.title.clone(), [questions, answered, first_time, right]))
}
