//! Reads a WfCommons workflow: WfFormat 1.0 to 1.5.

mod schema;

use crate::base::problem::{Problem, Problems};
use crate::base::units::significant;
use crate::base::words::{nearest, quoted, shortened};
use crate::import::format::{File, Format, json_problem};
use crate::import::imported::{Recording, title};
use crate::import::own_machines::OwnMachines;
use crate::import::source::Contents;
use crate::import::workflow::{Step, Workflow};
use crate::scenario::{FreshNames, Machine, Task};
use schema::{Instance, Node, Section, WorkflowTask};
use std::collections::BTreeMap;
use std::rc::Rc;

pub(super) const FORMAT: Format =
    Format { recognises: |file| file.has_key("workflow"), read: |file| read(file).map(Contents::Workflow) };

const VERSIONS: [&str; 6] = ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5"];
const GIBIBYTE: f64 = 1024.0 * 1024.0 * 1024.0;

fn read(file: &File) -> Result<Workflow, Problems> {
    let Instance { name, version, workflow } = serde_json::from_str(file.text)
        .map_err(|error| json_problem(&error, say!("Check it against WfFormat's schema")))?;
    let specification = workflow.specification.as_deref().unwrap_or(&workflow);
    let execution = workflow.execution.as_deref().unwrap_or(&workflow);
    if specification.tasks().is_empty() {
        let remedy = say!("List them under workflow.specification.tasks, workflow.tasks or workflow.jobs");
        return Err(Problem::new("workflow", say!("it has no tasks"), remedy).into());
    }
    let steps = steps(specification, execution, workflow.specification.is_some())?;
    let name = name.map_or_else(|| title(file.name), |name| shortened(&name, 200));
    let mut result = Workflow::with_optional_inputs(say!("a WfCommons workflow"), name, steps)?;
    let read = &mut result.read;
    read.notes.push(say!("Work is the run time in seconds."));
    let nodes = execution.machines.as_deref().unwrap_or_default();
    let makespan = execution.makespan_in_seconds.or(execution.makespan);
    if let Some(makespan) = makespan.filter(|&makespan| makespan > 0.0) {
        let seconds = significant(makespan, 6);
        read.notes.push(match nodes.len() {
            0 => say!("The recorded run took {seconds} s.", seconds),
            count => say!(
                "The recorded run took {seconds} s on {count} machine."
                    | "The recorded run took {seconds} s on {count} machines.",
                count,
                seconds
            ),
        });
    }
    let version = version.map(|version| version.as_str().map_or_else(|| version.to_string(), str::to_owned));
    if let Some(version) = version.filter(|version| !VERSIONS.contains(&version.as_str())) {
        read.warn(say!(
            "Warning: WfFormat {version} is not among 1.0 to 1.5, and was read as if it were.",
            version = quoted(&version)
        ));
    }
    read.own = (!nodes.is_empty()).then(|| OwnMachines::of_workflow(machines(nodes)));
    read.recording = Some(gigahertz(nodes).map_or(Recording::Unknown, Recording::Stated));
    Ok(result)
}

/// The mean of the clocks that are recorded.
fn gigahertz(nodes: &[Node]) -> Option<f64> {
    let clocks = nodes.iter().filter_map(|node| node.cpu.speed_in_megahertz.or(node.cpu.speed));
    let clocks: Vec<f64> = clocks.filter(|clock| (100.0..10_000.0).contains(clock)).collect();
    (!clocks.is_empty()).then(|| (clocks.iter().sum::<f64>() / clocks.len() as f64).round() / 1000.0)
}

