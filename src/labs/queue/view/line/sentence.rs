//! What the latest step did, and why.

use super::context::{Context, finished};
use crate::base::instant::earlier;
use crate::base::words::{first_of, machine_count, paragraph};
use crate::labs::queue::model::line::Rank;
use crate::labs::queue::run::line::{Backfill, Done, Harmless, Reason, Reserved, SliceEnd, Start, Step};
use crate::labs::queue::view::figures::Finished;
use crate::labs::queue::view::numbers::{share, time};
use crate::scenario::TaskId;

const MOST_NAMED: usize = 5;

pub(super) fn of_step(view: &Context) -> String {
    let at = time(view.state.now);
    match &view.run.latest {
        Step::Nothing => beginning(view),
        Step::Arrived { rows, released } => arrival(view, rows, *released),
        Step::Reserved(reserved) => reservation(view, *reserved),
        Step::Started(start) => {
            paragraph([Some(started(view, start)), Some(why(view, start)), switch(view, start)])
        }
        Step::Waited(decision) if view.run.is_finished() => paragraph([
            decision.reason(),
            say!("Nothing else will happen, so the tasks in the line are unscheduled."),
        ]),
        Step::Waited(decision) => {
            paragraph([say!("At {at}, the line waits for the next event.", at), decision.reason()])
        }
        Step::SliceEnded(end) => slice_end(view, end),
        Step::Boosted(count) => say!(
            "At {at}, a boost returns {count} task to the top level."
                | "At {at}, a boost returns {count} tasks to the top level.",
            count = *count,
            at
        ),
        Step::Finished { done, .. } if view.run.is_finished() => last_finish(view, done),
        Step::Finished { done, planned_end, .. } => finish(view, done, *planned_end),
    }
}

pub(super) fn beginning(view: &Context) -> String {
    match (view.state.rooms.len(), view.base.cluster.tasks().len(), view.base.runnable) {
        (0, 0, _) => say!("Add a machine and a task to begin."),
        (0, ..) => say!("Add a machine to begin."),
        (_, 0, _) => say!("Add a task, or generate some."),
        (.., 0) => say!("No task can run on any machine. The timeline says why."),
        (machines, _, count) => say!(
            "{count} task will stand in line for {machines}. Step forward to let it in."
                | "{count} tasks will share one line for {machines}. Step forward to let the first in.",
            count,
            machines = machine_count(machines)
        ),
    }
}

fn names(view: &Context, tasks: impl Iterator<Item = TaskId>, count: usize) -> String {
    first_of(tasks.take(MOST_NAMED).map(|task| view.name(task)), count)
}

fn arrival(view: &Context, rows: &[u32], released: usize) -> String {
    let at = time(view.state.now);
    let ids = || rows.iter().map(|&row| view.base.spec(row).ids.clone());
    let count: usize = ids().map(|ids| ids.len()).sum();
    let tasks = names(view, ids().flatten().map(TaskId), count);
    match released {
        0 if view.model.rank == Rank::Level => say!(
            "At {at}, {tasks} arrives and joins the top level."
                | "At {at}, {tasks} arrive and join the top level.",
            count,
            at,
            tasks
        ),
        0 => say!(
            "At {at}, {tasks} arrives and joins the line." | "At {at}, {tasks} arrive and join the line.",
            count,
            at,
            tasks
        ),
        _ => say!(
            "At {at}, {tasks} joins the line: every predecessor is done."
                | "At {at}, {tasks} join the line: every predecessor is done.",
            count,
            at,
            tasks
        ),
    }
}

fn reservation(view: &Context, Reserved { task, slot, before }: Reserved) -> String {
    let task = view.name(task);
    let machine = view.machine_name(slot.machine);
    let from = time(slot.start);
    match before {
        None => say!(
            "{task} reserves {machine} from {from} to {to}: the first time at which it fits and disturbs no other.",
            task,
            machine,
            from,
            to = time(slot.end)
        ),
        Some(before) if earlier(slot.start, before.start) => say!(
            "After the early finish, the reservation of {task} moves forward from {old} to {from}, on {machine}.",
            task,
            old = time(before.start),
            from,
            machine
        ),
        Some(_) => say!(
            "After the early finish, the reservation of {task} for {from} moves to {machine}, which it prefers.",
            task,
            from,
            machine
        ),
    }
}

fn started(view: &Context, start: &Start) -> String {
    let at = time(view.state.now);
    let task = view.name(start.job.task());
    let machine = view.machine_name(start.machine);
    match &start.reason {
        Reason::Interrupts(victims) => {
            let others = names(view, victims.iter().copied(), victims.len());
            say!("At {at}, {task} interrupts {others} on {machine}.", at, task, others, machine)
        }
        _ if start.resumes => {
            say!("At {at}, {task} gets {machine} back at once, and its run goes on.", at, task, machine)
        }
        _ if start.job.ran > 0.0 => say!("At {at}, {task} goes on, on {machine}.", at, task, machine),
        _ => say!("At {at}, {task} starts on {machine}.", at, task, machine),
    }
}

