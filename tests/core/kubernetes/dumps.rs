//! What a dump brings besides nodes and pods: controllers, priorities, budgets and prices.

use super::{DUMP, load};
use crate::place::{nodes, result, shown};
use beamlab::import::{self, Base, Options, Rows};
use beamlab::labs;
use beamlab::scenario::Scenario;
use beamlab::scenario::link::{self, Selection};
use beamlab::scenario::settings::place::WhatIf;
use serde_json::{Value, json};

fn node(name: &str, zone: &str, cores: u32) -> Value {
    let labels = json!({"kubernetes.io/hostname": name, "topology.kubernetes.io/zone": zone});
    let allocatable = json!({"cpu": cores, "memory": format!("{}Gi", 4 * cores), "pods": 110});
    json!({"kind": "Node", "metadata": {"name": name, "labels": labels}, "status": {"allocatable": allocatable}})
}

fn pod(name: &str, cores: u32, priority: i32, node: Option<&str>) -> Value {
    let containers = json!([{"resources": {"requests": {"cpu": cores}}}]);
    let spec = json!({"containers": containers, "priority": priority, "nodeName": node});
    json!({"kind": "Pod", "metadata": {"name": name, "labels": {"app": name}}, "spec": spec})
}

fn cluster(items: Value) -> Scenario {
    load(&json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()).scenario
}

#[test]
fn the_built_in_spread_is_for_a_deployments_pods_and_not_a_jobs() {
    let spec = json!({"containers": [{"resources": {"requests": {"cpu": "500m", "memory": "2Gi"}}}]});
    let placed = |pods: Vec<Value>| {
        nodes("kubernetes", &cluster(json!([vec![node("a", "z1", 64), node("b", "z2", 2)], pods].concat())))
    };
    let workload = |kind: &str, status: Value| {
        let spec = json!({"replicas": 3, "parallelism": 3, "template": {"spec": spec}});
        vec![json!({"kind": kind, "metadata": {"name": "w"}, "spec": spec, "status": status})]
    };
    let owned = |name| {
        let metadata = json!({"name": name, "ownerReferences": [{"kind": "ReplicaSet", "name": "w-5d"}]});
        json!({"kind": "Pod", "metadata": metadata, "spec": spec})
    };
    assert_eq!(placed(workload("Deployment", json!({}))), ["a", "b", "a"]);
    assert_eq!(placed(["x", "y", "z"].map(owned).into()), ["a", "b", "a"]);
    assert_eq!(placed(workload("Job", json!({}))), ["a", "a", "a"]);
    assert_eq!(
        placed(workload("Job", json!({"conditions": [{"type": "Failed", "status": "True"}]}))),
        [""; 0]
    );
}

#[test]
fn a_preemption_is_one_step_that_says_why_and_its_victim_goes_back() {
    let mut items = vec![node("a", "z", 4), node("b", "z", 4), node("c", "z", 2)];
    items.extend([
        pod("x", 2, 5, Some("a")),
        pod("w", 2, 50, Some("a")),
        pod("y", 4, 7, Some("b")),
        pod("p", 2, 9, None),
    ]);
    items[6]["spec"]["affinity"] = json!({"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {
        "nodeSelectorTerms": [{"matchFields": [{"key": "metadata.name", "operator": "NotIn", "values": ["c"]}]}],
    }}});
    let scenario = cluster(json!(items));
    let mut run = labs::start(scenario.clone(), Some("place"), Some("kubernetes")).unwrap();
    (0..4).for_each(|_| run.step());
    assert_eq!(
        run.picture(&Selection::default()).sentence,
        "p preempts on a: no node has room, so with priority 9 it evicts x, of priority 5. \
         On b, a victim would have a higher priority."
    );
    let verdict = shown(&*run, Some(3), Some(1)).explanation.clone().unwrap().verdict.unwrap();
    assert!(verdict.starts_with("Not b: evicting y would make room"), "{verdict}");
    assert_eq!(nodes("kubernetes", &scenario), ["a", "b", "a", "a", "c"]);
    assert_eq!(result("bin-pack", &scenario)["unscheduled"][0]["task"], "p");

    // A budget that has nothing to spare turns the choice, and one that has does not.
    for (least, victim) in [("100%", "y"), ("0", "x")] {
        let spec = json!({"minAvailable": least, "selector": {"matchLabels": {"app": "x"}}});
        let budget = json!({"kind": "PodDisruptionBudget", "metadata": {"name": "x"}, "spec": spec});
        let result = result("kubernetes", &cluster(json!([items.clone(), vec![budget]].concat())));
        let evicted = result["runs"].as_array().unwrap().iter().find(|run| run["outcome"] == "evicted");
        assert_eq!(evicted.unwrap()["task"], victim);
    }
}

#[test]
fn a_price_list_prices_the_nodes_in_any_order_and_adds_none() {
    const LIST: &str = "InstanceType,vCPUs,Region,Price\nm5.xlarge,4,south,0.25\nm5.xlarge,4,north,0.2\nt3.nano,2,north,0.01\n";
    let open = |name: &str, text: &str| {
        import::open(name, text.as_bytes(), &Options::default(), &|_| {}).unwrap().remove(0)
    };
    let later = Base { scenario: load(DUMP).scenario, machines: Rows::Replace, tasks: Rows::Replace };
    for imported in [
        import::join(&[open("d.yaml", DUMP), open("p.csv", LIST)], None),
        import::join(&[open("p.csv", LIST), open("d.yaml", DUMP)], None),
        import::join(&[open("p.csv", LIST)], Some(later)),
    ] {
        let imported = imported.unwrap();
        let prices: Vec<f64> = imported.scenario.machines.iter().map(|machine| machine.price).collect();
        assert_eq!(prices, [0.2, 0.2, 0.25, 0.0]);
        assert_eq!(imported.scenario.place.budgets.len(), 1);
        assert!(imported.notes.concat().contains("no price for \"m5.2xlarge\""), "{:?}", imported.notes);
    }
}

#[test]
fn a_stored_cluster_and_a_link_to_a_question_open_whole() {
    let stored = Scenario::parse(include_str!("../../fixtures/scenario-v1-cluster.json")).unwrap();
    let link = include_str!("../../fixtures/link-v1-question.txt");
    assert_eq!(link::decode_scenario(link).unwrap(), stored);
    assert_eq!(result("kubernetes", &stored)["runs"], result("kubernetes", &load(DUMP).scenario)["runs"]);
    let view = link::decode_view(link, &stored, &[]).unwrap();
    assert_eq!(
        view.what_if,
        Some(WhatIf::Drain(vec!["south-a".into(), "topology.kubernetes.io/zone=north".into()]))
    );

    for question in [
        WhatIf::Drain(vec!["a,b".into(), "k=v&w".into()]),
        WhatIf::Fit("é #".into()),
        WhatIf::Grow("n".into()),
        WhatIf::Shrink,
    ] {
        let view = link::View { what_if: Some(question.clone()), ..link::View::default() };
        let mut asked = stored.clone();
        asked.place.what_if = Some(question);
        assert_eq!(link::decode_view(&link::encode(&stored, &view, &[]).unwrap(), &stored, &[]), Ok(view));
        assert_eq!(crate::support::across(&asked), asked);
        assert_eq!(Scenario::parse(&asked.to_json()).unwrap(), stored);
    }
}
