//! `beamlab check` and `beamlab exercise`. The comments on the flags are the text of `--help`.

use super::terminal::inform;
use crate::base::bytes;
use crate::base::problem::{Problem, Problems};
use crate::lesson::format::Lesson;
use crate::lesson::{self, exercise_form, marking};
use clap::Subcommand;
use std::path::{Path, PathBuf};

/// An author should handle of a formula that holds for only some of the numbers.
const TRIAL_SEEDS: u32 = 10;

#[derive(Subcommand)]
pub enum Command {
    /// Mark students' answer files again, and print a CSV. This is for practice, and not secure for exams
    Check {
        /// Files exported under Lessons in the app
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Try a lesson file of your own, and print the fragment that opens it in the app
    Exercise {
        /// A lesson in JSON
        file: PathBuf,
    },
}

pub(super) fn run(command: Command) -> Result<String, Problems> {
    match command {
        Command::Check { files } => {
            let texts = files.iter().map(|file| Ok((file.display().to_string(), read(file)?)));
            let marks = marking::mark_files(&texts.collect::<Result<Vec<_>, Problems>>()?);
            if marks.problems.len() + 1 == marks.rows.len() {
                let mut problems = Problems::default();
                marks.problems.into_iter().for_each(|problem| problems.push(problem));
                return Err(problems);
            }
            marks.problems.iter().for_each(|problem| inform(&problem.to_string()));
            Ok(marking::csv(&marks.rows))
        }
        Command::Exercise { file } => {
            let inside = |problem| Problems::from(problem).inside(&file.display().to_string());
            let text = read(&file)?;
            let lesson = Lesson::from_json(&text).map_err(inside)?;
            (0..TRIAL_SEEDS).try_for_each(|seed| lesson::set_all(&lesson, seed).map(drop)).map_err(inside)?;
            Ok(exercise_form::fragment(&text).map_err(inside)? + "\n")
        }
    }
}

fn read(file: &Path) -> Result<String, Problems> {
    let name = file.display().to_string();
    let unreadable =
        |error| Problem::new(&name, say!("it cannot be read: {error}", error), say!("Check the path"));
    let inside = |problem| Problems::from(problem).inside(&name);
    bytes::check_file_size(std::fs::metadata(file).map_err(unreadable)?.len()).map_err(inside)?;
    let text = String::from_utf8_lossy(&std::fs::read(file).map_err(unreadable)?).into_owned();
    Ok(text.trim_start_matches('\u{feff}').into())
}
