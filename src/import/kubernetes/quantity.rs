//! Kubernetes' quantities, such as `250m` and `1.5Gi`, in whole numbers so that sums are exact.

/// In thousandths. Kubernetes rounds anything finer up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Quantity(u128);

/// Kubernetes caps a quantity at 2⁶³ − 1.
const LARGEST: u128 = i64::MAX as u128 * 1000;

impl Quantity {
    pub(super) const fn thousandths(count: u128) -> Self {
        Self(count)
    }

    pub(super) fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// `None` for what is not a quantity, or is negative.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let text = text.strip_prefix('+').unwrap_or(text);
        let (number, suffix) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
        let position =
            |suffixes: &[&str]| suffixes.iter().position(|known| *known == suffix).map(|index| index as i32);
        let (twos, tens) = if let Some(index) = position(verbatim!(&["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"])) {
            (10 * (index + 1), 0)
        } else if let Some(index) = position(&["n", "u", "m", "", "k", "M", "G", "T", "P", "E"]) {
            (0, 3 * (index - 3))
        } else {
            (0, suffix.strip_prefix(['e', 'E'])?.parse::<i16>().ok()?.into())
        };
        let scaled = digits.saturating_mul(1 << twos);
        let tens = tens + 3 - i32::try_from(fraction.len()).ok()?;
        let power = 10u128.saturating_pow(tens.unsigned_abs());
        Some(Self(if tens < 0 { scaled.div_ceil(power) } else { scaled.saturating_mul(power) }.min(LARGEST)))
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self((self.0 + other.0).min(LARGEST))
    }

    pub(super) fn is_whole(self) -> bool {
        self.0.is_multiple_of(1000)
    }

    pub(super) fn cores(self) -> f64 {
        self.0 as f64 / 1000.0
    }

    /// Rounded up.
    pub(super) fn units(self) -> f64 {
        self.0.div_ceil(1000) as f64
    }

    /// Exact, since the divisor is a power of two.
    pub(super) fn gibibytes(self) -> f64 {
        self.units() / f64::from(1 << 30)
    }
}
