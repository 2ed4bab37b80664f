//! How Queue writes its numbers.

use crate::base::units::{UNIX_TIMES_FROM, Units, percent, rounded, significant};
use crate::labs::queue::model::Model;
use std::sync::LazyLock;

/// To the second, and finer where it has a fraction: these are numbers to check by hand.
pub(super) fn time(seconds: f64) -> String {
    // Only the finest form tells these two apart.
    static FINEST: LazyLock<Units> =
        LazyLock::new(|| Units::telling_apart("", [(3600.0, 0.0), (3600.1, 0.0)]));
    FINEST.time(seconds.max(0.0))
}

/// `12.5 s`, for a term of a formula.
pub(super) fn seconds(seconds: f64) -> String {
    say!("{number} s", number = significant(seconds.max(0.0), 6))
}

pub(super) fn share(value: f64) -> String {
    let short = (value * 1000.0).round() / 1000.0;
    percent(if short > 0.0 && short < 1.0 { short } else { value })
}

pub(super) fn time_or_dash(seconds: Option<f64>) -> String {
    seconds.map_or("–".into(), time)
}

/// Seconds without their unit, for a table whose columns have it.
pub(super) fn plain(seconds: f64) -> String {
    let seconds = seconds.max(0.0);
    if seconds < 1000.0 { significant(seconds, 5) } else { rounded(seconds, 2) }
}

/// The first arrival, if it is a Unix time. One in every row would push a table's last columns out of sight.
pub(super) fn far_origin(model: &Model) -> Option<f64> {
    Some(model.cluster.first_arrival()).filter(|&first| first >= UNIX_TIMES_FROM)
}
