//! What the latest step did, and why.

use super::context::Context;
use super::figures::Figures;
use super::numbers::{share, time};
use super::story;
use crate::base::words::{all_of, grouped, machine_count, paragraph};
use crate::labs::queue::model::Order;
use crate::labs::queue::run::{Offer, Start, Step};
use crate::scenario::{MachineId, TaskId};

/// A larger batch is only counted.
const MOST_NAMED: usize = 4;

pub(super) fn of_step(view: &Context, figures: &Figures, predicted: Option<Offer>) -> String {
    match view.run.latest {
        Step::Nothing => beginning(view),
        Step::Arrived { released } => arrival(view, released),
        Step::Dispatched(offer) => paragraph([Some(destination(view, offer)), predicted.map(prediction)]),
        Step::Started(start) => paragraph([started(view, start), why_first(view, start)]),
        Step::Finished(_, task) if view.run.is_finished() => last_finish(view, task, figures),
        Step::Finished(machine, task) => finish(view, machine, task),
    }
}

pub(super) fn beginning(view: &Context) -> String {
    match (view.run.stations.len(), view.model.cluster.tasks().len(), view.model.runnable) {
        (0, 0, _) => say!("Add a machine and a task to begin."),
        (0, ..) => say!("Add a machine to begin."),
        (_, 0, _) => say!("Add a task, or generate some."),
        (.., 0) => say!("No task can run on any machine. The timeline says why."),
        (machines, _, count) => say!(
            "{count} task will arrive for {machines}. Step forward to let the first batch in."
                | "{count} tasks will arrive for {machines}. Step forward to let the first batch in.",
            count,
            machines = machine_count(machines)
        ),
    }
}

fn arrival(view: &Context, released: usize) -> String {
    let batch = &view.run.batch;
    let at = time(view.run.now);
    let count = batch.left;
    let names = || all_of(&batch.behind.iter().map(|&task| view.name(task)).collect::<Vec<_>>());
    match ((count == batch.behind.len() && count <= MOST_NAMED).then(names), released) {
        (Some(tasks), 0) => say!("At {at}, {tasks} arrives." | "At {at}, {tasks} arrive.", count, at, tasks),
        (None, 0) => say!(
            "At {at}, a batch of {count} task arrives." | "At {at}, a batch of {count} tasks arrives.",
            count,
            at
        ),
        (Some(tasks), _) if released == count => say!(
            "At {at}, {tasks} is released: every predecessor is done."
                | "At {at}, {tasks} are released: every predecessor is done.",
            count,
            at,
            tasks
        ),
        (None, _) if released == count => say!(
            "At {at}, a batch of {count} task is released: every predecessor is done."
                | "At {at}, a batch of {count} tasks is released: every predecessor is done.",
            count,
            at
        ),
        (Some(tasks), _) => say!(
            "At {at}, {tasks} are ready, {released} of them released by a predecessor's finish.",
            at,
            tasks,
            released
        ),
        (None, _) => say!(
            "At {at}, a batch of {count} task is ready, {released} of them released by a predecessor's finish."
                | "At {at}, a batch of {count} tasks is ready, {released} of them released by a predecessor's finish.",
            count,
            at,
            released = grouped(released)
        ),
    }
}

fn destination(view: &Context, chosen: Offer) -> String {
    let offers = &view.run.batch.offers;
    let task = view.name(offers.tasks[chosen.row]);
    let machine = view.machine_name(chosen.machine);
    if offers.has_choice() {
        (view.run.rules.explain)(&task, &machine)
    } else {
        say!("{task} goes to {machine}, as there is no other choice.", task, machine)
    }
}

fn prediction(offer: Offer) -> String {
    let share = share(offer.satisfaction);
    say!("It should finish at {at}, with {share} satisfaction.", at = time(offer.finish), share)
}

fn started(view: &Context, Start { machine, queued, .. }: Start) -> String {
    let at = time(view.run.stations[machine.index()].now);
    let task = view.name(queued.task);
    say!("At {at}, {task} starts on {machine}.", at, task, machine = view.machine_name(machine))
}

fn why_first(view: &Context, start: Start) -> String {
    let station = &view.run.stations[start.machine.index()];
    let Some(head) = station.queue.head() else { return say!("Nothing else is waiting.") };
    let own = view.model.spec(start.queued.row).priority;
    let aged = start.queued.rank;
    match view.model.order {
        _ if start.is_backfill() => {
            let at = time(station.room.reserve(view.model, view.model.spec(head.row), station.now).time);
            let head = view.name(head.task);
            say!("It backfills: {head} cannot start until {at}, and is not delayed.", head, at)
        }
        Order::Joined => say!("It joined the queue first."),
        Order::DueTime => say!("No task in the queue is due sooner."),
        Order::SlackPriority if aged < own => {
            say!("Its slack is running out, which has raised its priority from {own} to {aged}.", own, aged)
        }
        _ if aged < own => {
            let wait = time(station.now - start.queued.joined);
            say!("Waiting {wait} has raised its priority from {own} to {aged}.", wait, own, aged)
        }
        _ => say!("No task in the queue is above its priority of {own}.", own),
    }
}

fn finish(view: &Context, machine: MachineId, task: TaskId) -> String {
    let finish = view.past.record(task).finish;
    let verdict = story::satisfaction(view, task, finish);
    let task = view.name(task);
    let machine = view.machine_name(machine);
    say!("At {at}, {task} finishes on {machine}. {verdict}", at = time(finish), task, machine, verdict)
}

fn last_finish(view: &Context, task: TaskId, Figures { all, .. }: &Figures) -> String {
    say!(
        "At {at}, {task} is the last to finish. Of {count} task, {late} ran late; mean satisfaction is {mean}."
            | "At {at}, {task} is the last to finish. Of {count} tasks, {late} ran late; mean satisfaction is {mean}.",
        count = all.tasks,
        at = time(view.past.record(task).finish),
        task = view.name(task),
        late = grouped(all.tasks - all.on_time),
        mean = share(all.satisfaction().unwrap_or(1.0))
    )
}
