//! Reads the values of flags that several commands take.

use crate::base::problem::Problem;
use crate::base::spelling::Mark;
use crate::scenario::Scenario;
use crate::scenario::field::text;

pub(super) fn seconds(written: &str) -> Result<f64, String> {
    text::seconds(written).map_err(|problem| problem.advice())
}

/// It is read after the scenario, whose currency it must be in.
pub(super) fn budget(written: Option<&str>, scenario: &Scenario) -> Result<Option<f64>, Problem> {
    let sum = written.map(|written| text::money(written, &scenario.currency, Mark::Point)).transpose();
    sum.map_err(|problem| Problem { place: "--budget".into(), ..problem })
}
