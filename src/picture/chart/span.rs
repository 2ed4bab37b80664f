//! The stretch of time that a chart shows.

/// Where a chart over time begins: at 0, or at the first arrival if that is further from 0 than the run is long.
pub fn start(first_arrival: f64, end: f64) -> f64 {
    if first_arrival > end - first_arrival { first_arrival } else { 0.0 }
}

/// The stretch to show of a timeline that runs from `start` to `end`. A zoom that lies mostly outside it was
/// made on another schedule, and would show nothing.
pub fn window_from(start: f64, zoom: Option<(f64, f64)>, end: f64) -> (f64, f64) {
    let end = if end > start { end } else { start + 1.0 };
    zoom.filter(|&(from, to)| from < to && (start..=end).contains(&from.midpoint(to))).unwrap_or((start, end))
}

/// For a timeline that begins at 0.
pub fn window(zoom: Option<(f64, f64)>, end: f64) -> (f64, f64) {
    window_from(0.0, zoom, end)
}
