//! What one heading says: a field, a unit and a currency.

use super::field::{Field, Holds, Shape};
use crate::base::spelling::{Dimension, Unit, split_currency};

/// `label:Zone` is the label `Zone`, whatever else its name might suggest.
pub(super) const LABEL_PREFIX: &str = "label:";
const LONGEST: usize = 80;

// The doubt of a match is the synonym's rank, plus one of these for `mem_gb`, `No. of cores`, `$/h`, `Spot price`
// and `hour`.
const WITH_UNIT: usize = 100;
const WITH_FILLER: usize = 200;
const UNIT_ALONE: usize = 300;
const MENTION: usize = 400;
const PERIOD_ALONE: usize = 500;

/// Words that may stand before a field's name and leave it what it is.
const BEFORE: &[&str] = &[
    "number",
    "num",
    "nb",
    "no",
    "n",
    "of",
    "count",
    "total",
    "job",
    "task",
    "process",
    "instance",
    "vm",
    "host",
    "node",
    "machine",
    "server",
    "system",
    "physical",
    "logical",
    "immediate",
    "direct",
    "actual",
    "allocated",
    "alloc",
    "assigned",
    "available",
    "installed",
];
const AFTER: &[&str] = &["count", "total", "allocated", "alloc", "available", "at"];
/// These may stand on either side, but a time with one of these is a limit and not the work.
const BOUNDS: &[&str] =
    &["maximum", "max", "peak", "requested", "request", "required", "req", "needed", "limit"];
const OF_MEMORY: &[&str] = &["size", "used", "usage", "capacity"];
/// Prices that nobody can count on paying, or that include more than the machine.
const SPECIAL_PRICES: &str = verbatim!("spot preemptible lowpriority reserved savings commit windows");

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

    /// Whether it takes all the column's cells to bear it out.
    pub(super) fn is_loose(&self) -> bool {
        (WITH_FILLER..UNIT_ALONE).contains(&self.doubt) || self.is_faint()
    }

    /// `hour` could head a price, or a time of day.
    pub(super) fn is_faint(&self) -> bool {
        self.doubt >= PERIOD_ALONE
    }
}

pub(super) struct Heading<'a> {
    /// What stands before any bracket, in lower case and without spaces or punctuation.
    pub stem: String,
    bracket: &'a str,
    sign: Option<&'static str>,
    pub is_percentage: bool,
}

pub(super) fn is_known(text: &str) -> bool {
    let heading = Heading::new(text);
    let mut fields = Holds::Machines.fields().chain(Holds::Tasks.fields());
    heading.stem.starts_with(char::is_alphabetic)
        && fields.any(|field| heading.meaning(field).is_some_and(|meaning| meaning.doubt < MENTION))
}

