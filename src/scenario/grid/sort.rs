//! The order of rows by one field.

use crate::base::number;
use crate::base::order::Orderable;
use crate::scenario::edit::Table;
use std::cmp::Ordering;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sort<F> {
    pub field: F,
    pub is_falling: bool,
}

impl<F: Copy> Sort<F> {
    /// Equal rows keep their order, and empty cells come last in both directions.
    pub(super) fn arrange<T: Table<Field = F>>(self, rows: &[Rc<T>], indices: &mut [usize]) {
        let is_number = T::spec(self.field).is_number;
        let key = |row: &Rc<T>| match row.cell(self.field) {
            text if text.is_empty() => None,
            text if is_number => Some(Key::of(&text)),
            text => Some(Key::Text(natural(&text))),
        };
        arrange_by(&Vec::from_iter(rows.iter().map(key)), self.is_falling, indices);
    }
}

fn arrange_by(keys: &[Option<Key>], is_falling: bool, indices: &mut [usize]) {
    indices.order_by(|&a, &b| match (&keys[a], &keys[b]) {
        (Some(a), Some(b)) => if is_falling { b.compare(a) } else { a.compare(b) }.unwrap_or(Ordering::Equal),
        (a, b) => a.is_none().cmp(&b.is_none()),
    });
}

pub(super) enum Key {
    Number(f64),
    Text(String),
}

impl Key {
    pub fn of(text: &str) -> Self {
        number::parse(text).map_or_else(|| Self::Text(natural(text)), Self::Number)
    }

    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.partial_cmp(b),
            (Self::Text(a), Self::Text(b)) => Some(a.cmp(b)),
            _ => None,
        }
    }
}

/// In lower case, with its length before each run of digits, so that `job-9` comes before `job-10`.
fn natural(text: &str) -> String {
    let mut key = String::with_capacity(text.len() + 4);
    let mut is_in_digits = false;
    for (at, letter) in text.char_indices() {
        if letter.is_ascii_digit() && !is_in_digits {
            let length = text[at..].bytes().take(127).take_while(u8::is_ascii_digit).count();
            key.extend(['0', char::from(length as u8)]);
        }
        is_in_digits = letter.is_ascii_digit();
        key.extend(letter.to_lowercase());
    }
    key
}
