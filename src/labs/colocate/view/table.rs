//! The numbers behind the latest step.

use super::context::{LONGEST_NAME, View, share};
use crate::base::measure::time;
use crate::base::order::Orderable;
use crate::base::units::significant;
use crate::base::words::{grouped, paragraph, shortened};
use crate::labs::colocate::run::{ActiveTask, Among, Done, Host, Overlap, Pick, Step};
use crate::picture::Tag;
use crate::picture::step_table::{Column, Row, StepTable, Verdict};
use crate::scenario::{MachineId, TaskId};

pub(super) const MOST_ROWS: usize = 30;

/// What became of a host or a task when a slot was filled.
#[derive(Clone, Copy)]
enum Standing {
    Chosen,
    Free,
    Waits,
    Ineligible,
    Full,
    Conflict,
}

impl Standing {
    fn ends(self, mut cells: Vec<String>) -> Row {
        let (verdict, words) = match self {
            Self::Chosen => (Verdict::Chosen, say!("chosen")),
            Self::Free => (Verdict::None, say!("free")),
            Self::Waits => (Verdict::None, say!("waits")),
            Self::Ineligible => (Verdict::RuledOut, say!("not eligible")),
            Self::Full => (Verdict::RuledOut, say!("full")),
            Self::Conflict => (Verdict::RuledOut, say!("conflict")),
        };
        cells.push(words);
        Row { verdict, ..Row::new(cells) }
    }
}

/// The first column names the rows.
pub(super) fn table(
    title: String,
    columns: impl IntoIterator<Item = String>,
    rows: Vec<Row>,
    note: String,
) -> StepTable {
    let mut titles = columns.into_iter();
    let name = titles.next().map(Column::name);
    StepTable {
        title,
        columns: name.into_iter().chain(titles.map(Column::text)).collect(),
        rows,
        note,
        ..StepTable::default()
    }
}

pub(super) fn listed(shown: usize, all: usize) -> Option<String> {
    (shown < all).then(|| say!("{shown} of {all} are listed.", shown, all = grouped(all)))
}

