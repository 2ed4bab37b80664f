//! The scenario as Admit sees it: one pool, and the jobs that could run on it.

use crate::base::number::{equal, exact};
use crate::base::problem::Problem;
use crate::base::units::significant;
use crate::base::words::{grouped, quoted, shortened};
use crate::labs::ignored::{self, Field};
use crate::labs::waits::Waits;
use crate::scenario::{Cluster, Machine, Scenario, Stream, Task, TaskId};
use crate::schedule::Unscheduled;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const MOST_JOBS: usize = 200_000;
const MOST_RESOURCES: usize = 100;
/// Jobs times resources, which is the size of the largest knapsack.
const MOST_CELLS: usize = 2_000_000;
const IGNORED: &[Field] = &[
    Field::Price,
    Field::Bandwidth,
    Field::Slots,
    Field::Taints,
    Field::Startup,
    Field::Billing,
    Field::Times,
    Field::Size,
    Field::Deadline,
    Field::Priority,
    Field::Kind,
    Field::Rules,
    Field::Node,
    Field::Tolerations,
    Field::MachineLabels,
];

/// Jobs are numbered by arrival, and then by their place in the scenario.
pub type JobId = usize;

pub struct Job {
    pub task: TaskId,
    /// Jobs of one kind have the same value and needs.
    pub kind: usize,
    pub value: f64,
    pub stream: Stream,
    pub arrival: f64,
    pub seconds: f64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resource {
    Cores,
    Memory,
    Counted(String),
}

impl Resource {
    fn asked_by(task: &Task) -> impl Iterator<Item = Self> {
        let counted = task.needs.keys().cloned().map(Self::Counted);
        [Self::Cores, Self::Memory].into_iter().chain(counted).filter(|resource| resource.need_of(task) > 0.0)
    }

    fn need_of(&self, task: &Task) -> f64 {
        match self {
            Self::Cores => task.cores,
            Self::Memory => task.memory,
            Self::Counted(name) => task.needs.get(name).copied().unwrap_or(0.0),
        }
    }

    /// What all the row's copies bring to the pool. Unlimited memory is infinite.
    fn supply_of(&self, machine: &Machine) -> f64 {
        let each = match self {
            Self::Cores => machine.cores,
            Self::Memory => machine.memory.unwrap_or(f64::INFINITY),
            Self::Counted(name) => machine.resources.get(name).copied().unwrap_or(0.0),
        };
        if machine.count == 0 { 0.0 } else { each * f64::from(machine.count) }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Cores => "cores".into(),
            Self::Memory => "memory".into(),
            Self::Counted(name) => shortened(name, 40),
        }
    }

    /// `4 cores`, `8 GiB`, `1 gpu`
    pub fn with_unit(&self, amount: &str) -> String {
        match self {
            Self::Cores if amount == "1" => "1 core".into(),
            Self::Memory => format!("{amount} GiB"),
            _ => format!("{amount} {}", self.name()),
        }
    }
}

pub struct Model {
    pub cluster: Cluster,
    pub jobs: Vec<Job>,
    /// By task.
    pub job_of: Vec<Option<JobId>>,
    /// Those that some job asks for. Every list of amounts is in this order.
    pub resources: Vec<Resource>,
    /// With every machine up.
    pub whole: Vec<f64>,
    /// Row by row of the machines, and kind by kind of the jobs.
    supplies: Vec<Vec<f64>>,
    needs: Vec<Vec<f64>>,
    /// By kind: its value for the shares of the whole pool that it needs, and its place in that order.
    pub densities: Vec<f64>,
    pub density_ranks: Vec<usize>,
    pub mean_speed: f64,
    pub delta: f64,
    pub unscheduled: Vec<Unscheduled>,
    pub notes: Vec<String>,
}

impl Model {
    pub fn new(cluster: Cluster, waits: &Waits) -> Result<Self, Problem> {
        let scenario = cluster.scenario();
        let rows = || scenario.tasks.iter().filter(|task| task.count > 0);
        let asked: BTreeSet<Resource> = rows().flat_map(|task| Resource::asked_by(task)).collect();
        check_size(cluster.tasks().len(), asked.len())?;
        let supply = |resource: &Resource| sum(scenario.machines.iter().map(|row| resource.supply_of(row)));
        let pool: BTreeMap<&Resource, f64> =
            asked.iter().map(|resource| (resource, supply(resource))).collect();

        let reasons: Vec<_> = scenario.tasks.iter().map(|task| obstacle(scenario, task, &pool)).collect();
        let listed = |task| Some(Unscheduled { task, reason: reasons[cluster.task_row(task)].clone()? });
        let mut unscheduled: Vec<Unscheduled> = cluster.tasks().filter_map(listed).collect();
        waits.strand(&cluster, &mut unscheduled);

        let resources: Vec<Resource> =
            asked.iter().filter(|resource| pool[resource] > 0.0).cloned().collect();
        let whole: Vec<f64> = resources.iter().map(|resource| pool[resource]).collect();
        let speeds = sum(cluster.machines().map(|machine| cluster.machine(machine).speed));
        let mean_speed = speeds / cluster.machines().len().max(1) as f64;

        let (mut kinds, mut needs, mut densities) = (BTreeMap::new(), Vec::new(), Vec::new());
        let job = |task: TaskId| {
            let row = cluster.task(task);
            let amounts: Vec<f64> = resources.iter().map(|resource| resource.need_of(row)).collect();
            let key: Vec<u64> = amounts.iter().chain([&row.value]).map(|amount| amount.to_bits()).collect();
            let kind = *kinds.entry(key).or_insert_with(|| {
                densities.push(row.value / sum(amounts.iter().zip(&whole).map(|(need, all)| need / all)));
                needs.push(amounts);
                needs.len() - 1
            });
            let seconds = row.total_work().unwrap_or(0.0) / mean_speed;
            Job { task, kind, value: row.value, stream: row.stream, arrival: row.arrival, seconds }
        };
        let can_run = |task: &TaskId| unscheduled.binary_search_by_key(task, |left| left.task).is_err();
        let mut jobs: Vec<Job> = cluster.tasks().filter(can_run).map(job).collect();
        jobs.sort_by(|a, b| a.arrival.total_cmp(&b.arrival));
        let mut job_of = vec![None; cluster.tasks().len()];
        jobs.iter().enumerate().for_each(|(id, job)| job_of[job.task.index()] = Some(id));

        let supplies = |row: &Rc<Machine>| resources.iter().map(|resource| resource.supply_of(row)).collect();
        Ok(Self {
            supplies: scenario.machines.iter().map(supplies).collect(),
            density_ranks: falling_ranks(&densities),
            delta: scenario.admit.delta.unwrap_or_else(|| scenario.default_delta()),
            notes: ignored::notes(scenario, "Admit", IGNORED),
            cluster,
            jobs,
            job_of,
            resources,
            whole,
            needs,
            densities,
            mean_speed,
            unscheduled,
        })
    }

