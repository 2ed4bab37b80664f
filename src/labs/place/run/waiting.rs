//! Pending pods that differ only in size, kept so that the first that fits some room is found without trying each.
//!
//! It is a treap whose keys keep like sizes together. Each subtree knows the least of each amount in it, and its
//! first turn, so a search passes over those that are too large or too late.

use crate::labs::place::model::Size;
use crate::scenario::TaskId;
use std::cmp::Ordering;
use std::collections::BTreeSet;

/// A pod's claim, its workload's rank, and the pod.
pub(super) type Turn = (u8, u32, TaskId);

type Key = (u128, [u64; 3]);

#[derive(Clone, Default)]
pub(super) struct Waiting(Option<Box<Branch>>);

#[derive(Clone)]
struct Branch {
    key: Key,
    /// No branch is above a heavier one, which keeps the tree shallow.
    weight: u64,
    size: Size,
    turns: BTreeSet<Turn>,
    sides: [Waiting; 2],
    least: Size,
    first: Turn,
}

/// The leading bits of the three amounts, interleaved.
fn key_of(size: Size) -> Key {
    let bits = size.map(|amount| (amount as f32).to_bits());
    let interleaved = (0..31).rev().fold(0, |key, at| {
        bits.iter().fold(key, |key: u128, amount| (key << 1) | u128::from((amount >> at) & 1))
    });
    (interleaved, size.map(f64::to_bits))
}

fn scrambled(number: u32) -> u64 {
    let mix = |bits: u64| (bits ^ (bits >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mix(mix(mix(u64::from(number) + 1)))
}

impl Branch {
    fn summed_up(mut self: Box<Self>) -> Waiting {
        self.least = self.size;
        self.first = *self.turns.first().expect("an empty branch is cut out");
        for side in self.sides.iter().flat_map(|side| &side.0) {
            self.least = [0, 1, 2].map(|index| self.least[index].min(side.least[index]));
            self.first = self.first.min(side.first);
        }
        Waiting(Some(self))
    }
}

impl Waiting {
    pub(super) fn first(&self) -> Option<Turn> {
        self.0.as_ref().map(|branch| branch.first)
    }

    pub(super) fn insert(&mut self, size: Size, turn: Turn) {
        self.insert_at(key_of(size), size, turn);
    }

    fn insert_at(&mut self, key: Key, size: Size, turn: Turn) {
        let Some(mut top) = self.0.take() else {
            let weight = scrambled(turn.2.0);
            let leaf = Branch {
                key,
                weight,
                size,
                turns: [turn].into(),
                sides: Default::default(),
                least: size,
                first: turn,
            };
            self.0 = Some(Box::new(leaf));
            return;
        };
        if key == top.key {
            top.turns.insert(turn);
        } else {
            let side = usize::from(key > top.key);
            top.sides[side].insert_at(key, size, turn);
            if let Some(mut heavier) = top.sides[side].0.take_if(|child| child.weight > top.weight) {
                top.sides[side] = std::mem::take(&mut heavier.sides[1 - side]);
                heavier.sides[1 - side] = top.summed_up();
                top = heavier;
            }
        }
        *self = top.summed_up();
    }

    pub(super) fn remove(&mut self, size: Size, turn: Turn) {
        self.remove_at(key_of(size), turn);
    }

    fn remove_at(&mut self, key: Key, turn: Turn) {
        let Some(mut top) = self.0.take() else { return };
        match key.cmp(&top.key) {
            Ordering::Equal => drop(top.turns.remove(&turn)),
            order => top.sides[usize::from(order.is_gt())].remove_at(key, turn),
        }
        *self = if top.turns.is_empty() { Self::joined(top.sides) } else { top.summed_up() };
    }

    fn joined([low, high]: [Self; 2]) -> Self {
        match (low.0, high.0) {
            (Some(mut low), Some(high)) if low.weight > high.weight => {
                low.sides[1] = Self::joined([std::mem::take(&mut low.sides[1]), Self(Some(high))]);
                low.summed_up()
            }
            (Some(low), Some(mut high)) => {
                high.sides[0] = Self::joined([Self(Some(low)), std::mem::take(&mut high.sides[0])]);
                high.summed_up()
            }
            (low, high) => Self(low.or(high)),
        }
    }

    /// False only if none fits.
    pub(super) fn may_fit(&self, fits: &dyn Fn(Size) -> bool) -> bool {
        self.0.as_ref().is_some_and(|top| fits(top.least))
    }

    /// The first turn whose size fits, or `best` if that is earlier. What fits must still fit when it is smaller.
    pub(super) fn first_fitting(&self, fits: &dyn Fn(Size) -> bool, best: Option<Turn>) -> Option<Turn> {
        let is_promising = |top: &&Branch| best.is_none_or(|best| top.first < best) && fits(top.least);
        let Some(top) = self.0.as_deref().filter(is_promising) else { return best };
        let own = top.turns.first().copied().filter(|_| fits(top.size));
        let best = own.into_iter().chain(best).min();
        let sooner = usize::from(top.sides[1].first() < top.sides[0].first());
        top.sides[1 - sooner].first_fitting(fits, top.sides[sooner].first_fitting(fits, best))
    }
}
