//! What the player shows.

use super::properties::random;
use super::{POLICIES, on_one_core, with};
use crate::queue::{begin, checked};
use beamlab::labs::queue::LinePicture;
use beamlab::labs::{LabPicture, Picture};
use beamlab::picture::chart::{Body, Chart, Lanes, Texture};
use beamlab::picture::step_table::{Row, Verdict};
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::queue::{DRF, EASY};
use beamlab::scenario::link::Selection;
use serde_json::json;

fn own(picture: &Picture) -> &LinePicture {
    let LabPicture::Line(own) = &picture.lab else { panic!("this is no shared line") };
    own
}

fn timeline(picture: &Picture) -> &Lanes {
    let Body::Lanes(lanes) = &own(picture).timeline.body else { panic!("a timeline has lanes") };
    lanes
}

/// The first step whose sentence holds these words.
fn saying(policy: &str, scenario: &Scenario, words: &str) -> Picture {
    let mut run = begin(policy, scenario);
    loop {
        run.step();
        let picture = run.picture(&Selection::default());
        if picture.sentence.contains(words) {
            return picture;
        }
    }
}

fn texts(row: &Row) -> String {
    row.cells.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join("|")
}

fn line(picture: &Picture) -> Vec<String> {
    let entries = |group: &beamlab::labs::queue::QueueGroup| {
        let all: Vec<String> =
            group.first.iter().map(|entry| format!("{} {}", entry.task.name, entry.note)).collect();
        format!("{}: {}", group.heading, all.join("; "))
    };
    own(picture).groups.iter().map(entries).collect()
}

#[test]
fn one_core_gives_the_textbooks_strip_and_table() {
    let scenario = on_one_core(&[(0, 8), (1, 4), (2, 9), (3, 5)], json!({}));
    let picture = checked("srtf", &scenario).picture(&Selection::default());
    let [strip] = &timeline(&picture).lanes[..] else { panic!("one core has one lane") };
    let bars: Vec<String> =
        strip.bars.iter().map(|bar| format!("{} {}", bar.look.label, bar.finish)).collect();
    assert_eq!(bars, ["a 1", "b 5", "d 10", "a 17", "c 26"]);
    assert!(timeline(&picture).writes_times);
    let results = &own(&picture).results;
    let rows: Vec<String> = results.rows.iter().chain(&results.totals).map(texts).collect();
    assert_eq!(
        rows,
        ["a|0|8|17|17|9|0", "b|1|4|5|4|0|0", "c|2|9|26|24|15|15", "d|3|5|10|7|2|2", "Mean||6.5||13|6.5|4.25"]
    );

    let picture = saying("srtf", &scenario, "interrupts");
    assert_eq!(picture.sentence, "At 1 s, b interrupts a on m. It has 4 s left, against 7 s.");
    assert_eq!(line(&picture), ["Running: b 4 s left", "In line: a 7 s left"]);
    assert!(picture.pseudocode.lines[picture.pseudocode.current.unwrap()].contains("interrupt"));
}

#[test]
fn mlfq_shows_its_levels() {
    let picture = saying("mlfq", &on_one_core(&[(0, 21), (3, 5)], json!({})), "interrupts");
    let expected = [
        "Running: b level 1, until 5 s",
        "Level 1, 2 s: ",
        "Level 2, 4 s: a 3 s of slice left",
        "Level 3, 8 s: ",
    ];
    assert_eq!(line(&picture), expected);
}

