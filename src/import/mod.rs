//! Other people's files, as scenarios. `docs/import.md` describes what is read and what is skipped.

mod log;
mod swf;

pub use log::{Jobs, Log, LogOptions, LogPreview};

use crate::base::bytes::read_text;
use crate::base::problem::Problems;
use crate::base::words::{counted, quoted};
use crate::scenario::edit::Table;
use crate::scenario::{FreshNames, Scenario};
use std::rc::Rc;

pub enum Contents {
    Scenario(Scenario),
    /// A log becomes a scenario once the user has said which of its jobs to take.
    Log(Log),
}

pub struct Imported {
    pub scenario: Scenario,
    /// What was read, what was skipped and why.
    pub notes: Vec<String>,
}

/// Recognises the format by the content. The name only appears in messages and titles.
pub fn read(name: &str, bytes: &[u8]) -> Result<Contents, Problems> {
    let contents = read_text(bytes).map_err(Problems::from).and_then(|text| match text.damage {
        // Old logs have Latin-1 in their comments, and a damaged record is reported when it is read.
        _ if swf::recognises(&text.content) => Ok(Contents::Log(swf::read(name, &text.content)?)),
        Some(damage) => Err(damage.into()),
        None => Scenario::parse(&text.content).map(Contents::Scenario),
    });
    contents.map_err(|problems| problems.inside(name))
}

impl Imported {
    /// Adds the other's machines and tasks. Its title is taken only if there is none yet.
    pub fn add(&mut self, other: Self) {
        let Self { scenario: mut added, notes } = other;
        self.notes.extend(notes);
        self.notes.extend(make_room::<crate::scenario::Machine>(&mut self.scenario, &mut added, "machine"));
        self.notes.extend(make_room::<crate::scenario::Task>(&mut self.scenario, &mut added, "task"));
        if added.currency != self.scenario.currency && !added.machines.is_empty() {
            let (theirs, ours) = (quoted(&added.currency), quoted(&self.scenario.currency));
            self.notes.push(format!("Prices in {theirs} are now read as {ours}; they were not converted."));
        }
        self.scenario.machines.append(&mut added.machines);
        self.scenario.tasks.append(&mut added.tasks);
        if self.scenario.name.is_empty() {
            self.scenario.name = added.name;
        }
    }
}

/// Renames the rows of `added` whose names `scenario` already has, and says so.
fn make_room<T: Table>(scenario: &mut Scenario, added: &mut Scenario, noun: &str) -> Option<String> {
    let existing = FreshNames::beside(T::rows(scenario));
    let both: Vec<Rc<T>> = T::rows(scenario).iter().chain(T::rows(added).iter()).cloned().collect();
    let mut names = FreshNames::beside(&both);
    let clashing =
        T::rows(added).iter().enumerate().filter(|(_, row)| !existing.is_free(row.name(), row.count()));
    let renames: Vec<(usize, String)> =
        clashing.map(|(index, row)| (index, names.take(row.name(), row.count()))).collect();
    added.rename_all::<T>(&renames);
    let (_, first) = renames.first()?;
    Some(format!(
        "Renamed {} whose name was taken; the first is now {}.",
        counted(renames.len(), noun),
        quoted(first)
    ))
}
