//! Knapsacks whose optima are published.

use super::{first_round, metric, mknap_file, sentence, started};
use crate::support::real_file;
use beamlab::base::number::equal;
use beamlab::scenario::Scenario;

fn problems() -> Vec<(Scenario, f64)> {
    let read = |path| mknap_file::problems(&std::fs::read_to_string(path).unwrap());
    real_file("mknap/mknap1.txt").map(read).unwrap_or_default()
}

fn worth(scenario: &Scenario, tasks: &[usize]) -> f64 {
    tasks.iter().map(|&task| scenario.tasks[task].value).sum()
}

#[test]
fn all_seven_optima_are_reached_and_proven() {
    let optima = [3800.0, 8706.1, 4015.0, 6120.0, 12400.0, 10618.0, 16537.0];
    let problems = problems();
    assert!(problems.is_empty() || problems.iter().map(|problem| problem.1).eq(optima));
    for ((scenario, optimum), policy) in
        problems.iter().flat_map(|problem| [(problem, "knapsack"), (problem, "two-stream")])
    {
        let run = first_round(policy, scenario.clone());
        let chosen = started(&*run);
        assert!(equal(worth(scenario, &chosen), *optimum), "{policy} missed {optimum}");
        assert_eq!(metric(&*run, "rounds_over_budget"), Some(0.0));
        for (resource, &room) in &scenario.machines[0].resources {
            assert!(chosen.iter().map(|&task| scenario.tasks[task].needs[resource]).sum::<f64>() <= room);
        }
    }
}

#[test]
fn out_of_budget_the_optimum_lies_between_the_set_and_its_bound() {
    let Some((mut scenario, optimum)) = problems().pop() else { return };
    for budget in [1, 3, 10, 40] {
        scenario.admit.budget = Some(budget);
        let run = first_round("knapsack", scenario.clone());
        let (value, gap) = (worth(&scenario, &started(&*run)), metric(&*run, "largest_gap").unwrap());
        assert!(gap > 0.0 && value <= optimum && optimum <= value / (1.0 - gap) + 1e-6, "{value} with {gap}");
        assert!(sentence(&*run).contains("ran out: the bound is"), "{}", sentence(&*run));
        assert!(run.json().contains("1 round ran out of budget. The largest gap"));
    }
}
