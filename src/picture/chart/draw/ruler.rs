//! Turns values into pixels, with round ticks that carry their units and never touch.

use super::drawing::Drawing;
use super::palette::{LINE, MUTED};
use super::shape::{Anchor, SMALL_FONT, Shape, sharp};
use crate::base::measure::Measure;
use crate::base::units::UNIX_TIMES_FROM;
use crate::base::units::{Units, rounded, significant};
use crate::base::words::grouped;
use crate::picture::axis::{Axis, LEAST_RATIO, decades_between, round_ratios};
use crate::picture::chart::Scale;
use crate::picture::label;

const CLOCK_UNITS: [(f64, &str); 4] = [(86_400.0, "d"), (3600.0, "h"), (60.0, "min"), (1.0, "s")];
const CLOCK_STEPS: [f64; 17] = [
    1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1800.0, 3600.0, 7200.0, 10_800.0,
    21_600.0, 43_200.0,
];
/// Up to here times stay in seconds, as the sentences and tables have them.
const MOST_PLAIN_SECONDS: f64 = 1000.0;

type Tick = (f64, String);

pub(super) struct Ruler {
    pub low: f64,
    pub high: f64,
    is_logarithmic: bool,
    /// The pixels of `low` and `high`.
    pub span: (f64, f64),
    pub ticks: Vec<Tick>,
}

/// A value with enough digits to check by hand.
pub fn exact(measure: Measure, value: f64, currency: &str) -> String {
    signed(value, &|size| match measure {
        Measure::Share => with_unit(measure, significant(100.0 * size, 7), currency),
        Measure::Money => Units::telling_apart(currency, []).exact_money(size),
        _ => with_unit(measure, significant(size, 10), currency),
    })
}

/// A value with just the digits that tell it from these others. Times stay in seconds, as the labs' sums have them.
pub fn among(measure: Measure, value: f64, others: impl IntoIterator<Item = f64>, currency: &str) -> String {
    let values = others.into_iter().chain([value]);
    if measure == Measure::Seconds {
        with_unit(measure, Measure::Number.telling_apart(values, "").write(value), "")
    } else {
        measure.telling_apart(values, currency).write(value)
    }
}

fn signed(value: f64, write: &dyn Fn(f64) -> String) -> String {
    format!("{}{}", if value < 0.0 { "−" } else { "" }, write(value.abs()))
}

fn with_unit(measure: Measure, amount: String, currency: &str) -> String {
    match measure {
        Measure::Number | Measure::Count => amount,
        Measure::Seconds => amount + " s",
        Measure::Share => amount + "%",
        Measure::Money => Units::telling_apart(currency, []).with_currency(&amount),
    }
}

pub(super) fn title(scale: &Scale) -> String {
    if scale.is_logarithmic { say!("{title} (log scale)", title = scale.title) } else { scale.title.clone() }
}

/// The scale's own range, or else one that holds the values with this share of it to spare.
pub(super) fn range(scale: &Scale, values: &mut dyn Iterator<Item = f64>, spare: f64) -> (f64, f64) {
    let is_usable = |value: &f64| value.is_finite() && (*value > 0.0 || !scale.is_logarithmic);
    if let Some(range) = scale.range.filter(|(low, high)| low < high && is_usable(low) && is_usable(high)) {
        return range;
    }
    let extremes = values
        .filter(is_usable)
        .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let (low, high) = if extremes.0 <= extremes.1 { extremes } else { (1.0, 1.0) };
    if scale.is_logarithmic {
        let factor = if low < high { libm::exp10(decades_between(low, high) * spare) } else { 2.0 };
        return ((low / factor).max(f64::MIN_POSITIVE), (high * factor).min(f64::MAX));
    }
    let is_flat = high - low <= 1e-9 * high.abs();
    // Zero is shown unless that would squash the values together.
    let low = if low >= 0.0 && (is_flat || low < 0.25 * high) { 0.0 } else { low };
    let room = if is_flat { high.abs() * 0.25 } else { (high - low) * spare };
    let top = if scale.measure == Measure::Share && high <= 1.0 { 1.0 } else { f64::MAX };
    let (low, high) = (if low == 0.0 { low } else { low - room }, (high + room).min(top));
    if low < high { (low, high) } else { (low, low + 1.0) }
}

impl Ruler {
    /// It runs upwards if its span falls.
    pub(super) fn new(scale: &Scale, (low, high): (f64, f64), span: (f64, f64), currency: &str) -> Self {
        let is_logarithmic = scale.is_logarithmic && low > 0.0;
        let mut ruler = Self { low, high, is_logarithmic, span, ticks: Vec::new() };
        let is_upright = span.1 < span.0;
        let half = |tick: &Tick| if is_upright { 8.0 } else { label::width(&tick.1, SMALL_FONT) / 2.0 + 5.0 };
        let wanted = ((span.1 - span.0).abs() / if is_upright { 22.0 } else { 52.0 }) as usize;
        let ticks = |most: usize| match scale.measure {
            _ if is_logarithmic && high >= LEAST_RATIO * low => {
                decades(low, high, most, scale.measure, currency)
            }
            Measure::Seconds if high > MOST_PLAIN_SECONDS && low < UNIX_TIMES_FROM => clock(low, high, most),
            measure => plain(low, high, most, measure, currency),
        };
        let apart = |a: &Tick, b: &Tick| (ruler.at(b.0) - ruler.at(a.0)).abs() >= half(a) + half(b);
        let wanted = wanted.clamp(2, 14);
        // A lone tick gives no sense of scale, so a short ruler may take more than it wanted.
        let mut choices = (2..=wanted).rev().chain(wanted + 1..=wanted + 3).map(ticks);
        let fitting =
            choices.find(|ticks| ticks.len() >= 2 && ticks.windows(2).all(|pair| apart(&pair[0], &pair[1])));
        let mut kept = fitting.unwrap_or_else(|| ticks(4));
        kept.dedup_by(|next, last| !apart(last, next));
        ruler.ticks = kept;
        ruler
    }

