//! Rules about other pods: which pods each one picks out.

use super::numbering::number_of;
use crate::base::problem::Problem;
use crate::base::words::grouped;
use crate::scenario::Task;
use crate::scenario::pod::{Neighbours, Spread, selects};
use crate::scenario::rule::Rule;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Each different rule is tried on each different set of task labels.
const MOST_PAIRS: usize = 50_000_000;

#[derive(Debug)]
pub(crate) enum Term {
    Near(Neighbours),
    Apart(Neighbours),
    Spread(Spread),
}

impl Term {
    fn pods(&self) -> &[Rule] {
        match self {
            Self::Near(term) | Self::Apart(term) => &term.pods,
            Self::Spread(term) => &term.pods,
        }
    }

    pub(crate) fn by(&self) -> &str {
        match self {
            Self::Near(term) | Self::Apart(term) => &term.by,
            Self::Spread(term) => &term.by,
        }
    }

    pub(crate) fn is_required(&self) -> bool {
        match self {
            Self::Near(term) | Self::Apart(term) => !term.prefer,
            Self::Spread(term) => !term.prefer,
        }
    }
}

/// Every different rule about neighbours in the scenario.
pub(crate) struct Terms {
    pub list: Vec<Term>,
    /// By task entry: its own terms, and those that pick it out. Both are empty if there are no terms.
    own: Vec<Vec<usize>>,
    matching: Vec<Rc<[usize]>>,
}

impl Terms {
    pub(crate) fn new(tasks: &[Rc<Task>]) -> Result<Self, Problem> {
        let mut list = Vec::new();
        let mut seen = BTreeMap::new();
        let mut numbered = |term: Term| {
            let number = number_of(&mut seen, format!("{term:?}"));
            list.extend((number == list.len()).then_some(term));
            number
        };
        let own = tasks.iter().map(|task| {
            let near = task.near.iter().cloned().map(Term::Near);
            let apart = task.apart.iter().cloned().map(Term::Apart);
            near.chain(apart)
                .chain(task.spread.iter().cloned().map(Term::Spread))
                .map(&mut numbered)
                .collect()
        });
        let own: Vec<Vec<usize>> = own.collect();
        if list.is_empty() {
            return Ok(Self { list, own: Vec::new(), matching: Vec::new() });
        }
        let mut by_labels: BTreeMap<_, Rc<[usize]>> =
            tasks.iter().map(|task| (&task.labels, Rc::default())).collect();
        if by_labels.len().saturating_mul(list.len()) > MOST_PAIRS {
            let cause = say!(
                "{terms} rules about neighbours × {sets} sets of labels is above Place's limit of {most}",
                terms = grouped(list.len()),
                sets = grouped(by_labels.len()),
                most = grouped(MOST_PAIRS)
            );
            return Err(Problem::new("tasks", cause, say!("Use fewer of either")));
        }
        for (labels, matching) in &mut by_labels {
            *matching = (0..list.len()).filter(|&term| selects(list[term].pods(), labels)).collect();
        }
        Ok(Self { matching: tasks.iter().map(|task| by_labels[&task.labels].clone()).collect(), list, own })
    }

    pub(crate) fn own(&self, row: usize) -> &[usize] {
        self.own.get(row).map_or(&[], |terms| terms)
    }

    /// In rising order.
    pub(crate) fn matching(&self, row: usize) -> &[usize] {
        self.matching.get(row).map_or(&[], |terms| terms)
    }

    pub(crate) fn ties(&self, row: usize) -> (&[usize], &[usize]) {
        (self.own(row), self.matching(row))
    }

    /// Whether a pod leaving any node might let this entry's pods onto another.
    pub(crate) fn binds(&self, row: usize) -> bool {
        self.own(row).iter().chain(self.matching(row)).any(|&term| self.list[term].is_required())
    }

    /// Whether a pod of `placed` coming to a node might let a pod of `row` in.
    pub(crate) fn awaits(&self, row: usize, placed: usize) -> bool {
        let draws = |term: &Term| term.is_required() && !matches!(term, Term::Apart(_));
        self.own(row).iter().any(|term| draws(&self.list[*term]) && self.matching(placed).contains(term))
    }
}
