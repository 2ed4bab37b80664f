//! Feeds any bytes to one of our parsers, which `BEAMLAB_FUZZ` names. `scripts/fuzz` runs it under libFuzzer.
//! Built without that, it replays the files that it is given.
#![cfg_attr(fuzzing, no_main)]

use beamlab::base::spelling::{Dimension, Mark, Spelling};
use beamlab::engine;
use beamlab::import::{self, Jobs, LogOptions, Options};
use beamlab::labs::menu::MENU;
use beamlab::scenario::link::{self, Selection};
use beamlab::scenario::rule::Rule;
use beamlab::scenario::{Scenario, Task};
use serde_json::json;
use std::sync::LazyLock;

fn feed(bytes: &[u8]) {
    static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("BEAMLAB_FUZZ").unwrap());
    let text = String::from_utf8_lossy(bytes);
    match PARSER.as_str() {
        "links" => links(&text),
        "rules" => rules(&text),
        "quantities" => quantities(&text),
        "logs" => logs(bytes),
        "tables" | "files" => file(bytes, &Options::default()),
        // Their seeds lead the fuzzer into each of these parsers.
        "sacct" | "nextflow" | "snakemake" | "times" | "dax" | "stg" | "dot" | "batsim" | "github"
        | "describe" | "helm" => {
            file(bytes, &Options { own_machines: true, ..Options::default() });
        }
        other => panic!("there is no parser {other}"),
    }
}

fn assert_saves(scenario: &Scenario) {
    assert_eq!(Scenario::parse(&scenario.to_json()).as_ref(), Ok(scenario));
}

/// A fuzzer cannot guess deflated data, so the first line is the parameters, and the rest is packed for it.
fn links(text: &str) {
    let _ = link::decode_scenario(text);
    let (parameters, json) = text.split_once('\n').unwrap_or((text, ""));
    let whole = format!("#s={}&{parameters}", link::pack(json).unwrap());
    let rivals = beamlab::labs::menu::rivals();
    let Ok(scenario) = link::decode_scenario(&whole) else { return };
    let Ok(view) = link::decode_view(&whole, &scenario, &rivals) else { return };
    assert_eq!(
        link::decode_scenario(&link::encode(&scenario, &view, &rivals).unwrap()).as_ref(),
        Ok(&scenario)
    );
    open(scenario, &MENU[json.len() % MENU.len()], &view.selection);
}

/// Whatever a link may hold, a lab must refuse it or draw it.
fn open(scenario: Scenario, item: &beamlab::labs::menu::Item, selection: &Selection) {
    if scenario.task_count() + scenario.machine_count() <= 40
        && let Ok(run) = engine::solve(scenario, item.lab, Some(item.policy), Some(12), |_| true)
    {
        run.picture(selection);
        run.json();
        run.charts(selection).iter().for_each(|chart| drop(beamlab::picture::chart::svg(chart)));
    }
}

fn rules(text: &str) {
    let (rule, value) = text.split_once('\n').unwrap_or((text, ""));
    let Ok(rule) = Rule::parse(rule) else { return };
    rule.holds(&[("k".into(), value.into())].into());
    assert!(!rule.to_string().is_empty());
    let task = Task { name: "t".into(), rules: vec![rule], ..Task::default() };
    if let Ok(scenario) = (Scenario { tasks: vec![task.into()], ..Scenario::default() }).validated() {
        assert_saves(&scenario);
    }
}

fn quantities(text: &str) {
    use Dimension::*;
    for dimension in [Plain, Time, Work, Speed, Price, Cores, Share, Memory, Size, Bandwidth] {
        for decimal in [None, Some(Mark::Point), Some(Mark::Comma)] {
            let amount = Spelling { dimension, unit: None, decimal }.read(text);
            assert!(!amount.is_ok_and(|amount| amount.value.is_nan()));
        }
    }
    let container = json!({"resources": {"requests": {"cpu": text, "memory": text}}});
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p"}, "spec": {"containers": [container]}});
    file(pod.to_string().as_bytes(), &Options::default());
}

fn logs(bytes: &[u8]) {
    for jobs in [Jobs::All, Jobs::SUGGESTED] {
        let log = LogOptions { jobs, single_core: false, deadline_factor: Some(2.0) };
        file(
            &[b"; MaxJobs: 1\n", bytes].concat(),
            &Options { log, own_machines: true, ..Options::default() },
        );
    }
}

fn file(bytes: &[u8], options: &Options) {
    match import::load("f", bytes, options) {
        Ok(imported) => assert_saves(&imported.scenario),
        Err(problems) => assert!(!problems.listed().is_empty()),
    }
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| feed(bytes));

#[cfg(not(fuzzing))]
fn main() {
    std::env::args().skip(1).for_each(|path| feed(&std::fs::read(path).unwrap()));
}
