//! Axes with round ticks.

use crate::base::units::rounded;
use crate::base::words::grouped;

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
    /// Ticks are written as multiples of this.
    pub unit: f64,
    pub unit_name: &'static str,
    step: f64,
}

impl Axis {
    /// From `low` to `high`, with at most about `most_ticks` ticks.
    pub fn plain(low: f64, high: f64, most_ticks: usize) -> Self {
        Self::in_unit(low, high, most_ticks, 1.0, "")
    }

    /// For seconds, in the largest unit that still gives a few whole ones.
    pub fn time(low: f64, high: f64, most_ticks: usize) -> Self {
        let units = [(86_400.0, "days", 10.0), (3600.0, "h", 5.0), (60.0, "min", 4.0)];
        let (unit, name, _) =
            units.into_iter().find(|&(unit, _, fewest)| high >= unit * fewest).unwrap_or((1.0, "s", 0.0));
        Self::in_unit(low, high, most_ticks, unit, name)
    }

    fn in_unit(low: f64, high: f64, most_ticks: usize, unit: f64, unit_name: &'static str) -> Self {
        let high = if high > low { high } else { low + low.max(1.0) };
        let least_step = (high - low) / unit / most_ticks.max(2) as f64;
        let power = libm::exp10(libm::log10(least_step).floor());
        let step = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&step| step >= least_step);
        Self { low, high, unit, unit_name, step: step.unwrap_or(10.0 * power) }
    }

    /// 0 at the low end and 1 at the high end.
    pub fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// Each tick's value and text. With `least_decimals`, money reads `0.00`, `0.50` and `1.00`.
    pub fn ticks(&self, least_decimals: usize) -> Vec<(f64, String)> {
        let decimals = (-libm::log10(self.step) - 1e-6).ceil().max(0.0) as usize;
        let text = |amount: f64| match decimals {
            0..=10 if least_decimals > 0 && amount < 1e15 => {
                grouped(format!("{amount:.*}", decimals.max(least_decimals)))
            }
            _ if amount == 0.0 => "0".into(),
            0 => rounded(amount, 0),
            1..=10 => format!("{amount:.decimals$}"),
            _ => format!("{amount:.2e}"),
        };
        let first = (self.low / self.unit / self.step - 1e-9).ceil() + 0.0;
        let amounts = (0..50).map(|index| (first + f64::from(index)) * self.step);
        let inside = amounts.take_while(|amount| self.share(amount * self.unit) <= 1.0 + 1e-9);
        inside.map(|amount| (amount * self.unit, text(amount))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(axis: &Axis, least_decimals: usize) -> Vec<String> {
        axis.ticks(least_decimals).into_iter().map(|(_, text)| text).collect()
    }

    #[test]
    fn ticks_are_round_in_the_unit_that_is_shown() {
        let axis = Axis::time(4400.0, 7900.0, 6);
        assert_eq!(axis.unit_name, "min");
        assert_eq!(texts(&axis, 0), ["80", "90", "100", "110", "120", "130"]);
        assert_eq!(axis.ticks(0)[0].0, 4800.0);
    }

    #[test]
    fn money_ticks_have_even_decimals() {
        assert_eq!(texts(&Axis::plain(0.0, 1.6, 4), 2), ["0.00", "0.50", "1.00", "1.50"]);
    }

    #[test]
    fn an_empty_range_still_gives_an_axis() {
        assert_eq!(texts(&Axis::time(0.0, 0.0, 2), 0), ["0", "0.5", "1.0"]);
    }
}