    /// Whatever lies outside is held at the edge.
    pub(super) fn at(&self, value: f64) -> f64 {
        let value = value.max(self.low).min(self.high);
        let share = if self.is_logarithmic {
            decades_between(self.low, value) / decades_between(self.low, self.high)
        } else {
            (value - self.low) / (self.high - self.low)
        };
        self.span.0 + share * (self.span.1 - self.span.0)
    }

    pub(super) fn holds(&self, value: f64) -> bool {
        let slack = 1e-9 * (self.high - self.low);
        (self.low - slack..=self.high + slack).contains(&value)
    }

    /// Whether any of this stretch is in sight.
    pub(super) fn meets(&self, start: f64, finish: f64) -> bool {
        (finish > self.low && start < self.high) || (start == finish && self.holds(start))
    }

    /// An upright line at each tick.
    pub(super) fn grid(&self, drawing: &mut Drawing, top: f64, bottom: f64) {
        for x in self.ticks.iter().map(|tick| sharp(self.at(tick.0))) {
            drawing.add(Shape::line((x, top), (x, bottom), LINE, 1.0));
        }
    }

    /// The ticks' texts in a row. One that would stick out of `bounds` moves in if it can, or else is left out.
    pub(super) fn labels(&self, y: f64, bounds: (f64, f64)) -> Vec<Shape> {
        let mut free_from = bounds.0;
        let place = |(value, text): &Tick| {
            let half = label::width(text, SMALL_FONT) / 2.0;
            let x = self.at(*value).max(bounds.0 + half).min(bounds.1 - half);
            (x - half >= free_from - 0.01).then(|| {
                free_from = x + half + 2.0;
                Shape::text((x, y), text, SMALL_FONT, Anchor::Middle).fill(MUTED)
            })
        };
        self.ticks.iter().filter_map(place).collect()
    }
}

fn plain(low: f64, high: f64, most: usize, measure: Measure, currency: &str) -> Vec<Tick> {
    let factor = if measure == Measure::Share { 100.0 } else { 1.0 };
    let ticks =
        Axis::plain(low * factor, high * factor, most).ticks(if measure == Measure::Money { 2 } else { 0 });
    let written = |(value, text): Tick| {
        let size = text.trim_start_matches('-');
        let size =
            if measure == Measure::Count { rounded(value.abs(), 0) } else { grouped(size.replace(',', "")) };
        (value / factor, signed(value, &|_| with_unit(measure, size.clone(), currency)))
    };
    let is_allowed = |tick: &Tick| measure != Measure::Count || (tick.0 - tick.0.round()).abs() < 1e-6;
    ticks.into_iter().filter(is_allowed).map(written).collect()
}

/// Ticks at round times of the clock, such as `1 h 30 min`.
fn clock(low: f64, high: f64, most: usize) -> Vec<Tick> {
    let least_step = (high - low) / most as f64;
    let in_unit = |unit: f64| -> Vec<f64> {
        Axis::plain(low / unit, high / unit, most)
            .ticks(0)
            .into_iter()
            .map(|(value, _)| value * unit)
            .collect()
    };
    let values = match CLOCK_STEPS.into_iter().find(|&step| step >= least_step) {
        _ if least_step <= 0.5 => return plain(low, high, most, Measure::Seconds, ""),
        None => in_unit(86_400.0),
        Some(step) => {
            let all = (0..=most as u32).map(|index| ((low / step).ceil() + f64::from(index)) * step);
            all.filter(|&value| value <= high).collect()
        }
    };
    let written = |seconds: f64| {
        let mut left = seconds.round();
        let parts = CLOCK_UNITS.iter().filter(|(unit, _)| *unit < 86_400.0 || high >= 4.0 * unit).filter_map(
            |(unit, name)| {
                let amount = (left / unit).floor();
                left -= amount * unit;
                (amount > 0.0).then(|| format!("{} {name}", rounded(amount, 0)))
            },
        );
        if seconds == 0.0 { "0".into() } else { parts.collect::<Vec<_>>().join(" ") }
    };
    values.into_iter().map(|value| (value, signed(value, &written))).collect()
}

fn decades(low: f64, high: f64, most: usize, measure: Measure, currency: &str) -> Vec<Tick> {
    round_ratios(low, high, most).into_iter().map(|value| (value, exact(measure, value, currency))).collect()
}
