//! What stays fixed through a run: the matrix, each task's phases, and the tasks that cannot run.

use super::matrix::{Kind, Matrix};
use crate::base::problem::Problem;
use crate::base::words::{choose_from, grouped, joined, quoted, shortened};
use crate::labs::ignored::{self, Field};
use crate::labs::waits::Waits;
use crate::scenario::settings::colocate::{ColocateSettings, DEFAULT_SLOTS};
use crate::scenario::{Cluster, MachineId, Phase, Scenario, Task, TaskId};
use crate::schedule::Unscheduled;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

const MOST_TASKS: usize = 200_000;
const MOST_HOSTS: usize = 2_000;
const MOST_SLOTS: usize = 128;
const MOST_PHASES: usize = 1_000;

/// A phase, with its kind looked up.
#[derive(Clone, Copy)]
pub struct Span {
    pub kind: Kind,
    pub work: f64,
}

/// A row of the scenario's tasks.
pub struct Row {
    /// Never empty. Each has some work, and another kind than the one before.
    pub spans: Vec<Span>,
    pub work: f64,
    /// The task's work for each unit of its spans, unless it has `times`.
    scale: Option<f64>,
    pub copies: Range<u32>,
    pub can_run: bool,
}

pub struct Model {
    pub cluster: Cluster,
    pub matrix: Matrix,
    pub rows: Vec<Row>,
    /// The rows that can run, as they arrive.
    pub arrivals: Vec<usize>,
    pub first_arrival: f64,
    pub unscheduled: Vec<Unscheduled>,
    pub notes: Vec<String>,
}

impl Model {
    pub fn new(cluster: Cluster, waits: &Waits) -> Result<Self, Problem> {
        let scenario = cluster.scenario();
        let matrix = Matrix::new(&scenario.colocate);
        check_limits(&cluster)?;
        check_kinds(scenario, &matrix)?;
        let mut rows: Vec<Row> = Vec::new();
        for task in &scenario.tasks {
            // Only the shares count, since `pace` stretches them to the task's time on each host.
            let mut spans = spans(&task.phases, &matrix);
            if spans.is_empty() {
                let kind = task.phases.first().map_or(&task.kind, |first| &first.kind);
                spans.push(Span { kind: matrix.find(kind).unwrap_or(0), work: 1.0 });
            }
            let first = rows.last().map_or(0, |row| row.copies.end);
            let work: f64 = spans.iter().map(|span| span.work).sum();
            let scale = task.total_work().filter(|_| task.times.is_empty()).map(|total| total / work);
            rows.push(Row { spans, work, scale, copies: first..first + task.count, can_run: task.count > 0 });
        }
        let mut unscheduled = cannot_run(&cluster, &rows);
        waits.strand(&cluster, &mut unscheduled);
        unscheduled.iter().for_each(|left| rows[cluster.task_row(left.task)].can_run = false);
        let mut arrivals: Vec<usize> = (0..rows.len()).filter(|&row| rows[row].can_run).collect();
        arrivals.sort_by(|&a, &b| scenario.tasks[a].arrival.total_cmp(&scenario.tasks[b].arrival));
        Ok(Self {
            notes: notes(scenario),
            first_arrival: cluster.first_arrival(),
            matrix,
            rows,
            arrivals,
            unscheduled,
            cluster,
        })
    }

    pub fn settings(&self) -> &ColocateSettings {
        &self.cluster.scenario().colocate
    }

    pub fn row(&self, task: TaskId) -> &Row {
        &self.rows[self.cluster.task_row(task)]
    }

    pub fn slots(&self, host: MachineId) -> usize {
        self.cluster.machine(host).slots.unwrap_or(DEFAULT_SLOTS) as usize
    }

    pub fn is_eligible(&self, task: TaskId, host: MachineId) -> bool {
        self.cluster.obstacle(task, host).is_none()
    }

    /// The seconds that a unit of the task's spans takes there, alone; 0 if its `times` leave the host out.
    pub fn pace(&self, task: TaskId, host: MachineId) -> f64 {
        let row = self.row(task);
        match row.scale {
            Some(scale) => scale / self.cluster.machine(host).speed,
            None => self.cluster.seconds(task, host).unwrap_or(0.0) / row.work,
        }
    }

    pub fn runnable(&self) -> usize {
        self.cluster.tasks().len() - self.unscheduled.len()
    }
}

/// Without the phases that are too slight to divide by, and with neighbours of one kind joined.
pub fn spans(phases: &[Phase], matrix: &Matrix) -> Vec<Span> {
    let mut spans = Vec::new();
    for phase in phases.iter().filter(|phase| phase.work > 1e-100) {
        extend(&mut spans, Span { kind: matrix.find(&phase.kind).unwrap_or(0), work: phase.work });
    }
    spans
}

pub fn extend(spans: &mut Vec<Span>, span: Span) {
    match spans.last_mut() {
        Some(last) if last.kind == span.kind => last.work += span.work,
        _ => spans.push(span),
    }
}

