//! The edit that takes one machine down.

use crate::scenario::rule::{NAME_KEY, Rule, Test};
use crate::scenario::{Entry, Machine, Outage, Scenario, Task};
use std::rc::Rc;

/// An outage belongs to a whole row, so the row's last copy becomes a row of its own. Every copy keeps its name.
pub fn take_down(scenario: &mut Scenario, row: usize, outage: Outage) {
    let old = scenario.machines[row].clone();
    let mut fallen = Machine { count: old.count.min(1), ..Machine::clone(&old) };
    fallen.outages.push(outage);
    if old.count <= 1 {
        scenario.machines[row] = Rc::new(fallen);
        return;
    }
    let name = if old.count == 2 { old.copy_name(1) } else { old.name.clone() };
    let mut rest = Machine { name, count: old.count - 1, ..Machine::clone(&old) };
    fallen.name = old.copy_name(old.count);
    if scenario.tasks.iter().any(|task| reads_entry_names(task)) {
        // A label of this key stands in for the entry's name, under every operator.
        for renamed in [&mut rest, &mut fallen].into_iter().filter(|part| part.name != old.name) {
            renamed.labels.entry(NAME_KEY.into()).or_insert_with(|| old.name.clone());
        }
    }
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

fn reads_entry_names(task: &Task) -> bool {
    let reads_name = |rule: &Rule| match &rule.test {
        Test::One(condition) => condition.key() == NAME_KEY,
        Test::Any(alternatives) => alternatives.iter().flatten().any(|condition| condition.key() == NAME_KEY),
    };
    task.rules.iter().any(reads_name)
        || task.near.iter().chain(&task.apart).any(|term| term.by == NAME_KEY)
        || task.spread.iter().any(|term| term.by == NAME_KEY)
}
