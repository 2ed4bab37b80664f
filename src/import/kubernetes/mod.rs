//! Kubernetes nodes, pods and workloads. `docs/kubernetes.md` says what each field becomes.

mod affinity;
mod context;
mod documents;
mod lines;
mod node;
mod notes;
mod object;
mod pod;
mod prices;
mod quantity;
mod requests;
mod settings;

pub(super) use prices::apply_price_lists;

use super::imported::{Imported, title};
use crate::base::problem::{Problem, Problems};
use crate::scenario::{FreshNames, Scenario, Task};
use object::{Body, Object, Skip};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub(super) fn recognises(text: &str) -> bool {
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
    // The items of a list need not repeat their kind, and one may have been taken out of it.
    let is_object = is_object || has("metadata") && (has("allocatable") || has("spec") && has("containers"));
    is_table(text) || is_object && !(has("version") && (has("machines") || has("tasks")) && !has("metadata"))
}

/// What kubectl prints unless it is asked for YAML or JSON.
fn is_table(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or_default();
    let headings: Vec<&str> = first.split_whitespace().take(8).collect();
    ["NAME", "AGE"].iter().all(|heading| headings.contains(heading))
        && ["STATUS", "READY"].iter().any(|heading| headings.contains(heading))
}

pub(super) fn read(name: &str, text: &str) -> Result<Imported, Problems> {
    if is_table(text) {
        let cause = say!("this is kubectl's table, which has no sizes or labels");
        return Err(Problem::new(
            say!("line {line}", line = 1),
            cause,
            say!("Add -o yaml to the kubectl command"),
        )
        .into());
    }
    let (mut objects, repeated_keys) = documents::read(text)?;
    pass_selectors_down(&mut objects);
    set_aside_owners(&mut objects);
    let mut scenario = Scenario { name: title(name), ..Scenario::default() };
    let mut node_names = FreshNames::default();
    let mut task_names = FreshNames::default();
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
            Body::Setting(setting) => settings::gather(&mut scenario.place, setting),
            Body::Skipped(_) => {}
        }
    }
    let mut notes = notes::write(&objects, &scenario);
    notes.extend(repeated_keys);
    if scenario.rows() == 0 && !scenario.place.holds_objects() {
        let remedy = say!("Give Nodes, Pods, Deployments, StatefulSets, ReplicaSets, DaemonSets or Jobs");
        let remedy = [&notes[1..], &[remedy]].concat().join(" ");
        return Err(Problem::new(
            say!("the text"),
            say!("it holds no nodes, pods or workloads to place"),
            remedy,
        )
        .into());
    }
    Ok(Imported::new(scenario.validated()?, notes))
}

/// Gives each pod the selector of its controller, if the file has that.
fn pass_selectors_down(objects: &mut [Object]) {
    let mut selectors = BTreeMap::new();
    for are_controllers in [true, false] {
        for Object { namespace, body, .. } in objects.iter_mut() {
            let Body::Pods(task) = body else { continue };
            let facts = task.kubernetes.get_or_insert_default();
            let key = || (namespace.clone(), facts.owner.clone());
            if are_controllers && !facts.siblings.is_empty() {
                selectors.insert(key(), facts.siblings.clone());
            } else if !are_controllers && let Some(selector) = selectors.get(&key()) {
                facts.siblings.clone_from(selector);
            }
        }
    }
}

/// `kubectl get all` lists a Deployment, its ReplicaSets and their pods, which must count once.
fn set_aside_owners(objects: &mut [Object]) {
    let mut owners = BTreeSet::new();
    for object in objects.iter().filter(|object| matches!(object.body, Body::Pods(_))) {
        for (kind, name) in &object.owners {
            owners.insert((object.namespace.clone(), kind.clone(), name.clone()));
            // A ReplicaSet has its Deployment's name and a hash.
            let deployment = name.rsplit_once('-').filter(|_| kind == "ReplicaSet");
            owners
                .extend(deployment.map(|(name, _)| {
                    (object.namespace.clone(), verbatim!("Deployment").into(), name.into())
                }));
        }
    }
    for object in objects.iter_mut().filter(|object| matches!(object.body, Body::Pods(_))) {
        if owners.contains(&(object.namespace.clone(), object.kind.clone(), object.name.clone())) {
            object.body = Body::Skipped(Skip::Owner);
        }
    }
}
