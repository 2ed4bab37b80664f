//! A list that only grows, and whose copies share nearly all of it.

use std::rc::Rc;

const CHUNK: usize = 256;

#[derive(Clone)]
pub struct History<T> {
    sealed: Vec<Rc<[T]>>,
    latest: Vec<T>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { sealed: Vec::new(), latest: Vec::new() }
    }
}

impl<T> History<T> {
    pub fn push(&mut self, entry: T) {
        self.latest.push(entry);
        if self.latest.len() == CHUNK {
            self.sealed.push(std::mem::take(&mut self.latest).into());
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.sealed.iter().flat_map(|chunk| chunk.iter()).chain(&self.latest)
    }

    /// About how many bytes a copy takes.
    pub fn footprint(&self) -> usize {
        size_of_val(&*self.sealed) + size_of_val(&*self.latest)
    }
}
