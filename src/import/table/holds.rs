//! Guesses from a table's headings whether it holds machines or tasks.

use super::Table;
use super::field::{Field, Holds};
use super::heading::{Heading, Meaning};

impl Table {
    /// `None` if the headings fit machines and tasks equally well.
    pub(super) fn guess_holds(&self) -> Option<Holds> {
        if self.dialect.is_some() {
            return Some(Holds::Tasks);
        }
        let headings: Vec<Heading> = self.headings.iter().map(|text| Heading::new(text)).collect();
        let score = |holds: Holds, other: Holds| {
            let weight = |field: &Field| {
                let names = |heading: &&Heading| heading.meaning(field).is_some();
                let mut named = headings.iter().filter(names);
                match field.name {
                    "name" => {
                        2 * usize::from(
                            named.any(|heading| heading.meaning(&other.own_fields()[0]).is_none()),
                        )
                    }
                    "speed" | "price" | "work" => {
                        let weight = |meaning: Meaning| if meaning.is_faint() { 1 } else { 3 };
                        named.filter_map(|heading| heading.meaning(field)).map(weight).max().unwrap_or(0)
                    }
                    _ => named.take(1).count(),
                }
            };
            holds.own_fields().iter().map(weight).sum::<usize>()
        };
        match score(Holds::Machines, Holds::Tasks).cmp(&score(Holds::Tasks, Holds::Machines)) {
            std::cmp::Ordering::Greater => Some(Holds::Machines),
            std::cmp::Ordering::Less => Some(Holds::Tasks),
            // A list of job sizes.
            std::cmp::Ordering::Equal => (self.headings.len() == 1).then_some(Holds::Tasks),
        }
    }
}
