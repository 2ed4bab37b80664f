//! The settings of Admit.

use crate::base::words::grouped;
use crate::scenario::check::Checker;

const LARGEST_BUDGET: u32 = 100_000_000;

record! {
    /// Settings of the Admit lab.
    AdmitSettings,
    always_written: [],
    {
        /// The streams share one queue while their waiting values differ by no more than this. By default a
        /// tenth of the value of all tasks.
        delta: Option<f64> = None;
        /// The most nodes that the search for one set may visit. By default it depends on the size of the round.
        budget: Option<u32> = None;
        /// The Python source of the policy script.
        script: String = String::new();
    }
}

impl AdmitSettings {
    pub(in crate::scenario) fn check(&self, checker: &mut Checker) {
        checker.amount("admit.delta", self.delta.unwrap_or(0.0));
        if let Some(budget) = self.budget.filter(|budget| !(1..=LARGEST_BUDGET).contains(budget)) {
            let [budget, most] = [budget, LARGEST_BUDGET].map(grouped);
            let cause = say!("{budget} is not between 1 and {most}", budget, most);
            checker.refuse("admit.budget", cause, say!("Give a number of nodes, or leave it out"));
        }
    }
}
