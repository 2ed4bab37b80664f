//! A Node, as a machine.

use super::context::{Context, DISSERTATION_PREFIX, Remark, label};
use super::requests::{Amounts, amounts};
use crate::scenario::kubernetes::NodeFacts;
use crate::scenario::read::input::{Fields, Input, boolean, number, text};
use crate::scenario::{Effect, Machine, Taint};

const CORDON: &str = "node.kubernetes.io/unschedulable";

pub(super) fn read(fields: &mut Fields, context: &Context) -> Machine {
    let status = |status: &mut Fields| {
        let allocatable = status.get("allocatable", amounts).filter(|amounts| !amounts.is_empty());
        (allocatable.or_else(|| status.get("capacity", amounts)), readiness(status), images(status))
    };
    let (amounts, ready, facts) = fields.get("status", |input| input.partly(status)).unwrap_or_default();
    if amounts.is_none() {
        let cause = say!("the node has neither status.allocatable nor status.capacity");
        fields.refuse("status", cause, say!("Add one with its cpu and memory"));
    }
    let spec =
        |spec: &mut Fields| (spec.get("taints", |list| list.list(taint)), spec.get("unschedulable", boolean));
    let (taints, is_cordoned) = fields.get("spec", |input| input.partly(spec)).unwrap_or_default();
    let mut taints = taints.unwrap_or_default();
    // A live cluster adds these taints itself, but a dump may be older than that, or edited.
    let implied = [
        (is_cordoned == Some(true), CORDON, Remark::Cordoned),
        (ready.as_deref() == Some(verbatim!("False")), "node.kubernetes.io/not-ready", Remark::NotReady),
        (ready.as_deref() == Some(verbatim!("Unknown")), "node.kubernetes.io/unreachable", Remark::NotReady),
    ];
    for (_, key, remark) in implied.into_iter().filter(|each| each.0) {
        context.remark(remark);
        if !taints.iter().any(|taint| taint.key == key) {
            taints.push(Taint { key: key.into(), value: String::new(), effect: Effect::NoSchedule });
        }
    }
    let plain = |(key, value): (&String, &String)| {
        (key.trim_start_matches(DISSERTATION_PREFIX).into(), value.clone())
    };
    let mut amounts: Amounts = amounts.unwrap_or_default();
    if !amounts.contains_key("pods") {
        context.remark(Remark::NoSlots);
    }
    Machine {
        cores: amounts.remove("cpu").map_or(0.0, |cpu| cpu.cores()),
        memory: Some(amounts.remove("memory").unwrap_or_default().gibibytes()),
        slots: Some(amounts.remove("pods").unwrap_or_default().units() as u32),
        resources: super::requests::extras(amounts),
        labels: context.labels.iter().map(plain).collect(),
        taints,
        kubernetes: Some(Box::new(facts)),
        ..Machine::default()
    }
}

fn images(status: &mut Fields) -> NodeFacts {
    let image = |image: &mut Fields| {
        let bytes = image.get("sizeBytes", number).unwrap_or(0.0).max(0.0);
        let names = image.get("names", |list| list.list(text)).unwrap_or_default();
        names.into_iter().map(move |name| (name, bytes))
    };
    let images = status.get("images", |list| list.list(|input| input.partly(image)));
    NodeFacts { images: images.into_iter().flatten().flatten().collect() }
}

fn readiness(status: &mut Fields) -> Option<String> {
    let ready = |condition: &Input| {
        condition.partly(|it| {
            it.get("type", text).filter(|kind| kind == verbatim!("Ready")).and(it.get("status", text))
        })?
    };
    status.get("conditions", |list| list.list(ready))?.pop()
}

fn taint(input: &Input) -> Option<Taint> {
    input.partly(|fields| {
        let key = fields.require("key", text);
        let effect = fields.require("effect", |name| name.choice(&Effect::NAMES));
        let key = key?;
        if key.is_empty() || key.contains('=') {
            return input.refuse(
                say!("the taint's key is empty or has an equals sign"),
                say!("Give the key and the value apart"),
            );
        }
        Some(Taint { key, value: fields.get("value", label).unwrap_or_default(), effect: effect? })
    })?
}
