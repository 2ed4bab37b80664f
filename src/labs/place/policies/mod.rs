//! The policies. Each only scores a node; `Decision` has already ruled out those that cannot take the pod.

mod bin_pack;
mod kubernetes;
mod label_affinity;
mod label_first;
mod parts;
mod round_robin;
mod script;
mod spread;

use super::run::PlacePolicy;
use crate::labs::Policy;

/// A picture takes a second policy from here, to run beside the chosen one.
pub(super) const POLICIES: &[PlacePolicy] = &[
    label_affinity::POLICY,
    label_first::POLICY,
    bin_pack::POLICY,
    kubernetes::POLICY,
    spread::POLICY,
    round_robin::POLICY,
];

pub(super) const ALL: &[Policy] = &{
    let mut all = [script::POLICY; POLICIES.len() + 1];
    let mut index = 0;
    while index < POLICIES.len() {
        all[index] = POLICIES[index].listing;
        index += 1;
    }
    all
};
