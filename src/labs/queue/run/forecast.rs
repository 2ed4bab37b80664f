//! Equation 6: when a task would start on a machine, if nothing were sent there after it.

use super::queue::{HEAD, Queue};
use super::room::Room;
use super::station::Station;
use crate::base::instant::{earlier, no_later};
use crate::labs::queue::model::{Model, QueuedTask};

/// The plain way: put the task in a snapshot's queue, and play until it starts.
fn play(model: &Model, mut snapshot: Station, queued: QueuedTask) -> f64 {
    snapshot.move_to(queued.joined);
    snapshot.queue.join(model, queued);
    loop {
        snapshot.catch_up(model);
        match snapshot.pick(model) {
            Some(place) if snapshot.start(model, place).turn == queued.turn => return snapshot.now,
            Some(_) => {}
            None => snapshot.move_to(snapshot.next_time().expect("a task waits only while another runs")),
        }
    }
}

fn would_lead(snapshot: &Station, queued: &QueuedTask) -> bool {
    snapshot.queue.head().is_none_or(|head| queued.key() < head.key())
}

/// For a task that would be the head. It starts as soon as it fits, unless another ages past it first.
fn lead(model: &Model, snapshot: &Station, queued: QueuedTask) -> f64 {
    let fits_at = snapshot.room.reserve(model, model.spec(queued.row), snapshot.now.max(queued.joined)).time;
    let may_be_passed =
        snapshot.queue.head().is_some() && snapshot.queue.ages_by(fits_at) && earlier(snapshot.now, fits_at);
    if may_be_passed { play(model, snapshot.clone(), queued) } else { fits_at }
}

/// The start of each task, were it the only one sent.
///
/// A task changes nothing on the machine until it leads the queue or backfills, so one snapshot serves all
/// of them up to that moment. Until then they are candidates, which wait beside it.
///
/// `checkpoint` is left at the snapshot in which the first candidate mattered. If one of these tasks is then sent,
/// and added to it, the others can only join later and rank lower, so the next call may skip to it.
pub(super) fn starts(
    model: &Model,
    station: &Station,
    tasks: &[QueuedTask],
    checkpoint: &mut Option<Station>,
) -> Vec<f64> {
    let mut ahead = checkpoint.take();
    let Some(first_turn) = tasks.first().map(|queued| queued.turn) else { return Vec::new() };
    let mut starts = vec![0.0; tasks.len()];
    let mut note = |queued: &QueuedTask, start: f64| starts[(queued.turn - first_turn) as usize] = start;
    let mut coming: Vec<QueuedTask> =
        tasks.iter().zip(first_turn..).map(|(queued, turn)| QueuedTask { turn, ..*queued }).collect();
    coming.sort_unstable_by(|a, b| b.joined.total_cmp(&a.joined).then(b.turn.cmp(&a.turn)));
    let mut snapshot = station.clone();
    let mut candidates = Queue::default();

    while !coming.is_empty() || candidates.head().is_some() {
        if let Some(ahead) = ahead.take_if(|ahead| coming.is_empty() && ahead.now > snapshot.now) {
            snapshot = ahead;
        }
        snapshot.catch_up(model);
        let now = snapshot.now;
        while let Some(queued) = coming.pop_if(|queued| no_later(queued.joined, now)) {
            candidates.join(model, queued);
        }
        candidates.sort(model, now);
        let were_all_waiting = candidates.tasks().len() == tasks.len();
        while candidates.head().is_some_and(|candidate| would_lead(&snapshot, candidate)) {
            let candidate = candidates.take(HEAD);
            note(&candidate, lead(model, &snapshot, candidate));
        }
        let pick = snapshot.pick(model);
        if let Some(gap) = snapshot.gap(model) {
            let rival = pick.map(|place| snapshot.queue.tasks()[place].key());
            candidates.retain(|candidate| {
                let passes = rival.is_none_or(|rival| candidate.key() < rival)
                    && snapshot.room.lets_pass(model, candidate, now, &gap);
                if passes {
                    note(candidate, now.max(candidate.joined));
                }
                !passes
            });
        }
        if were_all_waiting && candidates.tasks().len() < tasks.len() {
            *checkpoint = Some(snapshot.clone());
        }
        if let Some(place) = pick {
            snapshot.start(model, place);
            continue;
        }

        // A task that joins between two events makes the machine sort its queue, which can start something.
        let next = snapshot.next_time();
        while let Some(queued) = coming.pop_if(|queued| next.is_none_or(|next| earlier(queued.joined, next)))
        {
            snapshot.move_to(queued.joined);
            snapshot.queue.sort(model, queued.joined);
            let passes = || {
                snapshot
                    .gap(model)
                    .is_some_and(|gap| snapshot.room.lets_pass(model, &queued, queued.joined, &gap))
            };
            if would_lead(&snapshot, &queued) {
                note(&queued, lead(model, &snapshot, queued));
            } else if snapshot.pick(model).is_some() {
                note(&queued, play(model, snapshot.clone(), queued));
            } else if passes() {
                note(&queued, queued.joined);
            } else {
                candidates.join(model, queued);
            }
        }
        snapshot.move_to(next.unwrap_or(now));
    }
    starts
}

/// A machine with a first-come queue, as it will be when its last task has started. Nothing that is sent
/// later can change that, so it is played once and kept.
#[derive(Clone)]
pub(crate) struct Tail {
    room: Room,
    last_start: f64,
}

impl Tail {
    pub fn new(station: &Station) -> Self {
        Self { room: station.room.clone(), last_start: 0.0 }
    }

    pub(super) fn start_of(&self, model: &Model, queued: &QueuedTask) -> f64 {
        self.room.reserve(model, model.spec(queued.row), self.last_start.max(queued.joined)).time
    }

    pub fn push(&mut self, model: &Model, queued: &QueuedTask) {
        self.last_start = self.start_of(model, queued);
        while self.room.pop_finished(model, self.last_start).is_some() {}
        self.room.start(model, queued, self.last_start);
    }
}
