//! Reads a whole scenario, once its version is known to be ours.

use super::input::{Fields, Input, text, whole};
use super::syntax::{self, Node};
use crate::base::number::exact;
use crate::base::problem::{Problem, Problems};
use crate::scenario::{Scenario, VERSION};
use std::cell::RefCell;

impl Scenario {
    /// Reads JSON or YAML.
    pub fn parse(text: &str) -> Result<Self, Problems> {
        read(&syntax::json_or_yaml(text)?)
    }

    /// Reads JSON only. The page uses this, which keeps the YAML parser out of its download.
    pub fn from_json(text: &str) -> Result<Self, Problems> {
        read(&syntax::json(text)?)
    }
}

fn read(root: &Node) -> Result<Scenario, Problems> {
    check_version(root)?;
    let problems = RefCell::default();
    let scenario = Input::root(root, &problems).object(scenario).unwrap_or_default();
    scenario.validated_after(problems.into_inner())
}

/// Comes first, since the fields of a newer version would give a heap of misleading errors.
fn check_version(root: &Node) -> Result<(), Problem> {
    let Node::Map(fields) = root else {
        let cause = match root {
            Node::Null => say!("it is empty"),
            other => say!("it holds {value} where a scenario should be", value = other.describe()),
        };
        let remedy = say!("Begin with {{\"version\": 1, \"machines\": [], \"tasks\": []}}");
        return Err(Problem::new(say!("the text"), cause, remedy));
    };
    let version = fields.iter().find(|(key, _)| key == "version").and_then(|(_, node)| node.number());
    match version.filter(|&version| version > VERSION.into() && version.fract() == 0.0).map(exact) {
        Some(newer) => Err(Problem::new(
            "version",
            say!(
                "version {newer} is newer than version {ours}, which this Beamlab reads",
                newer,
                ours = VERSION
            ),
            say!("Open it in a newer Beamlab"),
        )),
        None => Ok(()),
    }
}

fn scenario(fields: &mut Fields) -> Scenario {
    if fields.get("version", whole) != Some(VERSION) {
        let cause = say!("the version is missing or is not {version}", version = VERSION);
        fields.refuse("version", cause, say!("Write \"version\": 1"));
    }
    // Editors find a file's schema by this field.
    fields.get("$schema", text);
    Scenario::read_fields(fields)
}
