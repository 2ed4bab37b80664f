//! Counts the rows that share a cause, for the notes.

use crate::base::words::counted;

#[derive(Default)]
pub struct Tally(Vec<Entry>);

struct Entry {
    verb: &'static str,
    cause: String,
    count: usize,
    first: String,
}

impl Tally {
    /// `first` says where, and is only asked for once.
    pub fn add(&mut self, verb: &'static str, cause: &str, first: impl FnOnce() -> String) {
        match self.0.iter_mut().find(|entry| entry.cause == cause) {
            Some(entry) => entry.count += 1,
            None => self.0.push(Entry { verb, cause: cause.to_owned(), count: 1, first: first() }),
        }
    }

    /// `Skipped 2 rows with no price (first at line 4).`
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|Entry { verb, cause, count, first }| {
            format!("{verb} {} {cause} (first at {first}).", counted(count, "row"))
        })
    }
}
