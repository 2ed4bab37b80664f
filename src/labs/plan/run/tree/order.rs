//! The order of a node's children: Pareto layer by layer, and within a layer by preference.

use super::node::Child;
use crate::base::number::{index_at, less};
use crate::base::order::Orderable;
use crate::scenario::MachineId;
use crate::schedule::Point;

/// The first `width` of a node's children, which come by rising cost.
pub(super) fn arranged(all: &[Child], preference: f64, width: usize) -> Vec<Child> {
    let mut keys = keys(all);
    assign_layers(&mut keys);
    keys.sort_unstable_by_key(|key| (key.layer, key.makespan));

    let mut ordered = Vec::with_capacity(width.min(all.len()));
    for layer in keys.chunk_by_mut(|a, b| a.layer == b.layer) {
        for left in (1..=layer.len()).rev() {
            if ordered.len() == width {
                return ordered;
            }
            let index = index_at(left, preference);
            ordered.push(Child { layer: layer[index].layer, ..all[layer[index].child] });
            layer.copy_within(index + 1..left, index);
        }
    }
    ordered
}

/// The index and the layer of the first `count` of any nodes, in the same order. Of equal points the earlier stays.
pub fn first_in_order(
    points: impl Iterator<Item = Point>,
    preference: f64,
    count: usize,
) -> Vec<(usize, u32)> {
    // A child's machine is what settles a tie, so the index stands in for it.
    let mut all: Vec<Child> =
        (0..).zip(points).map(|(index, point)| Child::new(MachineId(index), 0.0, point)).collect();
    all.order_by(|a, b| a.point.cost.total_cmp(&b.point.cost));
    arranged(&all, preference, count).iter().map(|child| (child.machine.index(), child.layer)).collect()
}

/// A child with whole numbers in place of its objectives. Sorting needs them, because "equal within the
/// tolerance" is not transitive.
#[derive(Clone, Copy)]
struct Key {
    child: usize,
    machine: u32,
    makespan: u32,
    cost: u32,
    layer: u32,
}

/// The children come by rising cost.
fn keys(children: &[Child]) -> Vec<Key> {
    let mut costs = Ranker::default();
    let key = |(index, child): (usize, &Child)| Key {
        child: index,
        machine: child.machine.0,
        makespan: 0,
        cost: costs.rank(child.point.cost),
        layer: 0,
    };
    let mut keys: Vec<Key> = children.iter().enumerate().map(key).collect();
    let makespan = |key: &Key| children[key.child].point.makespan;
    keys.sort_unstable_by(|a, b| makespan(a).total_cmp(&makespan(b)));
    let mut makespans = Ranker::default();
    for key in &mut keys {
        key.makespan = makespans.rank(makespan(key));
    }
    keys
}

/// Numbers rising values, giving equal ones the same number.
#[derive(Default)]
struct Ranker {
    rank: u32,
    value: f64,
}

impl Ranker {
    fn rank(&mut self, value: f64) -> u32 {
        if less(self.value, value) {
            *self = Self { rank: self.rank + 1, value };
        }
        self.rank
    }
}

/// Peels all the layers in one sweep. Going from fast to slow, a child belongs to the first layer that has
/// nothing as cheap yet. Of equal points the earlier machine comes first, so the others fall further.
fn assign_layers(keys: &mut [Key]) {
    keys.sort_unstable_by_key(|key| (key.makespan, key.cost, key.machine));
    let mut lowest_costs: Vec<u32> = Vec::with_capacity(keys.len());
    for key in keys {
        let layer = lowest_costs.partition_point(|&lowest| lowest <= key.cost);
        match lowest_costs.get_mut(layer) {
            Some(lowest) => *lowest = key.cost,
            None => lowest_costs.push(key.cost),
        }
        key.layer = layer as u32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The machine and layer of each child of the root, for choices given as (seconds, cost).
    fn order(points: &[(f64, f64)], preference: f64) -> Vec<(u32, u32)> {
        let child =
            |(index, &(makespan, cost))| Child::new(MachineId(index), makespan, Point { makespan, cost });
        let mut children: Vec<Child> = (0..).zip(points).map(child).collect();
        children.sort_by(|a, b| a.point.cost.total_cmp(&b.point.cost));
        let children = arranged(&children, preference, usize::MAX);
        children.iter().map(|child| (child.machine.0, child.layer)).collect()
    }

    const STAIRCASE: [(f64, f64); 4] = [(1.0, 4.0), (2.0, 3.0), (3.0, 2.0), (4.0, 1.0)];

    #[test]
    fn the_default_preference_starts_in_the_middle() {
        assert_eq!(order(&STAIRCASE, 0.5), [(2, 0), (1, 0), (3, 0), (0, 0)]);
    }

    #[test]
    fn zero_favours_time_and_one_favours_cost() {
        assert_eq!(order(&STAIRCASE, 0.0), [(0, 0), (1, 0), (2, 0), (3, 0)]);
        assert_eq!(order(&STAIRCASE, 1.0), [(3, 0), (2, 0), (1, 0), (0, 0)]);
    }

    #[test]
    fn of_equal_points_the_first_stays_and_the_others_fall_a_layer_each() {
        assert_eq!(
            order(&[(1.0, 0.1 + 0.2), (1.0, 0.3), (1.0, 0.3), (2.0, 0.1)], 0.0),
            [(0, 0), (3, 0), (1, 1), (2, 2)]
        );
    }
}
