//! What a run has to say of its scenario.

use super::offers::Reads;
use super::terms::namespace;
use super::workload::standing;
use crate::base::words::quoted;
use crate::labs::ignored::{self, FieldsRead, LabFields};
use crate::scenario::kubernetes::NAMESPACE_KEY;
use crate::scenario::rule::Rule;
use crate::scenario::{Scenario, Task};

pub const FIELDS: LabFields = LabFields {
    machines: {
        use crate::scenario::MachineField::*;
        FieldsRead {
            with_box: &[Cores, Memory, Price, Speed, Slots, Resources, Taints, Outages],
            without_box: &[Labels, Kubernetes],
        }
    },
    tasks: {
        use crate::scenario::TaskField::*;
        FieldsRead {
            with_box: &[Cores, Memory, Work, Arrival, Needs, Node, Tolerations, Autoscale, Daemon],
            without_box: &[Times, Rules, Labels, Near, Apart, Spread, Kubernetes],
        }
    },
    reads_preferences: true,
};

pub(super) fn notes(scenario: &Scenario, reads: Reads) -> Vec<String> {
    let mut notes = ignored::notes(scenario, verbatim!("Place"), &FIELDS);
    let prefers = |task: &Task| {
        task.near.iter().chain(&task.apart).any(|term| term.prefer)
            || task.spread.iter().any(|term| term.prefer)
    };
    if reads == Reads::Rules && scenario.tasks.iter().any(|task| prefers(task)) {
        notes.push(say!("Only the kubernetes policy scores preferences about other pods."));
    }
    let priority = |task: &Task| standing(task, &scenario.place).map(|standing| standing.0);
    if reads != Reads::Everything {
        if scenario.tasks.iter().any(|task| task.node.is_none() && priority(task) != Some(0)) {
            notes.push(say!("Only the kubernetes policy reads pods' priorities, and preempts."));
        }
    } else if let Some(task) = scenario.tasks.iter().find(|task| priority(task).is_none()) {
        notes.extend(task.kubernetes.as_ref().map(|pod| {
            let class = quoted(&pod.priority_class);
            say!("The priority class {class} is not known, and counts as 0. Import it too.", class)
        }));
    }
    notes.extend(unknown_namespace(scenario).map(|name| {
        let name = quoted(name);
        say!(
            "A rule selects namespaces by their labels, and {name} has none here. Import the namespaces too.",
            name
        )
    }));
    notes
}

fn unknown_namespace(scenario: &Scenario) -> Option<&str> {
    let terms = scenario.tasks.iter().flat_map(|task| task.near.iter().chain(&task.apart));
    let mut conditions = terms.flat_map(|term| &term.pods).flat_map(Rule::conditions);
    conditions.find(|it| it.key().strip_prefix(NAMESPACE_KEY).is_some_and(|rest| rest.starts_with('/')))?;
    let mut names = scenario.tasks.iter().map(|task| namespace(&task.labels));
    names.find(|name| !scenario.place.namespaces.contains_key(*name))
}
