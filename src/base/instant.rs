//! Comparing instants. A tolerance that is only relative would swallow whole seconds at a Unix time.

use super::number::{TOLERANCE, no_more};

/// Seconds: some 200 roundings of a Unix time, and far less than any real task.
const WIDEST_SLACK: f64 = 5e-5;

/// How far another time may be from this one and still be the same instant.
#[inline]
pub(crate) fn slack(time: f64) -> f64 {
    // Beyond 1e10 s the numbers themselves grow too coarse for a fixed slack.
    (TOLERANCE * time).min(WIDEST_SLACK.max(16.0 * f64::EPSILON * time))
}

/// The error to allow for in a length of time that was read off the clock at about this time.
#[inline]
pub(crate) fn rounding(time: f64) -> f64 {
    (128.0 * f64::EPSILON * time).min(slack(time))
}

#[inline]
pub(crate) fn no_later(a: f64, b: f64) -> bool {
    a <= b || a - b <= slack(b.abs())
}

#[inline]
pub fn earlier(a: f64, b: f64) -> bool {
    !no_later(b, a)
}

#[inline]
pub(crate) fn same_instant(a: f64, b: f64) -> bool {
    no_later(a, b) && no_later(b, a)
}

/// Compares two lengths of time that carry the rounding of a clock that stands at `now`.
pub(crate) fn no_longer(a: f64, b: f64, now: f64) -> bool {
    no_more(a, b) || a - b <= rounding(now)
}
