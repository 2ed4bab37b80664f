//! A workload log, and the ways of taking tasks from it.

use super::imported::{Imported, title};
use crate::base::limits;
use crate::base::number::exact;
use crate::base::problem::{Problem, Problems};
use crate::base::words::grouped;
use crate::scenario::{FreshNames, Machine, Scenario, Task};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Batches of these sizes are worth searching, and the search finishes.
const TEACHABLE: std::ops::RangeInclusive<usize> = 5..=6;

pub(super) struct LoggedJob {
    pub number: u64,
    pub submitted: Option<f64>,
    pub has_waited: bool,
    pub seconds: f64,
    pub processors: f64,
}

pub struct Log {
    name: String,
    jobs: Vec<LoggedJob>,
    /// The processors of its cluster, if the header says.
    processors: Option<f64>,
    /// The notes on reading it, with no scenario yet.
    pub(super) read: Imported,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LogOptions {
    pub jobs: Jobs,
    pub single_core: bool,
    /// Each job's deadline is this many times its run time.
    pub deadline_factor: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Jobs {
    #[default]
    All,
    First(u32),
    /// Batches are the windows that hold any job, counted from 1. Without a number, a small one is chosen.
    Batch {
        window: f64,
        number: Option<u32>,
    },
}

impl Jobs {
    /// The longer of the thesis' two windows.
    pub(crate) const SUGGESTED_WINDOW: f64 = 500.0;
    pub const SUGGESTED: Self = Self::Batch { window: Self::SUGGESTED_WINDOW, number: None };
}

struct Taken {
    /// The batch's number, if it is one.
    batch: Option<u32>,
    description: String,
}

impl Log {
    pub(super) fn new(name: &str, jobs: Vec<LoggedJob>, processors: Option<f64>, read: Imported) -> Self {
        Self { name: name.to_owned(), jobs, processors, read }
    }

    /// One machine as wide as the cluster that the log comes from, and wide enough for every job.
    pub(super) fn cluster(&self) -> Machine {
        let cores = self.jobs.iter().map(|job| job.processors).fold(self.processors.unwrap_or(1.0), f64::max);
        Machine { name: "cluster".into(), cores, ..Machine::default() }
    }

    pub(super) fn suggested_batch(&self, window: f64) -> Option<u32> {
        self.batch(window, None).ok()?.1.batch
    }

    /// A scenario with tasks and no machines. A task's work is its job's run time in seconds.
    pub fn import(&self, options: LogOptions) -> Result<Imported, Problems> {
        let (jobs, taken) = self.take(options.jobs)?;
        if let Some(factor) = options.deadline_factor.filter(|factor| !(*factor > 0.0 && factor.is_finite()))
        {
            let cause = say!("they cannot be {factor} times the run time", factor = exact(factor));
            return Err(Problem::new(
                say!("the deadlines"),
                cause,
                say!("Use a multiple above 0, such as 2"),
            )
            .into());
        }
        let mut names = FreshNames::default();
        // Most logs count upwards, and then no name can be taken already.
        let are_unique = jobs.windows(2).all(|pair| pair[0].number < pair[1].number);
        let mut fresh = |wanted: String| if are_unique { wanted } else { names.take(&wanted, 1) };
        let task = |job: &&LoggedJob| Task {
            name: fresh(format!("job-{}", job.number)),
            work: Some(job.seconds),
            cores: if options.single_core { 1.0 } else { job.processors },
            arrival: job.submitted.unwrap_or(0.0),
            deadline: options.deadline_factor.map(|factor| factor * job.seconds),
            ..Task::default()
        };
        let tasks = jobs.iter().map(task).map(Rc::new).collect();
        let title = title(&self.name);
        let name = taken.batch.map_or(title.clone(), |number| say!("{title}, batch {number}", title, number));
        let mut notes = self.read.notes.clone();
        notes.push(taken.description);
        notes.extend(options.single_core.then(|| say!("Every job is treated as single-core.")));
        notes.extend(options.deadline_factor.map(|factor| {
            say!(
                "Each deadline is {factor} times the job's run time, counted from its arrival.",
                factor = exact(factor)
            )
        }));
        Ok(Imported {
            scenario: Scenario { name, tasks, ..Scenario::default() },
            notes,
            warnings: self.read.warnings.clone(),
        })
    }

    fn take(&self, which: Jobs) -> Result<(Vec<&LoggedJob>, Taken), Problem> {
        let first = |count: usize| {
            let jobs: Vec<&LoggedJob> = self.jobs.iter().take(count).collect();
            let count = jobs.len();
            let description = if count == self.jobs.len() {
                say!(
                    "The tasks are all {count} usable job." | "The tasks are all {count} usable jobs.",
                    count
                )
            } else {
                say!(
                    "The tasks are the first {count} usable job."
                        | "The tasks are the first {count} usable jobs.",
                    count
                )
            };
            (jobs, Taken { batch: None, description })
        };
        let (jobs, taken) = match which {
            Jobs::All => first(usize::MAX),
            Jobs::First(0) => {
                return Err(Problem::new(
                    say!("the number of jobs"),
                    say!("it is 0"),
                    say!("Take at least 1"),
                ));
            }
            Jobs::First(count) => first(count as usize),
            Jobs::Batch { window, number } => self.batch(window, number)?,
        };
        if jobs.len() > limits::TASKS {
            let cause = say!(
                "{count} jobs are more than the limit of {limit} tasks",
                count = grouped(jobs.len()),
                limit = grouped(limits::TASKS)
            );
            return Err(Problem::new(say!("the log"), cause, say!("Take the first jobs only, or one batch")));
        }
        Ok((jobs, taken))
    }

    fn batch(&self, window: f64, number: Option<u32>) -> Result<(Vec<&LoggedJob>, Taken), Problem> {
        if !(window > 0.0 && window.is_finite()) {
            let cause = say!("a window cannot last {window} s", window = exact(window));
            return Err(Problem::new(
                say!("the window"),
                cause,
                say!("Use seconds above 0, such as 50 or 500"),
            ));
        }
        let mut windows: BTreeMap<u64, Vec<&LoggedJob>> = BTreeMap::new();
        for job in &self.jobs {
            windows.entry((job.submitted.unwrap_or(0.0) / window) as u64).or_default().push(job);
        }
        let count = windows.len();
        let largest = windows.values().map(Vec::len).max().unwrap_or(0);
        let teachable =
            || windows.values().position(|jobs| TEACHABLE.contains(&jobs.len())).unwrap_or(0) as u32 + 1;
        let number = number.unwrap_or_else(teachable);
        let (start, jobs) = number
            .checked_sub(1)
            .and_then(|index| windows.into_iter().nth(index as usize))
            .ok_or_else(|| {
            let cause = say!(
                "there is no batch {number} with a window of {window} s",
                number,
                window = exact(window)
            );
            Problem::new(say!("the batch"), cause, say!("Choose from 1 to {count}", count))
        })?;
        let description = say!(
            "The tasks are batch {number} of {batches}: {count} job submitted in the {window} s from second {start}. The largest batch has {largest}."
                | "The tasks are batch {number} of {batches}: {count} jobs submitted in the {window} s from second {start}. The largest batch has {largest}.",
            count = jobs.len(),
            number = grouped(number),
            batches = grouped(count),
            window = exact(window),
            start = grouped(exact(start as f64 * window)),
            largest = grouped(largest)
        );
        Ok((jobs, Taken { batch: Some(number), description }))
    }
}
