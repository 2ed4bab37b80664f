//! Which schedule the page and the exports show.

use crate::support::solve_in;
use beamlab::base::number::equal;
use beamlab::engine;
use beamlab::labs::plan::{PlanPicture, Shown};
use beamlab::labs::{LabPicture, LabRun, menu};
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::{CLOUD_13, FIRST_VISIT};
use beamlab::scenario::link::Selection;
use std::rc::Rc;

fn plan(run: &dyn LabRun, selection: &Selection) -> Rc<PlanPicture> {
    let LabPicture::Plan(plan) = run.picture(selection).lab else { panic!() };
    plan
}

fn after(policy: &str, steps: u64) -> Box<dyn LabRun> {
    engine::solve(FIRST_VISIT.scenario(), "plan", Some(policy), Some(steps), |_| true).unwrap()
}

#[test]
fn exports_hold_the_schedule_on_show() {
    let none = Selection::default();
    let selections = [
        none,
        Selection { point: Some(4), ..none },
        Selection { deadline: Some(3000.0), ..none },
        Selection { deadline: Some(3000.0), follows_search: true, ..none },
        Selection { budget: Some(0.01), ..none },
    ];
    for (item, steps) in menu::policies("plan").flat_map(|item| [2, 13, 150].map(|steps| (item, steps))) {
        let run = after(item.policy, steps);
        for selection in &selections {
            let plan = plan(run.as_ref(), selection);
            let place = format!("{} at step {steps} with {selection:?}", item.policy);
            assert_eq!(run.shown_schedule(selection).point, plan.schedule.point, "{place}");
            assert!(run.charts(selection).contains(&plan.schedule.timeline), "{place}");
        }
    }
}

#[test]
fn a_sentence_says_which_schedule_is_on_show() {
    let sentence =
        |steps, selection| plan(after("staged", steps).as_ref(), &selection).which_schedule(&selection);
    assert!(sentence(2, Selection::default()).contains("this step's, with 2 of 4 tasks placed"));
    assert_eq!(
        sentence(u64::MAX, Selection { deadline: Some(46.0 * 60.0), ..Selection::default() }),
        "The schedule shown is the front's cheapest within the deadline: 46 min, $1.78."
    );
}

#[test]
fn no_schedule_is_shown_when_no_point_fits() {
    let selection = Selection { deadline: Some(1.0), ..Selection::default() };
    for steps in [13, u64::MAX] {
        let run = after("staged", steps);
        let plan = plan(run.as_ref(), &selection);
        assert_eq!((plan.shown, plan.schedule.point.makespan), (Shown::NothingFits, 0.0));
        assert!(run.shown_schedule(&selection).runs.is_empty());
    }
}

#[test]
fn a_limit_typed_as_a_point_shows_it_picks_that_point() {
    let cloud = CLOUD_13.scenario();
    for tasks in [2, 4, 6] {
        let run =
            solve_in("plan", "best", Scenario { tasks: cloud.tasks[..tasks].to_vec(), ..cloud.clone() });
        let page = plan(run.as_ref(), &Selection::default());
        for point in run.front() {
            let money: f64 = page.units.money(point.cost).trim_start_matches('$').parse().unwrap();
            let budget = Some(page.budget_meant(money));
            assert!(equal(
                run.shown_schedule(&Selection { budget, ..Selection::default() }).point.cost,
                point.cost
            ));

            let time = page.units.time(point.makespan);
            let words: Vec<&str> = time.split(' ').collect();
            let unit = |word| {
                [("h", 3600.0), ("min", 60.0), ("s", 1.0)].iter().find(|unit| unit.0 == word).unwrap().1
            };
            let seconds = words.chunks(2).map(|term| term[0].parse::<f64>().unwrap() * unit(term[1])).sum();
            let deadline = Some(page.deadline_meant(seconds));
            let shown = run.shown_schedule(&Selection { deadline, ..Selection::default() });
            assert!(equal(shown.point.makespan, point.makespan), "{time}");
        }
    }
}

#[test]
fn a_limit_in_a_link_or_a_flag_is_strict_unless_it_has_five_digits() {
    let scenario = |price: f64, work: f64| {
        crate::support::scenario(serde_json::json!({
            "version": 1, "machines": [{"name": "m", "price": price}], "tasks": [{"name": "t", "work": work}],
        }))
    };
    let fits = |price, work, deadline, budget| {
        let selection = Selection { deadline, budget, ..Selection::default() };
        !solve_in("plan", "best", scenario(price, work)).shown_schedule(&selection).runs.is_empty()
    };
    assert!(fits(0.190433, 3600.0, None, Some(0.19043)));
    assert!(!fits(0.190436, 3600.0, None, Some(0.19043)));
    assert!(!fits(0.190433, 3600.0, None, Some(0.19)));
    assert!(fits(1.0, 4571.434, Some(4571.43), None));
    assert!(!fits(1.0, 3600.2, Some(3600.0), None));
    assert!(!fits(1.0, 1.0, Some(0.0), None));
}
