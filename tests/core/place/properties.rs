//! What holds of every run, judged by code that shares nothing with the lab.

use super::shown;
use crate::support::{scenario, seeded, solve_in};
use beamlab::base::random::Random;
use beamlab::labs::{self, menu};
use beamlab::picture::step_table::Verdict;
use beamlab::scenario::pod::{HOSTNAME, selects};
use beamlab::scenario::rule::Rule;
use beamlab::scenario::{Cluster, MachineId, Scenario, TaskId, generate};
use beamlab::schedule::{Outcome, Room, Run, Sharing, check_shared};
use proptest::prelude::*;
use serde_json::{Value, json};

fn random(seed: u32) -> Scenario {
    let mut random = Random::new(seed, 0);
    let mut pick = |choices: Value| choices[random.below(choices.as_array().unwrap().len())].clone();
    let machine = |number| {
        json!({
            "name": format!("m{number}"), "count": pick(json!([1, 1, 2])), "cores": pick(json!([0.3, 1, 2])),
            "memory": pick(json!([null, 1, 4])), "slots": pick(json!([null, null, 0, 2])), "speed": pick(json!([1, 3])),
            "resources": pick(json!([null, {"gpu": 1}])),
            "labels": pick(json!([{}, {"zone": "a", "n": 1}, {"zone": "a", "n": 5}, {"zone": "b", "n": 3}])),
            "taints": pick(json!([null, null, null, ["k:NoSchedule"], ["k:PreferNoSchedule"]])),
            "outages": pick(json!([null, null, [{"from": 0, "to": 5}], [{"from": 5, "to": 20}, {"from": 10, "to": 30}]])),
        })
    };
    let machines: Vec<_> = (0..4).map(machine).collect();
    let task = |number| {
        let mut task = json!({
            "name": format!("t{number}"), "count": pick(json!([1, 2, 5])), "cores": pick(json!([0.1, 0.1, 0.5, 1])),
            "memory": pick(json!([0, 0.5, 2])), "needs": pick(json!([null, null, null, {"gpu": 0.5}])),
            "work": pick(json!([null, 0, 10, 15])), "arrival": pick(json!([0, 0, 5, 12])),
            "labels": pick(json!([{"app": "x"}, {"app": "y"}])), "tolerations": pick(json!([null, [{"operator": "Exists"}]])),
            "rules": pick(json!([null, null, ["zone=a"], ["n=gt-2", "zone=eq_-b.3"], ["n=le_-4"]])),
        });
        let extra = pick(json!([
            {}, {}, {}, {"node": "m1"}, {"daemon": true},
            {"near": [{"pods": ["app=x"], "by": "zone"}]}, {"apart": [{"pods": ["app=x"]}]},
            {"apart": [{"pods": ["app=y"], "by": "zone"}], "near": [{"prefer": true}]},
            {"spread": [{"pods": ["app=y"], "by": "zone", "ignore_rules": true}, {"prefer": true}]},
            {"work": null, "autoscale": {"target": 0.5, "load": [[0, 0], [30, 2], [75, 0]]}},
        ]));
        task.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        task
    };
    let tasks: Vec<_> = (0..6).map(task).collect();
    scenario(json!({"version": 1, "machines": machines, "tasks": tasks}))
}

/// The required rules about other pods, straight from their definitions.
fn suits_neighbours(cluster: &Cluster, pod: TaskId, node: MachineId, present: &[Run]) -> bool {
    let task = cluster.task(pod);
    let place = |by: &str, node| match by {
        HOSTNAME => Some(cluster.machine_name(node)),
        _ => cluster.machine(node).labels.get(by).cloned(),
    };
    let picked = |pods: &[Rule], by: &str| -> Vec<String> {
        let runs = present.iter().filter(|run| selects(pods, &cluster.task(run.task).labels));
        runs.filter_map(|run| place(by, run.machine)).collect()
    };
    let is_near = task.near.iter().filter(|term| !term.prefer).all(|term| {
        let places = picked(&term.pods, &term.by);
        place(&term.by, node).is_some_and(|own| {
            places.contains(&own) || (places.is_empty() && selects(&term.pods, &task.labels))
        })
    });
    let is_apart = task
        .apart
        .iter()
        .all(|term| place(&term.by, node).is_none_or(|own| !picked(&term.pods, &term.by).contains(&own)));
    let is_repelled = present.iter().any(|run| {
        let mut terms = cluster.task(run.task).apart.iter().filter(|term| selects(&term.pods, &task.labels));
        terms.any(|term| {
            place(&term.by, node).is_some() && place(&term.by, node) == place(&term.by, run.machine)
        })
    });
    let is_spread = task.spread.iter().filter(|term| !term.prefer).all(|term| {
        let places = picked(&term.pods, &term.by);
        let count =
            |node| place(&term.by, node).map(|own| places.iter().filter(|other| **other == own).count());
        let (least, itself) =
            (cluster.machines().filter_map(count).min(), usize::from(selects(&term.pods, &task.labels)));
        count(node).is_some_and(|own| own + itself - least.unwrap() <= term.max_skew as usize)
    });
    task.node.is_some() || (is_near && is_apart && !is_repelled && is_spread)
}

