//! The four questions: on a cluster worked on paper, and against plain runs of the cluster that each answer describes.

use super::{cluster, result, shown};
use crate::kubernetes::{DUMP, load};
use crate::support::{Player, solve_in};
use beamlab::base::random::Random;
use beamlab::engine::Target;
use beamlab::labs::{self, menu};
use beamlab::scenario::link::Selection;
use beamlab::scenario::settings::place::WhatIf;
use beamlab::scenario::{Machine, Scenario};
use serde_json::{Value, json};

fn asking(scenario: &Scenario, question: WhatIf) -> Scenario {
    let mut asked = scenario.clone();
    asked.place.what_if = Some(question);
    asked
}

fn answer(policy: &str, scenario: &Scenario, question: WhatIf) -> Value {
    result(policy, &asking(scenario, question))["what_if"].take()
}

fn drain(picks: &[&str]) -> WhatIf {
    WhatIf::Drain(picks.iter().map(|&pick| pick.into()).collect())
}

/// Its nodes have 0.5, 2.5, 2.5 and 2.5 cores free. Two reports of 3 cores are pending, and a pod that wants a GPU.
fn dump() -> Scenario {
    let mut scenario = load(DUMP).scenario;
    for (row, price) in [0.2, 0.2, 0.25, 0.4].into_iter().enumerate() {
        scenario.row_mut::<Machine>(row).price = price;
    }
    scenario
}

#[test]
fn a_drain_moves_all_but_daemons_and_names_what_it_strands_and_breaks() {
    let one = answer("kubernetes", &dump(), drain(&["south-b"]));
    assert_eq!(one["moved"], json!([{"task": "db-1", "from": "south-b", "to": "south-a"}]));
    assert_eq!((&one["stranded"], &one["budgets"]), (&json!(["report-a"]), &json!(["db"])));
    assert_eq!(
        one["answer"],
        "Draining south-b moves 1 pod and strands 1 (report-a); it would break the disruption budget db."
    );
    let zone = answer("kubernetes", &dump(), drain(&["topology.kubernetes.io/zone=north", "north-b"]));
    assert_eq!((zone["moved"].as_array().unwrap().len(), &zone["stranded"]), (3, &json!([])));
    assert_eq!(answer("spread", &dump(), drain(&["north-b"]))["budgets"], json!([]));
}

#[test]
fn copies_nodes_to_add_and_nodes_to_spare_are_those_on_paper() {
    let fit = answer("kubernetes", &dump(), WhatIf::Fit("web".into()));
    assert_eq!(fit["copies"], 6);
    assert_eq!(fit["limited_by"], "The next copy would be pending: 0 of 4 nodes: 4 have too few cores free.");
    assert_eq!(answer("kubernetes", &dump(), WhatIf::Fit("logs-w".into()))["copies"], 0);

    // Beside its daemon, a small node takes one report and a large one two.
    let grow = |node: &str| answer("kubernetes", &dump(), WhatIf::Grow(node.into()));
    let small = grow("north-a");
    assert_eq!(
        (&small["added"], &small["price"], &small["never"]),
        (&json!(2), &json!(0.4), &json!(["train"]))
    );
    assert_eq!(grow("south-b")["added"], 1);

    // The dearest holds a report that fits nowhere else. After the next two, north-a's pods have no room.
    let shrink = answer("kubernetes", &dump(), WhatIf::Shrink);
    assert_eq!((&shrink["removed"], &shrink["saving"]), (&json!(["south-a", "north-b"]), &json!(0.45)));
    let summary = solve_in("place", "kubernetes", asking(&dump(), WhatIf::Shrink)).summary();
    assert!(summary.footnotes.last().unwrap().contains("heuristic"));
}

#[test]
fn a_new_node_brings_its_daemons_and_is_a_host_of_its_own() {
    let scenario = cluster(
        json!([{"name": "n", "cores": 4, "labels": {"kubernetes.io/hostname": "n"}, "kubernetes": {}}]),
        json!([
            {"name": "agent", "daemon": true},
            {"name": "db", "count": 3, "labels": {"app": "db"}, "apart": [{"pods": ["app=db"]}]},
            {"name": "whole", "cores": 4},
        ]),
    );
    let grow = answer("kubernetes", &scenario, WhatIf::Grow("n".into()));
    assert_eq!((&grow["added"], &grow["never"]), (&json!(2), &json!(["whole"])));
}

