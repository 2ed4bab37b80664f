//! The scenarios that Colocate refuses.

use super::matrix::Matrix;
use crate::base::problem::Problem;
use crate::base::words::{any_of, first_of, grouped, nearest, quoted, shortened};
use crate::scenario::{Cluster, Phase, Scenario};

const MOST_TASKS: usize = 200_000;
const MOST_HOSTS: usize = 2_000;
const MOST_SLOTS: usize = 128;
const MOST_PHASES: usize = 1_000;
const MOST_NAMED: usize = 5;

pub(super) fn check_limits(cluster: &Cluster) -> Result<(), Problem> {
    let scenario = cluster.scenario();
    let tasks = cluster.tasks().len();
    if tasks > MOST_TASKS {
        let [count, most] = [tasks, MOST_TASKS].map(grouped);
        let cause = say!("{count} tasks are more than Colocate's limit of {most}", count, most);
        return Err(Problem::new("tasks", cause, say!("Use fewer tasks")));
    }
    if cluster.machines().len() > MOST_HOSTS {
        let [count, most] = [cluster.machines().len(), MOST_HOSTS].map(grouped);
        let cause = say!("{count} machines are more than Colocate's limit of {most}", count, most);
        return Err(Problem::new("machines", cause, say!("Use fewer machines")));
    }
    // Slots that can never fill do no harm.
    let mut slots = scenario.machines.iter().map(|machine| machine.slots.unwrap_or(0) as usize).enumerate();
    if let Some((row, slots)) = slots.find(|&(_, slots)| slots.min(tasks) > MOST_SLOTS) {
        let [count, most] = [slots, MOST_SLOTS].map(grouped);
        let cause = say!("{count} slots are more than Colocate's limit of {most}", count, most);
        return Err(Problem::new(format!("machines[{row}].slots"), cause, say!("Use fewer slots")));
    }
    if let Some(row) = scenario.tasks.iter().position(|task| task.phases.len() > MOST_PHASES) {
        let [count, most] = [scenario.tasks[row].phases.len(), MOST_PHASES].map(grouped);
        let cause = say!("{count} phases are more than Colocate's limit of {most}", count, most);
        return Err(Problem::new(format!("tasks[{row}].phases"), cause, say!("Use fewer phases")));
    }
    Ok(())
}

pub(super) fn check_kinds(scenario: &Scenario, matrix: &Matrix) -> Result<(), Problem> {
    let is_unknown = |kind: &str| matrix.find(kind).is_none();
    let in_phases = |owner: &dyn Fn() -> String, phases: &[Phase]| -> Vec<(String, String)> {
        let unknown = phases.iter().enumerate().filter(|(_, phase)| is_unknown(&phase.kind));
        unknown.map(|(at, phase)| (format!("{}.phases[{at}].kind", owner()), phase.kind.clone())).collect()
    };
    let mut faults = Vec::new();
    let tasks = scenario.tasks.iter().enumerate();
    for (row, task) in tasks.filter(|(_, task)| task.count > 0 && !task.is_service()) {
        if task.phases.is_empty() && is_unknown(&task.kind) {
            faults.push((format!("tasks[{row}].kind"), task.kind.clone()));
        }
        faults.extend(in_phases(&|| format!("tasks[{row}]"), &task.phases));
    }
    for (name, profile) in &scenario.colocate.history {
        faults.extend(in_phases(&|| format!("colocate.history.{}", shortened(name, 60)), &profile.phases));
    }
    let Some(((place, kind), rest)) = faults.split_first() else { return Ok(()) };
    let located = |(place, kind): &(String, String)| say!("{kind} at {place}", kind = quoted(kind), place);
    let cause = if rest.is_empty() {
        say!("the matrix has no kind {kind}", kind = quoted(kind))
    } else {
        say!(
            "the matrix has no kind {kind}; it also lacks {others}",
            kind = quoted(kind),
            others = first_of(rest.iter().take(MOST_NAMED).map(located), rest.len())
        )
    };
    let kinds = scenario.colocate.kinds();
    let remedy = match nearest(kind, kinds.iter().copied()) {
        Some(name) => {
            say!("Write \"{name}\" if that is what you meant, or add the kind to colocate.matrix", name)
        }
        None => say!("Use {kinds}, or add the kind to colocate.matrix", kinds = any_of(&kinds)),
    };
    Err(Problem::new(place, cause, remedy))
}
