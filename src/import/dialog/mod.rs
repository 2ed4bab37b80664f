//! An import in the app: the files that were opened, and what the user's answers make of them.

mod destination;
mod form;
mod questions;
mod replay;
mod speed;

pub use form::{Answers, ColumnRow, Control, Form, Kind, Part};

use super::imported::Imported;
use super::join::merge;
use super::source::{Contents, Source};
use super::table::Holds;
use crate::base::problem::Problems;
use crate::base::words::{machine_count, task_count};
use crate::scenario::Scenario;
use destination::{Destination, brings_cluster, brings_log};
use form::Asker;

const MOST_PROBLEMS_SHOWN: usize = 8;

pub struct ImportDialog {
    sources: Vec<Source>,
    destination: Destination,
}

impl ImportDialog {
    /// `lab` is the one that is open, which sets the defaults.
    pub fn new(sources: Vec<Source>, open: Scenario, lab: String) -> Self {
        Self { sources, destination: Destination::new(open, lab == "plan") }
    }

    /// The lab to turn to, if the files call for one.
    pub(crate) fn lab_for_result(&self) -> Option<&'static str> {
        brings_cluster(&self.sources).then_some("place")
    }

    pub(crate) fn is_log_for_plan(&self) -> bool {
        self.destination.is_plan && brings_log(&self.sources)
    }

    /// For a form that `offers_replay`.
    pub fn replay(&mut self) -> Result<Scenario, Problems> {
        replay::scenario(&mut self.sources)
    }

    /// The form, and the scenario if the answers give one.
    pub fn fill(&mut self, answers: &Answers) -> (Form, Option<Scenario>) {
        let mut form = Form::default();
        let mut imported = Vec::new();
        for (index, source) in self.sources.iter_mut().enumerate() {
            let (part, result) =
                fill_part(source, Asker::new(answers, index.to_string()), self.destination.is_plan);
            form.parts.push(part);
            imported.extend(result);
        }
        if imported.len() < self.sources.len() {
            return (form, None);
        }
        form.offers_replay = replay::is_possible(&self.sources, &imported);
        let mut asker = Asker::new(answers, "whole".into());
        let mut base = self.destination.base(&mut asker, &self.sources, &imported);
        let is_open_recorded = self.destination.holds_recorded_seconds();
        let has_speed =
            speed::ask(&mut asker, &mut form.whole, &mut imported, base.as_mut(), is_open_recorded);
        form.whole.controls = asker.controls;
        if !has_speed {
            return (form, None);
        }
        match merge(imported, base) {
            Ok(Imported { scenario, notes, .. }) => {
                form.whole.title = say!(
                    "You will have {machines} and {tasks}.",
                    machines = machine_count(scenario.machine_count()),
                    tasks = task_count(scenario.task_count())
                );
                form.whole.notes.extend(notes);
                form.is_ready = true;
                (form, Some(scenario))
            }
            Err(problems) => {
                form.whole.problems = first_few(&problems);
                (form, None)
            }
        }
    }
}

fn fill_part(source: &mut Source, mut asker: Asker, is_for_plan: bool) -> (Part, Option<Imported>) {
    let mut part = Part { title: source.name.clone(), subtitle: source.contents.format(), ..Part::default() };
    let asked = match &source.contents {
        Contents::Log(log) => {
            let archived = log.is_archived.then_some(log);
            questions::log(&mut asker, archived, is_for_plan).map(|options| source.options.log = options)
        }
        Contents::Workflow(workflow) if workflow.has_optional_inputs() => {
            source.options.inputs =
                asker.tick(&say!("Count the time that files take from one task to the next"), true);
            Ok(())
        }
        Contents::Table(table) => {
            (source.options.table, part.columns) = questions::table(&mut asker, table);
            let is_log = table.is_log() && source.options.table.holds == Some(Holds::Tasks);
            let log =
                if is_log { questions::log(&mut asker, None, is_for_plan) } else { Ok(Default::default()) };
            log.map(|options| source.options.log = options)
        }
        _ => Ok(()),
    };
    let mut result = asked.map_err(Into::into).and_then(|()| source.import());
    match (&mut result, &source.contents) {
        (Ok(imported), _) => {
            part.notes = std::mem::take(&mut imported.notes);
            part.warnings = std::mem::take(&mut imported.warnings);
        }
        (Err(refusal), contents) => {
            part.problems = first_few(&refusal.problems);
            if let Contents::Log(log) = contents {
                part.notes = log.read.notes.clone();
                part.warnings = log.read.warnings.clone();
            }
        }
    }
    if result.as_ref().is_err_and(|refusal| refusal.has_bad_rows) || source.options.table.skips_bad_rows {
        asker.tick(&questions::skip_bad_rows(), false);
    }
    part.controls = asker.controls;
    (part, result.ok())
}

fn first_few(problems: &Problems) -> Vec<String> {
    let lines = problems.lines();
    let more = (lines.len() > MOST_PROBLEMS_SHOWN).then(|| say!("… and more."));
    lines.into_iter().take(MOST_PROBLEMS_SHOWN).chain(more).collect()
}
