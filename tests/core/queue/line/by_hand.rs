//! Published figures, and cases worked on paper.

use super::{POLICIES, metric, on_one_core, with};
use crate::queue::{checked, result, runs};
use beamlab::labs;
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::queue::{CONVOY, DRF, EASY, QUANTUM, SJF_STARVATION};
use beamlab::schedule::Outcome;
use serde_json::json;

fn turnarounds(policy: &str, tasks: &[(u32, u32)], settings: serde_json::Value) -> Vec<f64> {
    let runs = checked(policy, &on_one_core(tasks, settings)).schedules().remove(0).runs;
    let last = runs.iter().filter(|run| run.outcome == Outcome::Done);
    last.map(|run| run.finish - f64::from(tasks[run.task.index()].0)).collect()
}

#[test]
fn the_textbook_figures_are_reproduced() {
    let tasks = [(0, 8), (1, 4), (2, 9), (3, 5)];
    assert_eq!(turnarounds("srtf", &tasks, json!({})), [17.0, 4.0, 24.0, 7.0]);
    assert_eq!(metric(&*checked("srtf", &on_one_core(&tasks, json!({}))), "mean_wait"), 6.5);
    let tasks = [(0, 7), (0, 2), (0, 11), (0, 5)];
    assert_eq!(turnarounds("time-slice", &tasks, json!({"quantum": 3})), [20.0, 5.0, 25.0, 19.0]);
    assert_eq!(turnarounds("mlfq", &[(0, 21), (3, 5), (9, 13), (10, 1)], json!({})), [40.0, 11.0, 24.0, 2.0]);
    let tasks = [(0, 40), (5, 17), (14, 4), (22, 9)];
    assert_eq!(turnarounds("mlfq", &tasks, json!({"levels": [3, 6, 12]})), [70.0, 46.0, 8.0, 9.0]);
}

#[test]
fn drf_runs_three_and_two_as_in_its_paper() {
    let mut runs = runs("drf", &DRF.scenario());
    runs.retain(|run| run.ends_with(" 0-10"));
    assert_eq!(runs, ["a-1", "a-2", "a-3", "b-1", "b-2"].map(|task| format!("{task} cluster 0-10")));
}

#[test]
fn a_slice_that_ends_with_nobody_waiting_goes_on_and_an_arrival_joins_before_one_that_ends() {
    let scenario = on_one_core(&[(0, 10), (8, 1)], json!({}));
    assert_eq!(runs("time-slice", &scenario), ["a m 0-8", "a m 9-11", "b m 8-9"]);
    assert_eq!(result("time-slice", &scenario)["runs"][0]["outcome"], "preempted");
}

#[test]
fn srtf_interrupts_only_for_strictly_less_and_priority_only_when_asked() {
    assert_eq!(runs("srtf", &on_one_core(&[(0, 5), (2, 3)], json!({}))), ["a m 0-5", "b m 5-8"]);
    let tasks = json!([{"name": "a", "work": 5, "priority": 2}, {"name": "b", "work": 1, "arrival": 2}]);
    let under = |preempt: bool| {
        runs("priority", &with(json!([{"name": "m"}]), tasks.clone(), json!({"preempt": preempt})))
    };
    assert_eq!(under(false), ["a m 0-5", "b m 5-6"]);
    assert_eq!(under(true), ["a m 0-2", "a m 3-6", "b m 2-3"]);
}

#[test]
fn a_switch_is_paid_only_when_an_unfinished_task_gives_way() {
    let scenario = on_one_core(&[(0, 6), (0, 2)], json!({"switch": 0.5}));
    assert_eq!(runs("time-slice", &scenario), ["a m 0-4", "a m 6.5-8.5", "b m 4.5-6.5"]);
    assert_eq!(runs("fcfs", &scenario), ["a m 0-6", "b m 6-8"]);
}

#[test]
fn a_boost_rescues_a_task_from_the_bottom_level() {
    let tasks = [(0, 4), (2, 2), (4, 2), (6, 2), (8, 2), (10, 2)];
    assert_eq!(turnarounds("mlfq", &tasks, json!({}))[0], 14.0);
    assert_eq!(turnarounds("mlfq", &tasks, json!({"boost": 5}))[0], 8.0);
}

#[test]
fn a_preempted_task_goes_on_elsewhere_at_that_machines_speed() {
    let machines = json!([{"name": "slow"}, {"name": "fast", "speed": 2}]);
    let tasks = json!([{"name": "a", "work": 10, "priority": 2}, {"name": "b", "work": 20, "arrival": 2, "node": "fast"}]);
    let scenario = with(machines, tasks, json!({"preempt": true}));
    assert_eq!(runs("priority", &scenario), ["a fast 0-2", "a slow 2-8", "b fast 2-12"]);
}

#[test]
fn easy_protects_the_head_alone_and_conservative_every_task() {
    let start = |policy, task: &str| {
        let output = result(policy, &EASY.scenario());
        output["runs"].as_array().unwrap().iter().find(|run| run["task"] == task).unwrap()["start"]
            .as_f64()
            .unwrap()
    };
    let starts = |policy| ["solve", "train", "plot", "archive"].map(|task| start(policy, task));
    assert_eq!(starts("fcfs"), [16.0, 28.0, 36.0, 36.0]);
    assert_eq!(starts("easy"), [16.0, 38.0, 3.0, 4.0]);
    assert_eq!(starts("conservative"), [16.0, 28.0, 3.0, 36.0]);
}

