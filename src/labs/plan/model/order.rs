//! Whether one order of the tasks, with each starting as early as it can, is as good as any schedule.

use super::fleet::Fleet;
use super::level::Level;

/// The levels must be in a valid order.
pub(super) fn can_matter(levels: &[Level], fleet: &Fleet, gate_count: usize) -> bool {
    if gate_count == 0 {
        return fleet.shares_cores && packing_can_matter(levels, fleet);
    }
    let is_on_one_machine = !fleet.is_spacious()
        && levels.iter().all(|level| level.choices.len() == 1 && level.choices[0] == levels[0].choices[0]);
    // One machine that runs a task at a time never waits, and a chain has one order, in which a delay only
    // widens a gap. In wider waves a machine runs its share without a gap, from the same moment in any order;
    // but order decides which data leaves first and what fits side by side, and waiting can shorten a lease.
    match widest_wave(levels, gate_count) {
        _ if is_on_one_machine => false,
        Some(0 | 1) => false,
        Some(_) => fleet.shares_cores || fleet.moves_data || fleet.is_rented,
        None => true,
    }
}

/// Independent tasks that share machines: not if they are all alike, or if each machine could hold all at once.
fn packing_can_matter(levels: &[Level], fleet: &Fleet) -> bool {
    let is_like_first =
        |level: &Level| level.seconds == levels[0].seconds && level.demand == levels[0].demand;
    let holds_all =
        |kind: usize| fleet.holds(kind, levels.iter().filter(|level| level.seconds[kind].is_finite()));
    levels.len() > 2 && !levels.iter().all(is_like_first) && !(0..fleet.rooms.len()).all(holds_all)
}

/// If the tasks form waves that each wait for the whole wave before: the most tasks in one.
fn widest_wave(levels: &[Level], gate_count: usize) -> Option<usize> {
    // By gate: the wave of the tasks behind it, and how many they are.
    let mut behind = vec![(0, 0); gate_count];
    let mut wave_sizes = vec![0; levels.len()];
    let mut rows = Vec::new();
    for level in levels {
        let [own, row] = level.gates.map(|gate| gate as usize);
        if behind[row].1 == 0 {
            behind[row].0 = level.waits.iter().map(|&gate| behind[gate as usize].0 + 1).max().unwrap_or(0);
            rows.push((behind[row].0, &level.waits));
        }
        behind[row].1 += 1;
        behind[own] = (behind[row].0, 1);
        wave_sizes[behind[row].0] += 1;
    }
    let is_loose = rows.into_iter().filter(|&(wave, _)| wave > 0).any(|(wave, waits)| {
        let awaited = waits.iter().map(|&gate| behind[gate as usize]).filter(|gate| gate.0 == wave - 1);
        awaited.map(|(_, tasks)| tasks).sum::<usize>() < wave_sizes[wave - 1]
    });
    (!is_loose).then(|| wave_sizes.into_iter().max().unwrap_or(0))
}
