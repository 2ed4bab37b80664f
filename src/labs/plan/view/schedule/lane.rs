//! One machine's lane: its lease, its boot, its tasks and their transfers, and the time in which it does nothing.

use super::usage::{Item, Usage};
use super::{cores, extras};
use crate::base::order::Orderable;
use crate::base::units::{Units, exact_seconds, significant};
use crate::base::words::task_count;
use crate::picture::Tag;
use crate::picture::chart::{Bar, Key, Lane, Look, Paint, SubRows, Texture, merge};
use crate::scenario::{Bill, Cluster, CoreSharing};
use crate::schedule::Run;
use crate::schedule::bill::transfer_seconds;

pub(super) struct Painter<'a> {
    pub cluster: &'a Cluster,
    pub units: Units,
    /// By their start.
    pub critical: Vec<Run>,
    pub selected: Option<u32>,
    pub window: (f64, f64),
    /// A lane's bars of one sort.
    pub most: usize,
    pub makespan: f64,
    pub has_prices: bool,
}

pub(super) fn lease_key() -> Key {
    Key::Area(Paint::Neutral, Texture::Band, say!("rented"))
}

/// What rounding adds to the bill, drawn after the machine's last task.
pub(super) fn rounding_span(usage: &Usage) -> (f64, f64) {
    (usage.lease.ends_at, usage.lease.ends_at + usage.seconds(Item::Idle))
}

impl Painter<'_> {
    pub(super) fn is_rented(&self) -> bool {
        self.cluster.scenario().plan.bill == Bill::Rented
    }

    fn shares_cores(&self) -> bool {
        self.cluster.scenario().plan.sharing == CoreSharing::Cores
    }

    /// A machine of several cores has several rows, and so more room.
    pub(super) fn most_tasks(&self) -> usize {
        if self.shares_cores() { 5 * self.most } else { self.most }
    }

    pub(super) fn lane(&self, usage: &Usage) -> Lane {
        let machine = Tag::machine(self.cluster, usage.machine);
        let name = &machine.name;
        let overhead = |item: Item, (start, finish): (f64, f64)| {
            let look = item.look(say!(
                "{machine}, {item}: {seconds}, for {cost}.",
                machine = name,
                item = item.name(),
                seconds = exact_seconds(usage.seconds(item)),
                cost = self.units.exact_money(usage.cost(item))
            ));
            (finish > start).then_some(Bar { start, finish, look })
        };
        let boots_at = usage.lease.boots_at;
        let mut bars = Vec::new();
        if self.is_rented() {
            bars.extend(self.lease(usage, name));
            bars.extend(extras::waiting_bars(usage, name, self.window, self.most));
        } else {
            bars.extend(extras::idle_bars(usage, name, self.makespan, self.window, self.most));
        }
        bars.extend(overhead(Item::Boot, (boots_at, boots_at + usage.seconds(Item::Boot))));
        bars.extend(self.tasks(usage, name));
        bars.extend(overhead(Item::Idle, rounding_span(usage)));
        bars.extend(self.critical_path(usage));

        let cores = self.cluster.machine(usage.machine).cores;
        let name = if self.shares_cores() && cores != 1.0 {
            // A name that is too long loses its middle, and its end tells the copies apart.
            say!("{cores} cores of {machine}", machine = name, cores = significant(cores, 6))
        } else {
            name.clone()
        };
        let total = if self.has_prices { self.units.money(usage.total()) } else { String::new() };
        Lane { name, is_part: false, machine: Some(machine), bars, total }
    }

    fn lease(&self, usage: &Usage, machine: &str) -> Option<Bar> {
        let (start, finish) = (usage.lease.boots_at, rounding_span(usage).1);
        let [from, to, billed] = [start, usage.lease.ends_at, finish - start].map(exact_seconds);
        let detail = say!(
            "{machine} is rented from {from} to {to}, and billed for {billed}: {cost}.",
            machine,
            from,
            to,
            billed,
            cost = self.units.exact_money(usage.total())
        );
        let look = Look { texture: Texture::Band, detail, ..Look::default() };
        (finish > start).then_some(Bar { start, finish, look })
    }

    fn tasks(&self, usage: &Usage, machine: &str) -> Vec<Bar> {
        if !self.shares_cores() {
            return self.row(&usage.runs, machine, None, self.most);
        }
        let mut placed: Vec<(SubRows, Run)> =
            cores::sub_rows(self.cluster, &usage.runs).into_iter().zip(usage.runs.iter().copied()).collect();
        placed.order_by_key(|(rows, _)| (rows.first, rows.count));
        let rows = || placed.chunk_by(|a, b| a.0 == b.0);
        let most =
            if placed.len() > self.most_tasks() { self.most_tasks() / rows().count() } else { placed.len() };
        let row = |row: &[(SubRows, Run)]| {
            let runs: Vec<Run> = row.iter().map(|&(_, run)| run).collect();
            self.row(&runs, machine, Some(row[0].0), most)
        };
        rows().flat_map(row).collect()
    }

    /// Tasks that follow each other, and over them their transfers.
    fn row(&self, runs: &[Run], machine: &str, sub_rows: Option<SubRows>, most: usize) -> Vec<Bar> {
        let mut transfers = Vec::new();
        let mut bars = merge::bars(runs, self.window, most, span, |runs| match runs {
            [run] => {
                transfers.extend(self.transfer(run));
                self.task(run, machine)
            }
            _ => merge::many(task_count(runs.len())),
        });
        bars.extend(transfers);
        bars.iter_mut().for_each(|bar| bar.look.sub_rows = sub_rows);
        bars
    }

    fn critical_path(&self, usage: &Usage) -> Vec<Bar> {
        let runs: Vec<Run> =
            self.critical.iter().copied().filter(|run| run.machine == usage.machine).collect();
        merge::bars(&runs, self.window, self.most, span, |_| Look {
            paint: Paint::Accent,
            texture: Texture::Thin,
            detail: say!("On the critical path: any delay here delays the finish."),
            ..Look::default()
        })
    }

    pub(super) fn task(&self, run: &Run, machine: &str) -> Look {
        let tag = Tag::task(self.cluster, run.task);
        let sent = run.start + transfer_seconds(self.cluster, run.task, run.machine);
        let [length, from, to] =
            [self.cluster.seconds(run.task, run.machine).unwrap_or(0.0), sent, run.finish].map(exact_seconds);
        let task = &tag.name;
        let cores = self.cluster.task(run.task).cores;
        let detail = if self.shares_cores() && cores != 1.0 {
            let cores = significant(cores, 6);
            say!(
                "{task} on {cores} cores of {machine}: {length}, from {from} to {to}.",
                task,
                cores,
                machine,
                length,
                from,
                to
            )
        } else {
            say!("{task} on {machine}: {length}, from {from} to {to}.", task, machine, length, from, to)
        };
        Look {
            paint: Paint::Task(tag.row),
            label: tag.name.clone(),
            detail,
            is_current: self.selected == Some(tag.id),
            task: Some(tag),
            ..Look::default()
        }
    }

    fn transfer(&self, run: &Run) -> Option<Bar> {
        let seconds = transfer_seconds(self.cluster, run.task, run.machine);
        (seconds > 0.0).then(|| {
            let task = self.cluster.task_name(run.task);
            let [length, start] = [seconds, run.start].map(exact_seconds);
            let detail =
                say!("Sending the input of {task} takes {length}, from {start}.", task, length, start);
            Bar { start: run.start, finish: run.start + seconds, look: Item::Transfer.look(detail) }
        })
    }
}

fn span(run: &Run) -> (f64, f64) {
    (run.start, run.finish)
}
