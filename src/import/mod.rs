//! Other people's files, as scenarios. `docs/import.md` describes what is read and what is skipped.

mod archive;
mod braun;
pub mod door;
mod join;
mod kubernetes;
mod log;
mod recognise;
mod swf;
pub mod table;
mod workflow;

pub use join::{Base, Rows, join};
pub use log::{Jobs, Log, LogOptions};
pub use workflow::Workflow;

use crate::base::problem::Problems;
use crate::base::words::{counted, shortened};
use crate::scenario::{Machine, Scenario};
use std::rc::Rc;
use table::{Table, TableOptions};

/// Is told now and then what share of a file has been read.
pub type Progress<'a> = &'a dyn Fn(f64);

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

#[derive(Clone, Debug, Default)]
pub struct Imported {
    pub scenario: Scenario,
    /// What was read, what was skipped and why.
    pub notes: Vec<String>,
}

/// The machines that a log or a workflow ran on.
pub struct OwnMachines {
    pub machines: Vec<Rc<Machine>>,
    pub description: String,
}

/// One file as a valid scenario.
pub fn load(name: &str, bytes: &[u8], options: &Options) -> Result<Imported, Problems> {
    join(&open(name, bytes, options, &|_| {})?, None)
}

/// Recognises the format by the content. The name only appears in messages and titles.
pub fn open(
    name: &str,
    bytes: &[u8],
    options: &Options,
    progress: Progress,
) -> Result<Vec<Source>, Problems> {
    let source = |contents: Contents| {
        let name = match &contents {
            Contents::Table(Table { sheet: Some(sheet), .. }) => {
                format!("{name}, sheet {}", shortened(sheet, 60))
            }
            _ => name.to_owned(),
        };
        Source { name, contents, options: options.clone() }
    };
    let all = recognise::read(name, bytes, progress).map_err(|problems| problems.inside(name))?;
    Ok(all.into_iter().map(source).collect())
}

impl Contents {
    pub fn format(&self) -> &'static str {
        match self {
            Self::Scenario(_) => "a scenario",
            Self::Log(_) => "a workload log",
            Self::Workflow(_) => "a WfCommons workflow",
            Self::Matrix(_) => "a matrix of run times",
            Self::Kubernetes(_) => "Kubernetes objects",
            Self::Table(_) => "a table",
        }
    }

    pub fn own_machines(&self) -> Option<OwnMachines> {
        match self {
            Self::Log(log) => {
                let cluster = log.cluster();
                let description = format!(
                    "one machine of {}, as wide as the log's cluster",
                    counted(cluster.cores, "core")
                );
                Some(OwnMachines { machines: vec![Rc::new(cluster)], description })
            }
            Self::Workflow(Workflow { machines, .. }) if !machines.is_empty() => {
                let description =
                    format!("the {} that the workflow ran on", counted(machines.len(), "machine"));
                Some(OwnMachines { machines: machines.clone(), description })
            }
            _ => None,
        }
    }
}

/// A scenario's name, from its file's.
fn title(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let endings = [".gz", ".zip", ".swf", ".csv", ".tsv", ".txt", ".xlsx", ".json", ".yaml", ".yml"];
    shortened(endings.iter().fold(file, |file, ending| file.strip_suffix(ending).unwrap_or(file)), 200)
}
