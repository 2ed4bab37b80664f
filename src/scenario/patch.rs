//! A scenario on its way between the page and a worker. It is binary and leaves out the rows that the
//! other side has, so that a keystroke costs little however long the tables are. It is never stored.

use super::Scenario;
use crate::base::wire;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::ops::Range;
use std::rc::Rc;

/// How many rows at each end of a table two scenarios share.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Shared {
    head: usize,
    tail: usize,
}

impl Shared {
    pub fn by<T>(old: &[Rc<T>], new: &[Rc<T>]) -> Self {
        let is_same = |(a, b): &(&Rc<T>, &Rc<T>)| Rc::ptr_eq(a, b);
        let head = old.iter().zip(new).take_while(is_same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
        Self { head, tail }
    }

    /// The rows between the shared ends.
    pub fn middle<T>(self, rows: &[T]) -> Range<usize> {
        self.head..rows.len() - self.tail
    }

    fn surround<T>(self, middle: &mut Vec<Rc<T>>, old: &[Rc<T>]) {
        let Range { start, end } = self.middle(old);
        *middle =
            old[..start].iter().cloned().chain(middle.drain(..)).chain(old[end..].iter().cloned()).collect();
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patch(ByteBuf);

impl Patch {
    /// `new` must be valid: the receiver does not check it again.
    pub fn between(old: &Scenario, new: &Scenario) -> Self {
        let machines = Shared::by(&old.machines, &new.machines);
        let tasks = Shared::by(&old.tasks, &new.tasks);
        let changed = new.with_rows(
            new.machines[machines.middle(&new.machines)].to_vec(),
            new.tasks[tasks.middle(&new.tasks)].to_vec(),
        );
        Self(wire::write(&(machines, tasks, changed)).into())
    }

    pub fn applied_to(&self, old: &Scenario) -> Scenario {
        let (machines, tasks, mut new): (Shared, Shared, Scenario) = wire::read(&self.0);
        machines.surround(&mut new.machines, &old.machines);
        tasks.surround(&mut new.tasks, &old.tasks);
        new
    }

    pub fn whole(scenario: &Scenario) -> Self {
        Self::between(&Scenario::default(), scenario)
    }

    /// The scenario that `whole` was given.
    pub fn unpacked(&self) -> Scenario {
        self.applied_to(&Scenario::default())
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }
}
