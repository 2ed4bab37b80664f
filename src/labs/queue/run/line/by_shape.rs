//! Waiting tasks by their shape, so that a policy can pass over all those that do not fit at once.

use crate::labs::queue::model::line::ShapeId;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub(super) struct ByShape<K>(BTreeMap<ShapeId, BTreeSet<K>>);

impl<K> Default for ByShape<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord> ByShape<K> {
    pub fn insert(&mut self, shape: ShapeId, key: K) {
        self.0.entry(shape).or_default().insert(key);
    }

    pub fn remove(&mut self, shape: ShapeId, key: &K) {
        if self.0.get_mut(&shape).is_some_and(|keys| keys.remove(key) && keys.is_empty()) {
            self.0.remove(&shape);
        }
    }

    /// None is empty.
    pub fn groups(&self) -> impl Iterator<Item = &BTreeSet<K>> {
        self.0.values()
    }
}
