//! Numbers as people write them: `1.234,5`, `16 GiB`, `$0.126 hourly`, `1:30:00`.
//! Tables and the editor's fields both read them here.

mod digits;
mod unit;

pub use digits::{Evidence, Mark};
pub use unit::{Dimension, Unit, split_currency};

use super::problem::Problem;
use super::words::{any_of, quoted};

/// How to read a number.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub dimension: Dimension,
    /// That of a number with no unit of its own, if not the scenario's.
    pub unit: Option<&'static Unit>,
    /// Settles `1,234` and `1.234`, which are refused without it.
    pub decimal: Option<Mark>,
}

#[derive(Default)]
pub struct Amount {
    /// In the scenario's unit.
    pub value: f64,
    pub unit: Option<&'static Unit>,
    pub currency: Option<&'static str>,
    /// Whether words were passed over, as in `Up to 3.3 GHz`.
    pub has_remark: bool,
}

/// What the first number in a text shows of the decimal mark.
pub(crate) fn evidence(text: &str) -> Evidence {
    let start = text.find(|letter: char| letter.is_ascii_digit()).unwrap_or(text.len());
    digits::evidence(digits::split(&text[start..]).0)
}

impl Spelling {
    pub fn read(self, text: &str) -> Result<Amount, Problem> {
        let text = text.trim();
        let hedge = text.get(..6).filter(|start| {
            start.eq_ignore_ascii_case(verbatim!("up to ")) && self.dimension != Dimension::Plain
        });
        let rest = &text[hedge.map_or(0, str::len)..];
        let unsigned = rest.strip_prefix(['-', '−']);
        let rest = unsigned.or(rest.strip_prefix('+')).unwrap_or(rest);
        let amount = match self.dimension {
            Dimension::Time | Dimension::Work if rest.contains(':') => self.clock(text, rest)?,
            _ => self.terms(text, rest)?,
        };
        let value = if unsigned.is_some() { 0.0 - amount.value } else { amount.value };
        Ok(Amount { value, has_remark: amount.has_remark || hedge.is_some(), ..amount })
    }

    /// A number and its unit. A time may have several: `1 h 16 min`.
    fn terms(self, text: &str, rest: &str) -> Result<Amount, Problem> {
        let is_price = self.dimension == Dimension::Price;
        let is_time = matches!(self.dimension, Dimension::Time | Dimension::Work);
        let (mut currency, mut rest) = if is_price { split_currency(rest) } else { (None, rest) };
        let mut sum = Amount::default();
        loop {
            let (digits, after) = digits::split(rest);
            let number = self.number(text, digits)?;
            let mut after = after.trim_start();
            if is_price && currency.is_none() {
                (currency, after) = split_currency(after);
            }
            let next = after.find(|letter: char| is_time && letter.is_ascii_digit()).unwrap_or(after.len());
            let (mut word, more) = after.split_at(next);
            // Price lists write "2 vCPUs for a 4h 48m burst".
            if let (Dimension::Cores, Some((first, _))) =
                (self.dimension, word.split_once(char::is_whitespace))
            {
                word = first;
                sum.has_remark = true;
            }
            let unit = if word.is_empty() { None } else { self.dimension.unit(word) };
            if unit.is_none() && !(after.is_empty() && sum.unit.is_none()) {
                return Err(self.not_a_number(text));
            }
            sum.value += unit.or(self.unit).map_or(number, |unit| unit.convert(number));
            sum.unit = unit;
            rest = more;
            if rest.is_empty() {
                return Ok(Amount { currency, ..sum });
            }
        }
    }

    fn number(self, text: &str, digits: &str) -> Result<f64, Problem> {
        let decimal = match (digits::evidence(digits), self.decimal) {
            (Evidence::Sure(mark), _) | (Evidence::Either(_), Some(mark)) => mark,
            (Evidence::None, _) => Mark::Point,
            (Evidence::Either(_), None) => {
                let large = digits.replace(['.', ','], "");
                let small = digits.replace(',', ".");
                let cause = say!("{text} could mean {large} or {small}", large, small, text = quoted(text));
                return Err(Problem::new(
                    say!("the number"),
                    cause,
                    say!("Choose the decimal mark (--decimal point or comma)"),
                ));
            }
        };
        digits::value(digits, decimal).ok_or_else(|| self.not_a_number(text))
    }

    /// `1:30:00`, or with days as Slurm writes them: `2-01:30:00`.
    fn clock(self, text: &str, rest: &str) -> Result<Amount, Problem> {
        let (days, time) = rest.split_once('-').map_or((None, rest), |(days, time)| (Some(days), time));
        let part = |digits: &str| {
            let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b',');
            super::number::parse(&digits.replace(',', "."))
                .filter(|_| is_plain)
                .ok_or_else(|| self.not_a_number(text))
        };
        let parts: Vec<f64> = time.split(':').take(4).map(part).collect::<Result<_, _>>()?;
        let seconds = match (&parts[..], days.map(|_| "h").or(self.unit.map(|unit| unit.name))) {
            ([_, later @ ..], _) if later.iter().any(|&part| part >= 60.0) => {
                return Err(self.not_a_number(text));
            }
            (&[hours, minutes, seconds], _) => hours * 3600.0 + minutes * 60.0 + seconds,
            (&[hours, minutes], Some("h")) => hours * 3600.0 + minutes * 60.0,
            (&[minutes, seconds], Some("min")) => minutes * 60.0 + seconds,
            ([_, _], _) => {
                let cause =
                    say!("{text} could be hours and minutes, or minutes and seconds", text = quoted(text));
                return Err(Problem::new(
                    say!("the time"),
                    cause,
                    say!("Write all three, as in 1:30:00, or give the column the unit h or min"),
                ));
            }
            _ => return Err(self.not_a_number(text)),
        };
        Ok(Amount { value: days.map_or(Ok(0.0), part)? * 86_400.0 + seconds, ..Amount::default() })
    }

    fn not_a_number(self, text: &str) -> Problem {
        let units = if self.dimension == Dimension::Work { Dimension::Time } else { self.dimension }.units();
        let names: Vec<&str> = units.iter().take(4).map(|unit| unit.name).collect();
        let remedy = match names[..] {
            [] => say!("Write digits with no unit, such as 12.5"),
            _ => say!("Write digits, alone or with a unit such as {units}", units = any_of(&names)),
        };
        Problem::new(say!("the number"), say!("{text} is not a number", text = quoted(text)), remedy)
    }
}
