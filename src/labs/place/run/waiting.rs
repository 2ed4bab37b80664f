//! Pending pods that differ only in size, kept so that the first that fits some room is found without trying each.
//!
//! It is a trie on the bits of the three amounts, taken in turn, so each branch is a box of sizes. A branch knows its
//! corners and its first turn, and a search opens only those that straddle the edge of the room.

use crate::labs::place::model::Size;
use crate::scenario::TaskId;
use std::collections::BTreeSet;

/// A pod's claim, its workload's rank, and the pod.
pub(super) type Turn = (u8, u32, TaskId);

/// A bit's position, and which of the amounts it is in.
type Bit = (u8, u8);

#[derive(Clone, Default)]
pub(super) struct Waiting(Option<Branch>);

#[derive(Clone)]
struct Branch {
    least: Size,
    most: Size,
    first: Turn,
    contents: Contents,
}

#[derive(Clone)]
enum Contents {
    OneSize(BTreeSet<Turn>),
    /// The sizes agree in every higher bit.
    Fork(Bit, Box<[Branch; 2]>),
}

fn highest_difference(a: Size, b: Size) -> Option<Bit> {
    let in_amount = |amount: usize| (a[amount].to_bits() ^ b[amount].to_bits()).checked_ilog2();
    (0..3).filter_map(|amount| Some((in_amount(amount)? as u8, amount as u8))).max()
}

fn side_of(size: Size, (position, amount): Bit) -> usize {
    (size[usize::from(amount)].to_bits() >> position) as usize & 1
}

fn is_inside(size: Size, bound: Size) -> bool {
    (size[0] <= bound[0]) & (size[1] <= bound[1]) & (size[2] <= bound[2])
}

impl Branch {
    fn leaf(size: Size, turn: Turn) -> Self {
        Self { least: size, most: size, first: turn, contents: Contents::OneSize([turn].into()) }
    }

    fn take_contents(&mut self) -> Contents {
        std::mem::replace(&mut self.contents, Contents::OneSize(BTreeSet::new()))
    }

    fn sum_up(&mut self) {
        match &self.contents {
            Contents::OneSize(turns) => self.first = turns.first().copied().unwrap_or(self.first),
            Contents::Fork(_, sides) => {
                let [low, high] = &**sides;
                self.least = [0, 1, 2].map(|amount| low.least[amount].min(high.least[amount]));
                self.most = [0, 1, 2].map(|amount| low.most[amount].max(high.most[amount]));
                self.first = low.first.min(high.first);
            }
        }
    }

    fn insert(&mut self, size: Size, turn: Turn) {
        match (highest_difference(size, self.least), &mut self.contents) {
            (difference, Contents::Fork(bit, sides)) if difference <= Some(*bit) => {
                sides[side_of(size, *bit)].insert(size, turn);
            }
            (None, Contents::OneSize(turns)) => drop(turns.insert(turn)),
            (difference, _) => {
                let bit = difference.expect("an equal size has its place below");
                let mut sides = [Self { contents: self.take_contents(), ..*self }, Self::leaf(size, turn)];
                sides.swap(side_of(size, bit), 1);
                self.contents = Contents::Fork(bit, Box::new(sides));
            }
        }
        self.sum_up();
    }

    /// Returns whether any pod is left.
    fn remove(&mut self, size: Size, turn: Turn) -> bool {
        match &mut self.contents {
            Contents::OneSize(turns) => {
                if turns.remove(&turn) && turns.is_empty() {
                    return false;
                }
            }
            Contents::Fork(bit, sides) => {
                let side = side_of(size, *bit);
                if !sides[side].remove(size, turn) {
                    let other = &mut sides[1 - side];
                    *self = Self { contents: other.take_contents(), ..*other };
                }
            }
        }
        self.sum_up();
        true
    }

    fn holds(&self, size: Size) -> bool {
        match &self.contents {
            Contents::OneSize(_) => self.least == size,
            Contents::Fork(bit, sides) => sides[side_of(size, *bit)].holds(size),
        }
    }

    fn search(&self, room: &Room, best: &mut Option<Turn>) {
        if !is_inside(self.least, room.bound) || best.is_some_and(|best| best <= self.first) {
            return;
        }
        if is_inside(self.most, room.bound) && (room.fits)(self.most) {
            *best = Some(self.first);
        } else if let Contents::Fork(_, sides) = &self.contents {
            let sooner = usize::from(sides[1].first < sides[0].first);
            sides[sooner].search(room, best);
            sides[1 - sooner].search(room, best);
        }
    }
}

/// What one node has free.
pub(super) struct Room<'a> {
    /// Nothing larger fits. It is quicker to ask than `fits`, which has the last word.
    pub bound: Size,
    /// What fits must still fit when it is smaller.
    pub fits: &'a dyn Fn(Size) -> bool,
}

impl Waiting {
    pub(super) fn first(&self) -> Option<Turn> {
        self.0.as_ref().map(|top| top.first)
    }

    pub(super) fn insert(&mut self, size: Size, turn: Turn) {
        match &mut self.0 {
            Some(top) => top.insert(size, turn),
            None => self.0 = Some(Branch::leaf(size, turn)),
        }
    }

    pub(super) fn remove(&mut self, size: Size, turn: Turn) {
        self.0.take_if(|top| !top.remove(size, turn));
    }

    pub(super) fn holds(&self, size: Size) -> bool {
        self.0.as_ref().is_some_and(|top| top.holds(size))
    }

    /// False only if none fits.
    pub(super) fn may_fit(&self, fits: &dyn Fn(Size) -> bool) -> bool {
        self.0.as_ref().is_some_and(|top| fits(top.least))
    }

    /// The first turn whose size fits, or `best` if that is earlier.
    pub(super) fn first_fitting(&self, room: &Room, mut best: Option<Turn>) -> Option<Turn> {
        self.0.iter().for_each(|top| top.search(room, &mut best));
        best
    }
}
