//! Reads the matrices of Braun et al.: a line with the numbers of tasks and machines, and then the seconds
//! that each task takes on each machine, task by task.

use crate::base::problem::Problem;
use crate::base::words::{grouped, machine_count, quoted};
use crate::base::{limits, number};
use crate::import::format::Format;
use crate::import::imported::{Imported, title};
use crate::import::source::Contents;
use crate::scenario::{Machine, Scenario, Task};
use std::rc::Rc;

pub(super) const FORMAT: Format = Format {
    recognises: |file| stated_size(file.text).is_some() || is_classic(file.text),
    read: |file| Ok(Contents::Matrix(read(file.name, file.text)?)),
};

/// The original twelve instances are of this size, and some copies have no first line.
const CLASSIC: (usize, usize) = (512, 16);

fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty())
}

/// The numbers of tasks and machines in a first line such as `512 16 0`.
fn stated_size(text: &str) -> Option<(usize, usize)> {
    let mut lines = lines(text);
    let first = lines.next()?.0;
    let second = lines.next()?.0;
    let words: Vec<usize> =
        first.split_whitespace().take(4).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let ([tasks, machines] | [tasks, machines, 0]) = words[..] else { return None };
    // Pasted cells may be whole numbers too, but their rows are as wide as the first.
    let is_table = first.contains('\t') && second.split_whitespace().count() == words.len();
    (!is_table && second.split_whitespace().all(|word| number::parse(word).is_some()))
        .then_some((tasks, machines))
}

/// A list of job sizes has one number to a line too, but whole ones.
fn is_classic(text: &str) -> bool {
    let times = || lines(text).take(CLASSIC.0 * CLASSIC.1 + 1);
    times().all(|(line, _)| line.contains('.') && number::parse(line).is_some())
        && times().count() == CLASSIC.0 * CLASSIC.1
}

fn read(name: &str, text: &str) -> Result<Imported, Problem> {
    let stated = stated_size(text);
    let (tasks, machines) = stated.unwrap_or(CLASSIC);
    let size = say!(
        "{count} task on {machines}" | "{count} tasks on {machines}",
        count = tasks,
        machines = machine_count(machines)
    );
    let expected = tasks.saturating_mul(machines);
    if expected == 0 || expected > limits::TIMES || tasks > limits::TASKS || machines > limits::MACHINES {
        let most_tasks = grouped(limits::TASKS);
        let most_machines = grouped(limits::MACHINES);
        let remedy = say!(
            "Keep to 1 to {most_tasks} tasks, 1 to {most_machines} machines and {most_times} times",
            most_tasks,
            most_machines,
            most_times = grouped(limits::TIMES)
        );
        return Err(Problem::new(
            say!("the first line"),
            say!("a matrix of {size} is outside the limits", size),
            remedy,
        ));
    }
    let words = || {
        let rows = lines(text).skip(stated.iter().len());
        rows.flat_map(|(line, number)| line.split_whitespace().map(move |word| (word, number)))
    };
    let found = words().count();
    if found != expected {
        let cause = say!(
            "{size} need {count} time, and it has {found}" | "{size} need {count} times, and it has {found}",
            count = expected,
            size,
            found = grouped(found)
        );
        return Err(Problem::new(
            say!("the matrix"),
            cause,
            say!("Correct the first line, or download the file again"),
        ));
    }
    let seconds = |(word, line): (&str, usize)| {
        number::parse(word).filter(|seconds| (0.0..=limits::LARGEST_NUMBER).contains(seconds)).ok_or_else(
            || {
                Problem::new(
                    say!("line {line}", line),
                    say!("{text} is not a run time", text = quoted(word)),
                    number::HOW_TO_WRITE,
                )
            },
        )
    };
    let times: Vec<f64> = words().map(seconds).collect::<Result<_, _>>()?;
    let names: Vec<String> = (1..=machines).map(|machine| format!("m{machine}")).collect();
    let task = |(row, number): (&[f64], usize)| {
        let times = names.iter().cloned().zip(row.iter().copied()).collect();
        Rc::new(Task { name: format!("t{number}"), times, ..Task::default() })
    };
    let scenario = Scenario {
        name: title(name),
        tasks: times.chunks(machines).zip(1..).map(task).collect(),
        machines: names
            .iter()
            .map(|name| Rc::new(Machine { name: name.clone(), ..Machine::default() }))
            .collect(),
        ..Scenario::default()
    };
    let mut notes =
        vec![say!("Read the run times of {size}; none was skipped. The machines have no prices.", size)];
    notes.extend(
        stated
            .is_none()
            .then(|| say!("No first line gives the size, so it was taken from the number of times.")),
    );
    Ok(Imported::new(scenario, notes))
}
