//! One knapsack, cut down to the items and resources that leave something to decide.

use std::collections::BTreeMap;

pub(crate) struct Item<'a> {
    pub value: f64,
    pub needs: &'a [f64],
    /// Items of one kind have the same value and needs.
    pub kind: usize,
}

/// Items are numbered in order of arrival.
pub(crate) struct Knapsack {
    /// Each item's place in the list that was offered.
    pub places: Vec<usize>,
    pub values: Vec<f64>,
    pub kinds: Vec<usize>,
    /// The nearest earlier item of the same kind.
    pub twins: Vec<Option<usize>>,
    /// Item by item, as shares of the room. Resources that cannot run out are left out.
    needs: Vec<f64>,
    pub resources: usize,
    pub room: Vec<f64>,
    /// What every set holds besides, as places in the list that was offered.
    pub settled: Set,
    /// Every value is a multiple of this, and so is the value of every set.
    pub grain: Option<f64>,
}

pub(crate) fn fits(needs: &[f64], room: &[f64]) -> bool {
    needs.iter().zip(room).all(|(need, room)| need <= room)
}

pub(crate) fn take_from(room: &mut [f64], needs: &[f64]) {
    room.iter_mut().zip(needs).for_each(|(room, need)| *room -= need);
}

pub(crate) fn take_if_it_fits(needs: &[f64], room: &mut [f64]) -> bool {
    let does_fit = fits(needs, room);
    if does_fit {
        take_from(room, needs);
    }
    does_fit
}

impl Knapsack {
    /// `most_value` is one more limit, on the value of the set itself. It may be infinite, as may the room.
    pub fn new<'a>(offered: impl Iterator<Item = Item<'a>>, room: &[f64], most_value: f64) -> Self {
        let mut items = Vec::new();
        let mut places = Vec::new();
        let mut twins = Vec::new();
        let mut copies: BTreeMap<usize, (f64, Option<usize>)> = BTreeMap::new();
        for (place, item) in offered.enumerate().filter(|(_, item)| fits(item.needs, room)) {
            // Earlier copies go first, so one that does not fit beside them all is never taken.
            let (count, last) = copies.entry(item.kind).or_default();
            *count += 1.0;
            let all_fit = item.needs.iter().zip(room).all(|(need, &room)| need * *count <= room);
            if all_fit && item.value * *count <= most_value {
                twins.push(last.replace(items.len()));
                places.push(place);
                items.push(item);
            }
        }
        let share = |item: &Item, resource: usize| match item.needs.get(resource) {
            Some(0.0) => 0.0,
            Some(need) => need / room[resource],
            None => item.value / most_value,
        };
        let can_run_out =
            |&resource: &usize| items.iter().map(|item| share(item, resource)).sum::<f64>() > 1.0;
        let scarce: Vec<usize> = (0..=room.len()).filter(can_run_out).collect();
        let needs = items.iter().flat_map(|item| scarce.iter().map(move |&resource| share(item, resource)));
        let values: Vec<f64> = items.iter().map(|item| item.value).collect();
        Self {
            needs: needs.collect(),
            resources: scarce.len(),
            room: vec![1.0; scarce.len()],
            settled: Set::default(),
            kinds: items.iter().map(|item| item.kind).collect(),
            grain: grain(&values),
            places,
            values,
            twins,
        }
    }

    pub fn size(&self) -> usize {
        self.values.len()
    }

    pub fn needs(&self, item: usize) -> &[f64] {
        &self.needs[item * self.resources..][..self.resources]
    }

    /// What is left to decide among the `open` items once the `taken` ones are in. Twins must stay together.
    pub(crate) fn narrowed(&self, open: &[usize], taken: &[usize]) -> Self {
        let mut room = self.room.clone();
        taken.iter().for_each(|&item| take_from(&mut room, self.needs(item)));
        Self {
            places: open.iter().map(|&item| self.places[item]).collect(),
            values: open.iter().map(|&item| self.values[item]).collect(),
            kinds: open.iter().map(|&item| self.kinds[item]).collect(),
            twins: open.iter().map(|&item| open.binary_search(&self.twins[item]?).ok()).collect(),
            needs: open.iter().flat_map(|&item| self.needs(item)).copied().collect(),
            resources: self.resources,
            room: room.into_iter().map(|room| room.max(0.0)).collect(),
            settled: Set {
                items: taken.iter().map(|&item| self.places[item]).collect(),
                value: taken.iter().map(|&item| self.values[item]).sum(),
            },
            grain: self.grain,
        }
    }

    /// The greatest value up to `bound` that a set could have.
    pub(super) fn round_down(&self, bound: f64) -> f64 {
        self.grain.map_or(bound, |grain| (bound / grain * (1.0 + 1e-11) + 1e-6).floor() * grain)
    }

    /// A set that fits, with earlier copies in place of later ones and whatever else still fits.
    pub fn complete(&self, items: &[usize]) -> Set {
        let mut wanted: BTreeMap<usize, usize> = BTreeMap::new();
        let mut room = self.room.clone();
        for &item in items {
            *wanted.entry(self.kinds[item]).or_default() += 1;
            take_from(&mut room, self.needs(item));
        }
        let mut set = Set::default();
        for item in 0..self.size() {
            match wanted.get_mut(&self.kinds[item]).filter(|left| **left > 0) {
                Some(left) => *left -= 1,
                None if fits(self.needs(item), &room) => take_from(&mut room, self.needs(item)),
                None => continue,
            }
            set.items.push(item);
            set.value += self.values[item];
        }
        set
    }
}

#[derive(Clone, Default)]
pub(crate) struct Set {
    pub items: Vec<usize>,
    pub value: f64,
}

/// The greatest common divisor of values that have at most three decimals.
fn grain(values: &[f64]) -> Option<f64> {
    let mut divisor = 0;
    for value in values {
        let thousandths = (value * 1000.0).round();
        if thousandths > 1e15 || thousandths / 1000.0 != *value {
            return None;
        }
        let mut other = thousandths as u64;
        while other > 0 {
            (divisor, other) = (other, divisor % other);
        }
    }
    (divisor > 0).then(|| divisor as f64 / 1000.0)
}
