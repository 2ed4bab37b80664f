//! What every format's reader gives.

use super::own_machines::OwnMachines;
use crate::base::words::shortened;
use crate::scenario::Scenario;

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
    let endings = [
        ".gz", ".zip", ".swf", ".csv", ".tsv", ".txt", ".xlsx", ".json", ".yaml", ".yml", ".xml", ".dax",
        ".dot", ".gv", ".stg",
    ];
    shortened(endings.iter().fold(file, |file, ending| file.strip_suffix(ending).unwrap_or(file)), 200)
}
