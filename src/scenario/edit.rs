//! Changes to a scenario that touch more than one field. The caller validates the result.

use super::field::text::{refusal, without_currency};
use super::names::{Directory, refers_to};
use super::{
    Bill, CoreSharing, Entry, FreshNames, Machine, Phase, PlanSettings, RowId, Scenario, Task, TaskField,
};
use crate::base::number::exact;
use crate::base::problem::Problem;
use crate::base::spelling::{Dimension, Mark};
use std::collections::BTreeMap;
use std::rc::Rc;

/// What the editor does alike to machines and to tasks.
pub trait Table: Entry {
    fn all(scenario: &Scenario) -> &[Rc<Self>];
    fn rows(scenario: &mut Scenario) -> &mut Vec<Rc<Self>>;

    /// As `text`, but with what follows from other fields.
    fn cell(&self, field: Self::Field) -> String {
        self.text(field)
    }

    /// Whether emptying the cell would change what the row is, which must not happen on the way to another
    /// number.
    fn needs_value(&self, _: Self::Field) -> bool {
        false
    }

    /// As `set_text`, but with what follows for other fields.
    fn set_cell(&mut self, field: Self::Field, text: &str, decimal: Mark) -> Result<(), Problem> {
        self.set_text(field, text, decimal)
    }

    /// Passes every name by which a task refers to such a row through `change`; `None` removes it.
    fn change_references(task: &Task, change: impl Fn(&str) -> Option<String>) -> Option<Task>;

    /// Mends what names such a row, other than those references. Each pair is an old name and a new one.
    fn follow_renaming(scenario: &mut Scenario, names: &BTreeMap<&str, &str>);
}

impl Table for Machine {
    fn all(scenario: &Scenario) -> &[Rc<Self>] {
        &scenario.machines
    }

    fn rows(scenario: &mut Scenario) -> &mut Vec<Rc<Self>> {
        &mut scenario.machines
    }

    fn change_references(task: &Task, change: impl Fn(&str) -> Option<String>) -> Option<Task> {
        if task.times.is_empty() && task.node.is_none() {
            return None;
        }
        let times = task.times.iter().filter_map(|(name, &seconds)| Some((change(name)?, seconds))).collect();
        // A task may be bound to a machine that is not there, so a removal leaves its binding.
        let node = task.node.as_deref().and_then(change).or_else(|| task.node.clone());
        (times != task.times || node != task.node).then(|| Task { times, node, ..task.clone() })
    }

    fn follow_renaming(scenario: &mut Scenario, names: &BTreeMap<&str, &str>) {
        for task in &mut scenario.tasks {
            for index in 0..task.rules.len() {
                if let Some(rule) = task.rules[index].with_machines_renamed(names) {
                    Rc::make_mut(task).rules[index] = rule;
                }
            }
        }
    }
}

impl Table for Task {
    fn all(scenario: &Scenario) -> &[Rc<Self>] {
        &scenario.tasks
    }

    fn cell(&self, field: TaskField) -> String {
        match field {
            TaskField::Work => self.total_work().map(exact).unwrap_or_default(),
            _ => self.text(field),
        }
    }

    /// Without work, times or phases a task is a service.
    fn needs_value(&self, field: TaskField) -> bool {
        field == TaskField::Work && self.work.is_some() && self.times.is_empty() && self.phases.is_empty()
    }

    fn set_cell(&mut self, field: TaskField, text: &str, decimal: Mark) -> Result<(), Problem> {
        if field == TaskField::Count && self.daemon {
            let cause = say!("a daemon has one copy on each node");
            return Err(refusal(cause, say!("To set a count, untick that in Place")));
        }
        let was_daemon = self.daemon;
        self.set_text(field, text, decimal)?;
        let is_daemon = std::mem::replace(&mut self.daemon, was_daemon);
        self.set_daemon(is_daemon);
        Ok(())
    }

    fn rows(scenario: &mut Scenario) -> &mut Vec<Rc<Self>> {
        &mut scenario.tasks
    }

