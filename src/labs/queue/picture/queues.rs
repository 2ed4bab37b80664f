//! What each machine holds at this step.

use super::{QueueView, Scene, Ticket, time};
use crate::base::instant::no_later;
use crate::base::number::less;
use crate::base::units::significant;
use crate::base::words::counted;
use crate::labs::queue::model::Job;
use crate::labs::queue::policies::Order;
use crate::picture::Tag;
use crate::scenario::{MachineId, TaskId};

const MOST_MACHINES: usize = 12;
const MOST_TICKETS: usize = 8;

impl Scene<'_> {
    pub(super) fn queues(&self) -> (Vec<QueueView>, Option<String>) {
        let views: Vec<QueueView> =
            self.machines_in_sight(MOST_MACHINES).map(|machine| self.queue(machine)).collect();
        let all = self.run.stations.len();
        let note =
            (views.len() < all).then(|| format!("{} of {} are shown.", views.len(), counted(all, "machine")));
        let is_over = self.run.is_finished() && self.run.steps > 0;
        (
            views,
            note.or(
                is_over.then(|| "The run is over. Play it again, or step back, to watch the queues.".into())
            ),
        )
    }

    fn queue(&self, machine: MachineId) -> QueueView {
        // The machine sorts only at its own events. This copy shows the priorities as they are now.
        let mut station = self.run.stations[machine.index()].clone();
        station.move_to(self.run.now);
        station.admit(self.model);
        let (running, waiting, now) = (station.room.running(), station.line.jobs(), station.now);

        let groups = [
            group(
                "Running",
                running
                    .iter()
                    .map(|run| self.ticket(run.task, format!("until {}", time(run.finish)), run.finish)),
            ),
            group("Waiting", waiting.iter().map(|job| self.waiting_ticket(job, now))),
            group(
                "On the way",
                station
                    .incoming
                    .iter()
                    .map(|job| self.ticket(job.task, format!("joins at {}", time(job.joined)), now)),
            ),
        ];
        let cores = counted(significant(station.room.machine.cores, 6), "core");
        let has_free_cores = less(station.room.busy_cores(), station.room.machine.cores);
        let is_blocked = |head: &Job| has_free_cores && !station.room.fits(self.model.kind(head.row));
        let busy = format!("{} of {cores} busy", significant(station.room.busy_cores(), 6));
        let state = match (running.len(), waiting.front(), self.past.started(machine).len()) {
            (0, None, 0) => format!("{cores}, idle"),
            (0, None, started) => format!("{cores}, idle after {}", counted(started, "task")),
            (_, None, _) => busy,
            (_, Some(head), _) if is_blocked(head) => {
                format!("{busy}; {} does not fit yet", self.name(head.task))
            }
            _ => format!("{busy}, {} waiting", counted(waiting.len(), "task")),
        };
        QueueView {
            machine: Tag::machine(&self.model.cluster, machine),
            state,
            is_current: self.subject().is_some_and(|(current, _)| current == machine),
            groups: groups.into_iter().filter(|(_, tickets, _)| !tickets.is_empty()).collect(),
        }
    }

    /// `ends_after` is a time before which the task will not finish.
    fn ticket(&self, task: TaskId, note: String, ends_after: f64) -> Ticket {
        let is_late = !self.model.kind_of(task).promise.is_kept(ends_after);
        Ticket {
            task: self.tag(task),
            note,
            detail: self.story(task),
            ageing: None,
            has_aged: false,
            is_late,
        }
    }

    fn waiting_ticket(&self, job: &Job, now: f64) -> Ticket {
        let (kind, order) = (self.model.kind(job.row), self.model.method.order);
        let has_aged = order == Order::AgedPriority && job.rank < kind.priority;
        let note = match order {
            Order::Joined => format!("since {}", time(job.joined)),
            Order::DueTime => {
                kind.promise.due().map_or("no deadline".into(), |due| format!("due {}", time(due)))
            }
            _ if has_aged => format!("P{} → P{}", kind.priority, job.rank),
            _ => format!("P{}", kind.priority),
        };
        let rise = self.model.next_promotion(job).zip(kind.promise.deadline);
        Ticket {
            detail: self.standing(job, now),
            ageing: rise.map(|(at, deadline)| (1.0 - (at - now) / deadline).clamp(0.0, 1.0)),
            has_aged,
            ..self.ticket(job.task, note, now)
        }
    }

    /// Equation 8, with its numbers.
    pub(super) fn standing(&self, job: &Job, now: f64) -> String {
        let (kind, waited) = (
            self.model.kind(job.row),
            format!("{} has waited {}", self.name(job.task), time(now - job.joined)),
        );
        let Some(deadline) = kind.promise.deadline.filter(|_| self.model.method.order == Order::AgedPriority)
        else {
            return format!("{waited}.");
        };
        let so_far = match no_later(now, job.joined + deadline) {
            true => format!(
                "{waited}, within its deadline of {}, so it keeps priority {}.",
                time(deadline),
                kind.priority
            ),
            false => format!(
                "{waited}, {} times its deadline of {}, so its priority of {} is now {}.",
                significant((now - job.joined) / deadline, 3),
                time(deadline),
                kind.priority,
                job.rank
            ),
        };
        let when = if job.rank == kind.priority { "just after" } else { "at" };
        let next = self
            .model
            .next_promotion(job)
            .filter(|_| !self.past.has_started(job.task))
            .map(|at| format!(" It rises {when} {}.", time(at)));
        so_far + &next.unwrap_or_default()
    }
}

fn group(heading: &str, tickets: impl ExactSizeIterator<Item = Ticket>) -> (String, Vec<Ticket>, usize) {
    let more = tickets.len().saturating_sub(MOST_TICKETS);
    (heading.into(), tickets.take(MOST_TICKETS).collect(), more)
}
