//! The front, a timeline and the tree, for exports and comparisons.

use super::{PlanPicture, Shown};
use crate::picture::chart::{Body, Chart};
use crate::picture::tree::Tree;

impl PlanPicture {
    pub(super) fn charts(&self) -> Vec<Chart> {
        let mut timeline = Chart::clone(&self.schedule.timeline);
        if self.front.size == 0 && matches!(self.shown, Shown::Current { placed: 0, .. }) {
            timeline.notes = vec!["There is no schedule.".into()];
        }
        let bill = self.schedule.bill.as_deref().cloned();
        [self.front_chart(), timeline].into_iter().chain(bill).collect()
    }
}

pub fn tree_chart(tree: &Tree, currency: &str) -> Chart {
    Chart::new("tree", "Search tree", currency, Body::Tree(tree.clone()))
}
