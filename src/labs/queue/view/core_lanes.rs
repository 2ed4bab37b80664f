//! Which cores of which machines a timeline has room for.

use crate::base::order::Orderable;
use crate::base::words::grouped;
use crate::labs::queue::run::MOST_FOLLOWED;
use crate::picture::chart::merge;
use crate::scenario::link::Selection;
use crate::scenario::{Cluster, MachineId};

pub(super) const MOST_MACHINES: usize = 24;
/// A machine with more cores shows only a few, unless it is selected.
const MOST_CORES: usize = 16;
const SAMPLED_CORES: usize = 10;
const MOST_BARS: usize = 1500;

/// For each lane.
pub(super) fn most_bars(cluster: &Cluster, machines: &[MachineId], selection: &Selection) -> usize {
    let lanes = |&machine: &MachineId| match cluster.machine(machine).cores.ceil() as usize {
        cores if cores <= MOST_CORES || selection.machine == Some(machine.0) => {
            cores.min(MOST_FOLLOWED as usize) + 1
        }
        _ => SAMPLED_CORES + 1,
    };
    merge::most(selection, (MOST_BARS / machines.iter().map(lanes).sum::<usize>().max(1)).clamp(12, 400))
}

/// Of the cores that are followed, given by number, those to draw, by name.
pub(super) fn shown<T>(
    cluster: &Cluster,
    machine: MachineId,
    selection: &Selection,
    cores: Vec<(u64, T)>,
    notes: &mut Vec<String>,
) -> Vec<(String, T)> {
    let is_sampled = cores.len() > MOST_CORES && selection.machine != Some(machine.0);
    let own_cores = cluster.machine(machine).cores.ceil();
    if is_sampled {
        notes.push(say!("A wide machine shows a sample of its cores; select it for more."));
    } else if (cores.len() as f64) < own_cores {
        let machine = cluster.machine_name(machine);
        notes.push(say!("{shown} of the cores of {machine} are drawn.", shown = cores.len(), machine));
    }
    // Tasks that take part of a core each get a lane, so there can be more lanes than cores.
    let has_more_lanes = cores.last().is_some_and(|&(last, _)| last as f64 > own_cores);
    let name =
        |number| if has_more_lanes { say!("lane {number}", number) } else { say!("core {number}", number) };
    let spacing = if is_sampled { cores.len().div_ceil(SAMPLED_CORES) } else { 1 };
    cores.into_iter().step_by(spacing).map(|(number, runs)| (name(grouped(number)), runs)).collect()
}

/// Those of the lanes, each once, and one for the machines that are left out.
pub(super) fn notes(cluster: &Cluster, machines: &[MachineId], mut notes: Vec<String>) -> Vec<String> {
    let all = cluster.machines().len();
    if machines.is_empty() {
        notes.push(say!("There is nothing to run."));
    } else if machines.len() < all {
        let shown = machines.len();
        notes.push(say!(
            "{shown} of {all} machine are drawn." | "{shown} of {all} machines are drawn.",
            all,
            shown
        ));
    }
    notes.order();
    notes.dedup();
    notes
}
