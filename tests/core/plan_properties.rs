use crate::cases::{Exact, cases, covers, exact, pareto};
use crate::reference::Reference;
use crate::support::{points, result, seeded, solve};
use beamlab::labs::{self, LabPicture, LabRun};
use beamlab::picture::step_table::Verdict;
use beamlab::picture::tree::State;
use beamlab::scenario::Cluster;
use beamlab::scenario::link::Selection;
use beamlab::schedule::check;
use proptest::prelude::*;

fn front(run: &dyn LabRun) -> Vec<Exact> {
    points(run).into_iter().map(exact).collect()
}

fn any_pruning() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec!["sound", "off", "published"])
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_finished_front_equals_brute_force(case in cases()) {
        for pruning in ["sound", "off"] {
            prop_assert_eq!(front(solve(case.scenario(pruning)).as_ref()), pareto(&case.brute_force()));
        }
    }

    #[test]
    fn without_pruning_every_schedule_is_reported_exactly_once(case in cases()) {
        prop_assert_eq!(&result(case.scenario("off"))["stats"]["schedules"], case.brute_force().len());
    }

    #[test]
    fn the_counters_and_the_front_match_the_reference_search(case in cases(), pruning in any_pruning()) {
        let (reference, result) = (Reference::run(&case, pruning), result(case.scenario(pruning)));
        let pruned = reference.steps.iter().filter(|step| step.2).count();
        prop_assert_eq!(&result["stats"]["pruned"], pruned);
        prop_assert_eq!(&result["stats"]["visited"], reference.steps.len() - pruned);
        prop_assert_eq!(&result["stats"]["prunable"], reference.prunable);
        prop_assert_eq!(&result["complete"], pruning != "published");
        let reported = result["stats"]["schedules"].as_u64().unwrap() as usize;
        if pruning == "published" {
            prop_assert!(reported <= reference.distinct_schedules.len());
        } else {
            prop_assert_eq!(reported, reference.distinct_schedules.len());
        }
        prop_assert_eq!(front(solve(case.scenario(pruning)).as_ref()), reference.front);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_step_is_the_reference_searchs_step(case in cases(), pruning in any_pruning()) {
        let mut run = labs::start(case.scenario(pruning), None, None).unwrap();
        let mut steps = Vec::new();
        while !run.status().is_finished {
            run.step();
            let LabPicture::Plan(plan) = run.picture(&Selection::default()).lab else { panic!() };
            let rows = &plan.decision.as_ref().unwrap().candidates.rows;
            let chosen = rows.iter().find(|row| row.verdict == Verdict::Chosen).unwrap();
            let is_pruned = chosen.cells[0].verdict == Verdict::Node(State::Pruned);
            steps.push((chosen.machine.as_ref().unwrap().id as usize, exact(chosen.point.unwrap().pair()), is_pruned));
        }
        prop_assert_eq!(steps, Reference::run(&case, pruning).steps);
    }

    #[test]
    fn every_prefix_of_a_run_gives_a_valid_front(case in cases(), pruning in any_pruning()) {
        let cluster = Cluster::new(case.scenario(pruning));
        let mut run = labs::start(case.scenario(pruning), None, None).unwrap();
        let mut before: Vec<Exact> = Vec::new();
        while !run.status().is_finished {
            prop_assert!(run.json().contains("\"complete\": false"));
            run.step();
            let now = front(run.as_ref());
            prop_assert_eq!(&now, &pareto(&now), "its points are distinct, undominated and in order");
            prop_assert!(before.iter().all(|&old| now.iter().any(|&new| covers(new, old))), "it never gets worse");
            for schedule in run.schedules() {
                prop_assert_eq!(check(&cluster, &schedule), []);
            }
            before = now;
        }
    }
}
