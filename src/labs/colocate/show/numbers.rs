//! The tables beside the charts.

use super::{Scene, Table, TableRow, share, time};
use crate::base::units::significant;
use crate::base::words::{grouped, shortened};
use crate::labs::colocate::foresight::Overlap;
use crate::labs::colocate::host::{Host, Job};
use crate::labs::colocate::model::Span;
use crate::labs::colocate::policies::{Among, Pick};
use crate::labs::colocate::record::{Done, Step};
use crate::scenario::{MachineId, TaskId};

const MOST_ROWS: usize = 30;

pub fn table(title: String, columns: &[&str], rows: Vec<TableRow>, footnote: String) -> Table {
    Table { title, columns: columns.iter().map(|&column| column.into()).collect(), rows, footnote }
}

pub fn listed(shown: usize, all: usize) -> String {
    if shown < all { format!(" {shown} of {} are listed.", grouped(all)) } else { String::new() }
}

impl Scene<'_> {
    pub(super) fn numbers(&self) -> Table {
        match *self.step {
            Step::Start(task, pick) if pick.among == Among::Hosts => self.hosts_for(task, Some(pick.host)),
            Step::Start(task, pick) => self.tasks_for(task, pick),
            Step::Wait(task, _) => self.hosts_for(task, None),
            Step::Review(ref review) => self.proposals(review),
            _ if self.world.is_finished() => self.results(),
            _ => self.under_way(),
        }
    }

    /// The first few, and the chosen one.
    pub(super) fn some_hosts(&self, chosen: Option<MachineId>) -> Vec<&Host> {
        let mut hosts: Vec<&Host> = self.world.hosts.iter().collect();
        hosts.sort_by_key(|host| (Some(host.id) != chosen, !host.has_room()));
        hosts.truncate(MOST_ROWS);
        hosts.sort_by_key(|host| host.id);
        hosts
    }

    /// The first few that waited for this host, with the one that got it.
    pub(super) fn some_waiting(&self, chosen: TaskId, pick: Pick) -> Vec<TaskId> {
        let first = self.world.queue.waiting.iter().take(MOST_ROWS - 1);
        let mut tasks: Vec<TaskId> = first.map(|waiting| waiting.task).collect();
        tasks.insert(pick.position.min(tasks.len()), chosen);
        tasks
    }

    /// The pair of kinds, and its affinity.
    fn worst_overlap(&self, worst: Option<Overlap>) -> [String; 2] {
        let Some(worst) = worst else { return ["–".into(), "–".into()] };
        [format!("{} + {}", self.kind(worst.own), self.kind(worst.theirs)), share(worst.affinity)]
    }

    fn hosts_for(&self, task: TaskId, chosen: Option<MachineId>) -> Table {
        let (world, is_known) = (self.world, self.world.knows(task));
        let row = |host: &Host| {
            let others: Vec<String> =
                host.jobs.iter().filter(|job| job.task() != task).map(|job| self.task(job.task())).collect();
            let (is_chosen, is_eligible) = (chosen == Some(host.id), world.model.is_eligible(task, host.id));
            let verdict = match () {
                () if is_chosen => "chosen",
                () if !is_eligible => "not eligible",
                () if !host.has_room() => "full",
                () if !world.fits(task, host) => "conflict",
                () => "free",
            };
            let holds = if others.is_empty() { "nothing".into() } else { shortened(&others.join(", "), 40) };
            let mut cells = vec![self.host(host.id), holds];
            if is_known {
                let is_open = is_eligible && (is_chosen || host.has_room());
                cells.extend(self.worst_overlap(is_open.then(|| world.forecast(task, host)).flatten()));
            }
            cells.push(verdict.into());
            TableRow { cells, is_chosen, is_ruled_out: !is_chosen && verdict != "free", task: None }
        };
        let rows: Vec<TableRow> = self.some_hosts(chosen).into_iter().map(row).collect();
        let (columns, hint): (&[&str], _) = match is_known {
            true => (
                &["Host", "Holds", "Worst overlap", "Affinity", "Verdict"],
                "An affinity is the lower of a pair's two entries.",
            ),
            false => (&["Host", "Holds", "Verdict"], "The policy knows nothing of this task's phases."),
        };
        let footnote = format!("{hint}{}", listed(rows.len(), world.hosts.len()));
        table(format!("Hosts for {}", self.task(task)), columns, rows, footnote)
    }

    fn tasks_for(&self, chosen: TaskId, pick: Pick) -> Table {
        let (world, is_known) = (self.world, self.world.knows(chosen));
        let row = |task: TaskId| {
            let (is_chosen, is_eligible) = (task == chosen, world.model.is_eligible(task, pick.host));
            let neighbours =
                world.host(pick.host).jobs.iter().filter(|job| is_eligible && job.task() != chosen);
            let mut cells = vec![self.task(task)];
            if is_known {
                cells.extend(self.worst_overlap(world.forecast_beside(task, pick.host, neighbours)));
            }
            cells.push(
                if is_chosen {
                    "chosen"
                } else if is_eligible {
                    "waits"
                } else {
                    "not eligible"
                }
                .into(),
            );
            TableRow { cells, is_chosen, is_ruled_out: !is_eligible, task: None }
        };
        let rows: Vec<TableRow> = self.some_waiting(chosen, pick).into_iter().map(row).collect();
        let columns: &[&str] =
            if is_known { &["Task", "Worst overlap", "Affinity", "Verdict"] } else { &["Task", "Verdict"] };
        let footnote = format!("In order of arrival.{}", listed(rows.len(), world.queue.waiting.len() + 1));
        table(format!("Tasks for {}", self.host(pick.host)), columns, rows, footnote)
    }

    fn task_row(&self, task: TaskId, rest: impl IntoIterator<Item = String>) -> TableRow {
        let cells = [self.task(task)].into_iter().chain(rest).collect();
        TableRow { cells, is_chosen: self.watched() == Some(task), is_ruled_out: false, task: Some(task.0) }
    }

    fn under_way(&self) -> Table {
        let world = self.world;
        let row = |job: &Job| {
            let detected = job.detected.map_or("–", |kind| self.kind(kind)).into();
            let rate = if job.is_paused { "paused".into() } else { format!("×{}", share(job.stretch.rate)) };
            self.task_row(
                job.task(),
                [self.host(job.stretch.seat.host), self.kind(job.stretch.kind).into(), detected, rate],
            )
        };
        let mut jobs: Vec<&Job> = world.jobs().collect();
        let all = jobs.len();
        let own = jobs.iter().position(|job| Some(job.task()) == self.watched()).unwrap_or(0);
        jobs.drain(..own / MOST_ROWS * MOST_ROWS);
        let rows: Vec<TableRow> = jobs.into_iter().take(MOST_ROWS).map(row).collect();
        let (waiting, done) = (grouped(world.queue.waiting.len()), grouped(world.record.done.count()));
        let footnote =
            format!("{} running, {waiting} waiting, {done} done.{}", grouped(all), listed(rows.len(), all));
        table("Running now".into(), &["Task", "Host", "True kind", "Detected", "Rate"], rows, footnote)
    }

    fn results(&self) -> Table {
        let mut done: Vec<&Done> = self.world.record.done.iter().collect();
        let all = done.len();
        if all > MOST_ROWS {
            done.select_nth_unstable_by(MOST_ROWS, |a, b| {
                b.slowdown().total_cmp(&a.slowdown()).then(a.task.cmp(&b.task))
            });
            done.truncate(MOST_ROWS);
        }
        done.sort_by_key(|done| done.task);
        let row = |done: &Done| {
            self.task_row(
                done.task,
                [time(done.waited), time(done.alone), time(done.took), significant(done.slowdown(), 3)],
            )
        };
        let rest = (all > MOST_ROWS)
            .then(|| format!(" The {MOST_ROWS} most slowed of {} are listed.", grouped(all)));
        let footnote =
            format!("Slowdown is the time that a task took ÷ its time alone.{}", rest.unwrap_or_default());
        let columns = ["Task", "Waited", "Alone", "Took", "Slowdown"];
        table("Results".into(), &columns, done.into_iter().map(row).collect(), footnote)
    }

    pub(super) fn history(&self) -> Table {
        let tasks = self.world.model.cluster.scenario().tasks.iter().zip(&self.world.history);
        let known = tasks.filter_map(|(task, memory)| Some((task, memory.as_ref()?)));
        let phase = |span: &Span| format!("{} {}", self.kind(span.kind), significant(span.work, 3));
        let rows = known.clone().take(MOST_ROWS).map(|(task, memory)| {
            let phases = shortened(&memory.spans.iter().map(phase).collect::<Vec<_>>().join(", "), 120);
            let source = if memory.is_new { "new" } else { "saved" };
            let cells = vec![shortened(&task.name, 40), phases, grouped(memory.runs), source.into()];
            TableRow { cells, ..TableRow::default() }
        });
        let rows: Vec<TableRow> = rows.collect();
        let footnote = format!(
            "A task is remembered if the monitor saw it run alone. The learning policy reads this.{}",
            listed(rows.len(), known.count())
        );
        table("History".into(), &["Task", "Phases and their work", "Runs", "State"], rows, footnote)
    }
}
