//! The machines that a log or a workflow ran on.

use super::occupancy::{self, Run};
use crate::scenario::{Machine, Task};
use std::rc::Rc;

/// Their speed is 1, so that a task takes as long as it did.
#[derive(Clone, Debug)]
pub struct OwnMachines {
    pub(super) machines: Vec<Rc<Machine>>,
    /// In the dialog's list.
    pub(super) option: String,
    /// Once they are added.
    pub(super) note: String,
    /// On the command line, if they are not.
    pub hint: String,
}

/// Where the cores of a log's cluster come from.
#[derive(Clone, Copy)]
pub(super) enum Width {
    Stated,
    Busiest,
    WidestJob,
}

impl OwnMachines {
    pub(super) fn of_log(cores: f64, width: Width) -> Self {
        let machines = vec![Rc::new(Machine { name: "cluster".into(), cores, ..Machine::default() })];
        let cores = say!("{count} core" | "{count} cores", count = cores.ceil() as u64);
        let (option, note) = match width {
            Width::Stated => (
                say!("One machine of {cores}, as wide as the log's cluster", cores),
                say!("Added one machine of {cores}, as wide as the log's cluster.", cores),
            ),
            Width::Busiest => (
                say!("One machine of {cores}, the log's peak", cores),
                say!("Added one machine of {cores}, the most that the log's jobs held at once.", cores),
            ),
            Width::WidestJob => (
                say!("One machine of {cores}, for the widest job", cores),
                say!("Added one machine of {cores}, as wide as the log's widest job.", cores),
            ),
        };
        let hint = say!(
            "There are no machines yet. --own-machines adds one machine of {cores} for the log's cluster; --into takes a scenario's.",
            cores
        );
        Self { machines, option, note, hint }
    }

    /// Without arrivals, nothing says which jobs ran together.
    pub(super) fn of_jobs(jobs: &[Rc<Task>], has_arrivals: bool) -> Self {
        let most = |amount: fn(&Task) -> f64| {
            let runs = jobs.iter().map(move |job| Run {
                start: job.arrival + job.recorded_wait.unwrap_or(0.0),
                seconds: job.work.unwrap_or(0.0),
                cores: amount(job),
            });
            if has_arrivals { occupancy::most_at_once(runs) } else { occupancy::widest(runs) }
        };
        let mut own =
            Self::of_log(most(|job| job.cores), if has_arrivals { Width::Busiest } else { Width::WidestJob });
        if jobs.iter().any(|job| job.needs.contains_key("gpu")) {
            let gpus = most(|job| job.needs.get("gpu").copied().unwrap_or(0.0));
            Rc::make_mut(&mut own.machines[0]).resources.insert("gpu".into(), gpus);
        }
        own
    }

    pub(super) fn of_workflow(machines: Vec<Rc<Machine>>) -> Self {
        let count = machines.len();
        Self {
            machines,
            option: say!(
                "The {count} machine that the workflow ran on"
                    | "The {count} machines that the workflow ran on",
                count
            ),
            note: say!(
                "Added the {count} machine that the workflow ran on."
                    | "Added the {count} machines that the workflow ran on.",
                count
            ),
            hint: say!(
                "There are no machines yet. --own-machines adds the {count} machine that the workflow ran on; --into takes a scenario's."
                    | "There are no machines yet. --own-machines adds the {count} machines that the workflow ran on; --into takes a scenario's.",
                count
            ),
        }
    }
}