#[test]
fn reservations_are_outlines() {
    let outlines = |picture: &Picture| {
        let bars = timeline(picture).lanes.iter().flat_map(|lane| &lane.bars);
        let outlined = bars.filter(|bar| bar.look.texture == Texture::Outline);
        let mut all: Vec<String> =
            outlined.map(|bar| format!("{} {}-{}", bar.look.label, bar.start, bar.finish)).collect();
        all.sort();
        all.chunk_by(|a, b| a == b).map(|cores| format!("{} × {}", cores[0], cores.len())).collect::<Vec<_>>()
    };
    let picture = saying("easy", &EASY.scenario(), "backfills");
    assert_eq!(outlines(&picture), ["solve 20-32 × 5"]);
    assert_eq!(
        own(&picture).table.rows.iter().map(|row| row.verdict).collect::<Vec<_>>(),
        [Verdict::RuledOut, Verdict::RuledOut, Verdict::Chosen]
    );
    let picture = saying("conservative", &EASY.scenario(), "archive reserves");
    assert_eq!(outlines(&picture), ["archive 42-78 × 1", "solve 20-32 × 5", "train 32-42 × 6"]);
}

#[test]
fn drf_shows_each_owners_shares() {
    let picture = saying("drf", &DRF.scenario(), "a-3 starts");
    let Body::Stacks(stacks) = &own(&picture).shares.as_ref().unwrap().body else {
        panic!("shares are bars")
    };
    let rows: Vec<String> = stacks.rows.iter().map(|row| format!("{} {}", row.name, row.total)).collect();
    assert_eq!(rows, ["A: cores 33.3%", "A: memory 66.7%", "B: cores 66.7%", "B: memory 11.1%"]);
}

fn points(chart: &Chart) -> Vec<&[(f64, f64)]> {
    let Body::Lines(lines) = &chart.body else { panic!("a trend has lines") };
    lines.series.iter().map(|series| &series.points[..]).collect()
}

#[test]
fn the_trends_give_the_run_beside_the_record() {
    let tasks = json!([
        {"name": "a", "work": 10, "recorded_wait": 0},
        {"name": "b", "work": 10, "cores": 2, "arrival": 5, "recorded_wait": 10},
    ]);
    let run = checked("fcfs", &with(json!([{"name": "m", "cores": 2}]), tasks, json!({})));
    let picture = run.picture(&Selection::default());
    let [utilisation, length, slowdown] = &own(&picture).trends[..] else { panic!("there are three") };
    assert_eq!(points(utilisation), [[(0.0, 0.5), (10.0, 1.0), (20.0, 1.0)]]);
    let waiting = |until| [(0.0, 0.0), (5.0, 1.0), (until, 0.0), (20.0, 0.0)];
    assert_eq!(points(length), [waiting(15.0), waiting(10.0)]);
    assert_eq!(points(slowdown), [[(1.0, 0.5), (2.0, 1.0)], [(1.0, 0.5), (1.5, 1.0)]]);
    assert_eq!(run.recorded().unwrap()[0].value, Some(5.0));
}

#[test]
fn a_large_run_has_a_bounded_picture_whose_means_are_true() {
    let scenario =
        with(json!([{"name": "m", "cores": 4}]), json!([{"name": "t", "count": 4000, "work": 1}]), json!({}));
    let picture = checked("easy", &scenario).picture(&Selection::default());
    assert!(timeline(&picture).lanes.iter().map(|lane| lane.bars.len()).sum::<usize>() < 2000);
    // In the first ten seconds 3,996 wait, then 3,992, and so on down to 3,960.
    assert!((points(&own(&picture).trends[1])[0][0].1 - 3978.0).abs() < 1e-6);
}

#[test]
fn every_step_has_a_picture_with_its_line_of_pseudocode_and_a_fork_draws_the_same() {
    let selection = Selection { task: Some(1), ..Selection::default() };
    for (seed, policy) in (0..36).zip(POLICIES.into_iter().cycle()) {
        let mut run = begin(policy, &random(seed, 0.1));
        while !run.status().is_finished {
            let mut fork = run.fork();
            run.step();
            fork.step();
            let picture = run.picture(&selection);
            assert_eq!(picture, fork.picture(&selection), "{policy}, seed {seed}");
            assert!(picture.pseudocode.current.is_some(), "{policy}: {}", picture.sentence);
            let table = &own(&picture).table;
            assert!(table.rows.iter().all(|row| row.cells.len() == table.columns.len()));
        }
    }
}
