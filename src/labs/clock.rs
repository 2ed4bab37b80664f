//! The event clock of every lab that has time in it.

use crate::base::instant::no_later;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

/// Events of one instant come out in the order of `E`, so a lab states its tie rule by ordering its variants.
/// Times within `instant::slack` of each other are one instant.
#[derive(Clone)]
pub struct Clock<E> {
    now: f64,
    due: BinaryHeap<Reverse<E>>,
    later: BinaryHeap<Reverse<(Time, E)>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Time(f64);

impl Eq for Time {}

impl Ord for Time {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Time {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<E: Ord> Default for Clock<E> {
    fn default() -> Self {
        Self { now: 0.0, due: BinaryHeap::new(), later: BinaryHeap::new() }
    }
}

impl<E: Ord> Clock<E> {
    pub fn now(&self) -> f64 {
        self.now
    }

    /// `time` must be finite. One that has passed means now.
    pub fn schedule(&mut self, time: f64, event: E) {
        if no_later(time, self.now) {
            self.due.push(Reverse(event));
        } else {
            self.later.push(Reverse((Time(time), event)));
        }
    }

    pub(super) fn next_time(&self) -> Option<f64> {
        if self.due.is_empty() { self.later.peek().map(|Reverse((time, _))| time.0) } else { Some(self.now) }
    }

    /// The next event of this instant, without moving the time.
    pub(super) fn peek_due(&self) -> Option<&E> {
        self.due.peek().map(|Reverse(event)| event)
    }

    pub(super) fn pop_due(&mut self) -> Option<E> {
        self.due.pop().map(|Reverse(event)| event)
    }

    /// The next event, moving the time on if this instant has none left.
    pub fn pop(&mut self) -> Option<E> {
        if self.due.is_empty() {
            self.now = self.next_time()?;
            while self.later.peek().is_some_and(|Reverse((time, _))| no_later(time.0, self.now)) {
                self.due.extend(self.later.pop().map(|Reverse((_, event))| Reverse(event)));
            }
        }
        self.pop_due()
    }

    pub fn is_empty(&self) -> bool {
        self.due.is_empty() && self.later.is_empty()
    }

    /// About how many bytes a copy takes.
    pub(crate) fn footprint(&self) -> usize {
        (self.due.len() + self.later.len()) * size_of::<(Time, E)>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_does_not_split_an_instant_or_change_its_order() {
        let mut clock = Clock::default();
        clock.schedule(1.0, 'a');
        clock.schedule(0.3, 'c');
        clock.schedule(0.1 + 0.2, 'b');
        assert_eq!((clock.pop(), clock.now()), (Some('b'), 0.3));
        assert_eq!((clock.pop_due(), clock.pop_due()), (Some('c'), None));
        assert_eq!((clock.pop(), clock.now(), clock.pop()), (Some('a'), 1.0, None));
    }
}
