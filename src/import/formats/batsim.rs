//! Reads a Batsim workload: jobs, each of which runs a profile on some of the platform's resources.

use crate::base::limits;
use crate::base::problem::{Problem, Problems};
use crate::base::words::quoted;
use crate::import::format::{File, Format, json_problem};
use crate::import::imported::Imported;
use crate::import::log::{Log, LoggedJob};
use crate::import::source::Contents;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

pub(super) const FORMAT: Format = Format {
    recognises: |file| file.has_key("nb_res") || file.has_key("jobs") && file.has_key("profiles"),
    read: |file| read(file).map(Contents::Log),
};

#[derive(Deserialize)]
struct Workload {
    nb_res: Option<f64>,
    jobs: Vec<Job>,
    profiles: BTreeMap<String, Profile>,
}

#[derive(Deserialize)]
struct Job {
    id: Value,
    subtime: f64,
    res: f64,
    profile: Value,
    walltime: Option<f64>,
    /// These two are no part of the format, but are what its users add.
    user: Option<Value>,
    #[serde(default, alias = "deps")]
    dependencies: Vec<Value>,
}

#[derive(Deserialize)]
struct Profile {
    #[serde(rename = "type")]
    kind: String,
    delay: Option<f64>,
    /// Operations: for each host, or a list by host.
    #[serde(default)]
    cpu: Value,
    #[serde(default)]
    generation_strategy: String,
    seq: Option<Vec<Value>>,
    #[serde(alias = "nb")]
    repeat: Option<f64>,
}

/// What a profile asks of each host.
#[derive(Clone, Copy, Default)]
struct Demand {
    seconds: f64,
    operations: f64,
    /// To be divided among the hosts.
    shared_operations: f64,
}

/// `None` for a profile whose time only a simulation of the platform can tell.
type Demands<'a> = BTreeMap<&'a str, Option<Demand>>;

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Workload {
    fn demand<'a>(
        &'a self,
        name: &str,
        depth: usize,
        known: &mut Demands<'a>,
    ) -> Result<Option<Demand>, Problem> {
        let place = || say!("profile {name}", name = quoted(name));
        let missing =
            || Problem::new(place(), say!("it is used and not defined"), say!("Add it under profiles"));
        let (name, profile) = self.profiles.get_key_value(name).ok_or_else(missing)?;
        if let Some(&demand) = known.get(name.as_str()) {
            return Ok(demand);
        } else if depth > limits::NESTING {
            let cause =
                say!("it holds itself, or is nested deeper than the limit of {most}", most = limits::NESTING);
            return Err(Problem::new(place(), cause, say!("Correct its seq")));
        }
        let mut demand = Some(Demand::default());
        if let Some(names) = &profile.seq {
            let times = profile.repeat.unwrap_or(1.0);
            for name in names {
                let part = self.demand(&text(name), depth + 1, known)?;
                demand = demand.zip(part).map(|(sum, part)| Demand {
                    seconds: sum.seconds + times * part.seconds,
                    operations: sum.operations + times * part.operations,
                    shared_operations: sum.shared_operations + times * part.shared_operations,
                });
            }
        } else {
            demand = profile.own_demand();
        }
        known.insert(name, demand);
        Ok(demand)
    }
}

impl Profile {
    fn own_demand(&self) -> Option<Demand> {
        if let Some(seconds) = self.delay {
            return Some(Demand { seconds, ..Demand::default() });
        }
        let busiest = || self.cpu.as_array()?.iter().filter_map(Value::as_f64).reduce(f64::max);
        let operations = self.cpu.as_f64().or_else(busiest)?;
        Some(if self.kind.ends_with("total") || self.generation_strategy.ends_with("SpreadUniformly") {
            Demand { shared_operations: operations, ..Demand::default() }
        } else {
            Demand { operations, ..Demand::default() }
        })
    }
}

fn read(file: &File) -> Result<Log, Problems> {
    let workload: Workload = serde_json::from_str(file.text)
        .map_err(|error| json_problem(&error, say!("Check it against Batsim's description of a workload")))?;
    let name = |id: &Value| if id.is_number() { format!("job-{id}") } else { text(id) };
    let mut known = Demands::new();
    let mut jobs = Vec::new();
    let mut untimed = Vec::new();
    let mut computing = 0_usize;
    for job in &workload.jobs {
        let profile = text(&job.profile);
        let Some(demand) = workload.demand(&profile, 0, &mut known)? else {
            untimed.push(&workload.profiles[&profile].kind);
            continue;
        };
        let operations = demand.operations + demand.shared_operations / job.res.max(1.0);
        computing += usize::from(operations > 0.0);
        jobs.push(LoggedJob {
            name: name(&job.id),
            submitted: Some(job.subtime),
            seconds: demand.seconds + operations / 1e9,
            processors: job.res,
            requested: job.walltime,
            user: job.user.as_ref().map(text),
            after: job.dependencies.iter().map(name).collect(),
            ..LoggedJob::default()
        });
    }
    if jobs.is_empty() {
        let cause = match untimed.first() {
            Some(kind) => say!(
                "this Batsim workload has only profiles such as {kind}, which give no run time",
                kind = quoted(kind)
            ),
            None => say!("this Batsim workload has no jobs"),
        };
        return Err(Problem::new(
            "jobs",
            cause,
            say!("Use jobs with a delay profile, or import the table of jobs that Batsim writes"),
        )
        .into());
    }
    let mut read = Imported::default();
    read.notes.push(say!(
        "Read {count} job from a Batsim workload. Work is its profile's delay, and the estimate its walltime."
            | "Read {count} jobs from a Batsim workload. Work is a profile's delay, and the estimate a job's walltime.",
        count = workload.jobs.len()
    ));
    if let Some(kind) = untimed.first() {
        read.warn(say!(
            "Warning: skipped {count} job whose profile gives no run time, being of the type {kind}."
                | "Warning: skipped {count} jobs whose profiles give no run time, being of types such as {kind}.",
            count = untimed.len(),
            kind = quoted(kind)
        ));
    }
    if computing > 0 {
        read.warn(say!(
            "Warning: {count} job computes, with no delay given. Its work is the billions of operations on its busiest host, without communication."
                | "Warning: {count} jobs compute, with no delay given. Their work is the billions of operations on the busiest host, without communication.",
            count = computing
        ));
    }
    let count = jobs
        .iter()
        .filter(|job| job.requested.is_some_and(|limit| limit > 0.0 && limit < job.seconds))
        .count();
    read.notes.extend((count > 0).then(|| {
        say!(
            "{count} job runs past its walltime, where Batsim would stop it."
                | "{count} jobs run past their walltime, where Batsim would stop them.",
            count
        )
    }));
    let processors = workload.nb_res.filter(|width| (1.0..=limits::LARGEST_NUMBER).contains(width));
    Ok(Log::new(file.name, say!("a Batsim workload"), jobs, processors, read))
}
