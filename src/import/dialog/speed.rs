//! Asks for the speed of the recording machine, where recorded seconds meet machines that have speeds.

use super::form::{Asker, Part};
use crate::base::number::exact;
use crate::import::imported::{Imported, Recording};
use crate::import::join::Base;
use crate::import::recorded::{self, has_speeds};

/// Rescales what was recorded. `false` while the speed is needed and not yet known.
pub(super) fn ask(
    asker: &mut Asker,
    whole: &mut Part,
    parts: &mut [Imported],
    base: Option<&mut Base>,
    is_base_recorded: bool,
) -> bool {
    let new_machines = || parts.iter().flat_map(|part| &part.scenario.machines);
    let new_tasks = parts.iter().map(|part| part.scenario.tasks.len()).sum();
    let keeps_speeds =
        |base: &Base| !base.machines.drops(new_machines().count()) && has_speeds(&base.scenario.machines);
    if !has_speeds(new_machines()) && !base.as_deref().is_some_and(keeps_speeds) {
        return true;
    }
    let base = base.filter(|base| is_base_recorded && !base.tasks.drops(new_tasks));
    let recording = parts.iter().find_map(|part| part.recording);
    let Some(recording) = recording.or(base.is_some().then_some(Recording::Unknown)) else { return true };
    let suggestion = match recording {
        Recording::Stated(speed) => exact(speed),
        Recording::ByConvention => "1".into(),
        Recording::Unknown => String::new(),
    };
    let text = asker.text(&say!("Recorded at, GHz"), &suggestion);
    if text.trim().is_empty() {
        whole.question = Some(say!(
            "How fast was the machine that recorded these run times? The machines here have speeds, so every time \
             and cost depends on it. A server of today runs at about 2.5 GHz."
        ));
        return false;
    }
    let speed = match recorded::read_speed(&text) {
        Ok(speed) => speed,
        Err(problem) => {
            whole.problems.push(problem.to_string());
            return false;
        }
    };
    let recorded_parts =
        parts.iter_mut().filter(|part| part.recording.is_some()).map(|part| &mut part.scenario);
    recorded_parts
        .chain(base.map(|base| &mut base.scenario))
        .for_each(|scenario| recorded::rescale(scenario, speed));
    let note = match recording {
        Recording::Stated(stated) if stated == speed => say!(
            "How fast was the machine that recorded these run times? The file says {speed} GHz, which may be its idle \
             clock. Every time and cost depends on it.",
            speed = exact(speed)
        ),
        Recording::ByConvention if speed == 1.0 => {
            say!("A log does not say how fast its cluster was. Studies take 1, so that work is the run time.")
        }
        _ => recorded::note(speed),
    };
    whole.warnings.extend((recording == Recording::Stated(speed)).then(|| note.clone()));
    whole.notes.push(note);
    true
}
