//! What the player shows.

use super::properties::random;
use super::{POLICIES, begin, checked, of, own};
use beamlab::labs::Picture;
use beamlab::picture::chart::{Body, Lanes, Symbol, Texture};
use beamlab::picture::step_table::Verdict;
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::queue::{BATCHES, STARVATION};
use beamlab::scenario::link::Selection;
use serde_json::json;

fn at_step(policy: &str, scenario: &Scenario, step: usize) -> Picture {
    let mut run = begin(policy, scenario);
    (0..step).for_each(|_| run.step());
    run.picture(&Selection::default())
}

fn timeline(picture: &Picture) -> &Lanes {
    let Body::Lanes(lanes) = &own(picture).timeline.body else { panic!("a timeline has lanes") };
    lanes
}

#[test]
fn equations_6_and_7_fill_the_table_and_the_tie_rule_is_named() {
    let picture = at_step("qts", &BATCHES.scenario(), 2);
    let table = &own(&picture).table;
    let cells: Vec<Vec<&str>> =
        table.rows.iter().map(|row| row.cells[1..].iter().map(|cell| &*cell.text).collect()).collect();
    assert_eq!(cells, [["10 s", "13 s · 76.9%", "8 s · 100%"], ["12 s", "9 s · 100%", "6 s · 100%"]]);
    assert_eq!(table.rows[1].cells[3].verdict, Verdict::Chosen);
    assert_eq!(
        own(&picture).tie.as_deref(),
        Some("Tie: 3 pairs reach 100%, so the earliest finish wins: 6 s, against 8 s for search on fast.")
    );
    let choice = picture.choice.unwrap();
    assert_eq!(choice.options[choice.chosen], "resize on fast");

    let next = at_step("qts", &BATCHES.scenario(), 3);
    assert_eq!(
        own(&next).table.rows[0].cells[3].working,
        "search on fast: now 0 s + 2 s for the link + transfer 2 s + wait 2 s + run 6 s = 12 s. Late: satisfaction is deadline 10 s ÷ response 12 s = 83.3%."
    );
    assert_eq!(own(&next).tie, None);
}

#[test]
fn the_queue_shows_a_priority_ageing() {
    let mut run = begin("qts", &STARVATION.scenario());
    let mut seen = Vec::new();
    while !run.status().is_finished {
        run.step();
        let picture = run.picture(&Selection::default());
        let waiting = own(&picture).queues[0]
            .groups
            .iter()
            .filter(|group| group.heading == "Waiting")
            .flat_map(|group| &group.first);
        seen.extend(waiting.filter(|entry| entry.task.name == "report").map(|entry| entry.note.clone()));
    }
    seen.dedup();
    assert_eq!(seen, ["P3", "P3 → P2", "P3 → P1"]);
}

#[test]
fn the_timeline_shows_transfer_waiting_running_and_what_is_late() {
    let scenario = of(
        json!([{"name": "m", "cores": 2, "bandwidth": 1}]),
        json!([{"name": "a", "work": 5}, {"name": "b", "work": 2, "cores": 2, "size": 1, "arrival": 1, "deadline": 2}]),
    );
    let picture = checked("mct", &scenario).picture(&Selection::default());
    let lanes = timeline(&picture);
    let bars = lanes
        .lanes
        .iter()
        .flat_map(|lane| lane.bars.iter().map(|bar| (&*lane.name, bar.start, bar.finish, bar.look.texture)));
    let expected = [
        ("link", 1.0, 2.0, Texture::Hatched),
        ("queue", 2.0, 5.0, Texture::Faint),
        ("core 1", 0.0, 5.0, Texture::Solid),
        ("core 1", 5.0, 7.0, Texture::Alarm),
        ("core 2", 5.0, 7.0, Texture::Alarm),
    ];
    assert_eq!(bars.collect::<Vec<_>>(), expected);
    let marks: Vec<_> = lanes.marks.iter().map(|mark| (mark.at, mark.lane, mark.symbol)).collect();
    assert_eq!(
        marks,
        [(0.0, Some(2), Symbol::Down), (1.0, Some(0), Symbol::Down), (3.0, Some(1), Symbol::Up)]
    );
}

#[test]
fn a_fork_draws_the_same_however_far_another_has_run_and_every_picture_crosses_as_json() {
    let selection = Selection { task: Some(1), ..Selection::default() };
    for (seed, policy) in (0..42).zip(POLICIES.into_iter().cycle()) {
        let scenario = random(seed + seed / 7, true);
        let (mut alone, mut ahead) = (begin(policy, &scenario), begin(policy, &scenario));
        let mut behind = ahead.fork();
        while !ahead.status().is_finished {
            ahead.step();
        }
        ahead.picture(&selection);
        while !alone.status().is_finished {
            alone.step();
            behind.step();
            let picture = alone.picture(&selection);
            assert_eq!(picture, behind.picture(&selection), "{policy}, seed {seed}");
            assert_eq!(picture, serde_json::from_str(&serde_json::to_string(&picture).unwrap()).unwrap());
        }
        assert_eq!(behind.json(), ahead.json());
    }
}

#[test]
fn a_large_run_has_a_bounded_picture_and_a_window_gives_its_own_tasks_one_by_one() {
    let scenario = of(json!([{"name": "m", "cores": 4}]), json!([{"name": "t", "count": 20_000, "work": 1}]));
    let run = checked("mct", &scenario);
    let whole = run.picture(&Selection::default());
    assert!(timeline(&whole).lanes.iter().map(|lane| lane.bars.len()).sum::<usize>() < 2000);

    let zoomed = run.picture(&Selection { window: Some((1000.0, 1010.0)), ..Selection::default() });
    let [queue, core, ..] = &timeline(&zoomed).lanes[..] else { panic!("it has five lanes") };
    assert!(
        core.bars.len() < 30 && core.bars.iter().any(|bar| bar.start == 1000.0 && bar.look.label == "t-4001")
    );
    let length = queue.bars.iter().find(|bar| (bar.start..bar.finish).contains(&1000.1)).unwrap();
    assert_eq!(length.look.label, "15,996");
}

#[test]
fn with_nothing_to_run_it_is_finished_at_once_and_says_what_to_do() {
    let (machine, task) = (json!([{"name": "m"}]), json!([{"name": "t", "work": 1, "cores": 2}]));
    for (machines, tasks, words) in [
        (json!([]), task.clone(), "Add a machine"),
        (machine.clone(), json!([]), "Add a task"),
        (machine, task, "No task can run"),
    ] {
        let run = begin("qts", &of(machines, tasks));
        let wild =
            Selection { task: Some(9), machine: Some(9), window: Some((5.0, 1.0)), ..Selection::default() };
        assert!(run.status().is_finished && run.picture(&wild).sentence.starts_with(words));
        assert!(run.metrics().iter().all(|metric| metric.value.is_none()));
    }
}

#[test]
fn the_charts_over_time_begin_at_a_far_off_first_arrival() {
    for (arrival, start) in [(1.0, 0.0), (1.7e9, 1.7e9)] {
        let tasks = json!([{"name": "a", "work": 10, "arrival": arrival, "deadline": 1000}]);
        let picture = checked("mct", &of(json!([{"name": "m"}]), tasks)).picture(&Selection::default());
        let Body::Lines(lines) = &own(&picture).over_time.body else { panic!("satisfaction has lines") };
        assert_eq!([Some(timeline(&picture).shown()), lines.x.range], [Some((start, arrival + 10.0)); 2]);
    }
}
