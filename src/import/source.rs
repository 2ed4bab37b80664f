//! A file that has been recognised, and the options for taking rows from it.

use super::excerpt::LogOptions;
use super::imported::Imported;
use super::log::Log;
use super::table::{Refusal, Table, TableOptions};
use super::workflow::Workflow;
use crate::scenario::Scenario;

/// What a file holds, before any option is applied.
pub enum Contents {
    Scenario(Scenario),
    Log(Log),
    Workflow(Workflow),
    Matrix(Imported),
    Kubernetes(Imported),
    Table(Table),
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub log: LogOptions,
    pub table: TableOptions,
    /// Also takes the machines that a log or a workflow ran on.
    pub own_machines: bool,
    /// The files that a WfCommons workflow's tasks pass to each other become `inputs`.
    pub inputs: bool,
    /// The speed of the machine on which the run times were recorded.
    pub recorded_speed: Option<f64>,
}

/// One file of an import, or one sheet of a workbook.
pub struct Source {
    pub name: String,
    pub contents: Contents,
    pub options: Options,
    pub(super) code_page: Option<&'static str>,
}

impl Contents {
    pub fn format(&self) -> String {
        match self {
            Self::Scenario(_) => say!("a scenario"),
            Self::Log(log) => log.format.clone(),
            Self::Workflow(workflow) => workflow.format.clone(),
            Self::Matrix(_) => say!("a matrix of run times"),
            Self::Kubernetes(_) => say!("Kubernetes objects"),
            Self::Table(table) => table.format(),
        }
    }

    pub(super) fn is_log(&self) -> bool {
        matches!(self, Self::Log(_)) || matches!(self, Self::Table(table) if table.is_log())
    }
}

impl Source {
    /// This file's rows alone, not yet validated.
    pub(super) fn import(&self) -> Result<Imported, Refusal> {
        let mut imported = match &self.contents {
            Contents::Scenario(scenario) => Imported::new(scenario.clone(), Vec::new()),
            Contents::Log(log) => log.import(self.options.log)?,
            Contents::Workflow(workflow) => workflow.import(self.options.inputs),
            Contents::Matrix(imported) | Contents::Kubernetes(imported) => imported.clone(),
            Contents::Table(table) => table.import(&self.options.table)?,
        };
        if matches!(&self.contents, Contents::Table(table) if table.is_log())
            && self.options.log != LogOptions::default()
        {
            let jobs = std::mem::take(&mut imported.scenario.tasks);
            let arrivals: Vec<f64> = jobs.iter().map(|job| job.arrival).collect();
            imported = self.options.log.fill(imported, &arrivals, |index| jobs[index].clone())?;
        }
        imported.notes.extend(
            self.code_page
                .map(|encoding| say!("The text is not UTF-8, and was read as {encoding}.", encoding)),
        );
        if let Some(own) = imported.own.take_if(|_| self.options.own_machines) {
            imported.notes.push(own.note);
            imported.scenario.machines = own.machines;
        }
        Ok(imported)
    }
}
