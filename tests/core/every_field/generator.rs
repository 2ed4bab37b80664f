//! Small scenarios that mix every field. The numbers are round, so that many events tie.

use beamlab::base::random::Random;
use serde_json::{Value, json};

/// It looks at everything that a script may see, and its scores do not depend on where the clock starts.
const SCRIPT: &str = "
def score(task, machine):
    for seen in [task] + machine.tasks:
        assert seen.name and seen.waited >= 0 and finish(seen, machine) >= duration(seen, machine) >= 0
        assert min(seen.work, seen.cores, seen.memory, seen.arrival, seen.value, seen.estimate, now()) >= 0
        assert seen.kind != seen.labels and seen.deadline != 0 and cost(seen, machine) >= 0
    assert machine.free_cores <= machine.cores and machine.free_memory <= machine.memory
    assert machine.name and machine.speed > 0 and machine.price >= 0 and machine.labels is not None
    if task.priority == 2 and machine.tasks:
        return None
    return (len(machine.tasks), -task.priority, task.work / machine.speed)
";

struct Chance(Random);

impl Chance {
    fn pick(&mut self, choices: &Value) -> Value {
        let choices = choices.as_array().unwrap();
        choices[self.0.below(choices.len())].clone()
    }

    /// Gives the row each field with this probability, as one of the values listed for it.
    fn sprinkle(&mut self, row: &mut Value, probability: f64, fields: Value) {
        for (field, choices) in fields.as_object().unwrap() {
            if self.0.uniform() < probability {
                row[field] = self.pick(choices);
            }
        }
    }

    fn machine(&mut self, index: usize) -> Value {
        let mut row = json!({"name": format!("m{index}"), "count": 1 + usize::from(index == 0)});
        self.sprinkle(&mut row, 0.7, json!({
            "speed": [0.5, 2, 3], "price": [0.1, 2], "cores": [2, 4], "memory": [2, 8], "resources": [{"gpu": 1}, {"gpu": 2}],
            "labels": [{"zone": "a", "tier": 1}, {"zone": "b", "tier": 2}], "bandwidth": [10, 100],
        }));
        self.sprinkle(&mut row, 0.35, json!({
            "slots": [0, 1, 3], "taints": [["own=x:NoSchedule"], ["own=x:NoExecute"], ["soft:PreferNoSchedule"]],
            "kubernetes": [{"images": {"shop:2": 9e8}}], "startup": [5], "billing": [60],
            "outages": [[{"from": 0, "to": 1}], [{"from": 10, "to": 20.3}, {"from": 20.3, "to": 21}, {"from": 22, "to": 30}]],
        }));
        row
    }

    fn task(&mut self, index: usize) -> Value {
        let mut row = json!({"name": format!("t{index}")});
        let shape = self.0.below(12);
        self.sprinkle(&mut row, 1.0, match shape {
            0 => json!({"count": [3], "autoscale": [{"min": 1, "target": 0.5, "load": [[0, 0], [30.3, 1], [90.3, 0], [400, 1]]}]}),
            1 => json!({"daemon": [true], "work": [null, 6]}),
            2 => json!({"times": [{"m0": 7, "m0-2": 3}, {"m1": 0.3}]}),
            3..=6 => json!({"phases": [
                [{"kind": "cpu", "work": 60}, {"kind": "io", "work": 90}], [{"kind": "io", "work": 30}, {"kind": "memory", "work": 120}],
            ]}),
            _ => json!({"work": [0, 0.001, 0.1, 0.2, 1.5, 10, 30, 100]}),
        });
        if shape > 1 {
            self.sprinkle(&mut row, 0.4, json!({"count": [0, 2, 3, 3]}));
            self.sprinkle(
                &mut row,
                0.15,
                json!({"node": ["m0-1", "m1", "m0", "gone"], "times": [{"m1": 4}]}),
            );
        }
        self.sprinkle(&mut row, 0.55, json!({
            "arrival": [0.1, 0.3, 1, 10, 20.3], "deadline": [0.3, 1, 10, 40], "priority": [2, 3], "value": [2, 9], "stream": ["grid"],
            "kind": ["io", "memory"], "labels": [{"app": "web"}, {"app": "db"}], "size": [1, 30],
        }));
        self.sprinkle(&mut row, 0.22, json!({
            "cores": [0.5, 2], "memory": [1, 4], "needs": [{"gpu": 1}],
            "tolerations": [[{"key": "own", "operator": "Equal", "value": "x", "effect": "NoSchedule"}], [{"operator": "Exists"}]],
            "rules": [
                ["zone=eq-a"], ["metadata.name=eq-m0"], [{"key": "tier", "op": "ge", "value": 2, "prefer": true, "weight": 3}],
                [{"key": "zone", "op": "in", "values": ["a", "b"]}, {"any": ["zone=eq-b", ["tier=le-1", "zone=eq-a"]]}],
            ],
            "near": [[{"pods": ["app=eq-db"], "by": "zone", "prefer": true, "weight": 2}], [{"pods": ["app=eq-web"]}]],
            "apart": [[{"pods": ["app=eq-web"], "by": "metadata.name", "prefer": false, "weight": 1}]],
            "spread": [
                [{"pods": ["app=eq-web"], "by": "zone", "max_skew": 1, "min_domains": 2, "prefer": false, "ignore_rules": true, "honor_taints": true}],
                [{"pods": [], "prefer": true}],
            ],
        }));
        if index % 3 == 1 {
            row["estimate"] = json!([0, 12, 200][index / 3]);
            row["recorded_wait"] = json!(index);
        }
        // Only these have a priority below the others', and so only these are ever evicted.
        self.sprinkle(&mut row, 0.3, json!({"kubernetes": [
            {"running": true, "terminating": true, "started": "2026-01-01T00:00:00Z", "priority": -5, "ports": [{"port": 80, "protocol": "UDP", "ip": "10.0.0.1"}]},
            {
                "running": true, "owner": "ReplicaSet/web-5d", "siblings": ["app=eq-web"], "priority_class": "low", "never_preempts": true,
                "images": ["shop:2"], "padding": {"cores": 0.1, "memory": 0.2}, "containers": {"cores": 0.5, "memory": 1},
            },
            {"gates": ["wait"]},
        ]}));
        if index > 0 {
            let earlier = format!("t{}", self.0.below(index));
            self.sprinkle(&mut row, 0.2, json!({"after": [[earlier]]}));
        }
        row
    }
}