    pub fn needs(&self, job: JobId) -> &[f64] {
        &self.needs[self.jobs[job].kind]
    }

    pub fn needs_of(&self, jobs: impl IntoIterator<Item = JobId>) -> Vec<f64> {
        self.total(jobs.into_iter().map(|job| self.needs(job)))
    }

    pub fn value_of(&self, jobs: &[JobId]) -> f64 {
        sum(jobs.iter().map(|&job| self.jobs[job].value))
    }

    /// Local, then grid.
    pub fn values_by_stream(&self, jobs: impl Iterator<Item = JobId>) -> [f64; 2] {
        let mut values = [0.0; 2];
        jobs.map(|job| &self.jobs[job]).for_each(|job| values[job.stream as usize] += job.value);
        values
    }

    /// The pool that these rows of machines make.
    pub fn pool_of(&self, rows: impl Iterator<Item = usize>) -> Vec<f64> {
        self.total(rows.map(|row| &*self.supplies[row]))
    }

    fn total<'a>(&self, parts: impl Iterator<Item = &'a [f64]>) -> Vec<f64> {
        let mut total = vec![0.0; self.resources.len()];
        parts.for_each(|part| total.iter_mut().zip(part).for_each(|(total, amount)| *total += amount));
        total
    }
}

/// The library's sum of nothing is -0, which would be written as such.
pub fn sum(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.fold(0.0, |sum, number| sum + number)
}

/// An amount with room for the rounding of sums, so that a plain `<=` tells what fits into it.
pub fn padded(amount: f64) -> f64 {
    amount * (1.0 + 4e-10)
}

fn check_size(jobs: usize, resources: usize) -> Result<(), Problem> {
    let most_jobs = MOST_JOBS.min(MOST_CELLS / resources.max(1));
    if resources > MOST_RESOURCES {
        let cause =
            format!("they ask for {} resources, and Admit takes {MOST_RESOURCES}", grouped(resources));
        Err(Problem::new("tasks", cause, "Leave out the needs that never run short"))
    } else if jobs > most_jobs {
        let with = if most_jobs < MOST_JOBS { format!(" with {resources} resources") } else { String::new() };
        let cause = format!("there are {} jobs, and Admit takes {}{with}", grouped(jobs), grouped(most_jobs));
        Err(Problem::new("tasks", cause, "Use fewer, such as the first part of a log"))
    } else {
        Ok(())
    }
}

fn obstacle(scenario: &Scenario, task: &Task, pool: &BTreeMap<&Resource, f64>) -> Option<Rc<str>> {
    let shortage = |resource: Resource| {
        let (need, all) = (resource.need_of(task), *pool.get(&resource)?);
        let is_close = significant(need, 6) == significant(all, 6);
        let write = |amount| if is_close { exact(amount) } else { significant(amount, 6) };
        let needed = match &resource {
            Resource::Memory => format!("{} GiB of memory", write(need)),
            Resource::Counted(name) => format!("{} of {}", write(need), quoted(name)),
            Resource::Cores => resource.with_unit(&write(need)),
        };
        let there = if all == 0.0 { "none".into() } else { write(all) };
        (need > padded(all)).then(|| format!("it needs {needed}, and the whole pool has {there}").into())
    };
    if task.is_service() {
        Some("it is a service with no work, which only Place can run".into())
    } else if task.total_work().is_none() {
        Some("it has times for single machines but no work, which the pool needs".into())
    } else if scenario.machines.iter().all(|machine| machine.count == 0) {
        Some("there is no machine".into())
    } else {
        Resource::asked_by(task).find_map(shortage)
    }
}

/// 0 for the highest. Numbers that are equal within the tolerance share a rank.
fn falling_ranks(numbers: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..numbers.len()).collect();
    order.sort_by(|&a, &b| numbers[b].total_cmp(&numbers[a]));
    let mut ranks = vec![0; numbers.len()];
    for (rank, group) in order.chunk_by(|&a, &b| equal(numbers[a], numbers[b])).enumerate() {
        group.iter().for_each(|&index| ranks[index] = rank);
    }
    ranks
}
