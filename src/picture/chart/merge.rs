//! Bounds the size of a chart, however many runs or samples it stands for.

use super::{Bar, Look};
use crate::scenario::link::Selection;

pub use super::span::{start, window, window_from};

/// About as many bars as a page can redraw within a frame or two.
const MOST_BARS: usize = 3000;

/// A table has this many times the bars or points of a drawing.
const TABLE_TO_DRAWING: usize = 50;

/// How many bars or points to keep apart, where a drawing has room for `drawn`.
pub fn most(selection: &Selection, drawn: usize) -> usize {
    if selection.is_tabulated { drawn * TABLE_TO_DRAWING } else { drawn }
}

/// Each lane's share of the bars that a timeline may have.
pub(crate) fn most_per_lane(lanes: usize) -> usize {
    (MOST_BARS / lanes.max(1)).clamp(12, 800)
}

/// The look of a bar that stands for several runs. `label` counts them.
pub fn many(label: String) -> Look {
    Look {
        detail: say!("{label}, drawn as one. Zoom in to tell them apart.", label),
        label,
        ..Look::default()
    }
}

/// One lane's runs, given by rising start, as at most about `most` bars.
///
/// `look` is called once for each bar, with the runs that it stands for. Half a window is kept on each side,
/// so that panning has something to show at once.
pub fn bars<T>(
    runs: &[T],
    window: (f64, f64),
    most: usize,
    span: impl Fn(&T) -> (f64, f64),
    mut look: impl FnMut(&[T]) -> Look,
) -> Vec<Bar> {
    let margin = (window.1 - window.0) / 2.0;
    let (from, to) = (window.0 - margin, window.1 + margin);
    let runs = &runs[..runs.partition_point(|run| span(run).0 <= to)];
    let shown = || runs.iter().map(&span).filter(|&(_, finish)| finish >= from);
    let (count, first, last) = shown().fold((0, to, from), |(count, first, last), (start, finish)| {
        (count + 1, start.min(first), finish.max(last))
    });
    // Cells are fixed in time, so that a merged bar keeps its shape while the window pans.
    let least_cell = (last.min(to) - first.max(from)).max(1e-12) / most.max(2) as f64 * 2.0;
    let cell = libm::exp2(libm::log2(least_cell).ceil());
    let cell_of = |start: f64| (start.max(from) / cell).floor();

    let mut bars = Vec::new();
    let mut rest = runs;
    while let Some(head) = rest.first() {
        let (start, finish) = span(head);
        if finish < from {
            rest = &rest[1..];
            continue;
        }
        let is_neighbour = |run: &&T| cell_of(span(run).0) == cell_of(start) && span(run).1 >= from;
        let neighbours = if count > most { rest.iter().take_while(is_neighbour).count() } else { 1 };
        let (group, later) = rest.split_at(neighbours);
        // The last of a cell may reach far beyond it, and is then wide enough to stand alone.
        let (last_start, last_finish) = span(&group[neighbours - 1]);
        let (short, long) = group.split_at(neighbours - usize::from(last_finish - last_start >= cell));
        for part in [short, long].into_iter().filter(|part| !part.is_empty()) {
            let finish = part.iter().map(|run| span(run).1).fold(f64::MIN, f64::max);
            bars.push(Bar { start: span(&part[0]).0, finish, look: look(part) });
        }
        rest = later;
    }
    bars
}

/// At most `most` of these points, with both ends and the lowest and highest of each stretch.
pub fn points(points: &[(f64, f64)], most: usize) -> Vec<(f64, f64)> {
    if points.len() <= most.max(4) {
        return points.to_vec();
    }
    let inner = &points[1..points.len() - 1];
    let extremes = inner.chunks(inner.len().div_ceil(most.max(4) / 2 - 1)).flat_map(|stretch| {
        let by_height = |a: &usize, b: &usize| stretch[*a].1.total_cmp(&stretch[*b].1);
        let lowest = (0..stretch.len()).min_by(by_height).unwrap_or(0);
        let highest = (0..stretch.len()).max_by(by_height).unwrap_or(0);
        [lowest.min(highest), lowest.max(highest)].map(|index| stretch[index])
    });
    let mut kept = vec![points[0]];
    kept.extend(extremes.chain([points[points.len() - 1]]));
    kept.dedup();
    kept
}