/// The name of the one field that a heading of a table of tasks suggests most.
pub(in crate::import) fn likeliest_task_field(text: &str) -> Option<&'static str> {
    let heading = Heading::new(text);
    let suggested =
        Holds::Tasks.fields().filter_map(|field| Some((heading.meaning(field)?.doubt, field.name)));
    suggested.min().map(|(_, name)| name)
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
        let lower = text.to_lowercase();
        let is_percentage = ["%", "percent", "pct"].iter().any(|sign| lower.contains(sign));
        Self { stem: stem.to_lowercase().chars().filter(is_kept).collect(), bracket, sign, is_percentage }
    }

    /// `None` if the heading does not suggest this field.
    pub(super) fn meaning(&self, field: &Field) -> Option<Meaning> {
        if self.is_percentage && matches!(field.dimension(), Some(Dimension::Cores | Dimension::Memory)) {
            return None;
        }
        let mut meaning = named(&self.stem, field, 0).or_else(|| match field.name {
            "price" => self.as_price(),
            "work" => self.as_length_of_time(),
            _ => None,
        })?;
        if matches!(field.shape, Shape::Amount(_) | Shape::Moment) {
            let bracket = self.bracket_as(field);
            meaning.unit = bracket.unit.or(meaning.unit);
            meaning.currency = bracket.currency.or(meaning.currency);
            meaning.unread = bracket.unread;
        }
        Some(meaning)
    }

    /// `$/h`, `Linux On-demand price` or `hour`.
    fn as_price(&self) -> Option<Meaning> {
        let has = |word: &str| self.stem.contains(word);
        let rate = unit_of(Dimension::Price, &self.stem);
        if rate.is_some() && (self.sign.is_some() || split_currency(&self.stem).0.is_some()) {
            return rate.map(|rate| Meaning { doubt: UNIT_ALONE, ..rate });
        }
        let is_usual = has("ondemand") || has("payasyougo");
        if has("price") || has("cost") || is_usual {
            let periods = [
                ("month", "month"),
                ("year", "year"),
                ("annual", "year"),
                ("daily", "day"),
                ("perday", "day"),
                ("perminute", "min"),
                ("persecond", "s"),
            ];
            let period = periods.into_iter().find(|(word, _)| has(word));
            let is_special = SPECIAL_PRICES.split_whitespace().any(has);
            return Some(Meaning {
                doubt: MENTION + 2 * usize::from(is_special) + usize::from(!is_usual),
                unit: period.and_then(|(_, unit)| Dimension::Price.unit(unit)),
                ..Meaning::default()
            });
        }
        let is_period =
            ["hour", "hr", "hourly", "monthly"].contains(&&*self.stem) || self.stem.starts_with("per");
        rate.filter(|_| is_period).map(|rate| Meaning { doubt: PERIOD_ALONE, ..rate })
    }

    /// `Hours` or `minutes`.
    fn as_length_of_time(&self) -> Option<Meaning> {
        let is_plural = self.stem.len() > 2 && self.stem.ends_with('s');
        unit_of(Dimension::Time, &self.stem)
            .filter(|_| is_plural)
            .map(|unit| Meaning { doubt: PERIOD_ALONE, ..unit })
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

fn fillers(field: &Field, of_side: &'static [&'static str]) -> impl Iterator<Item = &'static str> {
    let count = match (field.shape, field.dimension()) {
        _ if ["count", "value", "price"].contains(&field.name) => 0,
        (_, Some(Dimension::Memory)) => 3,
        (Shape::List, _) | (_, Some(Dimension::Work | Dimension::Time)) => 1,
        (_, Some(_)) => 2,
        (_, None) => 0,
    };
    [of_side, BOUNDS, OF_MEMORY].into_iter().take(count).flatten().copied()
}

/// The stem as fillers, a word for the field, another filler and a unit, of which only the word must be there.
fn named(stem: &str, field: &Field, fillers_before: usize) -> Option<Meaning> {
    let words = field.words().iter().copied().enumerate();
    // The shortest words are abbreviations, which turn up by chance inside longer ones.
    let words = words.filter(|(_, word)| stem.starts_with(word) && (fillers_before == 0 || word.len() > 2));
    let unit = |rest: &str| {
        if rest.is_empty() { Some(Meaning::default()) } else { unit_of(field.dimension()?, rest) }
    };
    let as_word = |(rank, word): (usize, &str)| {
        let rest = stem.strip_prefix(word)?;
        let (tier, meaning) = match unit(rest) {
            // Alibaba's gpu_milli names its own unit.
            Some(meaning) if word.ends_with("milli") => {
                (0, Meaning { unit: Dimension::Share.unit("milli"), ..meaning })
            }
            Some(meaning) => (if rest.is_empty() { 0 } else { WITH_UNIT }, meaning),
            None if word.len() <= 2 => return None,
            None => (WITH_FILLER, fillers(field, AFTER).find_map(|filler| unit(rest.strip_prefix(filler)?))?),
        };
        let tier = match word {
            // Almost any other heading for the work says more than these.
            "time" | "length" => UNIT_ALONE + usize::from(fillers_before > 0),
            _ if fillers_before > 0 => WITH_FILLER,
            _ => tier,
        };
        Some(Meaning { doubt: tier + rank, ..meaning })
    };
    words.filter_map(as_word).min_by_key(|meaning| meaning.doubt).or_else(|| {
        let mut rests = fillers(field, BEFORE)
            .filter(|_| fillers_before < 4)
            .filter_map(|filler| stem.strip_prefix(filler));
        rests.find_map(|rest| named(rest, field, fillers_before + 1))
    })
}

/// A unit, with a currency before it if it is a price's. Either may be missing.
fn unit_of(dimension: Dimension, text: &str) -> Option<Meaning> {
    let (currency, rest) = if dimension == Dimension::Price { split_currency(text) } else { (None, text) };
    let unit = if rest.is_empty() { None } else { Some(dimension.unit(rest)?) };
    Some(Meaning { unit, currency: currency.map(str::to_owned), ..Meaning::default() })
}