fn check_limits(cluster: &Cluster) -> Result<(), Problem> {
    let check = |place: &dyn Fn() -> String, count: usize, most: usize, nouns: &str| {
        if count <= most {
            return Ok(());
        }
        let cause = format!("{} {nouns} are more than Colocate's limit of {}", grouped(count), grouped(most));
        Err(Problem::new(place(), cause, format!("Use fewer {nouns}")))
    };
    let (scenario, tasks) = (cluster.scenario(), cluster.tasks().len());
    check(&|| "tasks".into(), tasks, MOST_TASKS, "tasks")?;
    check(&|| "machines".into(), cluster.machines().len(), MOST_HOSTS, "machines")?;
    // Slots that can never fill do no harm.
    for (row, machine) in scenario.machines.iter().enumerate().filter(|_| tasks > MOST_SLOTS) {
        check(
            &|| format!("machines[{row}].slots"),
            machine.slots.unwrap_or(0) as usize,
            MOST_SLOTS,
            "slots",
        )?;
    }
    for (row, task) in scenario.tasks.iter().enumerate() {
        check(&|| format!("tasks[{row}].phases"), task.phases.len(), MOST_PHASES, "phases")?;
    }
    Ok(())
}

fn check_kinds(scenario: &Scenario, matrix: &Matrix) -> Result<(), Problem> {
    let is_unknown = |kind: &str| matrix.find(kind).is_none();
    let in_phases = |owner: &dyn Fn() -> String, phases: &[Phase]| -> Vec<(String, String)> {
        let unknown = phases.iter().enumerate().filter(|(_, phase)| is_unknown(&phase.kind));
        unknown.map(|(at, phase)| (format!("{}.phases[{at}].kind", owner()), phase.kind.clone())).collect()
    };
    let mut faults = Vec::new();
    let tasks = scenario.tasks.iter().enumerate();
    for (row, task) in tasks.filter(|(_, task)| task.count > 0 && !task.is_service()) {
        if task.phases.is_empty() && is_unknown(&task.kind) {
            faults.push((format!("tasks[{row}].kind"), task.kind.clone()));
        }
        faults.extend(in_phases(&|| format!("tasks[{row}]"), &task.phases));
    }
    for (name, profile) in &scenario.colocate.history {
        faults.extend(in_phases(&|| format!("colocate.history.{}", shortened(name, 60)), &profile.phases));
    }
    let Some(((place, kind), rest)) = faults.split_first() else { return Ok(()) };
    let mut cause = format!("the matrix has no kind {}", quoted(kind));
    if !rest.is_empty() {
        let mut named: Vec<String> =
            rest.iter().take(5).map(|(place, kind)| format!("{} at {place}", quoted(kind))).collect();
        named.extend((rest.len() > 5).then(|| format!("{} more", grouped(rest.len() - 5))));
        cause += &format!("; it also lacks {}", joined(&named, "and"));
    }
    let known = scenario.colocate.kinds();
    Err(Problem::new(
        place,
        cause,
        format!("{}, or add the kind to colocate.matrix", choose_from(kind, &known)),
    ))
}

fn cannot_run(cluster: &Cluster, rows: &[Row]) -> Vec<Unscheduled> {
    let nowhere = |task| {
        let is_homeless = cluster.machines().all(|host| cluster.obstacle(task, host).is_some());
        is_homeless.then(|| Rc::from(cluster.why_nowhere(task)))
    };
    // A log has many rows and few sizes.
    let mut by_size: BTreeMap<(u64, u64), Option<Rc<str>>> = BTreeMap::new();
    let mut unscheduled = Vec::new();
    for (row, task) in rows.iter().zip(&cluster.scenario().tasks).filter(|(row, _)| row.can_run) {
        let first = TaskId(row.copies.start);

        let reason = if task.is_service() {
            Some("it has no work, times or phases, so it is a service that never finishes".into())
        } else if asks_only_for_room(task) {
            let size = (task.cores.to_bits(), task.memory.to_bits());
            by_size.entry(size).or_insert_with(|| nowhere(first)).clone()
        } else {
            nowhere(first)
        };
        if let Some(reason) = reason {
            let left_out = |id| Unscheduled { task: TaskId(id), reason: reason.clone() };
            unscheduled.extend(row.copies.clone().map(left_out));
        }
    }
    unscheduled
}

/// Whether its cores and memory alone decide where it may run.
fn asks_only_for_room(task: &Task) -> bool {
    let Task { needs, times, rules, tolerations, node, .. } = task;
    needs.is_empty() && times.is_empty() && rules.is_empty() && tolerations.is_empty() && node.is_none()
}

fn notes(scenario: &Scenario) -> Vec<String> {
    use Field::*;
    let unread = [
        Price,
        Bandwidth,
        Startup,
        Billing,
        Outages,
        Size,
        Deadline,
        Priority,
        Value,
        Stream,
        PreferredRules,
    ];
    let mut notes = ignored::notes(scenario, "Colocate", &unread);
    if scenario.tasks.iter().any(|task| task.cores != 1.0 || task.memory > 0.0 || !task.needs.is_empty()) {
        notes.push(
            "Colocate counts slots; cores, memory and needs decide only which hosts a task may use.".into(),
        );
    }
    notes
}
