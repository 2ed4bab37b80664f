//! What is said of one task, wherever it is shown.

use super::context::Context;
use super::numbers::{seconds, share, time, time_or_dash};
use crate::base::instant::{earlier, no_later};
use crate::base::units::significant;
use crate::base::words::paragraph;
use crate::labs::queue::model::{Order, QueuedTask};
use crate::picture::chart::{Look, Paint, Texture};
use crate::scenario::{MachineId, TaskId};

/// All that has happened to a task so far.
pub(super) fn of_task(view: &Context, id: TaskId) -> String {
    let task = view.name(id);
    let unscheduled = &view.model.unscheduled;
    if let Ok(index) = unscheduled.binary_search_by_key(&id, |left| left.task) {
        return say!("{task} cannot run: {reason}.", task, reason = unscheduled[index].reason);
    }
    let spec = view.model.spec_of(id);
    let priority = spec.priority;
    let at = time(spec.promise.arrival);
    let due = spec.promise.due().map(time);
    if !view.past.is_sent(id) {
        return match due {
            None => say!("{task}, priority {priority}, arrives at {at}.", task, priority, at),
            Some(due) => say!(
                "{task}, priority {priority}, arrives at {at} and is due at {due}.",
                task,
                priority,
                at,
                due
            ),
        };
    }
    let record = view.past.record(id);
    let machine = view.machine_name(MachineId(record.machine));
    let joined = earlier(spec.promise.arrival, record.joined).then(|| time(record.joined));
    let run = view.past.has_started(id).then(|| (time(record.start), time(record.finish)));
    let verdict = run.is_some().then(|| satisfaction(view, id, record.finish));
    #[rustfmt::skip]
    let story = match (joined, run, due) {
        (None, None, None) => say!(
            "{task}, priority {priority}, arrives at {at} and goes to {machine}.",
            task, priority, at, machine
        ),
        (None, None, Some(due)) => say!(
            "{task}, priority {priority}, arrives at {at}, goes to {machine} and is due at {due}.",
            task, priority, at, machine, due
        ),
        (None, Some((start, finish)), _) => say!(
            "{task}, priority {priority}, arrives at {at}, goes to {machine} and runs from {start} to {finish}.",
            task, priority, at, machine, start, finish
        ),
        (Some(joined), None, None) => say!(
            "{task}, priority {priority}, arrives at {at} and joins the queue of {machine} at {joined}.",
            task, priority, at, machine, joined
        ),
        (Some(joined), None, Some(due)) => say!(
            "{task}, priority {priority}, arrives at {at}, joins the queue of {machine} at {joined} and is due at {due}.",
            task, priority, at, machine, joined, due
        ),
        (Some(joined), Some((start, finish)), _) => say!(
            "{task}, priority {priority}, arrives at {at}, joins the queue of {machine} at {joined} and runs from {start} to {finish}.",
            task, priority, at, machine, joined, start, finish
        ),
    };
    paragraph([Some(story), verdict])
}

/// Equation 5, with its numbers.
pub(super) fn satisfaction(view: &Context, task: TaskId, finish: f64) -> String {
    let promise = view.model.spec_of(task).promise;
    let response = seconds(finish - promise.arrival);
    match promise.deadline.map(seconds) {
        None => say!("It has no deadline, so satisfaction is 100%."),
        Some(deadline) if promise.is_kept(finish) => say!(
            "Its response of {response} is within its deadline of {deadline}: satisfaction 100%.",
            response,
            deadline
        ),
        Some(deadline) => say!(
            "Late: satisfaction is deadline {deadline} ÷ response {response} = {share}.",
            deadline,
            response,
            share = share(promise.satisfaction(finish))
        ),
    }
}

/// Equation 8, with its numbers.
pub(super) fn ageing(view: &Context, queued: &QueuedTask, now: f64) -> String {
    let task = view.name(queued.task);
    let wait = time(now - queued.joined);
    let own = view.model.spec(queued.row).priority;
    let so_far = match view.model.ageing_deadline(queued) {
        None => say!("{task} has waited {wait}.", task, wait),
        Some(_) if view.model.order == Order::SlackPriority => say!(
            "{task} has a slack of {slack}, from {whole} at its arrival, so its priority of {own} is now {aged}.",
            task,
            slack = slack(view, queued, now),
            whole = slack(view, queued, view.model.spec(queued.row).promise.arrival),
            own,
            aged = queued.rank
        ),
        Some(deadline) if no_later(now, queued.joined + deadline) => say!(
            "{task} has waited {wait}, within its deadline of {deadline}, so it keeps priority {own}.",
            task,
            wait,
            deadline = time(deadline),
            own
        ),
        Some(deadline) => say!(
            "{task} has waited {wait}, {ratio} times its deadline of {deadline}, so its priority of {own} is now {aged}.",
            task,
            wait,
            ratio = significant((now - queued.joined) / deadline, 3),
            deadline = time(deadline),
            own,
            aged = queued.rank
        ),
    };
    let rise = view.model.next_promotion(queued).filter(|_| !view.past.has_started(queued.task)).map(time);
    let next = |at| match queued.rank == own && view.model.order == Order::AgedPriority {
        true => say!("It rises just after {at}.", at),
        false => say!("It rises at {at}.", at),
    };
    paragraph([Some(so_far), rise.map(next)])
}

/// How much longer the task can wait and still be on time.
pub(super) fn slack(view: &Context, queued: &QueuedTask, now: f64) -> String {
    time_or_dash(view.model.spec(queued.row).promise.due().map(|due| due - now - queued.seconds))
}

/// Of a bar that stands for this task alone.
pub(super) fn task_look(view: &Context, task: TaskId, texture: Texture, detail: String) -> Look {
    let tag = view.tag(task);
    let is_current = view.selected_task.or(view.subject().map(|(_, task)| task)) == Some(task);
    Look {
        paint: Paint::Task(tag.row),
        texture,
        label: tag.name.clone(),
        detail,
        is_current,
        task: Some(tag),
        ..Look::default()
    }
}
