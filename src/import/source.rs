//! A file that has been recognised, and the options for taking rows from it.

use super::imported::Imported;
use super::log::{Log, LogOptions};
use super::table::{Holds, Refusal, Table, TableOptions, describe};
use super::workflow::Workflow;
use crate::scenario::{Machine, Scenario};
use std::rc::Rc;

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
}

/// One file of an import, or one sheet of a workbook.
pub struct Source {
    pub name: String,
    pub contents: Contents,
    pub options: Options,
}

/// The machines that a log or a workflow ran on, and what to say of them.
pub struct OwnMachines {
    pub(super) machines: Vec<Rc<Machine>>,
    /// In the dialog's list.
    pub(super) option: String,
    /// Once they are added.
    pub(super) note: String,
    /// On the command line, if they are not.
    pub hint: String,
}

impl Contents {
    pub fn format(&self) -> String {
        match self {
            Self::Scenario(_) => say!("a scenario"),
            Self::Log(_) => say!("a workload log"),
            Self::Workflow(_) => say!("a WfCommons workflow"),
            Self::Matrix(_) => say!("a matrix of run times"),
            Self::Kubernetes(_) => say!("Kubernetes objects"),
            Self::Table(_) => say!("a table"),
        }
    }

    pub fn own_machines(&self) -> Option<OwnMachines> {
        match self {
            Self::Log(log) => {
                let cluster = log.cluster();
                let cores = say!("{count} core" | "{count} cores", count = cluster.cores.ceil() as u64);
                Some(OwnMachines {
                    machines: vec![Rc::new(cluster)],
                    option: say!("One machine of {cores}, as wide as the log's cluster", cores),
                    note: say!("Added one machine of {cores}, as wide as the log's cluster.", cores),
                    hint: say!(
                        "There are no machines yet. --own-machines adds one machine of {cores}, as wide as the log's \
                         cluster; --into takes a scenario's.",
                        cores
                    ),
                })
            }
            Self::Workflow(workflow) if !workflow.machines.is_empty() => {
                let count = workflow.machines.len();
                Some(OwnMachines {
                    machines: workflow.machines.clone(),
                    option: say!(
                        "The {count} machine that the workflow ran on"
                            | "The {count} machines that the workflow ran on",
                        count
                    ),
                    note: say!(
                        "Added the {count} machine that the workflow ran on."
                            | "Added the {count} machines that the workflow ran on.",
                        count
                    ),
                    hint: say!(
                        "There are no machines yet. --own-machines adds the {count} machine that the workflow ran on; --into takes a scenario's."
                            | "There are no machines yet. --own-machines adds the {count} machines that the workflow ran on; --into takes a scenario's.",
                        count
                    ),
                })
            }
            _ => None,
        }
    }
}

impl Source {
    pub(super) fn columns_note(&self) -> Option<String> {
        let Contents::Table(table) = &self.contents else { return None };
        let holds = table.holds(&self.options.table).filter(|&holds| holds != Holds::Nothing)?;
        Some(describe(&table.columns(holds, &self.options.table).ok()?))
    }

    /// This file's rows alone, not yet validated.
    pub(super) fn import(&self) -> Result<Imported, Refusal> {
        let mut imported = match &self.contents {
            Contents::Scenario(scenario) => Imported::new(scenario.clone(), Vec::new()),
            Contents::Log(log) => log.import(self.options.log)?,
            Contents::Workflow(workflow) => workflow.tasks.clone(),
            Contents::Matrix(imported) | Contents::Kubernetes(imported) => imported.clone(),
            Contents::Table(table) => table.import(&self.options.table)?,
        };
        if let Some(own) = self.options.own_machines.then(|| self.contents.own_machines()).flatten() {
            imported.notes.push(own.note);
            imported.scenario.machines = own.machines;
        }
        Ok(imported)
    }
}
