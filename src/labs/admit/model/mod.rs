//! The scenario as Admit sees it: one pool, and the jobs that could run on it.

mod resource;

use crate::base::number::equal;
use crate::base::order::Orderable;
use crate::base::problem::Problem;
use crate::base::words::grouped;
use crate::labs::ignored::{self, FieldsRead, LabFields};
use crate::labs::waits::Waits;
use crate::scenario::{Cluster, Machine, Scenario, Stream, Task, TaskId};
use crate::schedule::Unscheduled;
use resource::Resource;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const MOST_JOBS: usize = 200_000;
const MOST_RESOURCES: usize = 100;
/// Jobs times resources, which is the size of the largest knapsack.
const MOST_CELLS: usize = 2_000_000;
pub const FIELDS: LabFields = LabFields {
    machines: {
        use crate::scenario::MachineField::*;
        FieldsRead { with_box: &[Cores, Memory, Speed, Resources, Outages], without_box: &[] }
    },
    tasks: {
        use crate::scenario::TaskField::*;
        FieldsRead {
            with_box: &[Value, Cores, Stream, Work, Arrival, Memory, Needs, After],
            without_box: &[],
        }
    },
    reads_preferences: false,
};

pub(super) const STREAMS: [Stream; 2] = [Stream::Local, Stream::Grid];

/// Jobs are numbered by arrival, and then by their place in the scenario.
pub(crate) type JobId = usize;

pub(crate) struct Job {
    pub task: TaskId,
    /// Jobs of one kind have the same value and needs.
    pub kind: usize,
    pub value: f64,
    pub stream: Stream,
    pub arrival: f64,
    pub seconds: f64,
}

pub(crate) struct Model {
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
    density_ranks: Vec<usize>,
    pub mean_speed: f64,
    /// Means over time count from here.
    pub first_arrival: f64,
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

        let reasons: Vec<Option<Rc<str>>> =
            scenario.tasks.iter().map(|task| obstacle(scenario, task, &pool).map(Rc::from)).collect();
        let listed = |task| Some(Unscheduled { task, reason: reasons[cluster.task_row(task)].clone()? });
        let mut unscheduled: Vec<Unscheduled> = cluster.tasks().filter_map(listed).collect();
        waits.strand(&cluster, &mut unscheduled);

        let resources: Vec<Resource> =
            asked.iter().filter(|resource| pool[resource] > 0.0).cloned().collect();
        let whole: Vec<f64> = resources.iter().map(|resource| pool[resource]).collect();
        let speeds = sum(cluster.machines().map(|machine| cluster.machine(machine).speed));
        let mean_speed = speeds / cluster.machines().len().max(1) as f64;

        let mut kinds = BTreeMap::new();
        let mut needs = Vec::new();
        let mut densities = Vec::new();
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
        jobs.order_by(|a, b| a.arrival.total_cmp(&b.arrival));
        let mut job_of = vec![None; cluster.tasks().len()];
        jobs.iter().enumerate().for_each(|(id, job)| job_of[job.task.index()] = Some(id));

        let supplies = |row: &Rc<Machine>| resources.iter().map(|resource| resource.supply_of(row)).collect();
        Ok(Self {
            supplies: scenario.machines.iter().map(supplies).collect(),
            first_arrival: cluster.first_arrival(),
            density_ranks: falling_ranks(&densities),
            delta: scenario.admit.delta.unwrap_or_else(|| scenario.default_delta()),
            notes: ignored::notes(scenario, &say!("Admit"), &FIELDS),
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

    /// 0 for the jobs that give the most value for their size.
    pub(super) fn density_rank(&self, job: JobId) -> usize {
        self.density_ranks[self.jobs[job].kind]
    }

    pub(super) fn needs_of(&self, jobs: impl IntoIterator<Item = JobId>) -> Vec<f64> {
        self.total(jobs.into_iter().map(|job| self.needs(job)))
    }

    pub(super) fn value_of(&self, jobs: &[JobId]) -> f64 {
        sum(jobs.iter().map(|&job| self.jobs[job].value))
    }

    /// Local, then grid.
    pub(super) fn values_by_stream(&self, jobs: impl Iterator<Item = JobId>) -> [f64; 2] {
        let mut values = [0.0; 2];
        jobs.map(|job| &self.jobs[job]).for_each(|job| values[job.stream as usize] += job.value);
        values
    }

    /// The pool that these rows of machines make.
    pub(super) fn pool_of(&self, rows: impl Iterator<Item = usize>) -> Vec<f64> {
        self.total(rows.map(|row| &*self.supplies[row]))
    }

    fn total<'a>(&self, parts: impl Iterator<Item = &'a [f64]>) -> Vec<f64> {
        let mut total = vec![0.0; self.resources.len()];
        parts.for_each(|part| total.iter_mut().zip(part).for_each(|(total, amount)| *total += amount));
        total
    }
}

pub(super) fn other(stream: Stream) -> Stream {
    if stream == Stream::Local { Stream::Grid } else { Stream::Local }
}

/// The library's sum of nothing is -0, which would be written as such.
pub(super) fn sum(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.fold(0.0, |sum, number| sum + number)
}

/// An amount with room for the rounding of sums, so that a plain `<=` tells what fits into it.
pub(super) fn padded(amount: f64) -> f64 {
    amount * (1.0 + 4e-10)
}

fn check_size(jobs: usize, resources: usize) -> Result<(), Problem> {
    let most_jobs = MOST_JOBS.min(MOST_CELLS / resources.max(1));
    if resources > MOST_RESOURCES {
        let count = grouped(resources);
        let cause =
            say!("they ask for {count} resources, and Admit takes {most}", count, most = MOST_RESOURCES);
        return Err(Problem::new("tasks", cause, say!("Leave out the needs that never run short")));
    }
    if jobs <= most_jobs {
        return Ok(());
    }
    let count = grouped(jobs);
    let most = grouped(most_jobs);
    let cause = if most_jobs < MOST_JOBS {
        say!(
            "there are {count} jobs, and Admit takes {most} with {resources} resources",
            count,
            most,
            resources
        )
    } else {
        say!("there are {count} jobs, and Admit takes {most}", count, most)
    };
    Err(Problem::new("tasks", cause, say!("Use fewer, such as the first part of a log")))
}

fn obstacle(scenario: &Scenario, task: &Task, pool: &BTreeMap<&Resource, f64>) -> Option<String> {
    let shortage = |resource: Resource| {
        let need = resource.need_of(task);
        let all = *pool.get(&resource)?;
        (need > padded(all)).then(|| resource.shortage(need, all))
    };
    if task.is_service() {
        Some(say!("it is a service with no work, which only Place can run"))
    } else if task.total_work().is_none() {
        Some(say!("it has times for single machines but no work, which the pool needs"))
    } else if scenario.machines.iter().all(|machine| machine.count == 0) {
        Some(say!("there is no machine"))
    } else {
        Resource::asked_by(task).find_map(shortage)
    }
}

/// 0 for the highest. Numbers that are equal within the tolerance share a rank.
fn falling_ranks(numbers: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..numbers.len()).collect();
    order.order_by(|&a, &b| numbers[b].total_cmp(&numbers[a]));
    let mut ranks = vec![0; numbers.len()];
    for (rank, group) in order.chunk_by(|&a, &b| equal(numbers[a], numbers[b])).enumerate() {
        group.iter().for_each(|&index| ranks[index] = rank);
    }
    ranks
}
