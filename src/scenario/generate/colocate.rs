//! Colocate's generators.

use super::{Arguments, Generator, Parameter, Rows};
use crate::base::measure::Measure;
use crate::base::random::Random;
use crate::scenario::{Machine, Phase, Task};
use std::rc::Rc;

pub const ALL: &[&Generator] = &[&PHASED];

const PHASED: Generator = Generator {
    name: "phased",
    lab: "colocate",
    summary: say!(const "Equal hosts, and tasks that go through phases of cpu, memory and io. Works lie within half of the mean."),
    parameters: &[
        Parameter::count("tasks", say!(const "Tasks"), 12, 0, 100_000),
        Parameter::count("machines", say!(const "Hosts"), 3, 0, 2_000),
        Parameter::count("slots", say!(const "Slots a host"), 2, 1, 16),
        Parameter::count("phases", say!(const "Most phases"), 3, 1, 20),
        Parameter::new("io", say!(const "Share of io phases"), Measure::Share, 0.4, 0.0, 1.0),
        Parameter::new("work", say!(const "Mean work"), Measure::Number, 600.0, 0.0, 1e12),
        Parameter::new("gap", say!(const "Time between arrivals"), Measure::Seconds, 0.0, 0.0, 1e9),
    ],
    make: phased,
};

fn phased(seed: u32, given: &Arguments) -> Rows {
    let count = given.count("machines");
    let slots = Some(given.count("slots"));
    let hosts = Rc::new(Machine { name: "host".into(), count, slots, ..Machine::default() });
    // The monitor's generators take the low streams, and may have the same seed.
    let mut random = Random::new(seed, u64::MAX);
    let task = |index: u32| {
        let parts = 1 + random.below(given.count("phases") as usize);
        let phase = |_| {
            let is_io = random.uniform() < given.number("io");
            let other = ["cpu", "memory"][random.below(2)];
            let work = (given.number("work") / parts as f64 * random.between(0.5, 1.5)).round().max(1.0);
            Phase { kind: if is_io { "io" } else { other }.into(), work }
        };
        let name = format!("t{}", index + 1);
        let arrival = f64::from(index) * given.number("gap");
        Rc::new(Task { name, arrival, phases: (0..parts).map(phase).collect(), ..Task::default() })
    };
    (vec![hosts], (0..given.count("tasks")).map(task).collect())
}