fn why(view: &Context, start: &Start) -> String {
    let task = start.job.task();
    let rank = start.job.place.rank();
    match (&start.reason, view.model.rank) {
        (Reason::Backfills(backfill), _) => passing(view, task, *backfill),
        (Reason::Scored(decision), _) => decision.reason(),
        (Reason::Reserved, _) => say!("Its reserved time has come."),
        (Reason::Interrupts(victims), kind) => {
            let theirs = view.state.rank_of(&view.state.stopped[&victims[0]].job);
            match kind {
                Rank::TimeLeft => {
                    say!("It has {own} left, against {theirs}.", own = time(rank), theirs = time(theirs))
                }
                Rank::Level => say!(
                    "It is at level {own}, above level {theirs}.",
                    own = rank + 1.0,
                    theirs = theirs + 1.0
                ),
                _ => say!("Its priority of {own} is above {theirs}.", own = rank, theirs),
            }
        }
        _ if view.state.line.is_empty() => say!("Nothing else is waiting."),
        (Reason::Share(own), _) => say!(
            "Its owner, {owner}, had a dominant share of {share}: the least of those whose next task fits.",
            owner = view.owner_name(task),
            share = share(*own)
        ),
        (_, Rank::Estimate) => say!("No estimate in the line is shorter than its {time}.", time = time(rank)),
        (_, Rank::TimeLeft) => say!("No task in the line has less than its {time} left.", time = time(rank)),
        (_, Rank::Priority) => say!("No task in the line is above its priority of {own}.", own = rank),
        (_, Rank::Turn) => say!("It is at the head of the line."),
        (_, Rank::Level) => {
            say!("It is at the head of level {level}, the highest in which a task waits.", level = rank + 1.0)
        }
        (_, Rank::Arrival | Rank::Share) => say!("No task in the line arrived before it."),
    }
}

fn passing(view: &Context, task: TaskId, Backfill { head, slot, excuse }: Backfill) -> String {
    let head = view.name(head);
    let reserved = time(slot.start);
    match excuse {
        Harmless::EndsInTime => say!(
            "It backfills: it should end at {end}, and {head} cannot start until {reserved}.",
            end = time(view.state.running[&task].planned_end),
            head,
            reserved
        ),
        Harmless::LeavesRoom => {
            say!(
                "It backfills: {head} cannot start until {reserved}, and will still have its room then.",
                head,
                reserved
            )
        }
    }
}

fn switch(view: &Context, start: &Start) -> Option<String> {
    let stint = view.state.running[&start.job.task()].stint;
    let is_paid = !start.resumes && stint.taken < stint.start;
    is_paid.then(|| say!("The switch first costs {time}.", time = time(view.model.settings().switch)))
}

fn slice_end(view: &Context, &SliceEnd { job, level_before, goes_on }: &SliceEnd) -> String {
    let at = time(view.state.now);
    let task = view.name(job.task());
    let slice = time(view.model.slices[level_before]);
    let used = if job.level > level_before {
        say!(
            "At {at}, {task} has used its slice of {slice}, and drops to level {level}.",
            at,
            task,
            slice,
            level = job.level + 1
        )
    } else {
        say!("At {at}, {task} has used its slice of {slice}.", at, task, slice)
    };
    let left = time(job.left);
    let fate = match view.model.rank {
        _ if goes_on => say!("Nobody is waiting, so it goes on, with {left} left.", left),
        Rank::Level => say!("It goes to the back of its level, with {left} left.", left),
        _ => say!("It goes to the back of the line, with {left} left.", left),
    };
    paragraph([used, fate])
}

fn finish(view: &Context, done: &Done, planned_end: f64) -> String {
    let own = finished(view.base, done);
    let finish = say!(
        "At {at}, {task} finishes: a turnaround of {turnaround}, of which it waited {wait}.",
        at = time(done.finish),
        task = view.name(done.task),
        turnaround = time(own.turnaround()),
        wait = time(own.wait)
    );
    let is_early = view.backfills() && earlier(done.finish, planned_end);
    let early = is_early.then(|| {
        say!("That is {time} sooner than its estimate said.", time = time(planned_end - done.finish))
    });
    paragraph([Some(finish), early])
}

fn last_finish(view: &Context, done: &Done) -> String {
    let all = &view.progress.finished;
    let mean = |of: fn(&Finished) -> f64| time(all.iter().map(of).sum::<f64>() / all.len() as f64);
    say!(
        "At {at}, {task} is the last to finish. The mean turnaround is {turnaround}, and the mean wait {wait}.",
        at = time(done.finish),
        task = view.name(done.task),
        turnaround = mean(Finished::turnaround),
        wait = mean(|done| done.wait)
    )
}
