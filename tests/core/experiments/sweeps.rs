//! What a sweep runs, and how it sums up.

use crate::support::{result, scenario};
use beamlab::experiment::sweep::{Spread, Value};
use beamlab::experiment::{Design, Results, Sweep};
use beamlab::picture::chart::Body;
use beamlab::scenario::{Pruning, Scenario, examples, generate};
use serde_json::json;
use std::cell::Cell;

fn sweep(fields: serde_json::Value) -> Sweep {
    Sweep { lab: "plan".into(), policies: vec!["staged".into()], ..serde_json::from_value(fields).unwrap() }
}

fn run_with(sweep: Sweep, base: Scenario, clock: &dyn Fn() -> f64) -> Results {
    let design = Design::new(sweep, base).unwrap();
    // Backwards, since threads end in any order.
    design.results().with((0..design.run_count()).rev().map(|index| design.run(index, clock)).collect())
}

fn run(sweep: Sweep, base: Scenario) -> Results {
    run_with(sweep, base, &|| 0.0)
}

fn refusal(fields: serde_json::Value) -> String {
    Design::new(sweep(fields), examples::FIRST_VISIT.scenario())
        .err()
        .expect("it should be refused")
        .to_string()
}

#[test]
fn lists_and_ranges_are_read_as_typed() {
    let read = |text| Value::parse_list("x", text).map(|values| json!(values));
    assert_eq!(read("1..3, 3, 10"), Ok(json!([1.0, 2.0, 3.0, 10.0])));
    assert_eq!(read("0..0.3:0.1"), Ok(json!([0.0, 0.1, 0.2, 0.3])));
    assert_eq!(read("sound,true"), Ok(json!(["sound", true])));
    for bad in ["", " , ", "3..1", "1..2:0", "1..", "a..b", "0..1e300", "-1e308..1e308"] {
        assert!(read(bad).is_err(), "{bad}");
    }
}

#[test]
fn quartiles_are_those_of_a_spreadsheet() {
    let spread = Spread::of([8.0, 1.0, 2.0, 4.0]).unwrap();
    assert_eq!((spread.mean, spread.quartiles), (3.75, [1.0, 1.75, 3.0, 5.0, 8.0]));
    assert_eq!(Spread::of([0.1; 3]).unwrap().mean, 0.1);
    assert_eq!(Spread::of([]), None);
}

#[test]
fn each_run_equals_that_scenario_solved_alone_and_the_charts_hold_their_means() {
    let vary =
        json!([{"name": "tasks", "values": [4, 2]}, {"name": "plan.pruning", "values": ["sound", "off"]}]);
    let fields = json!({"generator": "random", "vary": vary, "set": {"machines": 3}, "seeds": 3});
    let results = run(sweep(fields), Scenario::default());
    let (mut rows, mut means) = (results.runs.iter(), Vec::new());
    for tasks in [4, 2] {
        let mut sum = 0.0;
        for pruning in [Pruning::Sound, Pruning::Off] {
            for seed in 1..=3 {
                let (machines, tasks) =
                    (generate::machines(seed, 3), generate::tasks(seed, tasks, 1800.0, 1.2));
                let mut alone = Scenario { machines, tasks, ..Scenario::default() };
                alone.plan.pruning = pruning;
                let (alone, row) = (result(alone), rows.next().unwrap());
                assert_eq!((row.seed, Some(row.steps)), (seed, alone["stats"]["steps"].as_u64()));
                assert_eq!(row.metrics.get("makespan"), alone["front"][0]["makespan"].as_f64());
                sum += row.metrics.get("makespan").unwrap();
            }
        }
        means.insert(0, (f64::from(tasks), sum / 6.0));
    }
    assert!(rows.next().is_none());
    let charts = results.charts();
    let (Body::Lines(lines), Body::Boxes(boxes)) = (&charts[0].body, &charts[1].body) else { panic!() };
    assert_eq!(lines.series.iter().map(|line| &line.name).collect::<Vec<_>>(), ["sound", "off"]);
    for (drawn, mean) in lines.series[1].points.iter().zip(means) {
        assert!(drawn.0 == mean.0 && (drawn.1 - mean.1).abs() < 1e-9);
    }
    assert_eq!(boxes.groups, ["4", "2"]);
}

#[test]
fn batches_are_cut_by_arrival_and_stand_alone() {
    let log = scenario(json!({"version": 1, "machines": [{"name": "m"}], "tasks": [
        {"name": "a", "work": 1, "arrival": 0}, {"name": "b", "work": 2, "arrival": 49.9, "cores": 8},
        {"name": "c", "work": 4, "arrival": 50, "after": ["a"]},
        {"name": "d", "work": 8, "arrival": 900, "count": 2},
    ]}));
    let found = |factor: &str, single_core: bool| {
        let set = json!({"window": 50, "single_core": single_core});
        let results = run(
            sweep(json!({"vary": [{"name": factor, "values": [1, 2, 3]}], "set": set, "seeds": 9})),
            log.clone(),
        );
        let runs = results.runs.iter().map(|row| (row.batch.unwrap(), row.metrics.get("makespan").unwrap()));
        (runs.collect::<Vec<_>>(), results.notes)
    };
    assert_eq!(found("batch", false).0, [(1, 1.0), (2, 4.0), (3, 16.0)]);
    let (runs, notes) = found("batch_size", true);
    assert_eq!(runs, [(2, 4.0), (1, 3.0), (3, 16.0)]);
    assert!(notes[0].starts_with("No batch suits 1 of the 3"), "{notes:?}");
}

