//! Admit's Take down adds an outage and changes nothing else.

use super::generator::generate;
use crate::support::{scenario, solve_in};
use beamlab::labs::admit::take_down;
use beamlab::scenario::{Cluster, Outage, Scenario};

/// Each pair's names, run time, eligibility and rules met.
fn pairs(scenario: &Scenario) -> Vec<String> {
    let cluster = &Cluster::new(scenario.clone());
    let pair = |task, machine| {
        let met: Vec<bool> =
            cluster.task(task).rules.iter().map(|rule| rule.admits(cluster.machine(machine))).collect();
        let names = (cluster.task_name(task), cluster.machine_name(machine));
        format!(
            "{names:?} {:?} {:?} {met:?}",
            cluster.seconds(task, machine),
            cluster.obstacle(task, machine)
        )
    };
    cluster.tasks().flat_map(|task| cluster.machines().map(move |machine| pair(task, machine))).collect()
}

#[test]
fn an_outage_after_the_end_changes_no_rule_time_binding_or_run() {
    for seed in 0..20 {
        let mut whole = generate(seed);
        whole["machines"][0]["count"] = 3.into();
        let original = scenario(whole);
        let mut edited = original.clone();
        for _ in 0..3 {
            take_down(&mut edited, 0, Outage { from: 1e6, to: 2e6 });
            edited = edited.validated().unwrap();
            assert_eq!(pairs(&edited), pairs(&original), "seed {seed}");
            for (lab, policy) in
                [("place", "kubernetes"), ("queue", "qts"), ("colocate", "informed"), ("admit", "two-stream")]
            {
                let [before, after] = [&original, &edited].map(|scenario| {
                    let runs = solve_in(lab, policy, scenario.clone()).schedules().remove(0).runs;
                    let early = runs.iter().filter(|run| run.start < 1e6);
                    Vec::from_iter(early.map(|run| (run.task, run.machine, run.start, run.finish.min(1e6))))
                });
                assert_eq!(before, after, "{lab}, seed {seed}");
            }
        }
    }
}
