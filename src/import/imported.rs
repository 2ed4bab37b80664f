//! What every format's reader gives.

use crate::base::words::shortened;
use crate::scenario::{Machine, Scenario};
use std::rc::Rc;

/// Is told now and then what share of a file has been read.
pub type Progress<'a> = &'a dyn Fn(f64);

#[derive(Clone, Debug, Default)]
pub struct Imported {
    pub scenario: Scenario,
    /// What was read, what was skipped and why.
    pub notes: Vec<String>,
    /// Those of the notes that should stand out.
    pub warnings: Vec<String>,
    /// How each column of a table was read, for where there is no preview.
    pub(super) columns: Vec<String>,
    pub own: Option<OwnMachines>,
    /// Set if the work is seconds that were measured on some machine.
    pub(super) recording: Option<Recording>,
}

/// What is known of the speed of the machine on which run times were measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Recording {
    Unknown,
    /// GHz.
    Stated(f64),
    /// Studies of the archive's logs take a second for a unit of work.
    ByConvention,
}

/// The machines that a log or a workflow ran on, and what to say of them. Their speed is 1, so that a task
/// takes as long as it did.
#[derive(Clone, Debug)]
pub struct OwnMachines {
    pub(super) machines: Vec<Rc<Machine>>,
    /// In the dialog's list.
    pub(super) option: String,
    /// Once they are added.
    pub(super) note: String,
    /// On the command line, if they are not.
    pub hint: String,
}

impl OwnMachines {
    /// `is_stated` if the log gives the size of its cluster.
    pub(super) fn of_log(cores: f64, is_stated: bool) -> Self {
        let machines = vec![Rc::new(Machine { name: "cluster".into(), cores, ..Machine::default() })];
        let cores = say!("{count} core" | "{count} cores", count = cores.ceil() as u64);
        let hint = say!(
            "There are no machines yet. --own-machines adds the log's cluster as one machine of {cores}; --into takes a scenario's.",
            cores
        );
        if is_stated {
            let option = say!("One machine of {cores}, as wide as the log's cluster", cores);
            let note = say!("Added one machine of {cores}, as wide as the log's cluster.", cores);
            return Self { machines, option, note, hint };
        }
        let option = say!("One machine of {cores}, the most that the jobs held at once", cores);
        let note = say!("Added one machine of {cores}, the most that the log's jobs held at once.", cores);
        Self { machines, option, note, hint }
    }

    pub(super) fn of_workflow(machines: Vec<Rc<Machine>>) -> Self {
        let count = machines.len();
        Self {
            machines,
            option: say!(
                "The {count} machine that the workflow ran on" | "The {count} machines that the workflow ran on",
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
        }
    }
}

impl Imported {
    pub(super) fn new(scenario: Scenario, notes: Vec<String>) -> Self {
        Self { scenario, notes, ..Self::default() }
    }

    pub(super) fn warn(&mut self, note: String) {
        self.warnings.push(note.clone());
        self.notes.push(note);
    }
}

/// A scenario's name, from its file's.
pub(super) fn title(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let endings = [".gz", ".zip", ".swf", ".csv", ".tsv", ".txt", ".xlsx", ".json", ".yaml", ".yml", ".xml", ".dax", ".dot", ".gv", ".stg"];
    shortened(endings.iter().fold(file, |file, ending| file.strip_suffix(ending).unwrap_or(file)), 200)
}