    fn change_references(task: &Task, change: impl Fn(&str) -> Option<String>) -> Option<Task> {
        task.awaited().any(|name| change(name).as_ref() != Some(name)).then(|| task.with_awaited(change))
    }

    fn follow_renaming(scenario: &mut Scenario, names: &BTreeMap<&str, &str>) {
        let history = &mut scenario.colocate.history;
        let moved: Vec<_> =
            names.iter().filter_map(|(&old, &new)| Some((new.to_owned(), history.remove(old)?))).collect();
        history.extend(moved);
    }
}

impl Scenario {
    pub fn row_mut<T: Table>(&mut self, index: usize) -> &mut T {
        Rc::make_mut(&mut T::rows(self)[index])
    }

    /// What typing `text` into a cell does. The text that the cell shows changes nothing, since it may stand
    /// for a default or a sum.
    pub fn set_cell<T: Table>(
        &mut self,
        index: usize,
        field: T::Field,
        text: &str,
        decimal: Mark,
    ) -> Result<(), Problem> {
        if text == T::all(self)[index].cell(field) {
            Ok(())
        } else if field == T::NAME {
            self.rename_all::<T>(&[(index, text.trim().into())]);
            Ok(())
        } else if T::spec(field).unit == Dimension::Price {
            let text = without_currency(text, &self.currency)?;
            self.row_mut::<T>(index).set_cell(field, &text, decimal)
        } else {
            self.row_mut::<T>(index).set_cell(field, text, decimal)
        }
    }

    /// Adds the row at the end, under another name if its own is taken.
    pub fn add<T: Table>(&mut self, row: T) {
        let end = T::rows(self).len();
        self.insert(end, row);
    }

    pub fn duplicate<T: Table>(&mut self, index: usize) {
        let row = T::clone(&T::rows(self)[index]);
        self.insert(index + 1, row);
    }

    fn insert<T: Table>(&mut self, index: usize, mut row: T) {
        row.set_id(RowId::default());
        let rows = T::rows(self);
        let may_clash =
            |other: &&Rc<T>| other.name().starts_with(row.name()) || row.name().starts_with(other.name());
        let name = FreshNames::beside(rows.iter().filter(may_clash)).take(row.name(), row.count());
        rows.insert(index, Rc::new(row.named(name)));
    }

    /// Also removes the row from other tasks' `times`, `after` and `inputs`.
    pub fn remove<T: Table>(&mut self, index: usize) {
        self.remove_all::<T>(&[index]);
    }

    pub fn remove_all<T: Table>(&mut self, indices: &[usize]) {
        let rows = T::rows(self);
        let mut is_removed = vec![false; rows.len()];
        indices.iter().for_each(|&index| is_removed[index] = true);
        let mut is_removed = is_removed.into_iter();
        let removed: Vec<Rc<T>> = rows.extract_if(.., |_| is_removed.next() == Some(true)).collect();
        let removed = Directory::new(&removed);
        self.change_references::<T>(|name| removed.find(name).is_none().then(|| name.to_owned()));
    }

    /// Gives rows, by index, new names. References to them and to their copies follow.
    pub fn rename_all<T: Table>(&mut self, renames: &[(usize, String)]) {
        let rows = T::rows(self);
        let old_rows: Vec<Rc<T>> = renames.iter().map(|(index, _)| rows[*index].clone()).collect();
        for ((index, name), old) in renames.iter().zip(&old_rows) {
            rows[*index] = Rc::new(T::clone(old).named(name.clone()));
        }
        let renamed = Directory::new(&old_rows);
        self.change_references::<T>(|name| {
            let follow = |at: usize| format!("{}{}", renames[at].1, &name[old_rows[at].name().len()..]);
            Some(renamed.find(name).map_or_else(|| name.to_owned(), follow))
        });
        let names = old_rows.iter().zip(renames).map(|(old, (_, new))| (old.name(), new.as_str()));
        T::follow_renaming(self, &names.collect());
    }

