//! Tasks that wait for each other, whatever format they came in.

mod files;
mod step;

pub(super) use step::Step;

use super::imported::Imported;
use crate::base::limits;
use crate::base::problem::{Problem, Problems};
use crate::base::units::significant;
use crate::base::words::{grouped, quoted, task_count};
use crate::scenario::{Scenario, Task};
use std::rc::Rc;

pub struct Workflow {
    pub(super) format: String,
    pub(super) read: Imported,
    /// The MB of all of each task's input files, if the user may have those as its `size` in place of `inputs`.
    whole_sizes: Option<Vec<f64>>,
}

/// For a reader that knows how many tasks there will be before it makes them.
pub(super) fn check_task_count(count: usize) -> Result<(), Problem> {
    if count <= limits::TASKS {
        return Ok(());
    }
    let cause = say!("it has more than the limit of {limit} tasks", limit = grouped(limits::TASKS));
    Err(Problem::new(say!("the graph"), cause, say!("Use fewer tasks")))
}

impl Workflow {
    /// The steps' names differ. One with no work gets 1.
    pub(super) fn new(format: String, name: String, mut steps: Vec<Step>) -> Result<Self, Problems> {
        if steps.is_empty() {
            let cause = say!("it is {format} with no tasks", format);
            return Err(Problem::new(say!("the file"), cause, say!("Check that it is whole")).into());
        }
        let mut read = Imported::default();
        read.notes.push(say!(
            "Read {tasks} and {dependencies} from {format}.",
            tasks = task_count(steps.len()),
            dependencies = say!(
                "{count} dependency" | "{count} dependencies",
                count = steps.iter().map(|step| step.parents.len()).sum::<usize>()
            ),
            format
        ));
        let without_work: Vec<&Step> = steps.iter().filter(|step| step.task.work.is_none()).collect();
        if without_work.len() == steps.len() {
            read.warn(say!(
                "Warning: the file gives no run times, so every task has a work of 1. Type in the real ones."
            ));
        } else if let Some(first) = without_work.first() {
            read.warn(say!(
                "Warning: {count} task has no run time, and got a work of 1 (it is {first})."
                    | "Warning: {count} tasks have no run time, and got a work of 1 (the first is {first}).",
                count = without_work.len(),
                first = quoted(&first.task.name)
            ));
        }
        files::pass(&mut steps);
        let names: Vec<String> = steps.iter().map(|step| step.task.name.clone()).collect();
        let task = |Step { mut task, parents, .. }: Step| {
            task.work = task.work.or(Some(1.0));
            task.after = parents.keys().map(|&parent| names[parent].clone()).collect();
            let passed = parents.into_iter().filter(|&(_, megabytes)| megabytes > 0.0);
            task.inputs.extend(passed.map(|(parent, megabytes)| (names[parent].clone(), megabytes)));
            Rc::new(task)
        };
        let tasks = steps.into_iter().map(task).collect();
        read.scenario = Scenario { name, tasks, ..Scenario::default() }.validated()?;
        Ok(Self { format, read, whole_sizes: None })
    }

    pub(super) fn with_optional_inputs(
        format: String,
        name: String,
        steps: Vec<Step>,
    ) -> Result<Self, Problems> {
        let whole_size = |step: &Step| step.reads.iter().fold(0.0, |sum, (_, bytes)| sum + bytes) / 1e6;
        let whole_sizes = Some(steps.iter().map(whole_size).collect());
        Ok(Self { whole_sizes, ..Self::new(format, name, steps)? })
    }

    pub(super) fn has_optional_inputs(&self) -> bool {
        self.whole_sizes.is_some()
    }

    pub(super) fn import(&self, wants_inputs: bool) -> Imported {
        let mut imported = self.read.clone();
        let tasks = &mut imported.scenario.tasks;
        if let Some(sizes) = self.whole_sizes.as_ref().filter(|_| !wants_inputs) {
            for (task, &size) in tasks.iter_mut().zip(sizes) {
                *task = Rc::new(Task { size, inputs: Default::default(), ..Task::clone(task) });
            }
        }
        let passed = || tasks.iter().flat_map(|task| task.inputs.values());
        let count = passed().count();
        imported.notes.extend((count > 0).then(|| {
            say!(
                "{count} dependency carries {passed} MB, as inputs. {outside} MB come from outside, as size."
                    | "{count} dependencies carry {passed} MB in all, as inputs. {outside} MB come from outside, as size.",
                count,
                passed = significant(passed().sum(), 4),
                outside = significant(tasks.iter().map(|task| task.size).sum(), 4)
            )
        }));
        imported
    }
}
