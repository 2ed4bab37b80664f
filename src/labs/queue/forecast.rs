//! Equation 6: when a task would start on a machine, if nothing were sent there after it.

use super::line::Line;
use super::model::{Job, Model};
use super::room::Room;
use super::station::Station;
use crate::base::instant::{earlier, no_later};

/// The plain way: put the job in a snapshot's queue, and play until it starts.
fn play(model: &Model, mut snapshot: Station, job: Job) -> f64 {
    snapshot.move_to(job.joined);
    snapshot.line.join(model, job);
    loop {
        snapshot.catch_up(model);
        match snapshot.pick(model) {
            Some(place) if snapshot.start(model, place).turn == job.turn => return snapshot.now,
            Some(_) => {}
            None => snapshot.move_to(snapshot.next_time().expect("a task waits only while another runs")),
        }
    }
}

fn would_lead(snapshot: &Station, job: &Job) -> bool {
    snapshot.line.head().is_none_or(|head| job.key() < head.key())
}

/// For a job that would be the head. It starts as soon as it fits, unless another ages past it first.
fn lead(model: &Model, snapshot: &Station, job: Job) -> f64 {
    let fits_at = snapshot.room.reserve(model, model.kind(job.row), snapshot.now.max(job.joined)).time;
    let may_be_passed =
        snapshot.line.head().is_some() && snapshot.line.ages_by(fits_at) && earlier(snapshot.now, fits_at);
    if may_be_passed { play(model, snapshot.clone(), job) } else { fits_at }
}

/// The start of each job, were it the only one sent.
///
/// A job changes nothing on the machine until it leads the queue or backfills, so one snapshot serves all
/// of them up to that moment. Until then they wait beside it as ghosts.
///
/// `bookmark` is left at the snapshot in which the first ghost mattered. If one of these jobs is then sent,
/// and added to it, the others can only join later and rank lower, so the next call may skip to it.
pub fn starts(model: &Model, station: &Station, jobs: &[Job], bookmark: &mut Option<Station>) -> Vec<f64> {
    let mut ahead = bookmark.take();
    let Some(first_turn) = jobs.first().map(|job| job.turn) else { return Vec::new() };
    let mut starts = vec![0.0; jobs.len()];
    let mut note = |job: &Job, start: f64| starts[(job.turn - first_turn) as usize] = start;
    let mut coming: Vec<Job> =
        jobs.iter().zip(first_turn..).map(|(job, turn)| Job { turn, ..*job }).collect();
    coming.sort_unstable_by(|a, b| b.joined.total_cmp(&a.joined).then(b.turn.cmp(&a.turn)));
    let (mut snapshot, mut ghosts) = (station.clone(), Line::default());

    while !coming.is_empty() || ghosts.head().is_some() {
        if let Some(ahead) = ahead.take_if(|ahead| coming.is_empty() && ahead.now > snapshot.now) {
            snapshot = ahead;
        }
        snapshot.catch_up(model);
        let now = snapshot.now;
        while let Some(job) = coming.pop_if(|job| no_later(job.joined, now)) {
            ghosts.join(model, job);
        }
        ghosts.sort(model, now);
        let were_all_waiting = ghosts.jobs().len() == jobs.len();
        while ghosts.head().is_some_and(|ghost| would_lead(&snapshot, ghost)) {
            let ghost = ghosts.take(0);
            note(&ghost, lead(model, &snapshot, ghost));
        }
        let pick = snapshot.pick(model);
        if let Some(gap) = snapshot.gap(model) {
            let rival = pick.map(|place| snapshot.line.jobs()[place].key());
            ghosts.retain(|ghost| {
                let passes = rival.is_none_or(|rival| ghost.key() < rival)
                    && snapshot.room.lets_pass(model, ghost, now, &gap);
                if passes {
                    note(ghost, now.max(ghost.joined));
                }
                !passes
            });
        }
        if were_all_waiting && ghosts.jobs().len() < jobs.len() {
            *bookmark = Some(snapshot.clone());
        }
        if let Some(place) = pick {
            snapshot.start(model, place);
            continue;
        }

        // A job that joins between two events makes the machine sort its queue, which can start something.
        let next = snapshot.next_time();
        while let Some(job) = coming.pop_if(|job| next.is_none_or(|next| earlier(job.joined, next))) {
            snapshot.move_to(job.joined);
            snapshot.line.sort(model, job.joined);
            let passes = || {
                snapshot.gap(model).is_some_and(|gap| snapshot.room.lets_pass(model, &job, job.joined, &gap))
            };
            if would_lead(&snapshot, &job) {
                note(&job, lead(model, &snapshot, job));
            } else if snapshot.pick(model).is_some() {
                note(&job, play(model, snapshot.clone(), job));
            } else if passes() {
                note(&job, job.joined);
            } else {
                ghosts.join(model, job);
            }
        }
        snapshot.move_to(next.unwrap_or(now));
    }
    starts
}

/// A machine with a first-come queue, as it will be when its last task has started. Nothing that is sent
/// later can change that, so it is played once and kept.
#[derive(Clone)]
pub struct Tail {
    room: Room,
    last_start: f64,
}

impl Tail {
    pub fn new(station: &Station) -> Self {
        Self { room: station.room.clone(), last_start: 0.0 }
    }

    pub fn start_of(&self, model: &Model, job: &Job) -> f64 {
        self.room.reserve(model, model.kind(job.row), self.last_start.max(job.joined)).time
    }

    pub fn push(&mut self, model: &Model, job: &Job) {
        self.last_start = self.start_of(model, job);
        while self.room.pop_finished(model, self.last_start).is_some() {}
        self.room.start(model, job, self.last_start);
    }
}
