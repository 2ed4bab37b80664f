//! Each policy against its naive version or brute force, and against the checker.

use super::naive::{Slot, cases};
use crate::plan::mixed::front_of;
use crate::support::{Player, seeded, solve_in};
use beamlab::engine::{self, Target};
use beamlab::labs::LabRun;
use beamlab::scenario::{Cluster, Scenario};
use beamlab::schedule::check;
use proptest::prelude::*;

/// The run to its end, once the checker has passed its schedules.
fn checked(policy: &str, scenario: &Scenario) -> Box<dyn LabRun> {
    let run = solve_in("plan", policy, scenario.clone());
    for schedule in run.schedules() {
        assert_eq!(check(&Cluster::new(scenario.clone()), &schedule), [], "{policy}");
    }
    run
}

fn front(run: &dyn LabRun) -> Vec<(u64, u64)> {
    run.front().iter().map(|point| (point.makespan.round() as u64, point.cost.round() as u64)).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_list_policies_place_each_task_as_their_naive_versions_do(case in cases(8)) {
        let scenario = case.scenario(3);
        let cluster = Cluster::new(scenario.clone()).for_plan();
        for (policy, naive) in [("heft", case.heft()), ("cpop", case.cpop()), ("lpt", case.lpt()), ("list", case.list())] {
            let run = checked(policy, &scenario);
            let of_slot = |slot: &Slot| (slot.task, case.machine_name(slot), slot.start);
            let mut expected: Vec<_> = naive.iter().map(of_slot).collect();
            let runs = run.schedules().remove(0).runs.into_iter();
            let mut placed: Vec<_> =
                runs.map(|run| (run.task.index(), cluster.machine_name(run.machine), run.start as u64)).collect();
            expected.sort();
            placed.sort();
            prop_assert_eq!(placed, expected, "{}", policy);
            prop_assert_eq!(front(run.as_ref()), [case.point(&naive)], "{}", policy);
        }
    }

    #[test]
    fn level_beam_keeps_what_a_naive_beam_does(case in cases(6), width in 1..=5usize) {
        let run = checked("level-beam", &case.scenario(width));
        prop_assert_eq!(front(run.as_ref()), front_of(case.level_beam(width)));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn best_first_is_as_fast_as_brute_force(case in cases(5)) {
        let run = checked("best-first", &case.scenario(3));
        prop_assert_eq!(front(run.as_ref())[0].0, case.brute_force().into_iter().min().unwrap().0);
    }

    #[test]
    fn a_beam_of_one_is_greedy_and_one_that_drops_nothing_is_brute_force(case in cases(4)) {
        let scenario = case.scenario(1);
        let steps = Some(scenario.task_count());
        let greedy = engine::solve(scenario.clone(), "plan", Some("staged"), steps, |_| true).unwrap();
        prop_assert_eq!(front(checked("level-beam", &scenario).as_ref()), front(greedy.as_ref()));
        let scenario = case.scenario(10_000);
        let all = checked("brute-force", &scenario);
        prop_assert_eq!(front(checked("level-beam", &scenario).as_ref()), front(all.as_ref()));
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_step_has_its_line_and_its_table_and_looks_the_same_on_the_way_back(case in cases(5)) {
        for policy in ["heft", "cpop", "list", "lpt", "level-beam", "best-first"] {
            let mut player = Player::open_in("plan", policy, &case.scenario(2), Target::Step(0));
            let mut frames = vec![player.settle()];
            while !frames[frames.len() - 1].position.status.is_finished && frames.len() < 8 {
                let frame = player.go(Target::Forward(1));
                let table = &crate::support::plan(&frame).work.as_ref().unwrap().table;
                prop_assert!(!table.rows.is_empty() && table.rows.iter().all(|row| row.cells.len() == table.columns.len()));
                prop_assert!(frame.picture.as_ref().unwrap().pseudocode.current.is_some());
                frames.push(frame);
            }
            for earlier in frames.iter().rev().skip(1) {
                prop_assert_eq!(&player.go(Target::Back).picture, &earlier.picture, "{}", policy);
            }
        }
    }
}
