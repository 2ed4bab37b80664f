//! What one heading says: a field, a unit and a currency.

use super::field::{Field, Holds, Shape};
use crate::base::spelling::{Dimension, Unit, split_currency};

/// `label:Zone` is the label `Zone`, whatever else its name might suggest.
pub(super) const LABEL_PREFIX: &str = "label:";
const LONGEST: usize = 80;

// The doubt of a match is the synonym's rank, plus one of these for `mem_gb`, `$/h` and `Spot price`.
const WITH_UNIT: usize = 100;
const UNIT_ALONE: usize = 150;
const MENTION: usize = 200;

#[derive(Clone, Default)]
pub(crate) struct Meaning {
    /// Lower is surer.
    pub doubt: usize,
    pub unit: Option<&'static Unit>,
    pub currency: Option<String>,
    /// Words in brackets that are no unit of the field.
    pub unread: Option<String>,
}

impl Meaning {
    pub(super) fn is_own_name(&self) -> bool {
        self.doubt == 0 || self.doubt == WITH_UNIT
    }
}

pub(super) struct Heading<'a> {
    /// What stands before any bracket, in lower case and without spaces or punctuation.
    stem: String,
    bracket: &'a str,
    sign: Option<&'static str>,
}

pub(super) fn is_known(text: &str) -> bool {
    let heading = Heading::new(text);
    let mut fields = Holds::Machines.fields().chain(Holds::Tasks.fields());
    heading.stem.starts_with(char::is_alphabetic)
        && fields.any(|field| heading.meaning(field).is_some_and(|meaning| meaning.doubt < MENTION))
}

pub(super) fn is_unit(text: &str) -> bool {
    let mut dimensions = Holds::Machines.fields().chain(Holds::Tasks.fields()).filter_map(Field::dimension);
    dimensions.any(|dimension| unit_of(dimension, text).is_some())
}

impl<'a> Heading<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let text = if text.len() > LONGEST || text.starts_with(LABEL_PREFIX) { "" } else { text };
        let (stem, bracket) = match text.split_once(['(', '[']) {
            Some((stem, rest)) if rest.ends_with([')', ']']) => (stem, rest[..rest.len() - 1].trim()),
            _ => (text, ""),
        };
        let signs = stem.char_indices().filter(|(_, letter)| !letter.is_alphabetic());
        let sign = signs.filter_map(|(at, _)| split_currency(&stem[at..]).0).next();
        // A delimiter stays, so that a line that was split at the wrong one names nothing.
        let is_kept = |letter: &char| letter.is_alphanumeric() || ",;|\t".contains(*letter);
        Self { stem: stem.to_lowercase().chars().filter(is_kept).collect(), bracket, sign }
    }

    /// `None` if the heading does not suggest this field.
    pub(super) fn meaning(&self, field: &Field) -> Option<Meaning> {
        let is_price = field.name == "price";
        let own_name = (field.name != "name" && !field.is_shared()).then_some(field.name);
        let words = own_name.into_iter().chain(field.synonyms.split_whitespace()).enumerate();
        let named = words.filter_map(|(rank, word)| match self.stem.strip_prefix(word)? {
            // Alibaba's gpu_milli names its own unit.
            "" => Some(Meaning {
                doubt: rank,
                unit: word.ends_with("milli").then(|| Dimension::Share.unit("milli")).flatten(),
                ..Meaning::default()
            }),
            rest => Some(Meaning { doubt: WITH_UNIT + rank, ..unit_of(field.dimension()?, rest)? }),
        });
        let mut meaning = named.min_by_key(|meaning| meaning.doubt).or_else(|| {
            let is_rate = self.sign.is_some() || split_currency(&self.stem).0.is_some();
            let rate = unit_of(Dimension::Price, &self.stem).filter(|_| is_price && is_rate);
            let mentions = is_price && (self.stem.contains("price") || self.stem.contains("cost"));
            let period =
                ["month", "year", "annual", "daily"].into_iter().find(|period| self.stem.contains(period));
            let unit = period
                .and_then(|period| Dimension::Price.unit(if period == "annual" { "year" } else { period }));
            rate.map(|rate| Meaning { doubt: UNIT_ALONE, ..rate }).or(mentions.then(|| Meaning {
                doubt: MENTION,
                unit,
                ..Meaning::default()
            }))
        })?;
        if matches!(field.shape, Shape::Amount(_) | Shape::Moment) {
            let bracket = self.bracket_as(field);
            meaning.unit = bracket.unit.or(meaning.unit);
            meaning.currency = bracket.currency.or(meaning.currency);
            meaning.unread = bracket.unread;
        }
        Some(meaning)
    }

    /// What the heading says of the unit, even of a field that it does not name.
    pub(super) fn bracket_as(&self, field: &Field) -> Meaning {
        let Some(dimension) = field.dimension() else { return Meaning::default() };
        let sign = self.sign.filter(|_| dimension == Dimension::Price).map(str::to_owned);
        // Any currency may stand before a slash, and is kept as it is written.
        let rate = self
            .bracket
            .rsplit_once('/')
            .filter(|(money, _)| dimension == Dimension::Price && (1..=12).contains(&money.chars().count()));
        let rate = rate.and_then(|(money, period)| {
            let currency = if money.eq_ignore_ascii_case("usd") { "$" } else { money };
            Some(Meaning {
                unit: Some(dimension.unit(period)?),
                currency: Some(currency.to_owned()),
                ..Meaning::default()
            })
        });
        match rate.or_else(|| unit_of(dimension, self.bracket)) {
            Some(meaning) => Meaning { currency: meaning.currency.or(sign), ..meaning },
            None => Meaning { currency: sign, unread: Some(self.bracket.to_owned()), ..Meaning::default() },
        }
    }
}

/// A unit, with a currency before it if it is a price's. Either may be missing.
fn unit_of(dimension: Dimension, text: &str) -> Option<Meaning> {
    let (currency, rest) = if dimension == Dimension::Price { split_currency(text) } else { (None, text) };
    let unit = if rest.is_empty() { None } else { Some(dimension.unit(rest)?) };
    Some(Meaning { unit, currency: currency.map(str::to_owned), ..Meaning::default() })
}
