//! Place's generators.

use super::{Generator, Parameter};
use crate::base::measure::Measure;
use crate::base::random::Random;
use crate::scenario::rule::Rule;
use crate::scenario::{Machine, Task};
use std::rc::Rc;

pub const ALL: &[&Generator] = &[&LABELLED];

const LABELLED: Generator = Generator {
    name: "labelled",
    lab: "place",
    summary: say!(const "Nodes of three sizes with four labels, and apps that each require or prefer some of them."),
    parameters: &[
        Parameter::count("tasks", say!(const "Pods"), 80, 0, 150_000),
        Parameter::count("replicas", say!(const "Pods in each app"), 10, 1, 10_000),
        Parameter::count("machines", say!(const "Nodes"), 12, 0, 20_000),
        Parameter::new("strictness", say!(const "Chance of each rule"), Measure::Share, 0.3, 0.0, 1.0),
    ],
    make: |seed, given| {
        let apps = apps(seed, given.count("tasks"), given.count("replicas"), given.number("strictness"));
        (nodes(seed, given.count("machines")), apps)
    },
};

const LABELS: [(&str, &[&str]); 4] = [
    ("zone", &["eu", "us", "asia"]),
    ("disk", &["ssd", "hdd"]),
    ("spot", &["yes", "no"]),
    ("arch", &["amd64", "amd64", "arm64"]),
];

/// 4, 8 or 16 cores, with 4 GiB and 0.04 an hour for each. Spot nodes cost a third.
fn nodes(seed: u32, count: u32) -> Vec<Rc<Machine>> {
    let mut random = Random::new(seed, 0);
    let node = |number| {
        let cores = f64::from(4 << random.below(3));
        let labels =
            LABELS.map(|(key, values)| (key.to_owned(), values[random.below(values.len())].to_owned()));
        let mut node =
            Machine { name: format!("n{number}"), cores, labels: labels.into(), ..Machine::default() };
        node.memory = Some(4.0 * cores);
        node.price = cores * if node.labels["spot"] == "yes" { 13.0 } else { 40.0 } / 1000.0;
        Rc::new(node)
    };
    (1..=count).map(node).collect()
}

/// For each label, an app requires a value with half the chance given, and prefers one with the other half.
fn apps(seed: u32, pods: u32, replicas: u32, chance: f64) -> Vec<Rc<Task>> {
    let mut random = Random::new(seed, 1);
    let app = |number: u32| {
        let cores = (1 + random.below(8)) as f64 / 20.0;
        let memory = (1 + random.below(8)) as f64 / 4.0;
        let rules = LABELS.iter().filter_map(|(key, values)| {
            let draw = random.uniform();
            let value = values[random.below(values.len())];
            let text = if draw < chance / 2.0 {
                format!("{key}=eq-{value}")
            } else {
                format!("{key}=eq_-{value}.10")
            };
            Rule::parse(&text).ok().filter(|_| draw < chance)
        });
        let name = format!("app{number}");
        let rules = rules.collect();
        let count = replicas.min(pods - (number - 1) * replicas);
        Rc::new(Task { name, count, cores, memory, rules, ..Task::default() })
    };
    (1..=pods.div_ceil(replicas)).map(app).collect()
}
