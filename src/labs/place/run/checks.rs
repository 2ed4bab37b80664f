//! A pod's required rules about its neighbours, as things stand.

use super::census::Group;
use crate::labs::place::model::{LabelColumn, Term};
use std::rc::Rc;

/// The pods of one group in each place.
pub(crate) struct Tally {
    pub(super) places: Rc<LabelColumn>,
    pub(super) counts: Vec<u32>,
}

impl Tally {
    /// `None` if the node lacks the label.
    pub(crate) fn at(&self, node: usize) -> Option<u32> {
        self.places.value(node).map(|place| self.counts[place])
    }
}

pub(crate) struct Check<'a> {
    pub term: &'a Term,
    /// The pods that it counts.
    pub(super) group: Group,
    pub tally: Tally,
    /// How many pods the node's place must hold.
    pub least: u32,
    pub most: u32,
    /// The pod's own rule picks out pods like itself.
    pub(super) picks_itself: bool,
    /// The places of which a spread takes the emptiest. There are none if they are too few.
    pub(super) compared: Vec<usize>,
}

impl Check<'_> {
    /// Pods that are placed already have this rule, and it picks this pod out.
    pub(crate) fn is_theirs(&self) -> bool {
        matches!(self.group, Group::Holding(_))
    }

    pub(crate) fn passes(&self, node: usize) -> bool {
        self.passes_without(node, 0)
    }

    /// If so many of the pods that it counts were to leave the node.
    #[inline]
    pub(super) fn passes_without(&self, node: usize, gone: u32) -> bool {
        let lacking_label = matches!(self.term, Term::Apart(_));
        let is_allowed = |count: u32| (self.least..=self.most).contains(&count.saturating_sub(gone));
        self.tally.at(node).map_or(lacking_label, is_allowed)
    }
}
