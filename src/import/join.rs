//! Makes one scenario of several files and of what the user already has.

use super::imported::Imported;
use super::kubernetes::apply_price_lists;
use super::recorded;
use super::source::{Contents, Source};
use crate::base::problem::Problems;
use crate::base::words::quoted;
use crate::scenario::edit::Table;
use crate::scenario::settings::place::PlaceSettings;
use crate::scenario::{FreshNames, Machine, Scenario, Task};
use std::rc::Rc;

/// The scenario that an import goes into.
pub struct Base {
    pub scenario: Scenario,
    pub machines: Rows,
    pub tasks: Rows,
}

/// What becomes of the base's machines, or of its tasks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rows {
    Add,
    /// They go if the files bring any.
    Replace,
    Remove,
}

/// A valid scenario. It has the settings of the base, or without one those of the first file.
pub fn join(sources: &[Source], mut base: Option<Base>) -> Result<Imported, Problems> {
    let mut parts = Vec::new();
    let mut notes = Vec::new();
    for source in sources {
        let mut part = source.import().map_err(|refusal| refusal.problems.inside(&source.name))?;
        part.notes.append(&mut part.columns);
        let prefix = if sources.len() > 1 { format!("{}: ", source.name) } else { String::new() };
        notes.extend(part.notes.drain(..).map(|note| format!("{prefix}{note}")));
        parts.push(part);
    }
    let speed = sources.iter().find_map(|source| source.options.recorded_speed);
    let recording = parts.iter().find_map(|part| part.recording);
    if let Some(speed) = speed {
        recorded::rescale_first_found(&mut parts, base.as_mut().map(|base| &mut base.scenario), speed)?;
        notes.push(recorded::note(speed));
    }
    let own = parts.iter().position(|part| part.own.is_some());
    let is_workflows = own.is_some_and(|index| matches!(sources[index].contents, Contents::Workflow(_)));
    let own = own.and_then(|index| parts[index].own.take());
    let warnings = parts.iter().flat_map(|part| part.warnings.clone()).collect();
    let mut whole = merge(parts, base)?;
    whole.notes.splice(..0, notes);
    whole.warnings = warnings;
    if let Some(recording) =
        recording.filter(|_| speed.is_none() && recorded::has_speeds(&whole.scenario.machines))
    {
        whole.warn(recorded::warning(recording));
    }
    match own {
        // A workflow's recorded machines cost nothing, so beside priced ones they would win every plan.
        Some(own) if is_workflows && whole.scenario.machines.is_empty() => {
            whole.notes.push(own.note);
            whole.scenario = Scenario { machines: own.machines, ..whole.scenario }.validated()?;
        }
        own => whole.own = own,
    }
    Ok(whole)
}

pub(super) fn merge(mut parts: Vec<Imported>, mut base: Option<Base>) -> Result<Imported, Problems> {
    let brings_nodes =
        parts.iter().flat_map(|part| &part.scenario.machines).any(|node| node.kubernetes.is_some());
    let kept = base.as_mut().filter(|base| !base.machines.drops(brings_nodes.into()));
    apply_price_lists(&mut parts, kept.map(|base| &mut base.scenario));
    let add = |mut whole: Imported, part| {
        whole.add(part);
        whole
    };
    let new = parts.into_iter().reduce(add).unwrap_or_default();
    let whole = match base {
        Some(base) => base.take_in(new),
        None => new,
    };
    Ok(Imported::new(whole.scenario.validated()?, whole.notes))
}

impl Rows {
    pub(super) fn drops(self, new_rows: usize) -> bool {
        self == Self::Remove || (self == Self::Replace && new_rows > 0)
    }
}

impl Base {
    fn take_in(self, new: Imported) -> Imported {
        let mut kept = Imported::new(self.scenario, Vec::new());
        if self.tasks.drops(new.scenario.tasks.len()) {
            // Budgets and services go with the pods that they were about.
            if !std::mem::take(&mut kept.scenario.tasks).is_empty() {
                kept.scenario.place = PlaceSettings::default();
            }
        }
        let drops_machines = self.machines.drops(new.scenario.machines.len());
        if drops_machines {
            kept.scenario.machines.clear();
        }
        let kept_tasks = kept.scenario.tasks.len();
        kept.add(new);
        if drops_machines {
            kept.forget_times_on_missing_machines(kept_tasks);
        }
        kept
    }
}

impl Imported {
    /// Adds the other's machines and tasks. Its title is taken only if there is none yet.
    pub fn add(&mut self, other: Self) {
        let Self { scenario: mut added, notes, .. } = other;
        self.notes.extend(notes);
        self.notes.extend(make_room::<Machine>(&mut self.scenario, &mut added).map(|(count, name)| {
            say!(
                "Renamed {count} machine whose name was taken; the first is now {name}."
                    | "Renamed {count} machines whose name was taken; the first is now {name}.",
                count,
                name
            )
        }));
        self.notes.extend(make_room::<Task>(&mut self.scenario, &mut added).map(|(count, name)| {
            say!(
                "Renamed {count} task whose name was taken; the first is now {name}."
                    | "Renamed {count} tasks whose name was taken; the first is now {name}.",
                count,
                name
            )
        }));
        let has_prices = |scenario: &Scenario| scenario.machines.iter().any(|machine| machine.price > 0.0);
        if added.currency != self.scenario.currency && has_prices(&added) {
            if has_prices(&self.scenario) {
                let theirs = quoted(&added.currency);
                let ours = quoted(&self.scenario.currency);
                self.notes.push(say!(
                    "Prices in {theirs} are now read as {ours}; they were not converted.",
                    theirs,
                    ours
                ));
            } else {
                self.scenario.currency = added.currency;
            }
        }
        self.scenario.machines.append(&mut added.machines);
        self.scenario.tasks.append(&mut added.tasks);
        self.scenario.place.add(added.place);
        if self.scenario.name.is_empty() {
            self.scenario.name = added.name;
        }
    }

    /// For the first `count` tasks, whose machines have been replaced.
    fn forget_times_on_missing_machines(&mut self, count: usize) {
        let names = FreshNames::beside(&self.scenario.machines);
        let mut changed = 0_usize;
        for task in &mut self.scenario.tasks[..count] {
            if task.times.keys().any(|name| names.is_free(name, 1)) {
                Rc::make_mut(task).times.retain(|name, _| !names.is_free(name, 1));
                changed += 1;
            }
        }
        if changed > 0 {
            self.notes.push(say!(
                "Removed the run times of {count} task on machines that are gone."
                    | "Removed the run times of {count} tasks on machines that are gone.",
                count = changed
            ));
        }
    }
}

/// Renames the rows of `added` whose names `scenario` already has. Gives how many, and the first new name.
fn make_room<T: Table>(scenario: &mut Scenario, added: &mut Scenario) -> Option<(usize, String)> {
    if T::rows(scenario).is_empty() {
        return None;
    }
    let existing = FreshNames::beside(&*T::rows(scenario));
    let rows = T::rows(added).iter().enumerate();
    let clashing: Vec<_> = rows
        .filter(|(_, row)| !existing.is_free(row.name(), row.count()))
        .map(|(index, row)| (index, row.clone()))
        .collect();
    clashing.first()?;
    let mut names = FreshNames::beside(T::rows(scenario).iter().chain(T::rows(added).iter()));
    let renames: Vec<(usize, String)> =
        clashing.iter().map(|(index, row)| (*index, names.take(row.name(), row.count()))).collect();
    added.rename_all::<T>(&renames);
    Some((renames.len(), quoted(&renames[0].1)))
}
