//! The scenarios that are too large to begin.

use crate::base::problem::Problem;
use crate::base::words::{grouped, machine_count};

/// Rows of tasks times machines: in the whole scenario, and in the table of one dispatch.
const MOST_PAIRS: usize = 200_000_000;
const MOST_OFFERS: usize = 2_000_000;

pub(super) fn check_pairs(rows: usize, machines: usize) -> Result<(), Problem> {
    if rows.saturating_mul(machines) <= MOST_PAIRS {
        return Ok(());
    }
    let cause = say!(
        "{rows} row on {machines} make more than Queue's limit of {limit} pairs"
            | "{rows} rows on {machines} make more than Queue's limit of {limit} pairs",
        rows,
        machines = machine_count(machines),
        limit = grouped(MOST_PAIRS)
    );
    Err(Problem::new("tasks", cause, say!("Use fewer rows or fewer machines")))
}

pub(super) fn check_offers(rows: usize, machines: usize) -> Result<(), Problem> {
    if rows.saturating_mul(machines) <= MOST_OFFERS {
        return Ok(());
    }
    let cause = say!(
        "{rows} row that can arrive together on {machines} make more than Queue's limit of {limit} pairs"
            | "{rows} rows that can arrive together on {machines} make more than Queue's limit of {limit} pairs",
        rows,
        machines = machine_count(machines),
        limit = grouped(MOST_OFFERS)
    );
    let remedy = say!("Spread the arrivals, or use mct, edf or round-robin, which take one task at a time");
    Err(Problem::new("tasks", cause, remedy))
}
