//! Finds which of many selectors pick out a set of labels, without trying each.

use crate::scenario::Labels;
use crate::scenario::kubernetes::NAMESPACE_KEY;
use crate::scenario::pod::selects;
use crate::scenario::rule::{Condition, Operator, Rule, Test};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Selectors<'a> {
    all: Vec<&'a [Rule]>,
    /// By a label that the selector cannot do without.
    by_label: BTreeMap<(&'a str, &'a str), Vec<usize>>,
    others: Vec<usize>,
}

/// The conditions that hold only for the values that they list. The namespace says too little to file by.
fn equalities(pods: &[Rule]) -> impl Iterator<Item = &Condition> {
    pods.iter().filter_map(|rule| match &rule.test {
        Test::One(it)
            if matches!(it.operator(), Operator::Eq | Operator::In) && it.key() != NAMESPACE_KEY =>
        {
            Some(it)
        }
        _ => None,
    })
}

fn pairs(condition: &Condition) -> impl Iterator<Item = (&str, &str)> {
    condition.values().iter().map(|value| (condition.key(), value.as_str()))
}

impl<'a> Selectors<'a> {
    pub(super) fn new(all: impl Iterator<Item = &'a [Rule]>) -> Self {
        let all: Vec<_> = all.collect();
        let mut uses: BTreeMap<_, usize> = BTreeMap::new();
        all.iter()
            .flat_map(|pods| equalities(pods))
            .flat_map(pairs)
            .for_each(|pair| *uses.entry(pair).or_default() += 1);
        let mut by_label: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        let mut others = Vec::new();
        for (number, pods) in all.iter().enumerate() {
            match equalities(pods).min_by_key(|it| pairs(it).map(|pair| uses[&pair]).sum::<usize>()) {
                Some(rarest) => pairs(rarest).for_each(|pair| by_label.entry(pair).or_default().push(number)),
                None => others.push(number),
            }
        }
        Self { all, by_label, others }
    }

    fn shelves<'s>(&'s self, labels: &'s Labels) -> impl Iterator<Item = &'s Vec<usize>> {
        let by_label: &'s BTreeMap<(&'s str, &'s str), Vec<usize>> = &self.by_label;
        labels
            .iter()
            .filter_map(move |(key, value)| by_label.get(&(key.as_str(), value.as_str())))
            .chain([&self.others])
    }

    /// How many selectors `picking` would try.
    pub(super) fn cost(&self, labels: &Labels) -> usize {
        self.shelves(labels).map(Vec::len).sum()
    }

    /// In rising order.
    pub(super) fn picking(&self, labels: &Labels) -> Vec<usize> {
        let picking =
            self.shelves(labels).flatten().copied().filter(|&number| selects(self.all[number], labels));
        Vec::from_iter(BTreeSet::from_iter(picking))
    }
}
