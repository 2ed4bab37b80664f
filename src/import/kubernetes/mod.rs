//! Kubernetes nodes, pods and workloads. `docs/kubernetes.md` says what each field becomes.

mod affinity;
mod documents;
mod lines;
mod node;
mod notes;
mod object;
mod pod;
mod quantity;
mod requests;

use super::{Imported, title};
use crate::base::problem::{Problem, Problems};
use crate::scenario::{FreshNames, Scenario, Task};
use object::{Body, Object};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The label in which a pod keeps its namespace, so that rules about other pods can ask for it.
const NAMESPACE_KEY: &str = "metadata.namespace";

/// The prefix of the labels in the cluster of Altran's dissertation.
const DISSERTATION_PREFIX: &str = "ppgcomp.unioeste.br/";

pub fn recognises(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(256 * 1024)];
    let has = |key: &str| {
        head.match_indices(key).any(|(at, _)| {
            let starts_word =
                !head[..at].ends_with(|before: char| before.is_alphanumeric() || "._-/".contains(before));
            starts_word && head[at + key.len()..].trim_start_matches(['"', '\'', ' ']).starts_with(':')
        })
    };
    let is_object =
        has("apiVersion") && (has("kind") || has("items")) || has("kind") && has("metadata") && has("spec");
    is_table(text) || is_object && !(has("version") && (has("machines") || has("tasks")) && !has("metadata"))
}

/// What kubectl prints unless it is asked for YAML or JSON.
fn is_table(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or_default();
    let headings: Vec<&str> = first.split_whitespace().take(8).collect();
    ["NAME", "AGE"].iter().all(|heading| headings.contains(heading))
        && ["STATUS", "READY"].iter().any(|heading| headings.contains(heading))
}

pub fn read(name: &str, text: &str) -> Result<Imported, Problems> {
    if is_table(text) {
        let cause = "this is kubectl's table, which has no sizes or labels";
        return Err(Problem::new("line 1", cause, "Add -o yaml to the kubectl command").into());
    }
    let mut objects = documents::read(text)?;
    set_aside_owners(&mut objects);
    let mut scenario = Scenario { name: title(name), ..Scenario::default() };
    let (mut node_names, mut task_names) = (FreshNames::default(), FreshNames::default());
    let mut namespaces: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for object in objects.iter().filter(|object| matches!(object.body, Body::Pods(_))) {
        namespaces.entry(&object.name).or_default().insert(&object.namespace);
    }
    for object in &objects {
        match &object.body {
            Body::Node(machine) => {
                let mut machine = machine.clone();
                Rc::make_mut(&mut machine).name = node_names.take(&object.name, 1);
                scenario.machines.push(machine);
            }
            Body::Pods(task) => {
                let is_shared = namespaces[&*object.name].len() > 1;
                let wanted = if is_shared {
                    format!("{}/{}", object.namespace, object.name)
                } else {
                    object.name.clone()
                };
                scenario
                    .tasks
                    .push(Rc::new(Task { name: task_names.take(&wanted, task.count), ..Task::clone(task) }));
            }
            Body::Skipped(_) => {}
        }
    }
    let notes = notes::write(&objects, &scenario);
    if scenario.machines.is_empty() && scenario.tasks.is_empty() {
        let cause = format!("it holds no nodes, pods or workloads to place. {}", notes[1..].join(" "));
        let remedy = "Give Nodes, Pods, Deployments, StatefulSets, ReplicaSets, DaemonSets or Jobs";
        return Err(Problem::new("the text", cause.trim_end_matches([' ', '.']), remedy).into());
    }
    Ok(Imported { scenario: scenario.validated()?, notes })
}

/// `kubectl get all` lists a Deployment, its ReplicaSets and their pods, which must count once.
fn set_aside_owners(objects: &mut [Object]) {
    let mut owners = BTreeSet::new();
    for object in objects.iter().filter(|object| matches!(object.body, Body::Pods(_))) {
        for (kind, name) in &object.owners {
            owners.insert((object.namespace.clone(), kind.clone(), name.clone()));
            // A ReplicaSet has its Deployment's name and a hash.
            let deployment = name.rsplit_once('-').filter(|_| kind == "ReplicaSet");
            owners.extend(
                deployment.map(|(name, _)| (object.namespace.clone(), "Deployment".into(), name.into())),
            );
        }
    }
    for object in objects.iter_mut().filter(|object| matches!(object.body, Body::Pods(_))) {
        if owners.contains(&(object.namespace.clone(), object.kind.clone(), object.name.clone())) {
            object.body = Body::Skipped(notes::Skip::Owner);
        }
    }
}
