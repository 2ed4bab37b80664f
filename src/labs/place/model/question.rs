//! What a question names, and the scenario that it is answered on.

use crate::base::problem::Problem;
use crate::base::words::{nearest, quoted};
use crate::scenario::pod::HOSTNAME;
use crate::scenario::rule::{NAME_KEY, Rule};
use crate::scenario::{Cluster, Entry, FreshNames, Machine, MachineId, Scenario, Task, TaskId};
use std::collections::BTreeSet;
use std::rc::Rc;

/// Taints under this prefix tell of one node's state, such as a cordon.
const STATE_TAINTS: &str = "node.kubernetes.io/";
const CONTROL_PLANE: [&str; 2] = ["node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master"];

fn unknown(cause: String, typed: &str, known: Vec<&str>, otherwise: String) -> Problem {
    let remedy =
        nearest(typed, known).map(|name| say!("Write {name} if that is what you meant", name = quoted(name)));
    Problem::new(say!("the question"), cause, remedy.unwrap_or(otherwise))
}

/// A node by its name, or all the copies of an entry.
pub(crate) fn nodes_named(cluster: &Cluster, name: &str) -> Result<Vec<usize>, Problem> {
    let is_named = |&node: &MachineId| {
        let entry = &cluster.machine(node).name;
        name == entry || (name.starts_with(entry.as_str()) && name == cluster.machine_name(node))
    };
    let nodes: Vec<usize> = cluster.machines().filter(is_named).map(MachineId::index).collect();
    if nodes.is_empty() {
        let names = cluster.scenario().machines.iter().map(|machine| machine.name.as_str()).collect();
        let cause = say!("no node is named {name}", name = quoted(name));
        return Err(unknown(cause, name, names, say!("Give the name of one of the scenario's machines")));
    }
    Ok(nodes)
}

/// Each is a name or `key=value`.
pub(crate) fn nodes_picked(cluster: &Cluster, picks: &[String]) -> Result<Vec<usize>, Problem> {
    let mut all = BTreeSet::new();
    for pick in picks {
        match (nodes_named(cluster, pick), pick.split_once('=')) {
            (Err(_), Some((key, value))) => all.extend(nodes_labelled(cluster, key, value)?),
            (named, _) => all.extend(named?),
        }
    }
    Ok(Vec::from_iter(all))
}

fn nodes_labelled(cluster: &Cluster, key: &str, value: &str) -> Result<Vec<usize>, Problem> {
    let labelled = cluster.machines().filter(|&node| cluster.machine(node).label(key) == Some(value));
    let nodes: Vec<usize> = labelled.map(MachineId::index).collect();
    if nodes.is_empty() {
        let labels = cluster.scenario().machines.iter().flat_map(|machine| &machine.labels);
        let known: BTreeSet<String> = labels.map(|(key, value)| format!("{key}={value}")).collect();
        let typed = format!("{key}={value}");
        let cause = say!("no node has the label {label}", label = quoted(&typed));
        let remedy = say!("Give the whole key, as in topology.kubernetes.io/zone=a");
        return Err(unknown(cause, &typed, known.iter().map(String::as_str).collect(), remedy));
    }
    Ok(nodes)
}

/// The entry with this name, or with a copy of this name, or else the first pod of a controller of this name.
fn row_named(cluster: &Cluster, name: &str) -> Result<usize, Problem> {
    let tasks = &cluster.scenario().tasks;
    let is_owned = |task: &Rc<Task>| {
        task.kubernetes
            .as_ref()
            .is_some_and(|pod| !pod.terminating && (pod.workload() == Some(name) || pod.owner == name))
    };
    (tasks.iter().position(|task| task.name == name))
        .or_else(|| copy_named(cluster, name).map(|pod| cluster.task_row(pod)))
        .or_else(|| tasks.iter().position(is_owned))
        .ok_or_else(|| no_such_pod(cluster, name))
}

