//! A log that can be replayed: all its jobs, on its own cluster.

use super::destination::brings_log;
use crate::base::problem::Problems;
use crate::import::{Imported, LogOptions, Source, join};
use crate::scenario::Scenario;

pub(super) fn is_possible(sources: &[Source], imported: &[Imported]) -> bool {
    brings_log(sources) && matches!(imported, [log] if log.own.is_some())
}

/// It keeps how the file is read, and drops the choices that would make the log something else.
pub(super) fn scenario(sources: &mut [Source]) -> Result<Scenario, Problems> {
    for source in sources.iter_mut() {
        source.options.log = LogOptions::default();
        source.options.own_machines = true;
    }
    let whole = join(sources, None);
    sources.iter_mut().for_each(|source| source.options.own_machines = false);
    Ok(whole?.scenario)
}
