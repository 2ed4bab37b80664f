//! The monitor, and the migrations that it causes or does not.

use super::{assert_close, assert_says, on, on_hosts, own_picture, phased, run, sentences};
use crate::support::solve_in;
use beamlab::picture::chart::{Body, Lines, Symbol};
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::colocate::FALSE_ALARMS;
use serde_json::{Value, json};

/// a and c share h-1, and b has h-2. At 100 s a turns to io, which c is already.
fn turning(rest: f64) -> Value {
    json!([phased("a", &[("cpu", 91.0), ("io", rest)]), {"name": "b", "work": 20}, {"name": "c", "work": 1000, "kind": "io"}])
}

fn samples(policy: &str, scenario: Scenario, task: u32) -> Lines {
    let picture = own_picture(solve_in("colocate", policy, scenario).as_ref(), Some(task));
    let Body::Lines(lines) = picture.monitor.body.clone() else { panic!("this is another chart") };
    lines
}

#[test]
fn detection_lags_by_two_samples_and_the_pause_is_paid() {
    let scenario = on_hosts(2, turning(205.1), json!({}));
    let output = run("reactive", &scenario);
    // By 110 s, a has done 5.1 of its io, and c has done 93 + 5.1.
    output.assert_times("a", &[(0.0, 110.0), (140.0, 340.0)]);
    output.assert_times("c", &[(0.0, 110.0 + 1000.0 - 98.1)]);
    assert_eq!(output.0["runs"][0]["outcome"], "moved");
    assert_eq!(["migrations", "mean_lag", "false_alarms"].map(|key| output.metric(key)), [1.0, 10.0, 0.0]);
    assert_close(output.metric("conflict_time"), 10.0);
    // 0.9 − 0.8 × 0.7² and 0.1 + 0.8 × 0.7², less a trace of the start from 0.
    assert_says(
        "reactive",
        &scenario,
        "the average of io (0.508) has passed that of cpu (0.492). That is 10 s after the true change.",
    );
    assert_says(
        "reactive",
        &scenario,
        "At 1 min 50 s, a (io) and c (io) conflict on h-1: their affinity, 0.51, is below 0.60. a migrates to h-2, which raises the lowest affinity to 1. It pauses for 30 s.",
    );
}

#[test]
fn a_smaller_alpha_lags_longer() {
    // The averages cross at the first n with (1 − α)ⁿ < ½.
    for (alpha, samples) in [(1.0, 1.0), (0.3, 2.0), (0.2, 4.0)] {
        let output = run("reactive", &on_hosts(2, turning(500.0), json!({"alpha": alpha})));
        assert_close(output.metric("mean_lag"), 5.0 * samples);
    }
}

#[test]
fn the_chart_shows_the_samples_that_the_run_acted_on() {
    let scenario = on_hosts(2, turning(205.1), json!({"noise": 0.3, "spikes": 0.1}));
    let moved_at = run("reactive", &scenario).0["runs"][0]["finish"].as_f64().unwrap();
    let lines = samples("reactive", scenario, 0);
    let at = |symbol| lines.marks.iter().find(|mark| mark.symbol == symbol).unwrap().at;
    assert_close(at(Symbol::Rule), 100.0);
    assert_close(at(Symbol::Down), moved_at);
    for kind in 0..3 {
        let mut average = 0.0;
        for (raw, drawn) in lines.series[kind].points.iter().zip(&lines.series[3 + kind].points) {
            average = 0.3 * raw.1 + 0.7 * average;
            assert_close(drawn.1, average);
            assert!(raw.0 <= moved_at || raw.0 > moved_at + 30.0, "a paused task is not sampled");
        }
    }
}

#[test]
fn a_lone_spike_causes_no_migration_unless_nothing_smooths_it() {
    let tasks = json!([{"name": "a", "work": 600}, {"name": "b", "work": 20}, {"name": "c", "work": 600, "kind": "io"}]);
    for seed in 0..20 {
        let with = |alpha: f64| {
            on_hosts(2, tasks.clone(), json!({"noise": 0.1, "spikes": 0.15, "seed": seed, "alpha": alpha}))
        };
        let io_of_a = &samples("reactive", with(0.3), 0).series[2];
        assert!(io_of_a.points.iter().any(|sample| sample.1 == 1.0), "the cpu task had a spike of io");
        let smoothed = run("reactive", &with(0.3));
        assert_eq!((smoothed.metric("migrations"), smoothed.metric("false_alarms")), (0.0, 0.0));
        assert!(run("reactive", &with(1.0)).metric("migrations") > 0.0);
    }
}

