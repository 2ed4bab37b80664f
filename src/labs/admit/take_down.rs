//! The edit that takes one machine down.

use crate::scenario::{Entry, Machine, Outage, Scenario};
use std::rc::Rc;

/// An outage belongs to a whole row, so the row's last copy becomes a row of its own. Every copy keeps its name.
pub fn take_down(scenario: &mut Scenario, row: usize, outage: Outage) {
    let old = scenario.machines[row].clone();
    let mut fallen = Machine { count: 1, ..Machine::clone(&old) };
    fallen.outages.push(outage);
    if old.count <= 1 {
        scenario.machines[row] = Rc::new(fallen);
        return;
    }
    let name = if old.count == 2 { old.copy_name(1) } else { old.name.clone() };
    let rest = Machine { name, count: old.count - 1, ..Machine::clone(&old) };
    fallen.name = old.copy_name(old.count);
    for task in &mut scenario.tasks {
        if let Some(&seconds) = task.times.get(&old.name) {
            let times = &mut Rc::make_mut(task).times;
            times.remove(&old.name);
            for name in [&rest.name, &fallen.name] {
                times.entry(name.clone()).or_insert(seconds);
            }
        }
    }
    scenario.machines.splice(row..=row, [Rc::new(rest), Rc::new(fallen)]);
}
