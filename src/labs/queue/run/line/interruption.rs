//! Which running tasks make room for a more urgent one.

use super::job::{Active, Place};
use super::state::State;
use super::step::{Move, Reason};
use crate::labs::queue::run::load::Load;
use crate::scenario::{MachineId, TaskId};
use std::cmp::Reverse;
use std::collections::BTreeMap;

impl State {
    /// Stops running tasks that rank strictly behind the head, the last in line first, until it fits on some
    /// machine. Only those there that it needs gone are stopped.
    pub fn head_by_interrupting(&self) -> Option<Move> {
        let head = self.head()?;
        let base = &self.model.base;
        let spec = base.spec_of(head.task());
        let mut cleared: BTreeMap<MachineId, (Load, Vec<TaskId>)> = BTreeMap::new();
        for (victim, machine) in self.behind(head) {
            let room = &self.rooms[machine.index()];
            let (load, victims) = cleared.entry(machine).or_insert_with(|| (room.load().clone(), Vec::new()));
            load.remove(&room.machine, base.spec_of(victim.task()));
            victims.push(victim.task());
            if !load.has_room(&room.machine, spec) || base.cluster.obstacle(head.task(), machine).is_some() {
                continue;
            }
            victims.reverse();
            victims.retain(|&victim| {
                load.add(&room.machine, base.spec_of(victim));
                let is_in_the_way = !load.has_room(&room.machine, spec);
                if is_in_the_way {
                    load.remove(&room.machine, base.spec_of(victim));
                }
                is_in_the_way
            });
            return Some(Move::Start(head, machine, Reason::Interrupts(victims[..].into())));
        }
        None
    }

    /// The running tasks that rank strictly behind the head, by the places that they would have, the last first.
    fn behind(&self, head: Place) -> Vec<(Place, MachineId)> {
        let placed = |active: &Active| {
            let job = active.at(self.now).job;
            (Place::new(self.rank_of(&job), job.place.turn, job.place.seniority), active.stint.machine)
        };
        let is_behind = |(place, _): &(Place, _)| place.rank() - head.rank() > self.margin(place.rank());
        let mut behind: Vec<(Place, MachineId)> =
            self.running.values().map(placed).filter(is_behind).collect();
        behind.sort_unstable_by_key(|&running| Reverse(running));
        for index in 1..behind.len() {
            let rank = behind[index - 1].0.rank();
            let (place, _) = &mut behind[index];
            if rank - place.rank() <= self.margin(rank) {
                *place = Place::new(rank, place.turn, place.seniority);
            }
        }
        behind.sort_unstable_by_key(|&running| Reverse(running));
        behind
    }
}
