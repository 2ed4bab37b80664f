//! One figure of a result. Comparisons, sweeps and exports know a lab by these alone.

use crate::base::measure::Measure;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metric {
    /// Its field in JSON and its column in CSV.
    pub key: String,
    pub title: String,
    pub measure: Measure,
    pub better: Better,
    /// `None` where it has no meaning, such as a mean over no tasks.
    pub value: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Better {
    Lower,
    Higher,
    Neither,
}

impl Metric {
    pub fn new(
        key: &str,
        title: &str,
        measure: Measure,
        better: Better,
        value: impl Into<Option<f64>>,
    ) -> Self {
        let value = value.into().filter(|value| value.is_finite());
        Self { key: key.into(), title: title.into(), measure, better, value }
    }

    pub fn makespan(seconds: impl Into<Option<f64>>) -> Self {
        Self::new("makespan", &say!("Finish time (makespan)"), Measure::Seconds, Better::Lower, seconds)
    }

    pub fn written(&self, currency: &str) -> String {
        self.value.map_or_else(|| "–".into(), |value| self.measure.write(value, currency))
    }
}
