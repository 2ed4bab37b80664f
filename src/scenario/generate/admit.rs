//! Admit's generator: two streams of jobs whose needs are 0 or 1, as in Tymoshenko's model.

use super::{Arguments, Generator, Parameter, Rows};
use crate::base::measure::Measure;
use crate::base::random::Random;
use crate::scenario::{Machine, Outage, Stream, Task};
use std::rc::Rc;

pub const ALL: &[&Generator] = &[&TWO_STREAMS];

const TWO_STREAMS: Generator = Generator {
    name: "two-streams",
    lab: "admit",
    summary: say!(const "Local and grid jobs, worth 1 to 100, that each need one unit of some resources. Every machine has one unit of each."),
    parameters: &[
        Parameter::count("tasks", say!(const "Jobs"), 40, 0, 10_000),
        Parameter::count("machines", say!(const "Machines"), 10, 0, 1_000),
        Parameter::count("resources", say!(const "Resources"), 20, 1, 100),
        Parameter::new("demand", say!(const "Chance of needing a resource"), Measure::Share, 0.3, 0.0, 1.0),
        Parameter::new("grid", say!(const "Share of jobs from the grid"), Measure::Share, 0.5, 0.0, 1.0),
        Parameter::new("span", say!(const "Time over which jobs arrive"), Measure::Seconds, 0.0, 0.0, 1e9),
        Parameter::new("lost", say!(const "Share of resources lost"), Measure::Share, 0.0, 0.0, 1.0),
    ],
    make,
};

/// Seconds. The outage begins sooner after the middle of the span than any job takes to run.
const WORKS: (f64, f64) = (50.0, 150.0);
const OUTAGE: (f64, f64) = (10.0, 110.0);

fn make(seed: u32, given: &Arguments) -> Rows {
    let resources: Vec<String> =
        (1..=given.count("resources")).map(|number| format!("r{number:02}")).collect();
    let count = given.count("machines");
    let span = given.number("span");
    let lost = (f64::from(count) * given.number("lost")).round() as u32;
    let outage = Outage { from: span / 2.0 + OUTAGE.0, to: span / 2.0 + OUTAGE.1 };
    let machine = |(name, count, outages): (&str, u32, Vec<Outage>)| {
        let resources = resources.iter().map(|name| (name.clone(), 1.0)).collect();
        (count > 0)
            .then(|| Rc::new(Machine { name: name.into(), count, resources, outages, ..Machine::default() }))
    };
    let machines = [("node", count - lost, Vec::new()), ("failing", lost, vec![outage])].map(machine);

    let mut random = Random::new(seed, 0);
    let task = |number| {
        let spare = &resources[random.below(resources.len())];
        let mut needs: Vec<&String> =
            resources.iter().filter(|_| random.uniform() < given.number("demand")).collect();
        needs.extend(needs.is_empty().then_some(spare));
        Rc::new(Task {
            name: format!("j{number}"),
            cores: 0.0,
            needs: needs.into_iter().map(|name| (name.clone(), 1.0)).collect(),
            value: 1.0 + random.below(100) as f64,
            work: Some(random.between(WORKS.0, WORKS.1).round()),
            stream: if random.uniform() < given.number("grid") { Stream::Grid } else { Stream::Local },
            arrival: random.between(0.0, span).floor(),
            ..Task::default()
        })
    };
    (machines.into_iter().flatten().collect(), (1..=given.count("tasks")).map(task).collect())
}
