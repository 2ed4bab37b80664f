//! Turns a lab's settings by their paths in a scenario file, so that the file's reader checks them.

use super::Value;

use crate::base::json;

use crate::base::problem::{Problem, Problems};
use crate::scenario::{Machine, Scenario, Task};
use serde::Serialize;
use serde_json::json;
use std::rc::Rc;

#[derive(Serialize)]
struct File<'a> {
    #[serde(flatten)]
    settings: serde_json::Value,
    machines: &'a [Rc<Machine>],
    tasks: &'a [Rc<Task>],
}

/// Everything but the machines and the tasks.
pub fn of(scenario: &Scenario) -> serde_json::Value {
    let mut tree = json!(Scenario { machines: Vec::new(), tasks: Vec::new(), ..scenario.clone() });
    tree.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, field| !field.is_array()));
    tree
}

/// The result is valid.
pub fn turned(scenario: Scenario, settings: &[(&str, &Value)]) -> Result<Scenario, Problems> {
    if settings.is_empty() {
        return scenario.validated();
    }
    let mut tree = of(&scenario);
    for &(path, value) in settings {
        let mut node = &mut tree;
        for field in path.split('.').take(crate::base::limits::NESTING) {
            if !node.is_object() && !node.is_null() {
                return Err(
                    Problem::new(path, say!("there is no such setting"), say!("Check its name")).into()
                );
            }
            node = &mut node[field];
        }
        *node = json!(value);
    }
    let file = File { settings: tree, machines: &scenario.machines, tasks: &scenario.tasks };
    Scenario::from_json(&json::compact(&file))
}

/// Whether the lab has a setting `seed`.
pub(super) fn is_seeded(lab: &str) -> bool {
    turned(Scenario::default(), &[(&format!("{lab}.seed"), &Value::Number(1.0))]).is_ok()
}
