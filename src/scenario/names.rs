//! How names refer to entries and to their copies.

use super::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// `("small", 2)` for `small-2`.
pub(super) fn split_copy(name: &str) -> Option<(&str, u32)> {
    split_number(name, '-')
}

fn split_number(name: &str, separator: char) -> Option<(&str, u32)> {
    let (base, digits) = name.rsplit_once(separator)?;
    let is_plain = !digits.starts_with(['0', '+']);
    digits.parse().ok().filter(|_| is_plain).map(|copy| (base, copy))
}

/// Whether `name` is the entry's own name or that of one of its copies.
pub(super) fn refers_to(name: &str, entry: &impl Entry) -> bool {
    let is_copy =
        || split_copy(name).is_some_and(|(base, copy)| base == entry.name() && has_copy(entry, copy));
    name == entry.name() || (entry.count() > 1 && is_copy())
}

fn has_copy(entry: &impl Entry, copy: u32) -> bool {
    entry.count() > 1 && copy <= entry.count()
}

/// Finds entries by name without spelling out every copy.
pub(super) struct Directory<'a, E> {
    entries: &'a [Rc<E>],
    first_named: BTreeMap<&'a str, usize>,
}

impl<'a, E: Entry> Directory<'a, E> {
    pub fn new(entries: &'a [Rc<E>]) -> Self {
        Self::among(entries, 0..entries.len())
    }

    /// Knows only the entries at these rising indices.
    pub(crate) fn among(entries: &'a [Rc<E>], indices: impl DoubleEndedIterator<Item = usize>) -> Self {
        // In reverse, so that the first of two equal names is the one that stays.
        let first_named = indices.rev().map(|index| (entries[index].name(), index)).collect();
        Self { entries, first_named }
    }

    pub(super) fn entry_named(&self, name: &str) -> Option<usize> {
        self.first_named.get(name).copied()
    }

    pub(super) fn entry_with_copy(&self, name: &str) -> Option<usize> {
        let (base, copy) = split_copy(name)?;
        self.entry_named(base).filter(|&index| has_copy(&*self.entries[index], copy))
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.entry_named(name).or_else(|| self.entry_with_copy(name))
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.entries.iter().map(|entry| entry.name())
    }
}

/// Hands out names that clash with no entry and no copy.
#[derive(Default)]
pub struct FreshNames {
    counts: BTreeMap<String, u32>,
    /// `("job", 7)` for an entry named `job-7`, which a `job` with 7 copies would clash with.
    numbered: BTreeSet<(String, u32)>,
    /// Stands for all of `name 2` up to it, of which a log may have a million.
    last_suffix: BTreeMap<String, u32>,
}

impl FreshNames {
    pub fn beside<'a, E: Entry>(entries: impl IntoIterator<Item = &'a Rc<E>>) -> Self {
        let mut names = Self::default();
        for entry in entries {
            names.reserve(entry.name(), entry.count());
        }
        names
    }

    /// `wanted` if it is free for an entry of `count` copies, else `wanted 2`, `wanted 3`, …
    pub fn take(&mut self, wanted: &str, count: u32) -> String {
        let mut name = wanted.to_owned();
        if self.is_free(&name, count) {
            self.reserve(&name, count);
            return name;
        }
        let mut suffix = self.last_suffix.get(wanted).copied().unwrap_or(1);
        loop {
            suffix += 1;
            name = format!("{wanted} {suffix}");
            if self.is_free(&name, count) {
                break;
            }
        }
        self.last_suffix.insert(wanted.to_owned(), suffix);
        if count > 1 {
            self.reserve(&name, count);
        }
        name
    }

    pub(crate) fn is_free(&self, name: &str, count: u32) -> bool {
        let is_a_copy = split_copy(name).is_some_and(|(base, copy)| {
            self.counts.get(base).is_some_and(|&count| count > 1 && copy <= count)
        });
        let copies_clash = count > 1
            && self.numbered.range((name.to_owned(), 1)..=(name.to_owned(), count)).next().is_some();
        let is_handed_out = split_number(name, ' ').is_some_and(|(base, suffix)| {
            suffix > 1 && self.last_suffix.get(base).is_some_and(|&last| suffix <= last)
        });
        !(self.counts.contains_key(name) || is_handed_out || is_a_copy || copies_clash)
    }

    fn reserve(&mut self, name: &str, count: u32) {
        self.counts.insert(name.to_owned(), count);
        if let Some((base, copy)) = split_copy(name) {
            self.numbered.insert((base.to_owned(), copy));
        }
    }
}