fn no_such_pod(cluster: &Cluster, name: &str) -> Problem {
    let names = cluster.scenario().tasks.iter().map(|task| task.name.as_str()).collect();
    let cause = say!("no pod is named {name}", name = quoted(name));
    unknown(cause, name, names, say!("Give the name of one of the scenario's tasks, or of a copy"))
}

fn copy_named(cluster: &Cluster, name: &str) -> Option<TaskId> {
    cluster.tasks().find(|&pod| name.starts_with(&cluster.task(pod).name) && name == cluster.task_name(pod))
}

/// An entry's name stands for its first copy.
pub(super) fn pod_named(cluster: &Cluster, name: &str) -> Result<TaskId, Problem> {
    let first = || cluster.tasks().find(|&pod| cluster.task(pod).name == name);
    copy_named(cluster, name).or_else(first).ok_or_else(|| no_such_pod(cluster, name))
}

/// A new pod like this one, with nothing of its past or of its own node.
fn replica(task: &Task) -> Task {
    let mut copy = Task { count: 1, node: None, daemon: false, autoscale: None, ..task.clone() };
    if let Some(pod) = &mut copy.kubernetes {
        pod.running = false;
        pod.terminating = false;
        pod.gates.clear();
        // A DaemonSet ties each of its pods to one node by a rule.
        if pod.is_of_its_node() && !task.daemon {
            copy.rules.retain(|rule| !names_a_node(rule));
        }
    }
    copy
}

fn names_a_node(rule: &Rule) -> bool {
    rule.conditions().any(|condition| condition.key() == NAME_KEY)
}

/// The scenario with one more task at its end, the probe, which stands for further copies of the named pod.
pub(crate) fn with_probe(cluster: &Cluster, name: &str) -> Result<Scenario, Problem> {
    let mut scenario = cluster.scenario().clone();
    let probe = replica(&scenario.tasks[row_named(cluster, name)?]);
    scenario.tasks.push(Rc::new(Task { name: say!("another {name}", name), ..probe }));
    Ok(scenario)
}

pub(crate) fn is_control_plane(machine: &Machine) -> bool {
    CONTROL_PLANE.iter().any(|key| machine.labels.contains_key(*key))
}

/// The scenario with more nodes like this one, and their daemons. Nodes and pods keep their numbers.
pub(crate) fn grown(cluster: &Cluster, like: usize, count: u32) -> Scenario {
    let mut scenario = cluster.scenario().clone();
    let original = cluster.machine(MachineId(like as u32));
    let original_name = cluster.machine_name(MachineId(like as u32));
    let name = FreshNames::beside(&scenario.machines).take(&format!("{}-new", original.name), u32::MAX);
    let mut new = Machine { name, count, outages: Vec::new(), ..original.clone() };
    new.taints.retain(|taint| !taint.key.starts_with(STATE_TAINTS));
    new.kubernetes.iter_mut().for_each(|facts| facts.images.clear());
    if new.kubernetes.is_some() || new.labels.contains_key(HOSTNAME) {
        new.labels.insert(HOSTNAME.into(), new.name.clone());
    }
    for task in &mut scenario.tasks {
        if let Some(&seconds) = task.times.get(&original_name).or_else(|| task.times.get(&original.name)) {
            Rc::make_mut(task).times.insert(new.name.clone(), seconds);
        }
    }

    let comes_with_it = |task: &&Rc<Task>| match &task.node {
        Some(node) => *node == original_name && task.belongs_to_its_node() && !task.is_terminating(),
        None => task.daemon && task.is_meant_for(&new),
    };
    let daemons: Vec<Task> = scenario.tasks.iter().filter(comes_with_it).map(|task| replica(task)).collect();
    for node in (1..=count).map(|copy| new.copy_name(copy)) {
        let on_it = |daemon: &Task| Task {
            name: format!("{}@{node}", daemon.name),
            node: Some(node.clone()),
            ..daemon.clone()
        };
        scenario.tasks.extend(daemons.iter().map(on_it).map(Rc::new));
    }
    scenario.machines.push(Rc::new(new));
    scenario
}
