//! The workload of Zhou, Wang and Ye, *Research of a novel cloud task scheduling algorithm*, section 4.
//! The paper gives no ranges for priorities, deadlines and sizes; `docs/queue.md` states ours.

use super::{Arguments, Generator, Parameter};
use crate::base::measure::Measure;
use crate::base::order::Orderable;
use crate::base::random::Random;
use crate::scenario::{Machine, Task};
use std::rc::Rc;

const BATCHES: Generator = Generator {
    name: "batches",
    lab: "queue",
    summary: say!(const "Batches of random size arrive at random times, as in the QTS paper. A lower priority has a longer deadline."),
    parameters: &[
        Parameter::count("machines", say!(const "Machines"), 5, 0, 1_000),
        Parameter::count("batch", say!(const "Largest batch"), 50, 1, 10_000),
        Parameter::count("batches", say!(const "Batches"), 20, 0, 100),
        Parameter::new("span", say!(const "Arriving over, seconds"), Measure::Seconds, 36_000.0, 0.0, 1e8),
        Parameter::count("priorities", say!(const "Priorities"), 5, 1, 20),
        Parameter::new(
            "deadline",
            say!(const "Typical deadline at priority 1, seconds"),
            Measure::Seconds,
            600.0,
            1.0,
            1e8,
        ),
    ],
    make: |seed, given| (machines(seed, given.count("machines")), tasks(seed, given)),
};

pub const ALL: &[&Generator] = &[&BATCHES];

fn machines(seed: u32, count: u32) -> Vec<Rc<Machine>> {
    let mut random = Random::new(seed, 0);
    let machine = |number| {
        let cores = [1.0, 2.0, 4.0][random.below(3)];
        let mips = random.between(500.0, 1000.0).round();
        let megabits = random.between(500.0, 1000.0).round();
        Rc::new(Machine {
            name: format!("m{number}"),
            cores,
            speed: mips,
            bandwidth: Some(megabits / 8.0),
            ..Machine::default()
        })
    };
    (1..=count).map(machine).collect()
}

/// A larger `batch` scales every batch alike and keeps its first tasks, as in the paper's second experiment.
fn tasks(seed: u32, given: &Arguments) -> Vec<Rc<Task>> {
    let mut random = Random::new(seed, 1);
    let batch = |_| {
        (random.between(0.0, given.number("span")).round(), 1 + random.below(given.count("batch") as usize))
    };
    let mut batches: Vec<(f64, usize)> = (0..given.count("batches")).map(batch).collect();
    batches.order_by(|a, b| a.0.total_cmp(&b.0));

    let mut tasks = Vec::new();
    for (batch, (arrival, size)) in (1..).zip(batches) {
        let mut random = Random::new(seed, 1 + batch);
        tasks.extend((1..=size).map(|number| {
            let priority = 1 + random.below(given.count("priorities") as usize) as u32;
            let typical_deadline = f64::from(priority) * given.number("deadline");
            Rc::new(Task {
                name: format!("b{batch}t{number}"),
                work: Some(random.between(500.0, 100_000.0).round()),
                cores: 1.0 + random.below(2) as f64,
                size: random.between(1.0, 100.0).round(),
                deadline: Some((typical_deadline * random.between(0.5, 1.5)).round()),
                arrival,
                priority,
                ..Task::default()
            })
        }));
    }
    tasks
}
