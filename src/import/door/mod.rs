//! An import in the app: the files that were opened, and what the user's answers make of them.

mod destination;
mod form;
mod questions;

pub use form::{Answers, ColumnRow, Control, Form, Kind, Part};

use super::join::merge;
use super::{Contents, Imported, Source};
use crate::base::problem::Problems;
use crate::base::words::counted;
use crate::scenario::Scenario;
use form::Asker;

const MOST_PROBLEMS_SHOWN: usize = 8;

pub struct Door {
    sources: Vec<Source>,
    open: Scenario,
    /// The lab that is open, which sets the defaults.
    lab: String,
    has_own_machines: bool,
    has_own_tasks: bool,
}

impl Door {
    pub fn new(sources: Vec<Source>, open: Scenario, lab: String) -> Self {
        let (has_own_machines, has_own_tasks) = destination::own_work(&open);
        Self { sources, open, lab, has_own_machines, has_own_tasks }
    }

    /// The lab to turn to, if the files call for one.
    pub fn lab_for_result(&self) -> Option<&'static str> {
        self.has(|contents| matches!(contents, Contents::Kubernetes(_))).then_some("place")
    }

    pub fn is_log_for_plan(&self) -> bool {
        self.lab == "plan" && self.has(|contents| matches!(contents, Contents::Log(_)))
    }

    fn has(&self, is_format: fn(&Contents) -> bool) -> bool {
        self.sources.iter().any(|source| is_format(&source.contents))
    }

    /// The dialog, and the scenario if the answers give one.
    pub fn fill(&mut self, answers: &Answers) -> (Form, Option<Scenario>) {
        let is_for_plan = self.lab == "plan";
        let (mut form, mut imported) = (Form::default(), Vec::new());
        for (index, source) in self.sources.iter_mut().enumerate() {
            let (part, result) = fill_part(source, Asker::new(answers, index.to_string()), is_for_plan);
            form.parts.push(part);
            imported.extend(result);
        }
        if imported.len() < self.sources.len() {
            return (form, None);
        }
        let mut asker = Asker::new(answers, "whole".into());
        let base = self.base(&mut asker, &imported);
        form.whole.controls = asker.controls;
        match merge(imported, base) {
            Ok(Imported { scenario, notes }) => {
                let (machines, tasks) =
                    (counted(scenario.machine_count(), "machine"), counted(scenario.task_count(), "task"));
                form.whole.title = format!("You will have {machines} and {tasks}.");
                (form.whole.notes, form.is_ready) = (notes, true);
                (form, Some(scenario))
            }
            Err(problems) => {
                form.whole.problems = shown(&problems, "");
                (form, None)
            }
        }
    }
}

fn fill_part(source: &mut Source, mut asker: Asker, is_for_plan: bool) -> (Part, Option<Imported>) {
    let mut part =
        Part { title: source.name.clone(), subtitle: source.contents.format().into(), ..Part::default() };
    let asked = match &source.contents {
        Contents::Log(log) => {
            questions::log(&mut asker, log, is_for_plan).map(|options| source.options.log = options)
        }
        Contents::Table(table) => {
            (source.options.table, part.columns) = questions::table(&mut asker, table);
            Ok(())
        }
        _ => Ok(()),
    };
    let mut result = asked.map_err(Problems::from).and_then(|()| source.import());
    match (&mut result, &source.contents) {
        (Ok(imported), _) => part.notes = std::mem::take(&mut imported.notes),
        (Err(problems), contents) => {
            part.problems = shown(problems, &source.name);
            if let Contents::Log(log) = contents {
                part.notes = log.notes().to_vec();
            }
        }
    }
    let has_bad_rows = part.problems.iter().any(|line| line.starts_with("line ") || line.starts_with("row "));
    if has_bad_rows || source.options.table.skips_bad_rows {
        asker.tick(questions::SKIP_BAD_ROWS, false);
    }
    part.controls = asker.controls;
    (part, result.ok())
}

/// The first few, without the file's name, which stands above them, and without the command line's flags.
fn shown(problems: &Problems, file: &str) -> Vec<String> {
    let tidy = |line: &String| {
        let line = line.strip_prefix(&format!("{file}: ")).unwrap_or(line);
        match line.rsplit_once(" (--").and_then(|(before, rest)| Some((before, rest.split_once(')')?.1))) {
            Some((before, after)) => format!("{before}{after}"),
            None => line.to_owned(),
        }
    };
    let lines = problems.lines();
    let more = (lines.len() > MOST_PROBLEMS_SHOWN).then(|| "… and more.".to_owned());
    lines.iter().take(MOST_PROBLEMS_SHOWN).map(tidy).chain(more).collect()
}