#[test]
fn a_migrating_task_holds_a_slot_on_both_hosts() {
    let mut tasks = turning(500.0);
    tasks[1]["work"] = json!(1000);
    tasks.as_array_mut().unwrap().push(json!({"name": "d", "work": 91, "arrival": 120}));
    run("reactive", &on_hosts(2, tasks, json!({}))).assert_times("d", &[(140.0, 240.0)]);
}

#[test]
fn with_no_free_slot_two_tasks_trade_hosts() {
    let task = |name: &str, kind: &str, work: f64| json!({"name": name, "work": work, "kind": kind});
    let tasks = json!([
        task("a", "io", 98.1),
        task("b", "cpu", 99.3),
        task("c", "io", 900.0),
        task("d", "cpu", 900.0)
    ]);
    let output = run("reactive", &on_hosts(2, tasks, json!({})));
    assert_eq!(output.places()[4..], ["a@h-2", "b@h-1"]);
    output.assert_times("a", &[(0.0, 10.0), (40.0, 140.0)]);
    output.assert_times("b", &[(0.0, 10.0), (40.0, 140.0)]);
    assert_close(output.metric("migrations"), 2.0);
}

#[test]
fn a_refused_migration_happens_once_a_better_host_is_free() {
    let task = |name: &str, work: f64| json!({"name": name, "work": work, "kind": "io"});
    let scenario = on_hosts(2, json!([task("a", 202.0), task("b", 200.0), task("c", 1000.0)]), json!({}));
    run("reactive", &scenario).assert_times("a", &[(0.0, 200.0), (230.0, 330.0)]);
    let refusals =
        sentences("reactive", &scenario).into_iter().filter(|sentence| sentence.contains("Both stay"));
    let [refusal] = &refusals.collect::<Vec<_>>()[..] else { panic!("a refusal is told once") };
    assert!(
        refusal.ends_with("no move or trade raises the lowest affinity, and the best leaves it at 0.51.")
    );
}

#[test]
fn a_task_known_to_be_nearly_done_stays() {
    // History makes them out to be cpu, so they share a host. Each then needs (17.85 − 5.1) ÷ 0.51 = 25 s.
    let tasks = json!([{"name": "a", "work": 17.85, "kind": "io"}, {"name": "b", "work": 1}, {"name": "c", "work": 17.85, "kind": "io"}]);
    let cpu = json!({"phases": [{"kind": "cpu", "work": 17.85}]});
    let with = |pause: f64| {
        on_hosts(2, tasks.clone(), json!({"migration_time": pause, "history": {"a": cpu, "c": cpu}}))
    };
    assert_says("learning", &with(30.0), "but a needs only 25 s more, and the pause is 30 s.");
    let migrations = |policy, pause| run(policy, &with(pause)).metric("migrations");
    assert_eq!(
        [migrations("learning", 30.0), migrations("learning", 24.0), migrations("reactive", 30.0)],
        [0.0, 1.0, 1.0]
    );
}

#[test]
fn no_task_migrates_to_a_host_that_is_barred_to_it_or_far_slower() {
    let tasks = json!([{"name": "t", "count": 2, "work": 500, "kind": "io"}, {"name": "other", "work": 1, "arrival": 900}]);
    let barred = json!([{"name": "h"}, {"name": "x", "taints": ["gpu:NoSchedule"]}]);
    assert_says("reactive", &on(barred, tasks, json!({})), "but t-1 may not use that host.");
    let slower =
        |speed: f64| on(json!([{"name": "h"}, {"name": "x", "speed": speed}]), turning(500.0), json!({}));
    assert_says("reactive", &slower(0.5), "a would lose more on the slower host");
    assert_eq!([0.5, 0.6].map(|speed| run("reactive", &slower(speed)).metric("migrations")), [0.0, 1.0]);
}

#[test]
fn the_jumpy_example_trades_false_alarms_for_lag() {
    let mut scenario = FALSE_ALARMS.scenario();
    let jumpy = run("reactive", &scenario);
    assert!(
        jumpy.0["runs"]
            .as_array()
            .unwrap()
            .iter()
            .any(|run| run["outcome"] == "moved" && run["finish"].as_f64() < Some(400.0))
    );
    scenario.colocate.alpha = 0.1;
    let calm = run("reactive", &scenario);
    assert!(calm.metric("false_alarms") < jumpy.metric("false_alarms"));
    assert!(calm.metric("mean_lag") > jumpy.metric("mean_lag"));
}
