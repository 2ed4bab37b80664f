//! The steps other than a dispatch, in words and numbers.

use super::{Account, Cell, Emphasis, Scene, Table, TableRow, page_of, seconds, share, time};
use crate::base::instant::earlier;
use crate::base::measure::Measure;
use crate::base::number::exact;
use crate::base::words::{agreeing, counted, grouped, joined};
use crate::labs::Choice;
use crate::labs::queue::metrics::{COLUMNS, Figures};
use crate::labs::queue::model::Job;
use crate::labs::queue::policies::Order;
use crate::scenario::{MachineId, TaskId};

const MOST_ROWS: usize = 12;

fn table(title: String, columns: &[&str], rows: Vec<TableRow>, note: String) -> Table {
    Table { title, columns: columns.iter().map(|&column| column.into()).collect(), rows, tie: None, note }
}

fn left_out(shown: usize, all: usize) -> String {
    if shown < all { format!(" {shown} of {} are shown.", grouped(all)) } else { String::new() }
}

impl Scene<'_> {
    pub(super) fn beginning(&self) -> Account {
        let cluster = &self.model.cluster;
        let sentence = match (cluster.machines().len(), cluster.tasks().len(), self.model.runnable) {
            (0, 0, _) => "Add a machine and a task to begin.".into(),
            (0, ..) => "Add a machine to begin.".into(),
            (_, 0, _) => "Add a task, or generate some.".into(),
            (.., 0) => "No task can run on any machine. The timeline says why.".into(),
            (machines, _, tasks) => format!(
                "{} will arrive for {}. Step forward to let the first batch in.",
                counted(tasks, "task"),
                counted(machines, "machine")
            ),
        };
        Account {
            table: table("This step".into(), &[], Vec::new(), sentence.clone()),
            sentence,
            choice: None,
        }
    }

    pub(super) fn arrival(&self, released: usize) -> Account {
        let (batch, at) = (&self.run.batch, time(self.run.now));
        let who = match batch.left == batch.behind.len() && batch.left <= 4 {
            true => joined(&batch.behind.iter().map(|&task| self.name(task)).collect::<Vec<_>>(), "and"),
            false => format!("a batch of {}", counted(batch.left, "task")),
        };
        let subjects = if batch.left == batch.behind.len() && batch.left <= 4 { batch.left } else { 1 };
        let sentence = if released == batch.left {
            format!("At {at}, {who} {} released: every predecessor is done.", agreeing(subjects, "is", "are"))
        } else if released > 0 {
            format!(
                "At {at}, {who} {} ready, {} of them released by a predecessor's finish.",
                agreeing(subjects, "is", "are"),
                grouped(released)
            )
        } else {
            format!("At {at}, {who} {}.", agreeing(subjects, "arrives", "arrive"))
        };
        let row = |&task: &TaskId| {
            let (kind, entry) = (self.model.kind_of(task), self.model.cluster.task(task));
            let cells = [
                grouped(kind.ids.end - task.0),
                kind.priority.to_string(),
                entry.total_work().map_or("–".into(), exact),
                exact(kind.cores),
                exact(kind.size),
                kind.promise.due().map_or("–".into(), time),
            ];
            TableRow { name: entry.name.clone(), ..self.task_row(task, cells.map(Cell::from)) }
        };
        let rows: Vec<TableRow> = batch.behind.iter().take(MOST_ROWS).map(row).collect();
        let note = format!(
            "The whole batch is sent before anything starts.{}",
            left_out(rows.len(), batch.behind.len())
        );
        let columns = ["Task", "Copies", "Priority", "Work", "Cores", "Size, MB", "Due at"];
        Account { sentence, table: table(format!("The batch at {at}"), &columns, rows, note), choice: None }
    }

    pub(super) fn start(&self, machine: MachineId, job: Job, place: usize) -> Account {
        let (station, name) = (&self.run.stations[machine.index()], self.model.cluster.machine_name(machine));
        let (line, order, now) = (station.line.jobs(), self.model.method.order, station.now);
        // The queue as it stood before the job left it.
        let at = |index: usize| if index == place { job } else { line[index - usize::from(index > place)] };
        let page = page_of(place, line.len() + 1, MOST_ROWS);
        let next = line.front().filter(|_| place == 0);

        let reason = match (next, order) {
            _ if place > 0 => {
                let head = at(0);
                let fits_at = station.room.reserve(self.model, self.model.kind(head.row), now).time;
                format!(
                    "It backfills: {} cannot start until {}, and is not delayed.",
                    self.name(head.task),
                    time(fits_at)
                )
            }
            (None, _) => "Nothing else is waiting.".into(),
            (_, Order::Joined) => "It joined the queue first.".into(),
            (_, Order::DueTime) => "No task in the queue is due sooner.".into(),
            _ if job.rank < self.model.kind(job.row).priority => {
                format!(
                    "Waiting {} has raised its priority from {} to {}.",
                    time(now - job.joined),
                    self.model.kind(job.row).priority,
                    job.rank
                )
            }
            _ => format!("No task in the queue is above its priority of {}.", job.rank),
        };
        let sentence = format!("At {}, {} starts on {name}. {reason}", time(now), self.name(job.task));

        let row = |index: usize| {
            let (other, emphasis) =
                (at(index), if index == place { Emphasis::Chosen } else { Emphasis::Plain });
            let kind = self.model.kind(other.row);
            let deadline = kind.promise.deadline.map_or("–".into(), time);
            let (middle, key) = match order {
                Order::Joined => ([time(other.seconds), deadline], time(other.joined)),
                Order::DueTime => {
                    ([time(other.seconds), deadline], kind.promise.due().map_or("–".into(), time))
                }
                Order::Priority => ([time(other.seconds), deadline], other.rank.to_string()),
                Order::AgedPriority => ([deadline, kind.priority.to_string()], other.rank.to_string()),
            };
            let cells =
                [exact(kind.cores), time(now - other.joined)].into_iter().chain(middle).map(Cell::from);
            self.task_row(
                other.task,
                cells.chain([Cell { text: key, value: None, detail: self.standing(&other, now), emphasis }]),
            )
        };
        let (last_columns, rule) = match order {
            Order::Joined => (["Runs for", "Deadline", "Joined at"], "First come, first served."),
            Order::DueTime => (["Runs for", "Deadline", "Due at"], "The earliest due time goes first."),
            Order::Priority => {
                (["Runs for", "Deadline", "Priority"], "Priority 1 goes first, however long the others wait.")
            }
            Order::AgedPriority => (
                ["Deadline", "Own priority", "Priority now"],
                "After waiting longer than its deadline, a task has priority max(1, own − ⌊waited ÷ deadline⌋).",
            ),
        };
        let columns = [["Task", "Cores", "Waited"], last_columns].concat();
        let note = format!("{rule}{}", left_out(page.len(), line.len() + 1));
        let mut table =
            table(format!("Who starts next on {name}"), &columns, page.clone().map(row).collect(), note);
        table.tie = next.filter(|next| next.rank == job.rank && order != Order::Joined).map(|next| {
            let what = if order == Order::DueTime { "due time" } else { "priority" };
            format!("Tie: {} has the same {what}, so the one that joined first wins.", self.name(next.task))
        });

        let mut tasks: Vec<TaskId> = page.map(|index| at(index).task).collect();
        tasks.sort();
        let choice = (tasks.len() > 1).then(|| Choice {
            question: format!("Which task starts next on {name}?"),
            options: tasks.iter().map(|&task| self.name(task)).collect(),
            chosen: tasks.partition_point(|&task| task < job.task),
        });
        Account { sentence, table, choice }
    }

    pub(super) fn finish(&self, machine: MachineId, task: TaskId, figures: &Figures) -> Account {
        let finish = self.past.visit(task).finish;
        let (name, machine_name) = (self.name(task), self.model.cluster.machine_name(machine));
        let sentence = if self.run.is_finished() {
            let (all, mean) = (&figures.all, share(figures.all.satisfaction().unwrap_or(1.0)));
            let late = grouped(all.tasks - all.on_time);
            format!(
                "At {}, {name} is the last to finish. Of {}, {late} ran late; mean satisfaction is {mean}.",
                time(finish),
                counted(all.tasks, "task")
            )
        } else {
            format!("At {}, {name} finishes on {machine_name}. {}", time(finish), self.verdict(task, finish))
        };
        let row = |(name, tally): (String, _)| {
            let written = figures.of(tally).map(|metric| match (metric.measure, metric.value) {
                (Measure::Share, Some(value)) => share(value),
                _ => metric.written(""),
            });
            TableRow {
                name,
                task: None,
                cells: [grouped(tally.tasks)].into_iter().chain(written).map(Cell::from).collect(),
            }
        };
        let title =
            if self.run.is_finished() { "Results by priority" } else { "Results so far, by priority" };
        let note = "Satisfaction is 100% within the deadline, and deadline ÷ response after it. ";
        Account {
            sentence,
            table: table(title.into(), &COLUMNS, figures.rows().map(row).collect(), note.into()),
            choice: None,
        }
    }

    /// Equation 5, with its numbers.
    pub(super) fn verdict(&self, task: TaskId, finish: f64) -> String {
        let promise = self.model.kind_of(task).promise;
        let response = seconds(finish - promise.arrival);
        match promise.deadline.map(seconds) {
            None => "It has no deadline, so satisfaction is 100%.".into(),
            Some(deadline) if promise.is_kept(finish) => {
                format!("Its response of {response} is within its deadline of {deadline}: satisfaction 100%.")
            }
            Some(deadline) => format!(
                "Late: satisfaction is deadline {deadline} ÷ response {response} = {}.",
                share(promise.satisfaction(finish))
            ),
        }
    }

    /// All that has happened to a task so far.
    pub(super) fn story(&self, task: TaskId) -> String {
        let (kind, visit, name) = (self.model.kind_of(task), self.past.visit(task), self.name(task));
        if let Ok(index) = self.model.unscheduled.binary_search_by_key(&task, |left| left.task) {
            return format!("{name} cannot run: {}.", self.model.unscheduled[index].reason);
        }
        let mut parts =
            vec![format!("{name}, priority {}, arrives at {}", kind.priority, time(kind.promise.arrival))];
        if self.past.is_sent(task) {
            let machine = self.model.cluster.machine_name(MachineId(visit.machine));
            parts.push(match earlier(kind.promise.arrival, visit.joined) {
                true => format!("joins the queue of {machine} at {}", time(visit.joined)),
                false => format!("goes to {machine}"),
            });
        }
        if !self.past.has_started(task) {
            parts.extend(kind.promise.due().map(|due| format!("is due at {}", time(due))));
            return format!("{}.", joined(&parts, "and"));
        }
        parts.push(format!("runs from {} to {}", time(visit.start), time(visit.finish)));
        format!("{}. {}", joined(&parts, "and"), self.verdict(task, visit.finish))
    }
}