pub fn generate(seed: u32) -> Value {
    let mut chance = Chance(Random::new(seed, 0));
    let machines: Vec<Value> = (0..3).map(|index| chance.machine(index)).collect();
    let tasks: Vec<Value> = (0..8).map(|index| chance.task(index)).collect();
    let place = json!({
        "namespaces": {"default": {"team": "a"}}, "services": [{"name": "web", "namespace": "default", "pods": ["app=eq-web"]}],
        "budgets": [{"name": "db", "namespace": "default", "pods": ["app=eq-db"], "min_available": "1", "max_unavailable": "50%", "allowed": 1}],
        "priority_classes": [{"name": "low", "value": -9, "is_default": false, "never_preempts": false}],
    });
    let mut whole = json!({"$schema": "scenario.json", "version": 1, "name": "All", "currency": "€", "machines": machines, "tasks": tasks, "place": place});
    let matrix = json!({
        "cpu": {"cpu": 0.5, "io": 0.9, "memory": 0.8}, "io": {"cpu": 1, "io": 0.25, "memory": 0.9}, "memory": {"cpu": 0.8, "io": 0.9, "memory": 0.4},
    });
    chance.sprinkle(&mut whole, 0.6, json!({
        "plan": [{"preference": 0.3, "pruning": "sound", "longest_first": true, "symmetry": true, "bounds": true, "max_width": 4, "seed": 2}],
        "queue": [{"backfill": true, "quantum": 10, "levels": [5, 20], "boost": 50, "switch": 0.1, "preempt": true, "owner": "app"}],
        "admit": [{"delta": 1, "budget": 50}],
        "colocate": [{
            "matrix": matrix, "threshold": 0.6, "migration_time": 5, "period": 2, "alpha": 0.5, "noise": 0.1, "spikes": 0.05, "seed": seed,
            "priorities": seed.is_multiple_of(2),
            "history": {"t1": {"runs": 2, "phases": [{"kind": "cpu", "work": 50}, {"kind": "io", "work": 100}]}},
        }],
    }));
    rent(&mut whole, Chance(Random::new(seed, 1)));
    for lab in beamlab::labs::menu::labs() {
        whole[lab.lab]["script"] = SCRIPT.into();
    }
    whole["plan"]["order"] = if seed % 3 == 2 { "script" } else { "preference" }.into();
    whole
}

/// What it takes to rent machines.
fn rent(whole: &mut Value, mut chance: Chance) {
    for machine in whole["machines"].as_array_mut().unwrap() {
        chance.sprinkle(machine, 0.3, json!({"min_billing": [20, 90]}));
    }
    for (index, task) in whole["tasks"].as_array_mut().unwrap().iter_mut().enumerate().skip(1) {
        let earlier = format!("t{}", chance.0.below(index));
        chance.sprinkle(task, 0.1, json!({"inputs": [{earlier: 200}]}));
    }
    let settings = json!({"sharing": ["cores"], "bill": ["rented"], "elastic": [true], "beam_width": [2]});
    chance.sprinkle(&mut whole["plan"], 0.5, settings);
    if whole["plan"].is_null() {
        whole["plan"] = json!({});
    }
}
