//! Reads a scenario in two passes, text to tree and tree to model, so that all errors come at once.

pub mod input;
mod pod;
mod rules;
pub mod syntax;

use super::taint::TolerationOperator;
use super::{Effect, Machine, Outage, Phase, Scenario, Stream, Taint, Task, Toleration, VERSION, settings};
use crate::base::number::exact;
use crate::base::problem::{Problem, Problems};
use crate::base::words::quoted;
use input::{Fields, Input, number, text, whole};
use std::cell::RefCell;
use std::rc::Rc;
use syntax::Node;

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
            Node::Null => "it is empty".into(),
            other => format!("it holds {} where a scenario should be", other.describe()),
        };
        return Err(Problem::new(
            "the text",
            cause,
            "Begin with {\"version\": 1, \"machines\": [], \"tasks\": []}",
        ));
    };
    let version = fields.iter().find(|(key, _)| key == "version").and_then(|(_, node)| node.number());
    match version.filter(|&version| version > VERSION.into() && version.fract() == 0.0) {
        Some(newer) => Err(Problem::new(
            "version",
            format!("version {} is newer than version {VERSION}, which this Beamlab reads", exact(newer)),
            "Open it in a newer Beamlab",
        )),
        None => Ok(()),
    }
}

fn scenario(fields: &mut Fields) -> Scenario {
    let mut scenario = Scenario::default();
    if fields.get("version", whole) != Some(VERSION) {
        fields.refuse(
            "version",
            format!("the version is missing or is not {VERSION}"),
            "Write \"version\": 1",
        );
    }
    // Editors find a file's schema by this field.
    fields.get("$schema", text);
    fields.set("name", &mut scenario.name, text);
    fields.set("currency", &mut scenario.currency, text);
    fields.set("machines", &mut scenario.machines, |list| list.objects(|fields| Rc::new(machine(fields))));
    fields.set("tasks", &mut scenario.tasks, |list| list.objects(|fields| Rc::new(task(fields))));
    fields.set("plan", &mut scenario.plan, |lab| lab.object(settings::plan::read));
    fields.set("place", &mut scenario.place, |lab| lab.object(settings::place::read));
    fields.set("queue", &mut scenario.queue, |lab| lab.object(settings::queue::read));
    fields.set("colocate", &mut scenario.colocate, |lab| lab.object(settings::colocate::read));
    fields.set("admit", &mut scenario.admit, |lab| lab.object(settings::admit::read));
    scenario
}

fn machine(fields: &mut Fields) -> Machine {
    let mut machine = Machine::default();
    fields.set("name", &mut machine.name, text);
    fields.set("count", &mut machine.count, whole);
    fields.set("speed", &mut machine.speed, number);
    fields.set("price", &mut machine.price, number);
    fields.set("cores", &mut machine.cores, number);
    machine.memory = fields.get("memory", number);
    machine.bandwidth = fields.get("bandwidth", number);
    machine.slots = fields.get("slots", whole);
    fields.set("resources", &mut machine.resources, |map| map.map(number));
    fields.set("labels", &mut machine.labels, |map| map.map(text));
    fields.set("taints", &mut machine.taints, |list| Some(list.list(taints)?.concat()));
    fields.set("startup", &mut machine.startup, number);
    fields.set("billing", &mut machine.billing, number);
    fields.set("outages", &mut machine.outages, |list| list.objects(outage));
    machine
}

fn taints(input: &Input) -> Option<Vec<Taint>> {
    let text = text(input)?;
    let remedy = "Write key=value:Effect, where the effect is NoSchedule, PreferNoSchedule or NoExecute";
    Taint::parse_several(&text).or_else(|| input.refuse(format!("{} is not a taint", quoted(&text)), remedy))
}

fn outage(fields: &mut Fields) -> Outage {
    Outage {
        from: fields.require("from", number).unwrap_or_default(),
        to: fields.require("to", number).unwrap_or_default(),
    }
}

fn task(fields: &mut Fields) -> Task {
    let mut task = Task::default();
    fields.set("name", &mut task.name, text);
    fields.set("count", &mut task.count, whole);
    task.work = fields.get("work", number);
    fields.set("times", &mut task.times, |map| map.map(number));
    fields.set("cores", &mut task.cores, number);
    fields.set("memory", &mut task.memory, number);
    fields.set("needs", &mut task.needs, |map| map.map(number));
    fields.set("size", &mut task.size, number);
    fields.set("rules", &mut task.rules, |list| list.list(rules::rule));
    fields.set("labels", &mut task.labels, |map| map.map(text));
    fields.set("tolerations", &mut task.tolerations, |list| list.objects(toleration));
    fields.set("arrival", &mut task.arrival, number);
    task.deadline = fields.get("deadline", number);
    fields.set("priority", &mut task.priority, whole);
    fields.set("value", &mut task.value, number);
    fields.set("stream", &mut task.stream, |name| {
        name.choice(&[("local", Stream::Local), ("grid", Stream::Grid)])
    });
    fields.set("kind", &mut task.kind, text);
    fields.set("phases", &mut task.phases, |list| list.objects(phase));
    fields.set("after", &mut task.after, |list| list.list(text));
    pod::read(fields, &mut task);
    task
}

fn toleration(fields: &mut Fields) -> Toleration {
    let operators = [("Equal", TolerationOperator::Equal), ("Exists", TolerationOperator::Exists)];
    // Kubernetes reads an empty operator or effect as an absent one.
    Toleration {
        key: fields.get("key", trimmed).unwrap_or_default(),
        operator: fields.get("operator", |name| name.unless_empty()?.choice(&operators)).unwrap_or_default(),
        value: fields.get("value", text).unwrap_or_default().trim().into(),
        effect: fields.get("effect", |name| name.unless_empty()?.choice(&Effect::NAMES)),
    }
}

/// A key of nothing but spaces stays, since an empty one would match every taint.
fn trimmed(input: &Input) -> Option<String> {
    text(input).map(|key| if key.trim().is_empty() { key } else { key.trim().into() })
}

fn phase(fields: &mut Fields) -> Phase {
    Phase {
        kind: fields.require("kind", text).unwrap_or_default(),
        work: fields.require("work", number).unwrap_or_default(),
    }
}
