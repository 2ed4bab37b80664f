//! A log of jobs, kept small until it is known which of them are wanted.

use super::excerpt::{self, LogOptions};
use super::imported::{Imported, Recording, title};
use super::occupancy::{self, Run};
use super::own_machines::{OwnMachines, Width};
use crate::base::problem::Problem;
use crate::scenario::{FreshNames, Task};
use std::rc::Rc;

#[derive(Default)]
pub(super) struct LoggedJob {
    pub name: String,
    pub submitted: Option<f64>,
    pub waited: Option<f64>,
    pub seconds: f64,
    pub processors: f64,
    /// The seconds that its owner asked for.
    pub requested: Option<f64>,
    pub user: Option<String>,
    pub after: Vec<String>,
}

pub struct Log {
    pub(super) format: String,
    pub(super) jobs: Vec<LoggedJob>,
    /// It is in the archive's format, and so likely to be long and to serve a study.
    pub(super) is_archived: bool,
    /// All but the tasks.
    pub(super) read: Imported,
}

impl LoggedJob {
    pub(super) fn run(&self) -> Run {
        let start = self.submitted.unwrap_or(0.0) + self.waited.unwrap_or(0.0);
        Run { start, seconds: self.seconds, cores: self.processors }
    }
}

pub(super) fn start_times_warning() -> String {
    say!(
        "Warning: no job has a wait time, so this log most likely holds no true arrivals, only the times at \
         which jobs started. A replay will show less queueing than there was."
    )
}

impl Log {
    /// `processors` are those of its cluster, if it says.
    pub(super) fn new(
        name: &str,
        format: String,
        jobs: Vec<LoggedJob>,
        processors: Option<f64>,
        mut read: Imported,
    ) -> Self {
        let runs = jobs.iter().map(LoggedJob::run);
        read.own = Some(match processors {
            Some(stated) => OwnMachines::of_log(occupancy::widest(runs).max(stated), Width::Stated),
            None => OwnMachines::of_log(occupancy::most_at_once(runs), Width::Busiest),
        });
        read.scenario.name = title(name);
        Self { format, jobs, is_archived: false, read }
    }

    fn arrivals(&self) -> Vec<f64> {
        self.jobs.iter().map(|job| job.submitted.unwrap_or(0.0)).collect()
    }

    pub(super) fn suggested_batch(&self, window: f64) -> Option<u32> {
        excerpt::suggested_batch(&self.arrivals(), window)
    }

    /// A scenario with tasks and no machines. A task's work is its job's run time in seconds.
    pub(super) fn import(&self, options: LogOptions) -> Result<Imported, Problem> {
        // Most logs count upwards, and then no name can be taken already.
        let are_unique = self.jobs.is_sorted_by(|a, b| (a.name.len(), &a.name) < (b.name.len(), &b.name));
        let records_waits = self.jobs.iter().any(|job| job.waited.is_some_and(|wait| wait > 0.0));
        let mut names = FreshNames::default();
        let task = |index: usize| {
            let job = &self.jobs[index];
            Rc::new(Task {
                name: if are_unique { job.name.clone() } else { names.take(&job.name, 1) },
                work: Some(job.seconds),
                cores: job.processors,
                arrival: job.submitted.unwrap_or(0.0),
                estimate: job.requested.filter(|&seconds| seconds > 0.0),
                recorded_wait: job.waited.filter(|_| records_waits),
                labels: job.user.iter().map(|user| ("user".to_owned(), user.clone())).collect(),
                after: job.after.clone(),
                ..Task::default()
            })
        };
        let recording = Some(if self.is_archived { Recording::ByConvention } else { Recording::Unknown });
        options.fill(Imported { recording, ..self.read.clone() }, &self.arrivals(), task)
    }
}
