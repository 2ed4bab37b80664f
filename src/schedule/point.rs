//! A schedule's two objectives.

use crate::base::number::no_more;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Seconds.
    pub makespan: f64,
    pub cost: f64,
}

impl Point {
    /// No slower and no dearer. Equal points cover each other.
    pub fn covers(self, other: Self) -> bool {
        no_more(self.makespan, other.makespan) && no_more(self.cost, other.cost)
    }

    pub fn pair(self) -> (f64, f64) {
        (self.makespan, self.cost)
    }
}
