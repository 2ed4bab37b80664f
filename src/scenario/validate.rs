//! Checks the values of a scenario, whether it was read from text or changed in the editor.

use super::check::Checker;
use super::identity::{are_same_rows, make_distinct};
use super::names::{Directory, refers_to};
use super::patch::Shared;
use super::pod::Autoscale;
use super::{Entry, Machine, Scenario, Task, total_copies};
use crate::base::limits;
use crate::base::problem::{Problem, Problems};
use crate::base::words::{grouped, nearest, quoted, shortened};
use std::ops::Range;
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
        if let Some(problems) = self.problems_of_new_numbers(valid) {
            return problems.or(self);
        }
        self.count_daemons();
        if !are_same_rows(&valid.machines, &self.machines) || !are_same_rows(&valid.tasks, &self.tasks) {
            self.tell_rows_apart();
        }
        let changed = &self.tasks[Shared::by(&valid.tasks, &self.tasks).middle(&self.tasks)];
        if changed.len() > FEW_ROWS || self.tasks.iter().any(|task| task.waits()) {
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

    /// Most keystrokes change a number of one row, which can spoil no other. `None` if more has changed.
    fn problems_of_new_numbers(&self, valid: &Self) -> Option<Problems> {
        let settings = |scenario: &Self| scenario.with_rows(Vec::new(), Vec::new());
        if settings(self) != settings(valid) {
            return None;
        }
        let machine = row_with_new_numbers(&valid.machines, &self.machines)?;
        let task = row_with_new_numbers(&valid.tasks, &self.tasks)?;
        let mut problems = Problems::default();
        for index in machine {
            self.machines[index].check_fields(&mut Checker::of_row(Machine::LIST, index, &mut problems));
        }
        for index in task {
            let mut checker = Checker::of_row(Task::LIST, index, &mut problems);
            self.tasks[index].check_fields(&mut checker);
            check_copies(&self.tasks[index], &mut checker);
        }
        Some(problems)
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

    /// Gives each daemon a copy for each of its machines, so that nodes and pods may be added in any order.
    fn count_daemons(&mut self) {
        for task in self.tasks.iter_mut().filter(|task| task.daemon) {
            let machines = total_copies(self.machines.iter().filter(|machine| task.is_meant_for(machine)));
            let count = machines.min(limits::MACHINES as u64) as u32;
            if task.count != count {
                Rc::make_mut(task).count = count;
            }
        }
    }

    fn checked(self, suspects: Vec<usize>, mut problems: Problems) -> Result<Self, Problems> {
        let mut top = Checker::of_top(&mut problems);
        top.length("name", &self.name, limits::NAME_CHARACTERS);
        top.length("currency", &self.currency, CURRENCY_CHARACTERS);
        self.plan.check(&mut top);
        self.queue.check(&mut top);
        self.place.check(&mut top);
        self.colocate.check(&mut top);
        self.admit.check(&mut top);
        self.check_scripts(&mut top);
        let machines = Directory::new(&self.machines);
        let tasks = Directory::among(&self.tasks, suspects.iter().copied());
        for (index, machine) in self.machines.iter().enumerate() {
            let mut checker = Checker::of_row(Machine::LIST, index, &mut problems);
            check_name(&machine.name, index, &machines, &mut checker);
            machine.check_fields(&mut checker);
        }
        for index in suspects {
            let task = &self.tasks[index];
            let mut checker = Checker::of_row(Task::LIST, index, &mut problems);
            check_name(&task.name, index, &tasks, &mut checker);
            task.check_fields(&mut checker);
            check_copies(task, &mut checker);
            check_references(task, &machines, &tasks, &mut checker);
        }
        if let Some((place, total, most)) = excess(&self.machines, limits::MACHINES) {
            let cause = say!("{total} machines are more than the limit of {most}", total, most);
            problems.push(Problem::new(place, cause, say!("Use fewer machines")));
        }
        if let Some((place, total, most)) = excess(&self.tasks, limits::TASKS) {
            let cause = say!("{total} tasks are more than the limit of {most}", total, most);
            problems.push(Problem::new(place, cause, say!("Use fewer tasks")));
        }
        if let Some(cycle) = find_cycle(&self.tasks, &tasks) {
            let names: Vec<&str> =
                cycle.iter().chain(&cycle[..1]).map(|&index| self.tasks[index].name()).collect();
            let ring = shortened(&names.join(" → "), 400);
            let cause = say!("these tasks wait for each other: {ring}", ring);
            let next = &*self.tasks[cycle[1 % cycle.len()]];
            let is_in_after = self.tasks[cycle[0]].after.iter().any(|name| refers_to(name, next));
            let place = format!("tasks[{}].{}", cycle[0], if is_in_after { "after" } else { "inputs" });
            problems.push(Problem::new(place, cause, say!("Remove one of the waits")));
        }
        problems.or(self)
    }
}

/// The one row that differs, or none, provided that it differs only in numbers other than its count.
fn row_with_new_numbers<E: Entry>(old: &[Rc<E>], new: &[Rc<E>]) -> Option<Range<usize>> {
    let changed = Shared::by(old, new).middle(new);
    let is_alike = |index: usize| {
        let mut others = E::FIELDS.iter().filter(|&&field| !E::spec(field).is_number || field == E::COUNT);
        old[index].id() == new[index].id()
            && others.all(|&field| old[index].text(field) == new[index].text(field))
    };
    (old.len() == new.len() && changed.len() <= 1 && changed.clone().all(is_alike)).then_some(changed)
}

fn check_name<E: Entry>(name: &str, index: usize, directory: &Directory<E>, checker: &mut Checker) {
    let row = |index: usize| format!("{}[{index}]", E::LIST);
    checker.length("name", name, limits::NAME_CHARACTERS);
    if name.trim().is_empty() {
        checker.refuse("name", say!("the name is missing"), say!("Give it a name"));
    } else if let Some(first) = directory.entry_named(name).filter(|&first| first != index) {
        let cause = say!("{name} is also the name of {row}", name = quoted(name), row = row(first));
        checker.refuse("name", cause, say!("Rename one of them"));
    } else if let Some(owner) = directory.entry_with_copy(name) {
        let cause = say!("{name} is also the name of a copy of {row}", name = quoted(name), row = row(owner));
        checker.refuse("name", cause, say!("Rename one of them"));
    }
}

/// The fields that decide how many copies there are must agree.
fn check_copies(task: &Task, checker: &mut Checker) {
    if task.daemon && (task.node.is_some() || task.autoscale.is_some()) {
        let cause = say!("a daemon has one copy on each machine, so it can be neither bound nor autoscaled");
        checker.refuse("daemon", cause, say!("Remove \"daemon\", or else \"node\" and \"autoscale\""));
    }
    let Some(Autoscale { min, target, load }) = task.autoscale.as_deref() else { return };
    checker.positive("autoscale.target", *target);
    if !task.is_service() || task.cores < limits::SMALLEST_DIVISOR {
        let cause = say!("only a service that takes some cores can be autoscaled");
        checker.refuse(
            "autoscale",
            cause,
            say!("Remove its work and give it cores, or remove the autoscaler"),
        );
    }
    if *min > task.count {
        let count = grouped(task.count);
        let cause = say!("the minimum is above the count of {count}, which is the maximum", count);
        checker.refuse("autoscale.min", cause, say!("Lower the minimum, or raise the count"));
    }
    if load.is_empty() {
        let remedy = say!("Write [[0, 1], [300, 4]]: seconds and cores");
        checker.refuse("autoscale.load", say!("the load has no points"), remedy);
    }
    for (index, point) in load.iter().enumerate() {
        let place = format_args!("autoscale.load[{index}]");
        point.iter().for_each(|&number| checker.amount(place, number));
        if index > 0 && point[0] <= load[index - 1][0] {
            let cause = say!("the point is no later than the one before");
            checker.refuse(place, cause, say!("List the points by rising time"));
        }
    }
}

fn check_references(
    task: &Task,
    machines: &Directory<Machine>,
    tasks: &Directory<Task>,
    checker: &mut Checker,
) {
    for name in task.times.keys().filter(|name| machines.find(name).is_none()) {
        let remedy = suggestion(name, machines, checker)
            .unwrap_or_else(|| say!("Add that machine, or remove the name"));
        let cause = say!("no machine is named {name}", name = quoted(name));
        checker.refuse(format_args!("times.{}", shortened(name, 60)), cause, remedy);
    }
    for (index, name) in task.awaited().enumerate().filter(|(_, name)| tasks.find(name).is_none()) {
        let remedy =
            suggestion(name, tasks, checker).unwrap_or_else(|| say!("Add that task, or remove the name"));
        let cause = say!("no task is named {name}", name = quoted(name));
        if index < task.after.len() {
            checker.refuse(format_args!("after[{index}]"), cause, remedy);
        } else {
            checker.refuse(format_args!("inputs.{}", shortened(name, 60)), cause, remedy);
        }
    }
}

fn suggestion<E: Entry>(name: &str, directory: &Directory<E>, checker: &Checker) -> Option<String> {
    // Looking for a near name is slow, and wasted on a problem that will only be counted.
    let near = if checker.is_full() { None } else { nearest(name, directory.names()) };
    near.map(|near| say!("Write {name} if that is what you meant", name = quoted(near)))
}

/// If the copies are too many: the place to blame, their number and the limit.
fn excess<E: Entry>(entries: &[Rc<E>], limit: usize) -> Option<(String, String, String)> {
    let total = Some(total_copies(entries)).filter(|&total| total > limit as u64)?;
    let (index, largest) = entries.iter().enumerate().max_by_key(|(_, entry)| entry.count())?;
    let place = if largest.count() > 1 { format!("{}[{index}].count", E::LIST) } else { E::LIST.into() };
    Some((place, grouped(total), grouped(limit)))
}

/// Entries that wait for each other in a ring. Copies wait for the same tasks, so looking at entries is enough.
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
        if marks[start] == Mark::New && tasks[start].waits() {
            marks[start] = Mark::OnPath;
            path.push((start, tasks[start].awaited()));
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
            path.push((next, tasks[next].awaited()));
        }
    }
    None
}
