//! The kinds of work: changes that touch both the matrix and the tasks.

use super::preset::{APPLICATIONS, RESOURCES};
use super::{ColocateSettings, MOST_KINDS, Preset};
use crate::scenario::{Phase, Scenario, Task};
use std::rc::Rc;

impl ColocateSettings {
    /// The published kinds in their published order, and then the others by name. JSON's order means nothing.
    pub fn kinds(&self) -> Vec<&str> {
        let published = || RESOURCES.into_iter().chain(APPLICATIONS);
        let others = self.matrix.keys().map(String::as_str).filter(|&kind| published().all(|it| it != kind));
        published().filter(|&kind| self.matrix.contains_key(kind)).chain(others).collect()
    }

    /// The new kind slows nothing, and nothing slows it.
    pub fn add_kind(&mut self, kind: &str) {
        self.matrix.entry(kind.into()).or_default();
        for other in self.matrix.clone().into_keys() {
            for (row, column) in [(kind, other.as_str()), (other.as_str(), kind)] {
                self.matrix.entry(row.into()).or_default().entry(column.into()).or_insert(1.0);
            }
        }
    }

    pub fn remove_kind(&mut self, kind: &str) {
        self.matrix.remove(kind);
        for row in self.matrix.values_mut() {
            row.remove(kind);
        }
    }
}

impl Task {
    /// The phases that Colocate runs. If the task also has `work`, they share it out in proportion.
    pub fn scaled_phases(&self) -> Vec<Phase> {
        let sum: f64 = self.phases.iter().map(|phase| phase.work).sum();
        let work = self.work.unwrap_or(sum);
        if sum == 0.0 {
            let kind = self.phases.first().map_or(&self.kind, |first| &first.kind);
            return vec![Phase { kind: kind.clone(), work }];
        }
        let scaled = |part: f64| if work == sum { part } else { part * work / sum };
        self.phases.iter().map(|phase| Phase { kind: phase.kind.clone(), work: scaled(phase.work) }).collect()
    }
}

impl Scenario {
    /// The kinds of the tasks that Colocate runs, and those in its history, with repeats.
    pub fn kinds_in_use(&self) -> impl Iterator<Item = &str> {
        let tasks = self.tasks.iter().filter(|task| task.count > 0 && !task.is_service());
        let plain = tasks.clone().filter(|task| task.phases.is_empty()).map(|task| task.kind.as_str());
        let remembered = self.colocate.history.values().flat_map(|profile| &profile.phases);
        plain.chain(tasks.flat_map(|task| &task.phases).chain(remembered).map(|phase| phase.kind.as_str()))
    }

    /// Gives the matrix every kind in use, or stops one past the limit, which validation then names.
    pub fn add_missing_kinds(&mut self) {
        let mut lab = self.colocate.clone();
        for kind in self.kinds_in_use() {
            if !lab.matrix.contains_key(kind) && lab.matrix.len() <= MOST_KINDS {
                lab.add_kind(kind);
            }
        }
        self.colocate = lab;
    }

    /// Takes a published matrix, and renames the published kinds to suit it.
    pub fn use_preset(&mut self, preset: Preset) {
        let rename = |kind: &mut String| {
            if let Some(counterpart) = preset.translate(kind) {
                *kind = counterpart.into();
            }
        };
        for task in self.tasks.iter_mut().map(Rc::make_mut) {
            if task.phases.is_empty() {
                rename(&mut task.kind);
            }
            task.phases.iter_mut().for_each(|phase| rename(&mut phase.kind));
        }
        let remembered = self.colocate.history.values_mut().flat_map(|profile| &mut profile.phases);
        remembered.for_each(|phase| rename(&mut phase.kind));
        self.colocate.matrix = preset.matrix();
        self.add_missing_kinds();
    }
}