/// Tasks refer to each other by name before 1.5, and by id from then on.
fn steps(specification: &Section, execution: &Section, by_id: bool) -> Result<Vec<Step>, Problems> {
    let jobs = specification.tasks();
    let key = |job: &'_ WorkflowTask| {
        let (first, second) = if by_id { (&job.id, &job.name) } else { (&job.name, &job.id) };
        first.as_ref().or(second.as_ref()).cloned().unwrap_or_default()
    };
    let keys: Vec<String> = jobs.iter().map(key).collect();
    let mut problems = Problems::default();
    let mut indices: BTreeMap<&str, usize> = BTreeMap::new();
    for (index, key) in keys.iter().enumerate() {
        if let Some(first) = indices.insert(key, index) {
            let cause = say!("{name} also names tasks[{first}]", first, name = quoted(key));
            problems.push(Problem::new(format!("tasks[{index}]"), cause, say!("Rename one of them")));
        }
    }
    // Some writers use the other one.
    for (index, job) in jobs.iter().enumerate() {
        for other in job.id.iter().chain(&job.name) {
            indices.entry(other).or_insert(index);
        }
    }
    let parents = parents(jobs, &indices, &mut problems);
    let runs: BTreeMap<String, &WorkflowTask> = execution.tasks().iter().map(|run| (key(run), run)).collect();
    let sizes: BTreeMap<&str, f64> =
        specification.files.iter().map(|file| (file.id.as_str(), file.bytes())).collect();
    let mut steps = Vec::with_capacity(jobs.len());
    for (index, (job, parents)) in jobs.iter().zip(parents).enumerate() {
        let run = runs.get(&keys[index]).copied().unwrap_or(job);
        let work = run.runtime_in_seconds.or(run.runtime);
        if work.is_none() {
            let cause = say!("{task} has no run time", task = quoted(&keys[index]));
            problems.push(Problem::new(
                format!("tasks[{index}]"),
                cause,
                say!("Use an instance that records an execution"),
            ));
        }
        let files = |link: &str, ids: &[String]| {
            let listed = job.files.iter().filter(|file| file.link == link);
            let listed = listed.map(|file| ([&*file.id, &*file.name].concat(), file.bytes()));
            let named = ids.iter().filter_map(|id| Some((id.clone(), *sizes.get(id.as_str())?)));
            listed.chain(named).collect()
        };
        let task = Task {
            name: keys[index].clone(),
            work,
            cores: run.core_count.or(run.cores).filter(|&cores| cores > 0.0).unwrap_or(1.0),
            memory: gibibytes(run.memory, run.memory_in_bytes).unwrap_or(0.0),
            ..Task::default()
        };
        let reads = files("input", &job.input_files);
        steps.push(Step { task, parents, reads, writes: files("output", &job.output_files) });
    }
    problems.or(steps)
}

/// An edge counts once, whether the child lists it, the parent, or both.
fn parents(
    jobs: &[WorkflowTask],
    indices: &BTreeMap<&str, usize>,
    problems: &mut Problems,
) -> Vec<BTreeMap<usize, f64>> {
    let mut parents = vec![BTreeMap::new(); jobs.len()];
    for (index, job) in jobs.iter().enumerate() {
        for (list, names) in [("parents", &job.parents), ("children", &job.children)] {
            for name in names {
                let Some(&other) = indices.get(name.as_str()) else {
                    let near = if problems.is_full() { None } else { nearest(name, indices.keys().copied()) };
                    let remedy = near.map_or(say!("Add that task, or remove the name"), |near| {
                        say!("Write {name} if that is what you meant", name = quoted(near))
                    });
                    let cause = say!("no task is named {name}", name = quoted(name));
                    problems.push(Problem::new(format!("tasks[{index}].{list}"), cause, remedy));
                    break;
                };
                let (child, parent) = if list == "parents" { (index, other) } else { (other, index) };
                parents[child].insert(parent, 0.0);
            }
        }
    }
    parents
}

fn machines(nodes: &[Node]) -> Vec<Rc<Machine>> {
    let mut names = FreshNames::default();
    let machine = |node: &Node| Machine {
        name: names.take(
            node.node_name
                .as_deref()
                .or(node.code.as_deref())
                .filter(|name| !name.trim().is_empty())
                .unwrap_or("machine"),
            1,
        ),
        cores: node.cpu.core_count.or(node.cpu.count).filter(|&cores| cores > 0.0).unwrap_or(1.0),
        memory: gibibytes(node.memory, node.memory_in_bytes),
        ..Machine::default()
    };
    nodes.iter().map(machine).map(Rc::new).collect()
}

fn gibibytes(kilobytes: Option<f64>, bytes: Option<f64>) -> Option<f64> {
    bytes
        .or(kilobytes.map(|kilobytes| kilobytes * 1000.0))
        .filter(|&bytes| bytes > 0.0)
        .map(|bytes| bytes / GIBIBYTE)
}