impl View<'_> {
    pub(super) fn numbers(&self) -> StepTable {
        match *self.step {
            Step::Start(task, pick) if pick.among == Among::Hosts => self.hosts_for(task, Some(pick.host)),
            Step::Start(task, pick) => self.tasks_for(task, pick),
            Step::Wait(task, _) => self.hosts_for(task, None),
            Step::Scored(_, ref decision) => decision.table(&self.state.model.cluster),
            Step::Review(ref review) => self.proposals(review),
            _ if self.state.is_finished() => self.results(),
            _ => self.under_way(),
        }
    }

    /// The first few, and the chosen one.
    pub(super) fn some_hosts(&self, chosen: Option<MachineId>) -> Vec<&Host> {
        let mut hosts: Vec<&Host> = self.state.hosts.iter().collect();
        hosts.order_by_key(|host| (Some(host.id) != chosen, !host.has_room()));
        hosts.truncate(MOST_ROWS);
        hosts.order_by_key(|host| host.id);
        hosts
    }

    /// The first few that waited for this host, with the one that got it.
    pub(super) fn some_waiting(&self, chosen: TaskId, pick: Pick) -> Vec<TaskId> {
        let first = self.state.queue.waiting.iter().take(MOST_ROWS - 1);
        let mut tasks: Vec<TaskId> = first.map(|waiting| waiting.task).collect();
        tasks.insert(pick.position.min(tasks.len()), chosen);
        tasks
    }

    /// The pair of kinds, and its affinity.
    fn worst_overlap(&self, worst: Option<Overlap>) -> [String; 2] {
        let Some(worst) = worst else { return ["–".into(), "–".into()] };
        [format!("{} + {}", self.kind(worst.own), self.kind(worst.theirs)), share(worst.affinity)]
    }

    /// Those that follow the names, in a table of hosts or of tasks for one start.
    fn judging_columns(&self, task: TaskId) -> impl Iterator<Item = String> {
        let overlap = self.state.knows(task).then(|| [say!("Worst overlap"), say!("Affinity")]);
        overlap.into_iter().flatten().chain([say!("Verdict")])
    }

    fn hosts_for(&self, task: TaskId, chosen: Option<MachineId>) -> StepTable {
        let state = self.state;
        let row = |host: &Host| {
            let standing = match () {
                () if chosen == Some(host.id) => Standing::Chosen,
                () if !state.model.is_eligible(task, host.id) => Standing::Ineligible,
                () if !host.has_room() => Standing::Full,
                () if !state.fits(task, host) => Standing::Conflict,
                () => Standing::Free,
            };
            let others = host.tasks.iter().map(ActiveTask::task).filter(|&other| other != task);
            let others: Vec<String> = others.map(|other| self.task(other)).collect();
            let holds =
                if others.is_empty() { say!("nothing") } else { shortened(&others.join(", "), LONGEST_NAME) };
            let mut cells = vec![self.host(host.id), holds];
            if state.knows(task) {
                let is_open = !matches!(standing, Standing::Ineligible | Standing::Full);
                cells.extend(self.worst_overlap(is_open.then(|| state.forecast(task, host)).flatten()));
            }
            standing.ends(cells)
        };
        let rows: Vec<Row> = self.some_hosts(chosen).into_iter().map(row).collect();
        let hint = match state.knows(task) {
            true => say!("An affinity is the lower of a pair's two entries."),
            false => say!("The policy knows nothing of this task's phases."),
        };
        let note = paragraph([Some(hint), listed(rows.len(), state.hosts.len())]);
        let columns = [say!("Host"), say!("Holds")].into_iter().chain(self.judging_columns(task));
        table(say!("Hosts for {task}", task = self.task(task)), columns, rows, note)
    }

    fn tasks_for(&self, chosen: TaskId, pick: Pick) -> StepTable {
        let state = self.state;
        let row = |task: TaskId| {
            let is_eligible = state.model.is_eligible(task, pick.host);
            let mut cells = vec![self.task(task)];
            if state.knows(chosen) {
                let present = state.host(pick.host).tasks.iter();
                let neighbours = present.filter(|active| is_eligible && active.task() != chosen);
                cells.extend(self.worst_overlap(state.forecast_beside(task, pick.host, neighbours)));
            }
            match () {
                () if task == chosen => Standing::Chosen.ends(cells),
                () if is_eligible => Standing::Waits.ends(cells),
                () => Standing::Ineligible.ends(cells),
            }
        };
        let rows: Vec<Row> = self.some_waiting(chosen, pick).into_iter().map(row).collect();
        let note = paragraph([
            Some(say!("In order of arrival.")),
            listed(rows.len(), state.queue.waiting.len() + 1),
        ]);
        let columns = [say!("Task")].into_iter().chain(self.judging_columns(chosen));
        table(say!("Tasks for {host}", host = self.host(pick.host)), columns, rows, note)
    }

    fn task_row(&self, task: TaskId, rest: [String; 4]) -> Row {
        Row {
            verdict: if self.watched() == Some(task) { Verdict::Chosen } else { Verdict::None },
            task: Some(Tag::task(&self.state.model.cluster, task)),
            action: Some(say!("Watch it in the monitor")),
            ..Row::new([self.task(task)].into_iter().chain(rest))
        }
    }

    fn under_way(&self) -> StepTable {
        let state = self.state;
        let row = |ActiveTask { stretch, detected, is_paused, .. }: &ActiveTask| {
            let detected = detected.map_or("–", |kind| self.kind(kind)).into();
            let rate = if *is_paused { say!("paused") } else { format!("×{}", share(stretch.rate)) };
            let host = self.host(stretch.slot.host);
            self.task_row(stretch.task, [host, self.kind(stretch.kind).into(), detected, rate])
        };
        let all = state.active_tasks().count();
        let watched = self.watched();
        let own = state.active_tasks().position(|active| Some(active.task()) == watched).unwrap_or(0);
        let rows: Vec<Row> =
            state.active_tasks().skip(own / MOST_ROWS * MOST_ROWS).take(MOST_ROWS).map(row).collect();
        let [running, waiting, done] =
            [all, state.queue.waiting.len(), state.record.done.count()].map(grouped);
        let counts = say!("{running} running, {waiting} waiting, {done} done.", running, waiting, done);
        let note = paragraph([Some(counts), listed(rows.len(), all)]);
        let columns = [say!("Task"), say!("Host"), say!("True kind"), say!("Detected"), say!("Rate")];
        table(say!("Running now"), columns, rows, note)
    }

    fn results(&self) -> StepTable {
        let mut done: Vec<&Done> = self.state.record.done.iter().collect();
        let all = done.len();
        let mut notes = vec![say!("Slowdown is the time that a task took ÷ its time alone.")];
        if all > MOST_ROWS {
            done.select_nth_unstable_by(MOST_ROWS, |a, b| {
                b.slowdown().total_cmp(&a.slowdown()).then(a.task.cmp(&b.task))
            });
            done.truncate(MOST_ROWS);
            notes.push(say!(
                "The {shown} most slowed of {all} are listed.",
                shown = MOST_ROWS,
                all = grouped(all)
            ));
        }
        done.order_by_key(|done| done.task);
        let row = |done: &Done| {
            let slowdown = significant(done.slowdown(), 3);
            self.task_row(done.task, [time(done.waited), time(done.alone), time(done.took), slowdown])
        };
        let columns = [say!("Task"), say!("Waited"), say!("Alone"), say!("Took"), say!("Slowdown")];
        table(say!("Results"), columns, done.into_iter().map(row).collect(), paragraph(notes))
    }
}
