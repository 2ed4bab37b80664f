//! The record of past events: a list that only grows, and whose copies share all but their newest items.

use std::rc::Rc;

const PAGE: usize = 256;

#[derive(Clone)]
pub struct Journal<T> {
    full: Vec<Rc<[T]>>,
    newest: Vec<T>,
}

impl<T> Default for Journal<T> {
    fn default() -> Self {
        Self { full: Vec::new(), newest: Vec::new() }
    }
}

impl<T> Journal<T> {
    pub fn push(&mut self, item: T) {
        self.newest.push(item);
        if self.newest.len() == PAGE {
            self.full.push(std::mem::take(&mut self.newest).into());
        }
    }

    pub fn count(&self) -> usize {
        self.full.len() * PAGE + self.newest.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.full.iter().flat_map(|page| page.iter()).chain(&self.newest)
    }

    /// About how many bytes a copy takes.
    pub(crate) fn footprint(&self) -> usize {
        size_of_val(&self.full[..]) + size_of_val(&self.newest[..])
    }
}

impl<T> Extend<T> for Journal<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}
