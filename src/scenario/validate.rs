//! Checks the values of a scenario, whether it was read from text or changed in the editor.

use super::identity::{are_same_rows, make_distinct};
use super::names::{Directory, refers_to};
use super::patch::Shared;
use super::taint::TolerationOperator;
use super::{Entry, Labels, Machine, Scenario, Task, pod, settings, total_copies};
use crate::base::problem::{Problem, Problems};
use crate::base::words::{grouped, nearest, quoted, shortened};
use crate::base::{limits, number};
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::rc::Rc;

const CURRENCY_CHARACTERS: usize = 12;
/// Each changed row is compared with every other, so beyond these a check of the whole is quicker.
const FEW_ROWS: usize = 8;

impl Scenario {
    pub fn validated(self) -> Result<Self, Problems> {
        self.validated_after(Problems::default())
    }

    /// Gives the same result as `validated`, but looks only at the tasks that the changes since `valid` can
    /// have spoilt.
    pub fn validated_since(mut self, valid: &Self) -> Result<Self, Problems> {
        self.count_daemons();
        if !are_same_rows(&valid.machines, &self.machines) || !are_same_rows(&valid.tasks, &self.tasks) {
            self.tell_rows_apart();
        }
        let changed = &self.tasks[Shared::by(&valid.tasks, &self.tasks).middle(&self.tasks)];
        if changed.len() > FEW_ROWS || self.tasks.iter().any(|task| !task.after.is_empty()) {
            return self.validated();
        }
        let has_new_machines = self.machines != valid.machines;
        let is_suspect = |task: &Task| {
            let clashes = |new: &Rc<Task>| refers_to(&task.name, &**new) || refers_to(&new.name, task);
            changed.iter().any(clashes) || (has_new_machines && !task.times.is_empty())
        };
        let suspects = (0..self.tasks.len()).filter(|&index| is_suspect(&self.tasks[index])).collect();
        self.checked(suspects, Problems::default())
    }

    pub(super) fn validated_after(mut self, problems: Problems) -> Result<Self, Problems> {
        self.count_daemons();
        self.tell_rows_apart();
        let all = (0..self.tasks.len()).collect();
        self.checked(all, problems)
    }

    fn tell_rows_apart(&mut self) {
        make_distinct(&mut self.machines);
        make_distinct(&mut self.tasks);
    }

    fn checked(self, suspects: Vec<usize>, mut problems: Problems) -> Result<Self, Problems> {
        let mut top = Row { list: "", index: 0, problems: &mut problems };
        top.length("name", &self.name, limits::NAME_CHARACTERS);
        top.length("currency", &self.currency, CURRENCY_CHARACTERS);
        settings::plan::validate(&self, &mut top);
        settings::place::validate(&self, &mut top);
        settings::queue::validate(&self, &mut top);
        settings::colocate::validate(&self, &mut top);
        settings::admit::validate(&self, &mut top);
        let (machines, tasks) =
            (Directory::new(&self.machines), Directory::among(&self.tasks, suspects.iter().copied()));
        for (index, machine) in self.machines.iter().enumerate() {
            let mut row = Row { list: "machines", index, problems: &mut problems };
            row.name(&machine.name, &machines);
            row.machine(machine);
        }
        for index in suspects {
            let task = &self.tasks[index];
            let mut row = Row { list: "tasks", index, problems: &mut problems };
            row.name(&task.name, &tasks);
            row.task(task);
            pod::validate(task, &mut row);
            for name in task.times.keys() {
                row.reference(format_args!("times.{}", shortened(name, 60)), name, &machines, "machine");
            }
            for (position, name) in task.after.iter().enumerate() {
                row.reference(format_args!("after[{position}]"), name, &tasks, "task");
            }
        }
        check_total("machines", &self.machines, limits::MACHINES, &mut problems);
        check_total("tasks", &self.tasks, limits::TASKS, &mut problems);
        if let Some(cycle) = find_cycle(&self.tasks, &tasks) {
            let names: Vec<&str> =
                cycle.iter().chain(&cycle[..1]).map(|&index| self.tasks[index].name()).collect();
            let cause = format!("these tasks wait for each other: {}", shortened(&names.join(" → "), 400));
            problems.push(Problem::new(
                format!("tasks[{}].after", cycle[0]),
                cause,
                "Remove one of the waits",
            ));
        }
        problems.or(self)
    }
}

