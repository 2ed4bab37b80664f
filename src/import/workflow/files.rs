//! Follows each file from the task that writes it to those that read it.

use super::step::Step;
use std::collections::{BTreeMap, BTreeSet};

/// The bytes of one file, by the step that writes it. Several may write files of the same name.
type Writers = BTreeMap<usize, f64>;

/// Gives each task `inputs` for the files that earlier ones write, and `size` for the rest.
pub(super) fn pass(steps: &mut [Step]) {
    let mut writers: BTreeMap<String, Writers> = BTreeMap::new();
    for (index, step) in steps.iter_mut().enumerate() {
        for (name, bytes) in step.writes.drain(..).filter(|(name, _)| !name.is_empty()) {
            writers.entry(name).or_default().insert(index, bytes);
        }
    }
    let depths = depths(steps);
    for index in 0..steps.len() {
        let mut outside = 0.0;
        let mut passed: BTreeMap<usize, f64> = BTreeMap::new();
        let mut seen = BTreeSet::new();
        let step = &steps[index];
        for (name, bytes) in step.reads.iter().filter(|(name, _)| name.is_empty() || seen.insert(name)) {
            let is_earlier = |writer: usize| depths[writer] < depths[index];
            match writers.get(name).map_or_else(Vec::new, |writers| senders(step, writers, is_earlier))[..] {
                [] => outside += bytes,
                [(sender, _)] if *bytes > 0.0 => *passed.entry(sender).or_default() += bytes,
                ref all => {
                    all.iter().for_each(|&(sender, bytes)| *passed.entry(sender).or_default() += bytes)
                }
            }
        }
        let passed = passed.into_iter().filter(|&(_, bytes)| bytes > 0.0);
        let inputs = passed.map(|(sender, bytes)| (steps[sender].task.name.clone(), bytes / 1e6)).collect();
        steps[index].task.inputs = inputs;
        steps[index].task.size = outside / 1e6;
    }
}

/// The parents that write the file; or else its only writer, if that comes earlier.
fn senders(step: &Step, writers: &Writers, is_earlier: impl Fn(usize) -> bool) -> Vec<(usize, f64)> {
    if let (1, Some((&only, &bytes))) = (writers.len(), writers.first_key_value()) {
        return Vec::from_iter(is_earlier(only).then_some((only, bytes)));
    }
    let fewer = if writers.len() < step.parents.len() { writers } else { &step.parents };
    let parents = fewer.keys().filter(|step_index| step.parents.contains_key(step_index));
    parents.filter_map(|parent| Some((*parent, *writers.get(parent)?))).collect()
}

/// The edges on the longest path to each step. An edge toward a greater depth can close no cycle.
fn depths(steps: &[Step]) -> Vec<usize> {
    let mut children = vec![Vec::new(); steps.len()];
    for (child, step) in steps.iter().enumerate() {
        step.parents.keys().for_each(|&parent| children[parent].push(child));
    }
    let mut waits: Vec<usize> = steps.iter().map(|step| step.parents.len()).collect();
    let mut ready: Vec<usize> = (0..steps.len()).filter(|&step| waits[step] == 0).collect();
    let mut depths = vec![0; steps.len()];
    while let Some(parent) = ready.pop() {
        for &child in &children[parent] {
            depths[child] = depths[child].max(depths[parent] + 1);
            waits[child] -= 1;
            ready.extend((waits[child] == 0).then_some(child));
        }
    }
    depths
}
