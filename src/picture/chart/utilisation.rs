//! How much of a cluster is in use over time.

use crate::base::measure::Measure;
use crate::base::units::significant;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Utilisation {
    /// Says what is counted, such as the cores in use.
    pub name: String,
    pub capacity: f64,
    /// By rising time: the amount in use, which holds until the next point.
    pub points: Vec<(f64, f64)>,
}

impl Utilisation {
    pub(super) fn share(&self, amount: f64) -> String {
        let share = amount / self.capacity;
        Measure::Share.telling_apart([share], "").write(share)
    }

    /// `3 of 4 (75%)`
    pub(super) fn reading(&self, amount: f64) -> String {
        let share = self.share(amount);
        let [amount, all] = [amount, self.capacity].map(|number| significant(number, 5));
        say!("{amount} of {all} ({share})", amount, all, share)
    }
}
