//! Small random Plan problems, with an exact model of their own in whole numbers.
//!
//! The few distinct values make ties and equal machines common. Speeds of 3 and prices in tenths make
//! the product's floating-point sums inexact, which the exact model is there to catch.

use crate::support;
use beamlab::scenario::Scenario;
use proptest::prelude::*;
use serde_json::json;

/// Makespan in sixtieths of a second, and cost in sixtieths of a second times tenths of money an hour.
pub type Exact = (u64, u64);

#[derive(Clone, Debug)]
pub struct CaseMachine {
    speed: u64,
    price_tenths: u64,
    zone: Option<u64>,
    count: usize,
}

#[derive(Clone, Debug)]
pub struct CaseTask {
    work: u64,
    /// An operator, and the zone that it compares with.
    rule: Option<(&'static str, u64)>,
    /// Seconds on the copies of the first machine.
    first_machine_time: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct Case {
    machines: Vec<CaseMachine>,
    tasks: Vec<CaseTask>,
    pub preference_quarters: usize,
}

pub fn cases() -> impl Strategy<Value = Case> {
    let machine =
        (1..=5u64, 0..=6u64, prop::option::weighted(0.9, 0..3u64), prop::sample::select(vec![1, 1, 1, 2]))
            .prop_map(|(speed, price_tenths, zone, count)| CaseMachine { speed, price_tenths, zone, count });
    let operator = prop::sample::select(vec!["eq", "ne", "gt", "ge", "lt", "le", "in", "notin", "eq_"]);
    let work = prop_oneof![1 => Just(0), 3 => 1..=4u64, 3 => 1..=90u64];
    let task =
        (work, prop::option::weighted(0.3, (operator, 0..3u64)), prop::option::weighted(0.1, 0..40u64))
            .prop_map(|(work, rule, first_machine_time)| CaseTask { work, rule, first_machine_time });
    (prop::collection::vec(machine, 1..=4), prop::collection::vec(task, 1..=4), 0..=4usize)
        .prop_map(|(machines, tasks, preference_quarters)| Case { machines, tasks, preference_quarters })
        .prop_filter("few enough machines", |case| case.machine_count() <= 5)
}

/// One machine that a task may use: its index, and the task's time and cost there.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub machine: usize,
    pub time: u64,
    pub cost: u64,
}

impl Case {
    pub fn machine_count(&self) -> usize {
        self.machines.iter().map(|machine| machine.count).sum()
    }

    pub fn scenario(&self, pruning: &str) -> Scenario {
        let machine = |(index, machine): (usize, &CaseMachine)| {
            let labels = machine.zone.map(|zone| json!({"zone": zone}));
            let price = machine.price_tenths as f64 / 10.0;
            json!({"name": format!("m{index}"), "count": machine.count, "speed": machine.speed, "price": price, "labels": labels})
        };
        let task = |(index, task): (usize, &CaseTask)| {
            let rules = task.rule.map(|(operator, zone)| [format!("zone={operator}-{zone}")]);
            let times = task.first_machine_time.map(|seconds| json!({"m0": seconds}));
            json!({"name": format!("t{index}"), "work": task.work, "rules": rules, "times": times})
        };
        support::scenario(json!({
            "version": 1,
            "machines": self.machines.iter().enumerate().map(machine).collect::<Vec<_>>(),
            "tasks": self.tasks.iter().enumerate().map(task).collect::<Vec<_>>(),
            "plan": {"pruning": pruning, "preference": self.preference_quarters as f64 / 4.0},
        }))
    }

    /// The options of each task that has any.
    pub fn levels(&self) -> Vec<Vec<Placement>> {
        let copies =
            || self.machines.iter().enumerate().flat_map(|row| std::iter::repeat_n(row, row.1.count));
        let options = |task: &CaseTask| -> Vec<Placement> {
            let option = |(index, (row, machine)): (usize, (usize, &CaseMachine))| {
                let listed = task.first_machine_time.filter(|_| row == 0);
                let time = listed.map_or(task.work * 60 / machine.speed, |seconds| seconds * 60);
                admits(task.rule, machine.zone).then_some(Placement {
                    machine: index,
                    time,
                    cost: time * machine.price_tenths,
                })
            };
            copies().enumerate().filter_map(option).collect()
        };
        self.tasks.iter().map(options).filter(|options| !options.is_empty()).collect()
    }

    /// The point of every schedule there is.
    pub fn brute_force(&self) -> Vec<Exact> {
        let levels = self.levels();
        let point = |mut number: usize| {
            let (mut loads, mut cost) = (vec![0; self.machine_count()], 0);
            for options in &levels {
                let option = options[number % options.len()];
                number /= options.len();
                loads[option.machine] += option.time;
                cost += option.cost;
            }
            (loads.into_iter().max().unwrap(), cost)
        };
        let count = if levels.is_empty() { 0 } else { levels.iter().map(Vec::len).product() };
        (0..count).map(point).collect()
    }
}

fn admits(rule: Option<(&str, u64)>, zone: Option<u64>) -> bool {
    match (rule, zone) {
        (None | Some(("eq_", _)), _) => true,
        (_, None) => false,
        (Some(("eq" | "in", asked)), Some(zone)) => zone == asked,
        (Some(("ne" | "notin", asked)), Some(zone)) => zone != asked,
        (Some(("gt", asked)), Some(zone)) => zone > asked,
        (Some(("ge", asked)), Some(zone)) => zone >= asked,
        (Some(("lt", asked)), Some(zone)) => zone < asked,
        (Some((_, asked)), Some(zone)) => zone <= asked,
    }
}

pub fn covers(a: Exact, b: Exact) -> bool {
    a.0 <= b.0 && a.1 <= b.1
}

/// The undominated points, once each, by rising makespan.
pub fn pareto(points: &[Exact]) -> Vec<Exact> {
    let is_undominated = |&point: &Exact| !points.iter().any(|&other| other != point && covers(other, point));
    let mut front: Vec<Exact> = points.iter().copied().filter(is_undominated).collect();
    front.sort_unstable();
    front.dedup();
    front
}

/// The product's seconds and money, in the exact model's units.
pub fn exact((makespan, cost): (f64, f64)) -> Exact {
    let whole = |value: f64| {
        assert!((value - value.round()).abs() < 1e-6, "{value} is not a whole number of units");
        value.round() as u64
    };
    (whole(makespan * 60.0), whole(cost * 3600.0 * 600.0))
}