fn has_room(cluster: &Cluster, pod: TaskId, node: MachineId, present: &[Run]) -> bool {
    let here = present.iter().filter(|run| run.machine == node).map(|run| run.task).chain([pod]);
    let (tasks, machine): (Vec<_>, _) = (here.map(|pod| cluster.task(pod)).collect(), cluster.machine(node));
    tasks.len() <= machine.slots.unwrap_or(110) as usize
        && tasks.iter().map(|task| task.cores).sum::<f64>() <= machine.cores + 1e-9
        && tasks.iter().map(|task| task.memory).sum::<f64>() <= machine.memory.unwrap_or(1e9)
        && tasks.iter().flat_map(|task| task.needs.values()).sum::<f64>() <= machine.resources.values().sum()
}

#[test]
fn the_quick_scan_of_a_large_cluster_picks_the_node_that_heads_the_table() {
    let given = [("machines", 70.0), ("tasks", 2_500.0), ("strictness", 0.5)];
    let scenario = generate::find("labelled").unwrap().scenario(&Scenario::default(), 1, &given).unwrap();
    let run = solve_in("place", "label-affinity", scenario);
    for placed in run.schedules()[0].runs.iter().step_by(97) {
        let table = shown(&*run, Some(placed.task.0), None).explanation.clone().unwrap().table;
        assert_eq!(table.rows[0].machine.as_ref().unwrap().id, placed.machine.0);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_node_is_overfilled_no_required_rule_is_broken_and_no_pod_waits_needlessly(seed: u32) {
        let scenario = random(seed);
        prop_assert_eq!(&Scenario::parse(&scenario.to_json()).unwrap(), &scenario);
        let cluster = Cluster::new(scenario.clone());
        for item in menu::policies("place") {
            let reads_rules = !["spread", "round-robin"].contains(&item.policy);
            let mut run = labs::start(scenario.clone(), Some("place"), Some(item.policy)).unwrap();
            let (mut runs, mut breakers) = (Vec::<Run>::new(), Vec::new());
            while !run.status().is_finished {
                let present: Vec<Run> = runs.iter().copied().filter(|run| run.outcome == Outcome::Running).collect();
                run.step();
                runs = run.schedules().remove(0).runs;
                if let Some(new) = runs.get(breakers.len()) {
                    let keeps = cluster.obstacle(new.task, new.machine).is_none() && suits_neighbours(&cluster, new.task, new.machine, &present);
                    prop_assert!(keeps || !reads_rules, "{} breaks a rule: {new:?}", item.policy);
                    breakers.push(!keeps);
                }
            }
            let sharing = Sharing { room: Room::Resources { default_slots: Some(110) }, eligibility: reads_rules, outages: true, precedence: false, durations: true };
            let schedule = run.schedules().remove(0);
            prop_assert_eq!(check_shared(&cluster, &schedule, sharing), []);

            let last: Vec<_> = runs.iter().zip(breakers).filter(|(run, _)| run.outcome != Outcome::Stopped).collect();
            let compliance = (!last.is_empty()).then(|| last.iter().filter(|run| !run.1).count() as f64 / last.len() as f64);
            prop_assert_eq!(run.metrics()[2].value, compliance);
            for (placed, _) in last.iter().step_by(5) {
                let table = shown(&*run, Some(placed.task.0), None).explanation.clone().unwrap().table;
                prop_assert!(table.rows[0].verdict == Verdict::Chosen && table.rows[0].machine.as_ref().unwrap().id == placed.machine.0, "{table:?}");
            }

            runs.retain(|run| run.outcome == Outcome::Running);
            for left in schedule.unscheduled.iter().filter(|left| !left.reason.contains("autoscaler") && !cluster.task(left.task).daemon) {
                let fits = |node| cluster.obstacle(left.task, node).is_none() && has_room(&cluster, left.task, node, &runs) && suits_neighbours(&cluster, left.task, node, &runs);
                prop_assert!(!cluster.machines().any(fits), "{} leaves {left:?}", item.policy);
            }
        }
    }
}