#[test]
fn a_name_that_is_not_there_is_refused_with_the_nearest() {
    for (question, expected) in [
        (drain(&["nort-a"]), "no node is named \"nort-a\". Write \"north-a\""),
        (drain(&["zone=north"]), "no node has the label \"zone=north\""),
        (WhatIf::Fit("trian".into()), "no pod is named \"trian\". Write \"train\""),
        (WhatIf::Grow(String::new()), "no node is named \"\""),
    ] {
        let refusal = labs::start(asking(&dump(), question), Some("place"), None).err().unwrap().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn each_question_can_be_stepped_through_and_back() {
    for question in
        [drain(&["north-a"]), WhatIf::Fit("db-0".into()), WhatIf::Grow("north-a".into()), WhatIf::Shrink]
    {
        let asked = asking(&dump(), question);
        let mut run = labs::start(asked.clone(), Some("place"), Some("kubernetes")).unwrap();
        let mut player = Player::open_in("place", "kubernetes", &asked, Target::End);
        player.settle();
        while !run.status().is_finished {
            run.step();
            let picture = player.go(Target::Step(run.status().step)).picture.unwrap();
            assert_eq!(picture, run.picture(&Selection::default()));
            assert!(!picture.sentence.contains("to place on"), "{}", picture.sentence);
            assert!(shown(&*run, Some(4), Some(4)).explanation.is_some());
        }
        let shown = shown(&*run, None, None).answer.clone().unwrap();
        assert_eq!(shown.sentence, Some(run.picture(&Selection::default()).sentence));
    }
}

/// Three kinds of node in two zones, and services of which the last is `app`.
fn random(seed: u32) -> (Vec<Value>, Vec<Value>) {
    let mut random = Random::new(seed, 0);
    let mut pick = |choices: Value| choices[random.below(choices.as_array().unwrap().len())].clone();
    let machine = |name| {
        json!({
            "name": name, "count": pick(json!([1, 2])), "cores": pick(json!([2, 3, 4])), "memory": pick(json!([4, 8])),
            "price": pick(json!([1, 2, 3])), "slots": pick(json!([5, 110])),
            "labels": pick(json!([{"zone": "a"}, {"zone": "b"}, {"zone": "b"}, {}])),
        })
    };
    let machines = ["k", "l", "m"].map(machine).into();
    let task = |name: &str| {
        let own = json!([format!("app={name}")]);
        let mut task = json!({
            "name": name, "count": pick(json!([2, 3, 6])), "cores": pick(json!([0.3, 0.5, 1, 1.5])),
            "memory": pick(json!([0, 1, 3])), "labels": {"app": name},
        });
        let rules = pick(json!([
            {}, {}, {"rules": ["zone=b"]}, {"apart": [{"pods": own}]}, {"apart": [{"pods": own, "by": "zone"}]},
            {"spread": [{"pods": own, "by": "zone", "max_skew": 2}]}, {"near": [{"pods": own, "by": "zone"}]},
            {"spread": [{"pods": own, "by": "zone"}, {"pods": own}]},
        ]));
        task.as_object_mut().unwrap().extend(rules.as_object().unwrap().clone());
        task
    };
    (machines, ["s", "t", "app"].map(task).into())
}

#[test]
fn each_answer_holds_in_a_plain_run_under_every_policy() {
    let mut grown = 0;
    let mut shrunk = 0;
    for (seed, item) in (0..120).zip(Vec::from_iter(menu::policies("place")).iter().cycle()) {
        let (machines, tasks) = random(seed);
        let plain = |machines: &[Value], tasks: &[Value]| {
            result(item.policy, &cluster(json!(machines), json!(tasks)))
        };
        let placed = |result: &Value| result["metrics"]["placed"].as_f64().unwrap() as u64;
        let scenario = cluster(json!(machines), json!(tasks));
        let ask = |question| answer(item.policy, &scenario, question);

        // Far more copies than fit arrive once the rest are placed.
        let mut crowd = tasks[2].clone();
        crowd.as_object_mut().unwrap().extend(
            [("name", json!("more")), ("count", json!(90)), ("arrival", json!(1))]
                .map(|(key, value)| (key.into(), value)),
        );
        let crowded = plain(&machines, &[&tasks[..], &[crowd]].concat());
        let copies = ask(WhatIf::Fit("app".into()))["copies"].as_u64().unwrap();
        assert_eq!(placed(&crowded) - placed(&plain(&machines, &tasks)), copies, "seed {seed}");

        let grow = ask(WhatIf::Grow("k".into()));
        let pending_with = |count: u64| {
            let mut new = machines[0].clone();
            new["name"] = json!("new");
            new["count"] = json!(count);
            let result = plain(&[&machines[..], &[new]].concat(), &tasks);
            Vec::from_iter(result["unscheduled"].as_array().unwrap().iter().map(|left| left["task"].clone()))
        };
        let added = grow["added"].as_u64().unwrap();
        assert_eq!(json!(pending_with(added)), grow["never"], "seed {seed}");
        if added > 0 {
            assert_ne!(json!(pending_with(added - 1)), grow["never"], "seed {seed}");
            grown += 1;
        }

        let removed: Vec<String> = serde_json::from_value(ask(WhatIf::Shrink)["removed"].take()).unwrap();
        shrunk += removed.len();
        assert_eq!(ask(WhatIf::Drain(removed))["stranded"], json!([]), "seed {seed}");
    }
    assert!(grown > 20 && shrunk > 20, "{grown} {shrunk}");
}

#[test]
fn in_a_large_cluster_only_pending_pods_go_to_new_nodes() {
    let scenario = cluster(
        json!([{"name": "n", "count": 4600, "cores": 2}, {"name": "big", "cores": 3}]),
        json!([{"name": "agent", "daemon": true}, {"name": "large", "count": 3, "cores": 1.5}, {"name": "app", "count": 4, "node": "gone"}]),
    );

    let result = result("round-robin", &asking(&scenario, WhatIf::Grow("big".into())));
    assert_eq!(
        (&result["what_if"]["added"], &result["metrics"]["placed"]),
        (&json!(2), &json!(4601 + 2 + 3))
    );
    assert_eq!(result["what_if"]["never"].as_array().unwrap().len(), 4);
}