#[test]
fn the_examples_show_what_they_say() {
    assert_eq!(
        ["fcfs", "sjf"].map(|policy| metric(&*checked(policy, &CONVOY.scenario()), "mean_wait")),
        [21.8, 4.0]
    );
    assert_eq!(runs("sjf", &SJF_STARVATION.scenario())[1], "long cpu 28-36");
    let with_quantum = |quantum| {
        let mut scenario = QUANTUM.scenario();
        scenario.queue.quantum = quantum;
        scenario
    };
    let [short, middle, long] = [1.0, 4.0, 16.0].map(|quantum| checked("time-slice", &with_quantum(quantum)));
    assert!(metric(&*short, "mean_first_wait") < metric(&*middle, "mean_first_wait"));
    assert!(metric(&*short, "makespan") > metric(&*middle, "makespan"));
    assert_eq!(long.schedules(), checked("fcfs", &QUANTUM.scenario()).schedules());
}

#[test]
fn notes_say_what_is_ignored_raised_and_recorded() {
    let tasks = json!([
        {"name": "a", "work": 20, "estimate": 5, "size": 1, "recorded_wait": 0},
        {"name": "b", "work": 10, "estimate": 15, "recorded_wait": 30},
    ]);
    let scenario = with(json!([{"name": "m"}]), tasks, json!({}));
    assert_eq!(runs("sjf", &scenario), ["a m 10-30", "b m 0-10"]);
    for policy in POLICIES {
        let expected = [
            "This policy ignores this scenario's size.",
            "1 estimate, that of a, is below the run time, and is raised to it.",
            "The log itself recorded, for 2 tasks, a mean wait of 15 s and a bounded slowdown of 2.5.",
        ];
        assert_eq!(result(policy, &scenario)["notes"], json!(expected));
    }
    assert_eq!(
        result("mct", &scenario)["notes"],
        json!(["This policy ignores this scenario's estimate and recorded_wait."])
    );
}

#[test]
fn slices_that_would_take_too_many_steps_or_be_lost_on_the_clock_are_refused_before_the_first() {
    let refusal = |policy, tasks: &[(u32, u32)], settings| {
        labs::start(on_one_core(tasks, settings), Some("queue"), Some(policy))
            .err()
            .map(|problems| problems.to_string())
    };
    for (policy, settings, place) in [
        ("time-slice", json!({"quantum": 1e-6}), "queue.quantum"),
        ("mlfq", json!({"levels": [1, 1e-6]}), "queue.levels"),
        ("mlfq", json!({"levels": [1e-6, 50], "boost": 1e-6}), "queue.boost"),
    ] {
        let refusal = refusal(policy, &[(0, 10), (0, 10)], settings).unwrap();
        assert!(refusal.contains(place) && refusal.contains("limit of 5,000,000"), "{refusal}");
    }
    assert_eq!(refusal("srtf", &[(0, 10)], json!({"quantum": 1e-6})), None);
    assert_eq!(refusal("time-slice", &[(0, 10)], json!({"quantum": 1e-5})), None);
    assert!(
        refusal("time-slice", &[(1_700_000_000, 10)], json!({"quantum": 1e-5}))
            .unwrap()
            .contains("the clock")
    );
    for settings in [
        json!({"quantum": 0}),
        json!({"levels": []}),
        json!({"levels": [2, 0]}),
        json!({"boost": 0}),
        json!({"switch": -1}),
    ] {
        assert!(
            Scenario::parse(&json!({"version": 1, "queue": settings}).to_string()).is_err(),
            "{settings}"
        );
    }
}

#[test]
fn a_stored_scenario_with_a_shared_line_opens_whole() {
    let stored = include_str!("../../../fixtures/scenario-v1-line.json");
    let scenario = Scenario::parse(stored).unwrap();
    let written: serde_json::Value = serde_json::from_str(&scenario.to_json()).unwrap();
    let stored: serde_json::Value = serde_json::from_str(stored).unwrap();
    assert_eq!([&written["tasks"], &written["queue"]], [&stored["tasks"], &stored["queue"]]);
    assert!(scenario.colocate.priorities);
}

#[test]
fn a_log_is_offered_for_replay_whole_and_on_its_own_cluster_even_from_plan() {
    use beamlab::import::{self, dialog::ImportDialog};
    let dialog = |name: &str, bytes: &[u8]| {
        let sources = import::open(name, bytes, &Default::default(), &|_| {}).unwrap();
        ImportDialog::new(sources, CONVOY.scenario(), "plan".into())
    };
    assert!(!dialog("tasks.csv", b"name,work\na,1\n").fill(&Vec::new()).0.offers_replay);
    let mut log = dialog(
        "jobs.swf",
        concat!("; MaxProcs: 16\n", include_str!("../../../fixtures/jobs.swf")).as_bytes(),
    );
    assert!(log.fill(&Vec::new()).0.offers_replay);
    let replay = log.replay().unwrap();
    assert_eq!((replay.machines[0].cores, replay.machine_count(), replay.task_count()), (16.0, 1, 5));
    // Job 8 needs all 16 cores, and waits 251 s for job 7. The log has each of the five wait 5 s.
    let run = checked("easy", &replay);
    assert_eq!([metric(&*run, "mean_wait"), run.recorded().unwrap()[0].value.unwrap()], [251.0 / 5.0, 5.0]);
}
