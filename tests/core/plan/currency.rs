//! The tuned search is exact whatever the unit of money.

use crate::support::{points, scenario, solve_in};
use beamlab::base::number::equal;
use serde_json::json;

#[test]
fn best_equals_brute_force_where_every_task_costs_thousands() {
    for case in 0..12_u32 {
        let machines = [(2, 3), (3, 5 + case % 2), (5, 11), (7, 17 + case % 3)].map(
            |(speed, price)| json!({"name": format!("m{speed}"), "speed": speed, "price": price * 1_000_000}),
        );
        let task = |index: u32| json!({"name": format!("t{index}"), "work": 10 + (index * index * 7 + case * (index + 3) * 5) % 41});
        let tasks = Vec::from_iter((0..7).map(task));
        let scenario = scenario(json!({"version": 1, "machines": machines, "tasks": tasks}));
        let [best, exact] =
            ["best", "brute-force"].map(|policy| points(&*solve_in("plan", policy, scenario.clone())));
        assert_eq!(best.len(), exact.len(), "case {case}");
        assert!(best.iter().zip(&exact).all(|(a, b)| equal(a.0, b.0) && equal(a.1, b.1)), "case {case}");
    }
}
