//! A lab lists the fields that it reads, and says which of the others a scenario uses.

use crate::base::order::Orderable;
use crate::base::words::all_of;
use crate::scenario::{Entry, Machine, Scenario, Task, TaskField};
use std::rc::Rc;

pub struct LabFields {
    pub machines: FieldsRead<Machine>,
    pub tasks: FieldsRead<Task>,
    /// Whether a rule that is only a preference counts.
    pub reads_preferences: bool,
}

impl LabFields {
    /// Whether the scenario uses a field that `wider` reads and these do not.
    pub(super) fn misses_any_of(&self, wider: &Self, scenario: &Scenario) -> bool {
        self.machines.ignored_in(&scenario.machines).into_iter().any(|field| wider.machines.has(field))
            || self.tasks.ignored_in(&scenario.tasks).into_iter().any(|field| wider.tasks.has(field))
    }
}

/// Every lab also reads the name and the count.
pub struct FieldsRead<E: Entry> {
    /// The editor has a box for each: in a column if it has one for the field, and else in the opened row.
    pub with_box: &'static [E::Field],
    pub without_box: &'static [E::Field],
}

impl<E: Entry> FieldsRead<E> {
    fn has(&self, field: E::Field) -> bool {
        [&[E::NAME, E::COUNT], self.with_box, self.without_box].iter().any(|fields| fields.contains(&field))
    }

    fn ignored_in(&self, rows: &[Rc<E>]) -> Vec<E::Field> {
        let mut unread: Vec<E::Field> = E::FIELDS.iter().copied().filter(|&field| !self.has(field)).collect();
        let mut unused = unread.clone();
        // One pass, since fetching a row of a long log takes longer than looking at it.
        for row in rows {
            unused.retain(|&field| !row.is_set(field));
        }
        unread.retain(|field| !unused.contains(field));
        unread
    }
}

/// What the lab ignores, and any label that a rule only just misses.
pub fn notes(scenario: &Scenario, lab: &str, read: &LabFields) -> Vec<String> {
    let machine_fields = read.machines.ignored_in(&scenario.machines);
    let mut task_fields = read.tasks.ignored_in(&scenario.tasks);
    let prefers = || scenario.tasks.iter().flat_map(|task| &task.rules).any(|rule| rule.prefer);
    let reads_rules = read.tasks.has(TaskField::Rules);
    if reads_rules && !read.reads_preferences && prefers() {
        task_fields.push(TaskField::Rules);
    }
    // Rules are named beside the other fields that say where a task may go.
    task_fields.order_by_key(|&field| if field == TaskField::Rules { TaskField::Node } else { field });
    let task_names = task_fields.into_iter().map(|field| match field {
        TaskField::Rules if reads_rules => say!("preferred rules"),
        TaskField::Inputs if read.tasks.has(TaskField::After) => say!("transfer times of inputs"),
        _ => name::<Task>(field),
    });
    let mut names: Vec<String> = machine_fields.into_iter().map(name::<Machine>).chain(task_names).collect();
    names.dedup();
    let note = (!names.is_empty())
        .then(|| say!("{lab} ignores this scenario's {fields}.", lab, fields = all_of(&names)));
    note.into_iter().chain(scenario.near_miss()).collect()
}

fn name<E: Entry>(field: E::Field) -> String {
    let spec = E::spec(field);
    spec.noted_as.map_or_else(|| spec.name.into(), String::from)
}
