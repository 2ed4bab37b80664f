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
    NeverRan,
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
    match *cause {
        Cause::OnlyRemark => say!(
            "Skipped {count} row holding only a remark (first at {first})."
                | "Skipped {count} rows holding only a remark (first at {first}).",
            count,
            first
        ),
        Cause::RepeatedHeader => say!(
            "Skipped {count} row repeating the header (first at {first})."
                | "Skipped {count} rows repeating the header (first at {first}).",
            count,
            first
        ),
        Cause::Totals => say!(
            "Skipped {count} row holding the totals (first at {first})."
                | "Skipped {count} rows holding the totals (first at {first}).",
            count,
            first
        ),
        Cause::NoPrice => {
            say!(
                "Skipped {count} row with no price; a free machine needs a 0 (first at {first})."
                    | "Skipped {count} rows with no price; a free machine needs a 0 (first at {first}).",
                count,
                first
            )
        }
        Cause::Unreadable => say!(
            "Skipped {count} row that could not be read (first at {first})."
                | "Skipped {count} rows that could not be read (first at {first}).",
            count,
            first
        ),
        Cause::NoName => say!(
            "Numbered {count} row with no name (first at {first})."
                | "Numbered {count} rows with no name (first at {first}).",
            count,
            first
        ),
        Cause::NameTaken => say!(
            "Renamed {count} row whose name was taken (first at {first})."
                | "Renamed {count} rows whose name was taken (first at {first}).",
            count,
            first
        ),
        Cause::NoWork => say!(
            "Kept {count} row with no work as services, which only Place runs (first at {first})."
                | "Kept {count} rows with no work as services, which only Place runs (first at {first}).",
            count,
            first
        ),
        Cause::NeverRan => say!(
            "Kept {count} job that has no run time, with a work of 0 (first at {first})."
                | "Kept {count} jobs that have no run time, with a work of 0 (first at {first}).",
            count,
            first
        ),
        Cause::MoreWords(field) => say!(
            "Took only the number from {count} row with more words about the {field} (first at {first})."
                | "Took only the number from {count} rows with more words about the {field} (first at {first}).",
            count,
            field,
            first
        ),
        Cause::TakenAsOne(field) => {
            say!(
                "Kept {count} row with no {field}, taking it as 1 (first at {first})."
                    | "Kept {count} rows with no {field}, taking it as 1 (first at {first}).",
                count,
                field,
                first
            )
        }
        Cause::LooseMemory => say!(
            "Read {count} row of memory in powers of 1,024, so that a GB is a GiB (first at {first})."
                | "Read {count} rows of memory in powers of 1,024, so that a GB is a GiB (first at {first}).",
            count,
            first
        ),
    }
}
