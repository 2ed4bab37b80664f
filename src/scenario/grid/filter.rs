//! Which rows to show: `large zone=eu work > 2 min`. A row must meet every term.

use super::row::GridRow;
use super::sort::Key;
use crate::base::number;
use crate::base::problem::Problem;
use crate::base::spelling::{Dimension, Mark};
use crate::scenario::field::text::{amount, items, refusal};
use std::cmp::Ordering::{self, Equal, Greater, Less};

const SIGNS: [char; 4] = ['<', '>', '=', '!'];

pub(super) struct Filter<T: GridRow>(Vec<Term<T::Field>>);

enum Term<F> {
    /// A part of any text, or the whole of a number.
    Word(String),
    Field(F, Comparison),
    /// A label, a resource or any other `key=value` in a list.
    Item(String, Comparison),
}

struct Comparison {
    wanted: &'static [Ordering],
    /// Unlike `<` and `>`, `!=` holds where there is no value.
    is_negated: bool,
    value: Key,
}

impl<T: GridRow> Filter<T> {
    pub const NONE: Self = Self(Vec::new());

    pub fn read(text: &str, decimal: Mark) -> Result<Self, Problem> {
        let terms =
            terms::<T>(text).into_iter().filter_map(|term| read_term::<T>(&term, decimal).transpose());
        terms.collect::<Result<_, _>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn admits(&self, row: &T) -> bool {
        let cells = |are_numbers: bool| {
            let is_wanted =
                move |&&field: &&T::Field| T::spec(field).is_number == are_numbers && row.is_set(field);
            T::FIELDS.iter().filter(is_wanted).map(|&field| row.cell(field))
        };
        self.0.iter().all(|term| match term {
            Term::Word(word) => {
                cells(false).any(|text| text.to_lowercase().contains(word))
                    || (number::parse(word).is_some() && cells(true).any(|text| text == *word))
            }
            Term::Field(field, comparison) => {
                let cell = row.cell(*field);
                (comparison.meets(&cell) || items(&cell).any(|item| comparison.meets(item)))
                    != comparison.is_negated
            }
            Term::Item(key, comparison) => {
                let meets =
                    |(own, value): (&str, &str)| own.eq_ignore_ascii_case(key) && comparison.meets(value);
                cells(false).any(|text| items(&text).filter_map(|item| item.split_once('=')).any(meets))
                    != comparison.is_negated
            }
        })
    }
}

impl Comparison {
    fn meets(&self, text: &str) -> bool {
        let order = match (Key::of(text), &self.value) {
            _ if text.is_empty() => None,
            (Key::Number(own), &Key::Number(value)) if number::equal(own, value) => Some(Equal),
            (own, value) => own.compare(value),
        };
        order.is_some_and(|order| self.wanted.contains(&order))
    }
}

/// The words, with those joined that a space before a unit or around a sign has parted.
fn terms<T: GridRow>(text: &str) -> Vec<String> {
    let mut terms: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(|word| word.trim_end_matches(',')) {
        let goes_on = |term: &&mut String| {
            let field = term.split_once(SIGNS).and_then(|(key, _)| T::field_called(key));
            let dimension = field.map_or(Dimension::Plain, |field| T::spec(field).unit);
            let is_unit =
                term.ends_with(|last: char| last.is_ascii_digit()) && dimension.unit(word).is_some();
            is_unit || term.ends_with(SIGNS) || word.starts_with(SIGNS)
        };
        match terms.last_mut().filter(goes_on) {
            Some(term) => *term += word,
            None => terms.push(word.into()),
        }
    }
    terms
}

/// `None` for a comparison that has no value yet.
fn read_term<T: GridRow>(term: &str, decimal: Mark) -> Result<Option<Term<T::Field>>, Problem> {
    let Some(at) = term.find(SIGNS).filter(|&at| at > 0) else {
        return Ok(Some(Term::Word(term.to_lowercase())));
    };
    let (key, rest) = term.split_at(at);
    let (sign, value) = rest.split_at(rest.find(|letter| !SIGNS.contains(&letter)).unwrap_or(rest.len()));
    let wanted: &[Ordering] = match sign {
        _ if value.is_empty() => return Ok(None),
        "=" | "==" | "!=" | "<>" => &[Equal],
        "<" => &[Less],
        "<=" => &[Less, Equal],
        ">" => &[Greater],
        ">=" => &[Greater, Equal],
        _ => {
            return Err(refusal(
                say!("there is no comparison {sign}", sign),
                say!("Use =, !=, <, <=, > or >="),
            ));
        }
    };
    let field = T::field_called(key);
    let value = match field.map(T::spec).filter(|spec| spec.is_number) {
        Some(spec) => Key::Number(amount(value, spec.unit, decimal)?),
        None => Key::of(value),
    };
    let comparison = Comparison { wanted, is_negated: matches!(sign, "!=" | "<>"), value };
    Ok(Some(match field {
        Some(field) => Term::Field(field, comparison),
        None => Term::Item(key.into(), comparison),
    }))
}
