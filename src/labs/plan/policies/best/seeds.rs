//! Plans on a part of the price list: ever more machines of each type alone, and then of the best pairs of types.
//! A greedy pass over the whole list is tempted by too many machines to find these.

use super::build::{Builder, Draft};
use super::islands::Islands;
use super::postpone::distinct;
use super::setup::Setup;
use crate::base::order::Orderable;
use crate::labs::plan::model::Model;
use crate::labs::plan::run::front::Front;
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;
use crate::scenario::MachineId;
use crate::schedule::Point;
use std::collections::VecDeque;
use std::rc::Rc;

const MOST_TYPES: usize = 300;
const MOST_PAIRED_TYPES: usize = 6;
/// How many of each type a pair is tried with.
const PAIRED_COUNTS: [usize; 4] = [1, 2, 4, 12];
/// Of a task with a machine, in one pass.
const MOST_LOOKS: usize = 2_000_000;

/// So many machines of the entry whose first machine this is.
pub type Lot = (MachineId, usize);

#[derive(Clone)]
pub(super) struct Seeds {
    /// The first machine of each entry, by the rising cost of its work.
    types: Rc<[MachineId]>,
    waiting: VecDeque<(Lot, Option<Lot>)>,
    has_paired: bool,
    pub steps: u64,
}

impl Seeds {
    pub(super) fn new(setup: &Setup) -> Self {
        let cluster = &setup.model.cluster;
        let mut types: Vec<MachineId> = cluster.machines().filter(|_| setup.needs_seeds()).collect();
        types.dedup_by_key(|&mut kind| cluster.machine_row(kind));
        types.retain(|&kind| setup.is_worthwhile[kind.index()]);
        types.order_by_key(|kind| setup.symmetry.ranks[kind.index()]);
        types.truncate(MOST_TYPES);
        let waiting = types.iter().map(|&kind| ((kind, 1), None)).collect();
        Self { types: types.into(), waiting, has_paired: false, steps: 0 }
    }

    pub(super) fn left(&self) -> usize {
        self.waiting.len()
    }

    /// Gives each task to the machine of the next lots that finishes it first.
    pub(super) fn step(
        &mut self,
        builder: &mut Builder,
        islands: Option<&mut Islands>,
        state: &mut State,
    ) -> (Lot, Option<Lot>, Point) {
        self.steps += 1;
        let model = state.model.clone();
        let (lot, other) = self.waiting.pop_front().expect("a seed is left");
        let pool: Vec<MachineId> =
            other.into_iter().chain([lot]).flat_map(|lot| machines(&model, lot)).collect();
        let mut draft = Draft::open(&model);
        let point = builder.build(&model, &mut draft, &pool);
        let point = builder.offer(state, point, &draft.machines, Stage::Packing);
        if let Some(islands) = islands.filter(|_| other.is_none() && self.types.len() > 1) {
            islands.offer(lot.0, &state.front, point, &draft.machines, &builder.starts);
        }
        if other.is_none() && draft.machines.contains(&pool[pool.len() - 1]) {
            let most = (MOST_LOOKS / model.levels.len()).min(lot.1 + (lot.1 / 6).max(1));
            let more = machines(&model, (lot.0, most)).count();
            self.waiting.extend((more > lot.1).then_some(((lot.0, more), None)));
        }
        if self.waiting.is_empty() && !std::mem::replace(&mut self.has_paired, true) {
            self.pair(&model, &state.front);
        }
        (lot, other, point)
    }

    fn pair(&mut self, model: &Model, front: &Front) {
        let mut uses = vec![0; model.cluster.scenario().machines.len()];
        let mut pool = Vec::new();
        for solution in front.solutions() {
            distinct(&solution.machines, &mut pool);
            // A point on one type speaks more for it than a point on twenty.
            let mut rows: Vec<usize> =
                pool.iter().map(|&machine| model.cluster.machine_row(machine)).collect();
            rows.order();
            rows.dedup();
            rows.iter().for_each(|&row| uses[row] += 1_000 / rows.len());
        }
        let mut best = self.types.to_vec();
        best.order_by_key(|&kind| std::cmp::Reverse(uses[model.cluster.machine_row(kind)]));
        let is_useful = |&lot: &Lot| 2 * lot.1 <= model.levels.len() && machines(model, lot).count() == lot.1;
        let lots =
            best.iter().take(MOST_PAIRED_TYPES).flat_map(|&kind| PAIRED_COUNTS.map(|count| (kind, count)));
        let lots: Vec<Lot> = lots.filter(is_useful).collect();
        for &lot in &lots {
            self.waiting.extend(lots.iter().filter(|other| other.0 > lot.0).map(|&other| (lot, Some(other))));
        }
    }
}

/// Fewer, if the entry has no more.
pub(super) fn machines(model: &Model, (first, count): Lot) -> impl Iterator<Item = MachineId> {
    let cluster = &model.cluster;
    let kinds = (first.0..model.tariffs.len() as u32).map(MachineId);
    let kinds = kinds.take_while(move |&kind| cluster.machine_row(kind) == cluster.machine_row(first));
    let copies = move |kind| {
        (0..if cluster.is_elastic(kind) { count } else { 1 }).map(move |copy| cluster.copy_of(kind, copy))
    };
    kinds.flat_map(copies).take(count)
}
