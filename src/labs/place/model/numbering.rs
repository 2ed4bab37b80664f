//! Small numbers in place of keys that are slow to compare.

use std::collections::BTreeMap;

/// Numbers keys in the order in which they are first seen.
pub(super) fn number_of<K: Ord>(seen: &mut BTreeMap<K, usize>, key: K) -> usize {
    let next = seen.len();
    *seen.entry(key).or_insert(next)
}
