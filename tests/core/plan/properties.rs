use super::mixed::{front_of, mixed};
use crate::cases::{Exact, cases, covers, exact, pareto};
use crate::support::{seeded, solve_in};
use beamlab::engine;
use beamlab::labs::plan::{PlanPicture, Proof};
use beamlab::labs::{self, LabPicture, LabRun, menu};
use beamlab::scenario::link::Selection;
use beamlab::scenario::{Cluster, Scenario};
use beamlab::schedule::check;
use proptest::prelude::*;
use serde_json::json;
use std::rc::Rc;

pub fn front(run: &dyn LabRun) -> Vec<Exact> {
    run.front().into_iter().map(|point| exact(point.pair())).collect()
}

pub fn plan(run: &dyn LabRun) -> Rc<PlanPicture> {
    let LabPicture::Plan(plan) = run.picture(&Selection::default()).lab else { panic!() };
    plan
}

/// The fronts of `staged` under all eight combinations of the sound switches.
fn switched_fronts(scenario: Scenario) -> impl Iterator<Item = Vec<Exact>> {
    (0..8).map(move |bits| {
        let mut scenario = scenario.clone();
        let plan = &mut scenario.plan;
        (plan.longest_first, plan.symmetry, plan.bounds) = (bits & 1 > 0, bits & 2 > 0, bits & 4 > 0);
        front(solve_in("plan", "staged", scenario).as_ref())
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_combination_of_sound_switches_and_best_equals_brute_force(case in cases()) {
        let expected = pareto(&case.brute_force());
        for front in switched_fronts(case.scenario("sound")) {
            prop_assert_eq!(&front, &expected);
        }
        prop_assert_eq!(front(solve_in("plan", "best", case.scenario("sound")).as_ref()), expected);
    }

    #[test]
    fn the_switches_stay_sound_with_pipelines_and_bills(case in mixed(5)) {
        let (expected, scenario) = (front_of(case.brute_force()), case.scenario(json!({})));
        prop_assert_eq!(&front(solve_in("plan", "brute-force", scenario.clone()).as_ref()), &expected);
        for front in switched_fronts(scenario) {
            prop_assert_eq!(&front, &expected);
        }
    }

    #[test]
    fn best_matches_brute_force_with_pipelines_and_bills_and_its_bound_lies_under_the_front(case in mixed(7)) {
        let expected = front_of(case.brute_force());
        let mut run = labs::start(case.scenario(json!({})), None, Some("best")).unwrap();
        while !run.status().is_finished && !run.status().ends_stage {
            run.step();
        }
        for least in &plan(run.as_ref()).front.bound {
            let in_time = expected.iter().rfind(|point| point.0 as f64 <= least.makespan * 60.0 + 1e-6);
            let Some(in_time) = in_time else { continue };
            prop_assert!(least.cost * 3600.0 * 600.0 <= in_time.1 as f64 + 1e-3, "{least:?} is above {in_time:?}");
        }
        while !run.status().is_finished {
            run.step();
        }
        // That brute force keeps to one order, which `best` may beat.
        let found = front(run.as_ref());
        prop_assert!(expected.iter().all(|&point| found.iter().any(|&own| covers(own, point))));
        let is_pipeline = case.scenario(json!({})).tasks.iter().any(|task| task.waits());
        prop_assert!(found == expected || is_pipeline);
        prop_assert_eq!(plan(run.as_ref()).front.proof, Proof::Proven);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_policy_passes_the_checker_and_has_a_picture_at_any_step(case in mixed(6), steps in 0..8u64) {
        let scenario = case.scenario(json!({}));
        let (cluster, best) = (Cluster::new(scenario.clone()), front_of(case.brute_force()));
        for (item, steps) in menu::policies("plan").flat_map(|item| [(item, steps), (item, 300)]) {
            let run = engine::solve(scenario.clone(), "plan", Some(item.policy), Some(steps), |_| true).unwrap();
            for schedule in run.schedules() {
                prop_assert_eq!(check(&cluster, &schedule), [], "{}", item.policy);
            }
            let picture = run.picture(&Selection::default());
            let sent = serde_json::to_string(&picture).unwrap();
            prop_assert_eq!(&serde_json::from_str::<labs::Picture>(&sent).unwrap(), &picture);
            prop_assert!(steps < 300 || run.front().is_empty() == best.is_empty());
            if ["level-beam", "best-first"].contains(&item.policy) {
                prop_assert!(front(run.as_ref()).into_iter().all(|own| best.iter().any(|&point| covers(point, own))));
            }
        }
    }
}
