//! What each owner holds, and whose task is next, for Dominant Resource Fairness.

use super::by_shape::ByShape;
use crate::labs::queue::model::line::{LineModel, Seniority};
use crate::scenario::TaskId;
use std::collections::BTreeSet;

/// A share is kept as a whole number of these parts, so that the order of a sum decides no tie.
const PARTS: f64 = 1e12;

#[derive(Clone, Default)]
struct Account {
    running: u32,
    /// Of each of the model's totals; empty while nothing runs.
    used: Vec<f64>,
    parts: u64,
    waiting: BTreeSet<Seniority>,
}

#[derive(Clone, Default)]
pub(crate) struct Shares {
    /// By owner. A task that is its own owner needs none, since it holds nothing while it waits.
    accounts: Vec<Account>,
    /// Each owner's next task, with the owner's dominant share.
    next: ByShape<(u64, Seniority)>,
}

impl Shares {
    pub(super) fn new(model: &LineModel) -> Self {
        Self { accounts: vec![Account::default(); model.base.owners.len()], next: ByShape::default() }
    }

    /// The dominant share of a waiting task's owner.
    pub fn of(&self, model: &LineModel, task: TaskId) -> f64 {
        model.base.spec_of(task).owner.map_or(0.0, |owner| self.accounts[owner as usize].parts as f64 / PARTS)
    }

    /// Among the owners whose next task fits, that task of the one with the least share.
    pub fn least(&self, fits: impl Fn(TaskId) -> bool) -> Option<Seniority> {
        let leaders = self.next.groups().filter_map(BTreeSet::first);
        leaders.filter(|(_, next)| fits(next.task)).min().map(|&(_, next)| next)
    }

    pub(super) fn join(&mut self, model: &LineModel, task: Seniority) {
        match model.base.spec_of(task.task).owner {
            Some(owner) => self.change(model, owner, |account| account.waiting.extend([task])),
            None => self.next.insert(model.spec(task.task).shape, (0, task)),
        }
    }

    pub(super) fn start(&mut self, model: &LineModel, task: Seniority) {
        match model.base.spec_of(task.task).owner {
            Some(owner) => self.change(model, owner, |account| {
                account.waiting.remove(&task);
                account.running += 1;
                account.used.resize(model.totals.len(), 0.0);
                account.used.iter_mut().zip(model.amounts(task.task)).for_each(|(used, more)| *used += more);
            }),
            None => self.next.remove(model.spec(task.task).shape, &(0, task)),
        }
    }

    pub(super) fn finish(&mut self, model: &LineModel, task: TaskId) {
        let Some(owner) = model.base.spec_of(task).owner else { return };
        self.change(model, owner, |account| {
            account.running -= 1;
            account.used.iter_mut().zip(model.amounts(task)).for_each(|(used, less)| *used -= less);
            if account.running == 0 {
                account.used.clear();
            }
        });
    }

    fn change(&mut self, model: &LineModel, owner: u32, change: impl FnOnce(&mut Account)) {
        let account = &mut self.accounts[owner as usize];
        if let Some(&next) = account.waiting.first() {
            self.next.remove(model.spec(next.task).shape, &(account.parts, next));
        }
        change(account);
        account.parts = (model.shares(&account.used).fold(0.0, f64::max) * PARTS).round() as u64;
        if let Some(&next) = account.waiting.first() {
            self.next.insert(model.spec(next.task).shape, (account.parts, next));
        }
    }

    /// About how many bytes a copy takes.
    pub(super) fn footprint(&self) -> usize {
        size_of_val(&self.accounts[..])
    }
}
