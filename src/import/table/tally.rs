//! Counts the rows that share a cause, for the notes.

/// What was done with a row that is worth telling.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    OnlyRemark,
    RepeatedHeader,
    Totals,
    NoPrice,
    Unreadable,
    NoName,
    NameTaken,
    NoWork,
    /// These two name the field.
    MoreWords(&'static str),
    TakenAsOne(&'static str),
    LooseMemory,
}

#[derive(Default)]
pub(super) struct Tally(Vec<Entry>);

struct Entry {
    cause: Cause,
    count: usize,
    first: String,
}

impl Tally {
    /// `first` says where, and is only asked for once.
    pub(super) fn add(&mut self, cause: Cause, first: impl FnOnce() -> String) {
        match self.0.iter_mut().find(|entry| entry.cause == cause) {
            Some(entry) => entry.count += 1,
            None => self.0.push(Entry { cause, count: 1, first: first() }),
        }
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(note)
    }
}

fn note(Entry { cause, count, first }: &Entry) -> String {
    let rows = say!("{count} row" | "{count} rows", count);
    match *cause {
        Cause::OnlyRemark => say!("Skipped {rows} holding only a remark (first at {first}).", rows, first),
        Cause::RepeatedHeader => say!("Skipped {rows} repeating the header (first at {first}).", rows, first),
        Cause::Totals => say!("Skipped {rows} holding the totals (first at {first}).", rows, first),
        Cause::NoPrice => {
            say!("Skipped {rows} with no price; a free machine needs a 0 (first at {first}).", rows, first)
        }
        Cause::Unreadable => say!("Skipped {rows} that could not be read (first at {first}).", rows, first),
        Cause::NoName => say!("Numbered {rows} with no name (first at {first}).", rows, first),
        Cause::NameTaken => say!("Renamed {rows} whose name was taken (first at {first}).", rows, first),
        Cause::NoWork => say!(
            "Kept {rows} with no work as services, which only Place runs (first at {first}).",
            rows,
            first
        ),
        Cause::MoreWords(field) => say!(
            "Took only the number from {rows} with more words about the {field} (first at {first}).",
            rows,
            field,
            first
        ),
        Cause::TakenAsOne(field) => {
            say!("Kept {rows} with no {field}, taking it as 1 (first at {first}).", rows, field, first)
        }
        Cause::LooseMemory => say!(
            "Read {rows} of memory in powers of 1,024, so that a GB is a GiB (first at {first}).",
            rows,
            first
        ),
    }
}