    fn change_references<T: Table>(&mut self, change: impl Fn(&str) -> Option<String>) {
        for task in &mut self.tasks {
            if let Some(changed) = T::change_references(task, &change) {
                *task = Rc::new(changed);
            }
        }
    }
}

impl Machine {
    /// How many machines `split_by_core` makes of each copy, if it applies.
    pub fn whole_cores(&self) -> Option<u32> {
        (self.cores >= 2.0).then_some(self.cores as u32)
    }

    /// One machine for each core, sharing out the price, the memory and the other resources.
    pub fn split_by_core(&mut self) {
        let Some(parts) = self.whole_cores() else { return };
        let share = f64::from(parts);
        self.count = self.count.saturating_mul(parts);
        self.cores /= share;
        self.price /= share;
        self.memory = self.memory.map(|memory| memory / share);
        self.resources.values_mut().for_each(|amount| *amount /= share);
    }
}

/// The work of each phase of a task that had none to share out.
const FRESH_PHASE_WORK: f64 = 300.0;

impl Task {
    pub fn set_daemon(&mut self, is_daemon: bool) {
        if is_daemon && !self.daemon {
            self.count_before_daemon.0 = Some(self.count);
        } else if !is_daemon {
            self.count = self.count_before_daemon.0.take().unwrap_or(self.count);
        }
        self.daemon = is_daemon;
    }

    /// Changes the phases as Colocate runs them. A single one is written as `kind` and `work`.
    pub fn edit_phases(&mut self, change: impl FnOnce(&mut Vec<Phase>)) {
        let mut phases = self.scaled_phases();
        change(&mut phases);
        if let [only] = &phases[..] {
            // A task that has only `times`, or is a service, stays so.
            self.work = (self.total_work().is_some() || only.work > 0.0).then_some(only.work);
            self.kind = only.kind.clone();
            self.phases = Vec::new();
        } else {
            self.work = None;
            self.kind = Self::default().kind;
            self.phases = phases;
        }
    }

    /// The new phase takes half the work of the last, and the kind that follows the last's among `kinds`.
    pub fn add_phase(&mut self, kinds: &[String]) {
        let has_work = self.total_work().is_some();
        self.edit_phases(|phases| {
            let Some(last) = phases.last_mut() else { return };
            last.work = if has_work { last.work / 2.0 } else { FRESH_PHASE_WORK };
            let next = kinds.iter().position(|kind| *kind == last.kind).map_or(0, |index| index + 1);
            let phase = Phase { kind: kinds[next % kinds.len()].clone(), work: last.work };
            phases.push(phase);
        });
    }
}

/// Seconds.
const USUAL_MIN_BILLING: f64 = 60.0;

impl Scenario {
    /// Makes the second row of tasks wait for the first, or no longer wait for any copy of it.
    pub fn set_wait(&mut self, (awaited, waiting): (usize, usize), waits: bool) {
        let awaited = self.tasks[awaited].clone();
        let task = self.row_mut::<Task>(waiting);
        task.after.retain(|name| !refers_to(name, &*awaited));
        task.after.extend(waits.then(|| awaited.name.clone()));
        task.inputs.retain(|name, _| waits || !refers_to(name, &*awaited));
    }

    /// Bills as clouds do: shared cores, rented time, any number of each type, and a minimum charge. A machine
    /// that has a minimum keeps it.
    pub fn use_real_billing(&mut self) {
        self.plan = PlanSettings {
            sharing: CoreSharing::Cores,
            bill: Bill::Rented,
            elastic: true,
            ..self.plan.clone()
        };
        for machine in self.machines.iter_mut().filter(|machine| machine.min_billing == 0.0) {
            Rc::make_mut(machine).min_billing = USUAL_MIN_BILLING;
        }
    }

    pub fn has_real_billing(&self) -> bool {
        let PlanSettings { sharing, bill, elastic, .. } = self.plan;
        (sharing, bill, elastic) == (CoreSharing::Cores, Bill::Rented, true)
            && self.machines.iter().all(|machine| machine.min_billing > 0.0)
    }
}
