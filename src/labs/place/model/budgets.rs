//! How many of its pods each disruption budget can spare.

use super::terms::Terms;
use crate::scenario::Scenario;
use crate::scenario::settings::place::{Budget, pods_of};

pub(crate) struct Allowance {
    /// The pods that must stay up.
    needed: u32,
    most: u32,
}

impl Allowance {
    /// With so many of its pods up.
    pub(crate) fn evictions(&self, up: u32) -> u32 {
        up.saturating_sub(self.needed).min(self.most)
    }
}

/// One for each budget, counting the first `rows` of the tasks.
pub(super) fn allowances(scenario: &Scenario, terms: &Terms, rows: usize) -> Vec<Allowance> {
    let budgets = &scenario.place.budgets;
    let mut expected = vec![0; budgets.len()];
    let mut running = vec![0_u32; budgets.len()];
    let tasks = scenario.tasks[..rows].iter().enumerate();
    for (row, task) in tasks.filter(|(_, task)| !task.is_terminating()) {
        for &budget in terms.budgets(row) {
            expected[budget] += task.count;
            running[budget] += if task.is_running() { task.count } else { 0 };
        }
    }
    let allowance = |(number, budget): (usize, &Budget)| {
        let all = expected[number];
        let of = |amount: &Option<String>| pods_of(amount.as_ref()?, all);
        let needed = match (budget.allowed, of(&budget.max_unavailable)) {
            (Some(allowed), _) => running[number].saturating_sub(allowed),
            (None, Some(unavailable)) => all.saturating_sub(unavailable),
            (None, None) => of(&budget.min_available).unwrap_or(0),
        };
        Allowance { needed, most: budget.allowed.unwrap_or(u32::MAX) }
    };
    budgets.iter().enumerate().map(allowance).collect()
}