#[test]
fn shards_share_out_every_run_once() {
    let design =
        Design::new(sweep(json!({"generator": "random", "seeds": 23})), Scenario::default()).unwrap();
    for shards in [1, 2, 5, 23, 40] {
        let parts: Vec<_> = (1..=shards).map(|shard| design.shard(shard, shards)).collect();
        assert!(parts.iter().all(|part| part.len() <= 23usize.div_ceil(shards)));
        let mut all = parts.concat();
        all.sort_unstable();
        assert_eq!(all, (0..23).collect::<Vec<_>>());
    }
}

#[test]
fn an_endless_search_stops_at_its_budget_and_has_no_timeliness() {
    let now = Cell::new(0.0);
    let clock = || now.replace(now.get() + 0.5);
    let endless = |fields| run_with(sweep(fields), examples::CLOUD_46.scenario(), &clock).runs.remove(0);
    let by_steps = endless(json!({"steps": 777}));
    assert_eq!((by_steps.finished, by_steps.steps, by_steps.metrics.get("seconds")), (false, 777, None));
    let by_default = endless(json!({"allowed": [5]}));
    assert_eq!(
        (by_default.metrics.get("seconds"), by_default.metrics.get("timeliness_5")),
        (Some(10.0), None)
    );

    // Greedy's one schedule is the first milestone.
    let first = endless(json!({"allowed": [5], "milestones": 1}));
    assert_eq!((first.finished, first.steps), (true, 16));
    let expected = 1.0 - libm::exp(-5.0 / first.metrics.get("seconds").unwrap());
    assert!((first.metrics.get("timeliness_5").unwrap() - expected).abs() < 1e-12);
}

#[test]
fn a_bad_sweep_is_refused_before_it_runs() {
    let vary = |name: &str, values| json!({"vary": [{"name": name, "values": values}]});
    let cases = [
        (vary("pruning", json!(["off"])), "Write \"plan.pruning\""),
        (vary("plan.prunning", json!(["off"])), "pruning"),
        (vary("plan.preference", json!([0, 1, 2])), "2 is not between 0 and 1"),
        (vary("plan.preference.more.yet", json!([0])), "plan.preference"),
        (vary("cluster", json!(["cloud-14"])), "Write \"cloud-13\""),
        (vary("window", json!([0])), "Use seconds above 0"),
        (vary("batch_size", json!([3, 7])), "1 batch, the largest with 4 tasks"),
        (json!({"generator": "random", "set": {"tasks": 2.5}}), "Use a whole number"),
        (json!({"generator": "random", "seeds": 4_000_000_000u32}), "limit of 100,000 runs"),
        (json!({"seeds": 0}), "Use 1 or more"),
    ];
    for (fields, expected) in cases {
        let refusal = refusal(fields);
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn text_that_looks_like_a_formula_stays_text_in_csv() {
    let mut results = run(
        sweep(json!({"vary": [{"name": "cluster", "values": ["own"]}]})),
        examples::FIRST_VISIT.scenario(),
    );
    results.runs[0].values.insert("cluster".into(), Value::Text("=1+1".into()));
    results.runs[0].error = Some("@sum, \"x\"".into());
    let csv = results.csv();
    assert!(csv.contains("\n1,'=1+1,1,staged,true,") && csv.ends_with(",\"'@sum, \"\"x\"\"\"\n"), "{csv}");
}

#[test]
fn a_field_of_an_entry_varies_as_if_the_file_had_it() {
    let file = |big: serde_json::Value, work: f64| {
        let mut machine = json!({"name": "c4.big", "price": 2, "resources": {"gpu": 1, "fpga": 1}});
        machine.as_object_mut().unwrap().extend(big.as_object().unwrap().clone());
        let needy = json!({"name": "b", "count": 2, "work": work, "needs": {"gpu": 1, "fpga": 1}});
        let tasks = json!([{"name": "a", "work": work}, needy]);
        scenario(json!({"version": 1, "machines": [machine, {"name": "small", "price": 1}], "tasks": tasks}))
    };
    let cases = [
        ("machines.c4.big.count", json!(3), file(json!({"count": 3}), 60.0)),
        ("machines.c4.big.startup", json!("2 min"), file(json!({"startup": 120}), 60.0)),
        ("machines.c4.big.resources.gpu", json!(0), file(json!({"resources": {"gpu": 0, "fpga": 1}}), 60.0)),
        ("tasks.*.work", json!(5), file(json!({}), 5.0)),
    ];
    let figures = |fields, base| run(sweep(fields), base).runs.remove(0).metrics;
    for (name, value, expected) in cases {
        let varied = figures(json!({"vary": [{"name": name, "values": [value]}]}), file(json!({}), 60.0));
        assert_eq!(varied, figures(json!({}), expected), "{name}");
        assert_ne!(varied, figures(json!({}), file(json!({}), 60.0)), "{name}");
    }
}

#[test]
fn values_of_time_and_size_take_units() {
    let mut sweep = Sweep { lab: "colocate".into(), ..Sweep::default() };
    for (name, typed) in [("colocate.period", "30 s, 2 min"), ("machines.m.memory", "512 MiB, 2")] {
        sweep.turn(name, Value::parse_list(name, typed).unwrap());
    }
    assert_eq!(json!([sweep.vary[0].values, sweep.vary[1].values]), json!([[30.0, 120.0], [0.5, 2.0]]));
}

#[test]
fn a_slip_in_an_entry_or_its_field_is_refused_before_any_run() {
    let refused = |name, values| refusal(json!({"vary": [{"name": name, "values": values}]}));
    assert!(refused("machines.smal.count", json!([1])).contains("\"small\""));
    assert!(refused("machines.small.cuont", json!([1])).contains("\"count\""));
    assert!(refused("machines.count", json!([1])).contains("machines.NAME.count"));
    assert!(refused("machines.small.count", json!([1, 1.5])).contains("machines.small.count"));
    assert!(refused("machines.small.speed", json!([1, 0])).contains("machines.small.speed=0"));
}
