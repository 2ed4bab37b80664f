//! What the readers of one object share.

use crate::scenario::Labels;
use crate::scenario::read::input::{Fields, Input, text};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// The prefix of the labels in the cluster of Altran's dissertation.
pub(super) const DISSERTATION_PREFIX: &str = "ppgcomp.unioeste.br/";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Remark {
    NoReplicas,
    Cordoned,
    NotReady,
    RulesFromLabels,
    LabelsLikeRules,
    Job,
    NoRequest,
    NoSlots,
    Millibytes,
    Unmodelled(String),
    Unknown(String),
}

/// What the readers of one object know, and what they have to tell the user.
#[derive(Default)]
pub(super) struct Context {
    pub namespace: String,
    pub labels: Labels,
    /// As a kind and a name, the controller first.
    pub owners: Vec<(String, String)>,
    pub is_terminating: bool,
    pub remarks: RefCell<BTreeSet<Remark>>,
}

impl Context {
    pub(super) fn remark(&self, remark: Remark) {
        self.remarks.borrow_mut().insert(remark);
    }

    /// For a field that sways the real scheduler, and that Place has no notion of.
    pub(super) fn unmodelled(&self, field: impl Into<String>) {
        self.remark(Remark::Unmodelled(field.into()));
    }

    /// Lists each field that was neither read nor is known to have no bearing on scheduling.
    pub(super) fn list_unread(&self, fields: &Fields, harmless: &str) {
        let unknown = fields.unread().filter(|name| !harmless.split_whitespace().any(|known| known == *name));
        unknown.for_each(|name| self.remark(Remark::Unknown(name.into())));
    }
}

pub(super) fn labels(input: &Input) -> Option<Labels> {
    input.map(|value| if value.is_null() { Some(String::new()) } else { label(value) })
}

/// YAML reads a bare `1.10` as 1.1, which would match the wrong label. Kubernetes refuses it too.
pub(super) fn label(input: &Input) -> Option<String> {
    let value = text(input)?;
    if input.is_number() && value.contains('.') {
        return input.refuse(
            say!("{value} is a number where Kubernetes wants text", value),
            say!("Put it in quotes"),
        );
    }
    Some(value)
}
