//! Reads the values of flags that several commands take.

use crate::base::number;

pub(super) fn seconds(text: &str) -> Result<f64, String> {
    number::parse(text).filter(|&seconds| seconds >= 0.0).ok_or(say!("give a number of seconds, 0 or more"))
}
