//! Reads a WfCommons workflow: WfFormat 1.0 to 1.5.

mod format;

use super::imported::{Imported, title};
use crate::base::problem::{Problem, Problems};
use crate::base::units::significant;
use crate::base::words::{nearest, quoted, shortened, task_count};
use crate::scenario::{FreshNames, Machine, Scenario, Task};
use format::{Instance, Node, Section, WorkflowTask};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const VERSIONS: [&str; 6] = ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5"];
const GIBIBYTE: f64 = 1024.0 * 1024.0 * 1024.0;

pub struct Workflow {
    pub(super) tasks: Imported,
    /// Those that it was recorded on. Their speed is 1, so that a task takes as long as it did.
    pub(super) machines: Vec<Rc<Machine>>,
}

pub(super) fn recognises(text: &str) -> bool {
    #[derive(serde::Deserialize)]
    struct Top {
        workflow: Option<serde::de::IgnoredAny>,
    }
    let has_keys = || text.contains("\"schemaVersion\"");
    // A broken file still gets this format's messages if it has both keys.
    text.trim_start().starts_with('{')
        && text.contains("\"workflow\"")
        && serde_json::from_str::<Top>(text).map_or_else(|_| has_keys(), |top| top.workflow.is_some())
}

pub(super) fn read(name: &str, text: &str) -> Result<Workflow, Problems> {
    let Instance { name: own_name, version, workflow } =
        serde_json::from_str(text).map_err(syntax_problem)?;
    let specification = workflow.specification.as_deref().unwrap_or(&workflow);
    let execution = workflow.execution.as_deref().unwrap_or(&workflow);
    if specification.tasks.is_empty() {
        let remedy = say!("List them under workflow.specification.tasks, workflow.tasks or workflow.jobs");
        return Err(Problem::new("workflow", say!("it has no tasks"), remedy).into());
    }
    let tasks = tasks(specification, execution, workflow.specification.is_some())?;
    let edges: usize = tasks.iter().map(|task| task.after.len()).sum();
    let mut notes = vec![say!(
        "Read {tasks} and {dependencies}; none was skipped. Work is the run time in seconds.",
        tasks = task_count(tasks.len()),
        dependencies = say!("{count} dependency" | "{count} dependencies", count = edges)
    )];
    let machines = machines(execution.machines.as_deref().unwrap_or_default());
    if let Some(makespan) = execution.makespan.filter(|&makespan| makespan > 0.0) {
        let seconds = significant(makespan, 6);
        notes.push(match machines.len() {
            0 => say!("The recorded run took {seconds} s.", seconds),
            count => say!(
                "The recorded run took {seconds} s on {count} machine."
                    | "The recorded run took {seconds} s on {count} machines.",
                count,
                seconds
            ),
        });
    }
    let name = own_name.map_or_else(|| title(name), |name| shortened(&name, 200));
    let mut tasks = Imported::new(Scenario { name, tasks, ..Scenario::default() }.validated()?, notes);
    let version = version.map(|version| version.as_str().map_or_else(|| version.to_string(), str::to_owned));
    if let Some(version) = version.filter(|version| !VERSIONS.contains(&version.as_str())) {
        tasks.warn(say!(
            "Warning: WfFormat {version} is not among 1.0 to 1.5, and was read as if it were.",
            version = quoted(&version)
        ));
    }
    Ok(Workflow { tasks, machines })
}

fn syntax_problem(error: serde_json::Error) -> Problem {
    let message = error.to_string();
    let cause = message.rsplit_once(verbatim!(" at line ")).map_or(&*message, |(cause, _)| cause);
    let cause = if error.is_eof() { say!("the text ends too early") } else { shortened(cause, 200) };
    Problem::new(
        say!("line {line}, column {column}", line = error.line(), column = error.column()),
        cause,
        say!("Check it against WfFormat's schema"),
    )
}

/// Tasks refer to each other by name before 1.5, and by id from then on.
fn tasks(specification: &Section, execution: &Section, by_id: bool) -> Result<Vec<Rc<Task>>, Problems> {
    let jobs = &specification.tasks;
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
    let runs: BTreeMap<String, &WorkflowTask> = execution.tasks.iter().map(|run| (key(run), run)).collect();
    let sizes: BTreeMap<&str, f64> =
        specification.files.iter().map(|file| (file.id.as_str(), file.size)).collect();
    let mut tasks = Vec::with_capacity(jobs.len());
    for (index, job) in jobs.iter().enumerate() {
        let run = runs.get(&keys[index]).copied().unwrap_or(job);
        if run.runtime.is_none() {
            let cause = say!("{task} has no run time", task = quoted(&keys[index]));
            problems.push(Problem::new(
                format!("tasks[{index}]"),
                cause,
                say!("Use an instance that records an execution"),
            ));
        }
        let listed = job.files.iter().filter(|file| file.link == "input").map(|file| file.size);
        let named = job.input_files.iter().filter_map(|file| sizes.get(file.as_str()).copied());
        tasks.push(Rc::new(Task {
            name: keys[index].clone(),
            work: run.runtime,
            cores: run.cores.filter(|&cores| cores > 0.0).unwrap_or(1.0),
            memory: gibibytes(run.memory, run.memory_in_bytes).unwrap_or(0.0),
            size: listed.chain(named).fold(0.0, |sum, bytes| sum + bytes) / 1e6,
            after: parents[index].iter().map(|&parent| keys[parent].clone()).collect(),
            ..Task::default()
        }));
    }
    problems.or(tasks)
}

/// An edge counts once, whether the child lists it, the parent, or both.
fn parents(
    jobs: &[WorkflowTask],
    indices: &BTreeMap<&str, usize>,
    problems: &mut Problems,
) -> Vec<BTreeSet<usize>> {
    let mut parents = vec![BTreeSet::new(); jobs.len()];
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
                parents[child].insert(parent);
            }
        }
    }
    parents
}

fn machines(nodes: &[Node]) -> Vec<Rc<Machine>> {
    let mut names = FreshNames::default();
    let machine = |node: &Node| Machine {
        name: names
            .take(node.node_name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or("machine"), 1),
        cores: node.cpu.count.filter(|&cores| cores > 0.0).unwrap_or(1.0),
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
