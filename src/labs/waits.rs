//! Holds tasks back until those in their `after` are done.

use crate::base::order::Orderable;
use crate::base::words::quoted;
use crate::scenario::{Cluster, Precedence, TaskId};
use crate::schedule::Unscheduled;
use crate::script;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

struct Followers {
    precedence: Precedence,
    /// The rows that wait for each range of ids.
    rows: BTreeMap<(u32, u32), Vec<usize>>,
}

#[derive(Clone)]
pub struct Waits {
    followers: Rc<Followers>,
    /// By row: its own tasks that are not done, and the ranges that it still waits for.
    unfinished: Vec<u32>,
    awaited: Vec<u32>,
}

impl Waits {
    pub fn new(cluster: &Cluster) -> Self {
        let precedence = Precedence::new(cluster);
        let tasks = &cluster.scenario().tasks;
        let mut rows: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for row in 0..tasks.len() {
            precedence
                .ranges(row)
                .iter()
                .for_each(|ids| rows.entry((ids.start, ids.end)).or_default().push(row));
        }
        // Without any waits there is nothing to count, and a fork costs nothing.
        let counted = if rows.is_empty() { 0 } else { tasks.len() };
        Self {
            unfinished: tasks[..counted].iter().map(|task| task.count).collect(),
            awaited: (0..counted).map(|row| precedence.ranges(row).len() as u32).collect(),
            followers: Rc::new(Followers { precedence, rows }),
        }
    }

    pub fn is_ready(&self, cluster: &Cluster, task: TaskId) -> bool {
        self.awaited.get(cluster.task_row(task)).is_none_or(|&ranges| ranges == 0)
    }

    /// Call once for each task that is done. Returns those that waited for nothing else, in order.
    pub fn finish(&mut self, cluster: &Cluster, task: TaskId) -> Vec<TaskId> {
        let row = cluster.task_row(task);
        let Some(unfinished) = self.unfinished.get_mut(row) else { return Vec::new() };
        *unfinished -= 1;
        let mut released = Vec::new();
        for follower in self.followers.of(task, row, *unfinished == 0) {
            self.awaited[follower] -= 1;
            if self.awaited[follower] == 0 {
                released.extend(self.followers.precedence.copies(follower).map(TaskId));
            }
        }
        released.order();
        released
    }

    /// Adds each task that waits, at any remove, for one in the list, and sorts the list.
    pub fn strand(&self, cluster: &Cluster, unscheduled: &mut Vec<Unscheduled>) {
        if !self.awaited.is_empty() {
            let mut listed: BTreeSet<TaskId> = unscheduled.iter().map(|left| left.task).collect();
            let mut rows_passed = BTreeSet::new();
            let mut rows_stranded = BTreeSet::new();
            let mut next = 0;
            while let Some(task) = unscheduled.get(next).map(|left| left.task) {
                next += 1;
                let row = cluster.task_row(task);
                let followers = self.followers.of(task, row, rows_passed.insert(row));
                for follower in followers.filter(|&follower| rows_stranded.insert(follower)) {
                    let name = quoted(&cluster.task_name(task));
                    let reason: Rc<str> = say!("it waits for {task}, which cannot run", task = name).into();
                    let copies = self.followers.precedence.copies(follower).map(TaskId);
                    let fresh = copies.filter(|&task| listed.insert(task));
                    unscheduled.extend(fresh.map(|task| Unscheduled { task, reason: reason.clone() }));
                }
            }
        }
        unscheduled.order_by_key(|left| left.task);
    }

    /// `unscheduled`, with the tasks that a script left waiting for good, and those that wait for them.
    pub fn with_refused(
        &self,
        cluster: &Cluster,
        unscheduled: &[Unscheduled],
        refused: impl Iterator<Item = TaskId>,
    ) -> Vec<Unscheduled> {
        let reason = script::refusal();
        let mut all = unscheduled.to_vec();
        all.extend(refused.map(|task| Unscheduled { task, reason: reason.clone() }));
        if all.len() > unscheduled.len() {
            self.strand(cluster, &mut all);
        }
        all
    }

    /// About how many bytes a copy takes.
    pub(crate) fn footprint(&self) -> usize {
        8 * self.awaited.len()
    }
}

impl Followers {
    /// The rows that wait for this one task, and those that wait for its whole row if `with_row`.
    fn of(&self, task: TaskId, row: usize, with_row: bool) -> impl Iterator<Item = usize> {
        let copies = self.precedence.copies(row);
        let whole = (with_row && copies.len() > 1).then_some((copies.start, copies.end));
        let ranges = [(task.0, task.0 + 1)].into_iter().chain(whole);
        ranges.filter_map(|ids| self.rows.get(&ids)).flatten().copied()
    }
}
