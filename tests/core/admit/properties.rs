//! Random scenarios, against brute force and the checker.

use super::{POLICIES, first_round, metric, started};
use crate::support::{scenario, seeded, solve_in};
use beamlab::scenario::{Cluster, Scenario};
use beamlab::schedule::{Outcome, Room, Run, Sharing, check_shared};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

/// In whole numbers, so that the reference needs no tolerance.
type Item = (u32, [u32; 3]);

/// Of two sets of equal value, the one with the earliest item that only one of them has.
fn brute_force(items: &[Item], room: [u32; 3]) -> (u32, Vec<usize>) {
    let Some(((value, needs), rest)) = items.split_first() else { return (0, Vec::new()) };
    let later = |room| {
        let (value, set) = brute_force(rest, room);
        (value, set.into_iter().map(|item| item + 1).collect::<Vec<_>>())
    };
    let without = later(room);
    if (0..3).any(|resource| needs[resource] > room[resource]) {
        return without;
    }
    let (more, set) = later([0, 1, 2].map(|resource| room[resource] - needs[resource]));
    if value + more >= without.0 { (value + more, [vec![0], set].concat()) } else { without }
}

/// Few distinct values and needs make many ties and twins. Above 12 items the search has two passes.
fn knapsacks() -> impl Strategy<Value = (Vec<Item>, [u32; 3])> {
    let items = (prop_oneof![Just(1u32), Just(3), Just(60)], 1..6u32, 0..19usize)
        .prop_flat_map(|(top, need, count)| vec((1..=top, [0..=need, 0..=need, 0..=1u32]), count));
    (items, [2..16u32, 2..16u32, 0..7u32])
}

/// Tenths and thirds do not add up exactly, so these scales try the tolerance.
fn as_scenario(items: &[Item], room: [u32; 3], scale: f64) -> Scenario {
    let of = |amount: u32| f64::from(amount) * scale;
    let task = |(index, &(value, [cores, memory, gpu])): (usize, &Item)| json!({"name": format!("j{index}"), "work": 1, "value": of(value), "cores": of(cores), "memory": of(memory), "needs": {"gpu": gpu}});
    scenario(json!({
        "version": 1,
        "machines": [{"name": "m", "cores": of(room[0]), "memory": of(room[1]), "resources": {"gpu": room[2]}}],
        "tasks": items.iter().enumerate().map(task).collect::<Vec<_>>(),
    }))
}

fn clusters() -> impl Strategy<Value = Scenario> {
    let outages = vec((0..30u32, 1..15u32), 0..3);
    let machines =
        vec((0..3u32, 1..5u32, proptest::option::weighted(0.8, 1..9u32), 0..2u32, 1..4u32, outages), 1..4);
    let tasks = vec(
        ((0..4u32, 0..25u32, 0..20u32), (0..7u32, 0..6u32, 0..5u32), (1..12u32, any::<bool>()), 0..40usize),
        0..12,
    );
    (machines, tasks, proptest::option::of(0..8u32), proptest::option::weighted(0.2, 1..6u32)).prop_map(|(machines, tasks, delta, budget)| {
        let machines = machines.into_iter().enumerate().map(|(index, (count, cores, memory, gpu, speed, outages))| {
            let outages: Vec<_> = outages.into_iter().map(|(from, length)| json!({"from": from, "to": from + length})).collect();
            json!({"name": format!("m{index}"), "count": count, "cores": cores, "memory": memory, "speed": speed,
                "resources": {"gpu": gpu}, "outages": outages})
        });
        let tasks = tasks.into_iter().enumerate().map(|(index, ((count, work, arrival), (cores, memory, gpu), (value, is_grid), after))| {
            json!({"name": format!("t{index}"), "count": count, "work": work, "arrival": arrival, "cores": f64::from(cores) * 0.7,
                "memory": memory, "needs": {"gpu": gpu / 4}, "value": value, "stream": if is_grid { "grid" } else { "local" },
                "after": Vec::from_iter((after < index).then(|| format!("t{after}")))})
        });
        scenario(json!({"version": 1, "machines": machines.collect::<Vec<_>>(), "tasks": tasks.collect::<Vec<_>>(),
            "admit": {"delta": delta, "budget": budget}}))
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn selection_equals_brute_force_with_its_tie_rule(
        (items, room) in knapsacks(),
        scale in prop_oneof![Just(1.0), Just(0.1), Just(1.0 / 3.0), Just(1e9)],
    ) {
        let expected = brute_force(&items, room).1;
        let run = first_round("knapsack", as_scenario(&items, room, scale));
        prop_assert_eq!(&started(&*run), &expected);
        // One stream alone claims the best set, and so gets the same.
        let run = first_round("two-stream", as_scenario(&items, room, scale));
        prop_assert_eq!(&started(&*run), &expected);
    }

    #[test]
    fn a_bound_is_never_below_the_optimum((items, room) in knapsacks(), budget in 1..12u32) {
        let mut scenario = as_scenario(&items, room, 1.0);
        scenario.admit.budget = Some(budget);
        let run = first_round("knapsack", scenario);
        let value = f64::from(started(&*run).iter().map(|&item| items[item].0).sum::<u32>());
        let bound = value / (1.0 - metric(&*run, "largest_gap").unwrap());
        prop_assert!(bound + 1e-6 >= f64::from(brute_force(&items, room).0));
    }

    #[test]
    fn every_run_ends_with_each_job_done_or_listed_and_the_pool_never_exceeded(scenario in clusters()) {
        let cluster = Cluster::new(scenario.clone());
        for policy in POLICIES {
            let run = solve_in("admit", policy, scenario.clone());
            let schedule = &run.schedules()[0];
            let sharing = Sharing { room: Room::Pool, eligibility: true, outages: true, precedence: true, durations: true };
            prop_assert_eq!(check_shared(&cluster, schedule, sharing), [], "{}", policy);
            let ended = |outcome| schedule.runs.iter().filter(move |run| run.outcome == outcome);
            prop_assert_eq!(ended(Outcome::Done).count() + schedule.unscheduled.len(), cluster.tasks().len());
            prop_assert_eq!(metric(&*run, "evictions"), Some(ended(Outcome::Evicted).count() as f64));
            prop_assert!(policy == "two-stream" || ended(Outcome::Evicted).count() == 0);

            let worth = |runs: &mut dyn Iterator<Item = &Run>| runs.map(|run| cluster.task(run.task).value).sum::<f64>();
            for evicted in ended(Outcome::Evicted) {
                prop_assert!(ended(Outcome::Evicted).filter(|run| run.task == evicted.task).count() <= 3);
                let lost = worth(&mut ended(Outcome::Evicted).filter(|run| run.finish == evicted.finish));
                prop_assert!(worth(&mut schedule.runs.iter().filter(|run| run.start == evicted.finish)) > lost);
            }
            if let Some(power) = metric(&*run, "mean_power") {
                let area: f64 = schedule.runs.iter().map(|run| cluster.task(run.task).value * (run.finish - run.start)).sum();
                prop_assert!((power * (schedule.point.makespan - cluster.first_arrival()) - area).abs() < 1e-6);
            }
        }
    }
}
