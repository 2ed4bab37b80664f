//! The replays of a log, drawn over each other and over what the log recorded.

use super::Comparison;
use crate::experiment::{Tab, extent};
use crate::picture::chart::{Body, Chart, Lines, Paint, Series};

const CHARTS: [&str; 3] = ["line", "utilisation", "slowdown"];
/// More lines could not be told apart.
const MOST_POLICIES: usize = 4;

impl Comparison {
    pub(super) fn replay_tab(&self) -> Option<Tab> {
        self.recorded().filter(|_| self.setup.policies.len() <= MOST_POLICIES)?;
        let charts: Vec<Chart> = CHARTS.into_iter().filter_map(|name| self.together(name)).collect();
        (!charts.is_empty()).then(|| Tab { title: say!("All replays together"), charts })
    }

    /// In a policy's own chart the neutral line is the record's.
    fn together(&self, name: &str) -> Option<Chart> {
        let mut whole: Option<(&Chart, Lines)> = None;
        for entry in &self.entries {
            let Some(chart) = entry.charts.iter().find(|chart| chart.name == name) else { continue };
            let Body::Lines(own) = &chart.body else { continue };
            let (recorded, run): (Vec<Series>, Vec<Series>) =
                own.series.iter().cloned().partition(|series| series.paint == Paint::Neutral);
            let (_, lines) = whole.get_or_insert_with(|| (chart, Lines { series: recorded, ..own.clone() }));
            let named = |series| Series {
                name: self.policy(entry).into(),
                paint: Paint::Series(entry.index),
                ..series
            };
            lines.series.extend(run.into_iter().map(named));
            let ranges = lines.x.range.into_iter().chain(own.x.range);
            lines.x.range = Some(extent(ranges.flat_map(|(from, to)| [from, to])));
            lines.x.is_logarithmic |= own.x.is_logarithmic;
        }
        let (first, lines) = whole?;
        let chart = Chart::new(&format!("{name}-together"), &first.title, "", Body::Lines(lines));
        Some(Chart { notes: first.notes.clone(), ..chart })
    }
}