/// A machine, a task or the top of the scenario, and the checks of its fields.
pub(super) struct Row<'a> {
    list: &'static str,
    index: usize,
    problems: &'a mut Problems,
}

impl Row<'_> {
    pub fn refuse(&mut self, field: impl Display, cause: String, remedy: impl Into<String>) {
        let place = match self.list {
            "" => field.to_string(),
            list => format!("{list}[{}].{field}", self.index),
        };
        self.problems.push(Problem::new(place, cause, remedy));
    }

    fn machine(&mut self, machine: &Machine) {
        self.positive("speed", machine.speed);
        self.amount("price", machine.price);
        self.amount("cores", machine.cores);
        self.amount("memory", machine.memory.unwrap_or(0.0));
        self.positive("bandwidth", machine.bandwidth.unwrap_or(1.0));
        self.amounts("resources", &machine.resources);
        self.labels(&machine.labels);
        self.amount("startup", machine.startup);
        self.amount("billing", machine.billing);
        for (index, outage) in machine.outages.iter().enumerate() {
            self.amount(format_args!("outages[{index}].from"), outage.from);
            self.amount(format_args!("outages[{index}].to"), outage.to);
            if outage.to <= outage.from {
                let cause = "the outage does not end after it begins".into();
                self.refuse(format_args!("outages[{index}].to"), cause, "Make \"to\" larger than \"from\"");
            }
        }
    }

    fn task(&mut self, task: &Task) {
        self.amount("work", task.work.unwrap_or(0.0));
        self.amounts("times", &task.times);
        self.amount("cores", task.cores);
        self.amount("memory", task.memory);
        self.amounts("needs", &task.needs);
        self.amount("size", task.size);
        self.labels(&task.labels);
        self.amount("arrival", task.arrival);
        self.positive("deadline", task.deadline.unwrap_or(1.0));
        self.positive("priority", task.priority.into());
        self.positive("value", task.value);
        for (index, rule) in task.rules.iter().enumerate() {
            self.amount(format_args!("rules[{index}].weight"), rule.weight);
        }
        for (index, phase) in task.phases.iter().enumerate() {
            self.amount(format_args!("phases[{index}].work"), phase.work);
        }
        for (index, toleration) in task.tolerations.iter().enumerate() {
            let (field, cause, remedy) = match toleration.operator {
                TolerationOperator::Equal if toleration.key.is_empty() => (
                    "key",
                    "the key is missing",
                    "Give a key, or use the operator Exists to tolerate every taint",
                ),
                TolerationOperator::Exists if !toleration.value.is_empty() => {
                    ("value", "Exists takes no value", "Remove the value, or use the operator Equal")
                }
                _ => continue,
            };
            self.refuse(format_args!("tolerations[{index}].{field}"), cause.into(), remedy);
        }
    }

    pub fn amount(&mut self, field: impl Display, value: f64) {
        if value < 0.0 {
            self.refuse(field, format!("{} is negative", number::exact(value)), "Use 0 or more");
        } else if value > limits::LARGEST_NUMBER || value.is_nan() {
            let cause = format!("{value:e} is above the limit of {:e}", limits::LARGEST_NUMBER);
            self.refuse(field, cause, "Use a larger unit");
        }
    }

    pub fn positive(&mut self, field: &str, value: f64) {
        if value <= 0.0 {
            self.refuse(
                field,
                format!(
                    "the {} cannot be {}",
                    field.rsplit('.').next().unwrap_or(field),
                    number::exact(value)
                ),
                "Use a number above 0",
            );
        } else if value < limits::SMALLEST_DIVISOR {
            let cause = format!("{value:e} is below the limit of {:e}", limits::SMALLEST_DIVISOR);
            self.refuse(field, cause, "Use a smaller unit");
        } else {
            self.amount(field, value);
        }
    }

    fn amounts(&mut self, field: &str, amounts: &BTreeMap<String, f64>) {
        for (name, &amount) in amounts {
            self.amount(fmt::from_fn(|out| write!(out, "{field}.{}", shortened(name, 60))), amount);
        }
    }

    fn labels(&mut self, labels: &Labels) {
        if labels.contains_key("") {
            self.refuse("labels", "a label has no key".into(), "Give it one, as in zone=eu");
        }
    }

    fn length(&mut self, field: &str, text: &str, most: usize) {
        if text.chars().nth(most).is_some() {
            self.refuse(
                field,
                format!("the {field} is longer than the limit of {most} characters"),
                "Shorten it",
            );
        }
    }

    fn name<E: Entry>(&mut self, name: &str, directory: &Directory<E>) {
        let list = self.list;
        self.length("name", name, limits::NAME_CHARACTERS);
        if name.trim().is_empty() {
            self.refuse("name", "the name is missing".into(), "Give it a name");
        } else if let Some(first) = directory.entry_named(name).filter(|&first| first != self.index) {
            self.refuse(
                "name",
                format!("{} is also the name of {list}[{first}]", quoted(name)),
                "Rename one of them",
            );
        } else if let Some(owner) = directory.entry_with_copy(name) {
            let cause = format!("{} is also the name of a copy of {list}[{owner}]", quoted(name));
            self.refuse("name", cause, "Rename one of them");
        }
    }

    fn reference<E: Entry>(&mut self, field: impl Display, name: &str, directory: &Directory<E>, noun: &str) {
        if directory.find(name).is_none() {
            // Looking for a near name is slow, and wasted on a problem that will only be counted.
            let near = if self.problems.is_full() { None } else { nearest(name, directory.names()) };
            let remedy = match near {
                Some(near) => format!("Write {} if that is what you meant", quoted(near)),
                None => format!("Add that {noun}, or remove the name"),
            };
            self.refuse(field, format!("no {noun} is named {}", quoted(name)), remedy);
        }
    }
}

