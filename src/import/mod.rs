//! Other people's files, as scenarios. `docs/import.md` describes what is read and what is skipped.

mod braun;
mod join;
mod log;
mod swf;
mod workflow;

pub use join::{Base, Rows, join};
pub use log::{Jobs, Log, LogOptions, LogPreview};
pub use workflow::Workflow;

use crate::base::bytes::read_text;
use crate::base::problem::Problems;
use crate::base::words::{counted, shortened};
use crate::scenario::{Machine, Scenario};
use std::rc::Rc;

/// What a file holds, before any option is applied.
pub enum Contents {
    Scenario(Scenario),
    Log(Log),
    Workflow(Workflow),
    Matrix(Imported),
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub log: LogOptions,
    /// Also takes the machines that a log or a workflow ran on.
    pub own_machines: bool,
}

/// One file of an import.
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
    join(&[Source { name: name.to_owned(), contents: read(name, bytes)?, options: options.clone() }], None)
}

/// Recognises the format by the content. The name only appears in messages and titles.
pub fn read(name: &str, bytes: &[u8]) -> Result<Contents, Problems> {
    let contents = read_text(bytes).map_err(Problems::from).and_then(|text| match text.damage {
        _ if braun::recognises(&text.content) => Ok(Contents::Matrix(braun::read(name, &text.content)?)),
        // Old logs have Latin-1 in their comments, and a damaged record is reported when it is read.
        _ if swf::recognises(&text.content) => Ok(Contents::Log(swf::read(name, &text.content)?)),
        Some(damage) => Err(damage.into()),
        None if workflow::recognises(&text.content) => {
            workflow::read(name, &text.content).map(Contents::Workflow)
        }
        None => Scenario::parse(&text.content).map(Contents::Scenario),
    });
    contents.map_err(|problems| problems.inside(name))
}

impl Contents {
    pub fn format(&self) -> &'static str {
        match self {
            Self::Scenario(_) => "a scenario",
            Self::Log(_) => "a workload log",
            Self::Workflow(_) => "a WfCommons workflow",
            Self::Matrix(_) => "a matrix of run times",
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
    let endings = [".gz", ".zip", ".swf", ".csv", ".tsv", ".txt", ".xlsx", ".json"];
    shortened(endings.iter().fold(file, |file, ending| file.strip_suffix(ending).unwrap_or(file)), 200)
}
