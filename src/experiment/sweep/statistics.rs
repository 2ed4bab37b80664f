//! The spread of one metric over the seeds of one point.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spread {
    pub count: usize,
    pub mean: f64,
    /// The least value, the three quartiles and the greatest.
    pub quartiles: [f64; 5],
}

impl Spread {
    /// Quartiles are interpolated between neighbours, as a spreadsheet's `QUARTILE.INC` does.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<f64> = values.into_iter().collect();
        values.sort_by(f64::total_cmp);
        let last = values.len().checked_sub(1)?;
        let quartile = |quarters: usize| {
            let below = last * quarters / 4;
            let share = (last * quarters % 4) as f64 / 4.0;
            values[below] + share * (values[last.min(below + 1)] - values[below])
        };
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        // Rounding must not put the mean of equal values beside them.
        let mean = mean.clamp(values[0], values[last]);
        Some(Self { count: values.len(), mean, quartiles: [0, 1, 2, 3, 4].map(quartile) })
    }
}