fn check_total<E: Entry>(list: &str, entries: &[Rc<E>], limit: usize, problems: &mut Problems) {
    let total = total_copies(entries);
    if total > limit as u64
        && let Some((index, entry)) = entries.iter().enumerate().max_by_key(|(_, entry)| entry.count())
    {
        let place = if entry.count() > 1 { format!("{list}[{index}].count") } else { list.to_owned() };
        let cause = format!("{} {list} are more than the limit of {}", grouped(total), grouped(limit));
        problems.push(Problem::new(place, cause, format!("Use fewer {list}")));
    }
}

/// Entries that wait for each other in a ring. Copies share their `after`, so looking at entries is enough.
fn find_cycle(tasks: &[Rc<Task>], directory: &Directory<Task>) -> Option<Vec<usize>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        New,
        OnPath,
        Done,
    }
    let mut marks = vec![Mark::New; tasks.len()];
    // An explicit stack, since a chain may be a million tasks long.
    let mut path = Vec::new();
    for start in 0..tasks.len() {
        if marks[start] == Mark::New && !tasks[start].after.is_empty() {
            marks[start] = Mark::OnPath;
            path.push((start, tasks[start].after.iter()));
        }
        while let Some((task, waits)) = path.last_mut() {
            let Some(next) =
                waits.find_map(|name| directory.find(name).filter(|&next| marks[next] != Mark::Done))
            else {
                marks[*task] = Mark::Done;
                path.pop();
                continue;
            };
            if marks[next] == Mark::OnPath {
                return Some(path.iter().map(|&(task, _)| task).skip_while(|&task| task != next).collect());
            }
            marks[next] = Mark::OnPath;
            path.push((next, tasks[next].after.iter()));
        }
    }
    None
}
