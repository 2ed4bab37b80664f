//! A script in Admit.

use super::{order, scoring, scripted, three_jobs};
use crate::support::{Player, scenario, solve_in};
use beamlab::engine::Target;
use beamlab::labs::LabPicture;
use beamlab::scenario::generate;
use serde_json::json;

#[test]
fn by_falling_value_it_is_the_policy_priority() {
    let generator = generate::for_lab("admit").next().unwrap();
    for seed in 1..6 {
        let scenario = generator.scenario(&Default::default(), seed, &[]).unwrap();
        let script = scripted("admit", scenario.clone(), &scoring("return -task.value")).unwrap();
        assert_eq!(script.schedules(), solve_in("admit", "priority", scenario).schedules());
    }
}

#[test]
fn a_job_that_is_always_ruled_out_is_unscheduled_with_its_followers() {
    let jobs =
        json!([{"name": "a", "work": 5}, {"name": "b", "work": 5}, {"name": "c", "work": 5, "after": ["b"]}]);
    let jobs = scenario(json!({"version": 1, "machines": [{"name": "m"}], "tasks": jobs}));
    let run = scripted("admit", jobs, &scoring("return None if task.name == 'b' else 1")).unwrap();
    assert_eq!(order(&*run), "a");
    let reasons: Vec<_> = run.schedules()[0].unscheduled.iter().map(|left| left.reason.to_string()).collect();
    assert_eq!(reasons, ["the script gave it no score but None", "it waits for \"b\", which cannot run"]);
}

#[test]
fn it_sees_the_pool_and_the_jobs_on_it() {
    let machines = json!([{"name": "m", "count": 2, "cores": 2, "memory": 4, "speed": 2}]);
    let tasks =
        json!([{"name": "a", "work": 40, "cores": 3, "memory": 5}, {"name": "b", "work": 8, "arrival": 6}]);
    let source = scoring(
        "if task.name == 'b':\n    \
         seen = (machine.cores, machine.free_cores, machine.free_memory, now(), finish(task, machine))\n    \
         assert seen == (4, 1, 3, 6, 10), seen\n    \
         assert [(job.name, finish(job, machine)) for job in machine.tasks] == [('a', 20)]\n\
         return 0",
    );
    let run =
        scripted("admit", scenario(json!({"version": 1, "machines": machines, "tasks": tasks})), &source);
    assert_eq!(order(&*run.unwrap()), "ab");
}

#[test]
fn a_step_shows_its_scores_and_prints_however_it_is_reached() {
    let mut jobs = three_jobs();
    let counting = scoring("global calls\ncalls += 1\nprint('call', calls)\nreturn task.work");
    jobs.set_script("admit", format!("calls = 0\n{counting}"));
    let mut session = Player::open_in("admit", "script", &jobs, Target::End);
    session.settle();
    for _ in 0..2 {
        let picture = session.go(Target::Step(4)).picture.unwrap();
        assert_eq!(picture.sentence, "c starts. The script's score of 20 is the lowest of 2 pairs.");
        let LabPicture::Admit(admit) = picture.lab else { panic!("it is Admit's") };
        let texts = |row: &beamlab::picture::step_table::Row| {
            row.cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join("|")
        };
        let rows: Vec<_> = admit.round.rows.iter().map(texts).collect();
        assert_eq!(rows, ["c|the pool|20|call 5", "a|the pool|30|call 4"]);
        session.go(Target::Step(0));
    }
}

#[test]
fn the_player_learns_of_a_failure_at_a_later_step() {
    let mut jobs = three_jobs();
    jobs.set_script("admit", scoring("x = 1\nreturn x / (30 - now())"));
    let mut player = Player::open_in("admit", "script", &jobs, Target::Step(1));
    player.0.work(|| false);
    let position = player.settle().position;
    assert_eq!((position.status.step, position.failure.unwrap().line), (1, Some(3)));
}
