//! Checks a finished schedule in which tasks arrive over time and share machines.

use super::{Outcome, Run, Schedule};
use crate::base::instant::{earlier, rounding, same_instant, slack};
use crate::base::number::less;
use crate::scenario::{Cluster, MachineId, Precedence, Task, TaskId, obstacle};
use std::collections::{BTreeMap, BTreeSet};

/// The parts of the scenario that a lab promises to honour.
#[derive(Clone, Copy)]
pub struct Sharing {
    pub room: Room,
    pub eligibility: bool,
    pub outages: bool,
    pub precedence: bool,
    /// A task's runs last, together, exactly as long as the scenario says. If not, a task may be slowed, but never sped up.
    pub durations: bool,
}

#[derive(Clone, Copy)]
pub enum Room {
    /// Cores, memory and resources, and slots, of which a machine has this many unless it says.
    Resources { default_slots: Option<u32> },
    /// Slots alone.
    Slots { default_slots: u32 },
    /// The cores, memory and resources of all the machines that are up, at their mean speed.
    Pool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Breach {
    UnknownId,
    /// Each task must end once: done, running or unscheduled.
    Endings {
        task: TaskId,
        count: usize,
    },
    Ineligible(TaskId),
    BeforeArrival(TaskId),
    BeforePredecessor(TaskId),
    WrongTimes(TaskId),
    InTwoPlaces(TaskId),
    DuringOutage(TaskId),
    Overfull {
        machine: MachineId,
        time: f64,
        resource: String,
    },
}

pub fn check_shared(cluster: &Cluster, schedule: &Schedule, sharing: Sharing) -> Vec<Breach> {
    let is_pool = matches!(sharing.room, Room::Pool);
    let is_machine =
        |id: MachineId| if is_pool { id == MachineId::POOL } else { id.index() < cluster.machines().len() };
    let is_task = |id: TaskId| id.index() < cluster.tasks().len();
    if !schedule.runs.iter().all(|run| is_task(run.task) && is_machine(run.machine))
        || !schedule.unscheduled.iter().all(|left| is_task(left.task))
    {
        return vec![Breach::UnknownId];
    }
    let mut breaches = histories(cluster, schedule, sharing);
    let mut by_machine: BTreeMap<MachineId, Vec<Run>> = BTreeMap::new();
    let mut evicted = BTreeSet::new();
    for run in &schedule.runs {
        breaches.extend(wrong_run(cluster, run, sharing, evicted.contains(&run.task)));
        evicted.extend((run.outcome == Outcome::Evicted).then_some(run.task));
        by_machine.entry(run.machine).or_default().push(*run);
    }
    breaches
        .extend(by_machine.iter().filter_map(|(&machine, runs)| overfull(cluster, machine, runs, sharing)));
    breaches
}

fn histories(cluster: &Cluster, schedule: &Schedule, sharing: Sharing) -> Vec<Breach> {
    let mut endings = vec![0; cluster.tasks().len()];
    let mut done_at = vec![f64::INFINITY; endings.len()];
    schedule.unscheduled.iter().for_each(|left| endings[left.task.index()] += 1);
    let mut runs = schedule.runs.clone();
    runs.sort_by(|a, b| {
        a.task.cmp(&b.task).then(a.start.total_cmp(&b.start)).then(a.finish.total_cmp(&b.finish))
    });
    let is_last = |run: &Run| matches!(run.outcome, Outcome::Done | Outcome::Running);
    for run in runs.iter().filter(|run| is_last(run)) {
        endings[run.task.index()] += 1;
        done_at[run.task.index()] = run.finish;
    }
    let miscounted = cluster.tasks().zip(endings).filter(|&(_, count)| count != 1);
    let mut breaches: Vec<_> = miscounted.map(|(task, count)| Breach::Endings { task, count }).collect();
    let clashes = |pair: &&[Run]| pair[0].task == pair[1].task && earlier(pair[1].start, pair[0].finish);
    breaches.extend(runs.windows(2).filter(clashes).map(|pair| Breach::InTwoPlaces(pair[0].task)));
    let is_wrong = |life: &&[Run]| {
        let goes_on_after_end = life[..life.len() - 1].iter().any(is_last) && is_preempted(life);
        goes_on_after_end
            || if sharing.durations { misses_its_time(cluster, life) } else { skips_work(cluster, life) }
    };
    let lives = runs.chunk_by(|a, b| a.task == b.task);
    breaches.extend(lives.filter(is_wrong).map(|life| Breach::WrongTimes(life[0].task)));
    if sharing.precedence {
        let precedence = Precedence::new(cluster);
        let ready_at =
            |row| precedence.predecessors(row).map(|task| done_at[task.index()]).fold(0.0, f64::max);
        let ready: Vec<f64> = (0..cluster.scenario().tasks.len()).map(ready_at).collect();
        let early = runs.iter().filter(|run| earlier(run.start, ready[cluster.task_row(run.task)]));
        breaches.extend(early.map(|run| Breach::BeforePredecessor(run.task)));
    }
    breaches
}

fn is_preempted(life: &[Run]) -> bool {
    life.iter().any(|run| run.outcome == Outcome::Preempted)
}

/// Whether a task is done after runs that are, together, more or less than all of it. Each preempted run does
/// its share of the task at its own machine's pace.
fn misses_its_time(cluster: &Cluster, life: &[Run]) -> bool {
    let Some(last) = life.iter().find(|run| run.outcome == Outcome::Done) else { return false };
    let seconds = |run: &Run| match run.machine {
        MachineId::POOL => {
            let speeds: f64 = cluster.machines().map(|machine| cluster.machine(machine).speed).sum();
            Some(cluster.task(run.task).total_work()? * cluster.machines().len() as f64 / speeds)
        }
        machine => cluster.seconds(run.task, machine),
    };
    let Some(whole) = seconds(last) else { return true };
    let mut left = whole;
    let mut allowance = 0.0;
    for run in life.iter().filter(|run| run.outcome == Outcome::Preempted) {
        let Some(pace) = seconds(run).filter(|&own| own > 0.0).map(|own| whole / own) else { return true };
        left -= (run.finish - run.start) * pace;
        allowance += rounding(run.finish) * pace;
    }
    !same_instant(last.start + left, last.finish) && (last.start + left - last.finish).abs() > allowance
}

/// Whether a task is done in less time than its runs would need at full speed.
fn skips_work(cluster: &Cluster, life: &[Run]) -> bool {
    let share = |run: &Run| {
        let seconds = cluster.seconds(run.task, run.machine).filter(|&seconds| seconds > 0.0)?;
        // Each phase may end at an instant that is a little early.
        let allowance = slack(run.finish) * (cluster.task(run.task).phases.len() + 1) as f64;
        Some((run.finish - run.start + allowance) / seconds)
    };
    let kept =
        life.iter().filter(|run| matches!(run.outcome, Outcome::Done | Outcome::Moved | Outcome::Preempted));
    life.iter().any(|run| run.outcome == Outcome::Done && run.machine != MachineId::POOL)
        && kept.map(share).sum::<Option<f64>>().is_some_and(|progress| less(progress, 1.0))
}

/// A real cluster's pod keeps the node that it is running on, whatever its rules say, and after an eviction it is bound to none.
fn is_eligible(cluster: &Cluster, run: &Run, was_evicted: bool) -> bool {
    let task = cluster.task(run.task);
    if was_evicted && task.kubernetes.is_some() {
        return obstacle(&Task { node: None, ..task.clone() }, cluster.machine(run.machine)).is_none()
            || cluster.obstacle(run.task, run.machine).is_none();
    }
    (task.is_running() && task.node == Some(cluster.machine_name(run.machine)))
        || cluster.obstacle(run.task, run.machine).is_none()
}

fn wrong_run(cluster: &Cluster, run: &Run, sharing: Sharing, was_evicted: bool) -> Option<Breach> {
    let (task, is_pool) = (cluster.task(run.task), run.machine == MachineId::POOL);
    let meets_outage = || {
        let mut outages = cluster.machine(run.machine).outages.iter();
        outages.any(|outage| earlier(run.start, outage.to) && earlier(outage.from, run.finish))
    };
    if earlier(run.start, task.arrival) {
        Some(Breach::BeforeArrival(run.task))
    } else if earlier(run.finish, run.start) || run.finish.is_finite() == (run.outcome == Outcome::Running) {
        Some(Breach::WrongTimes(run.task))
    } else if sharing.eligibility && !is_pool && !is_eligible(cluster, run, was_evicted) {
        Some(Breach::Ineligible(run.task))
    } else {
        (sharing.outages && !is_pool && meets_outage()).then_some(Breach::DuringOutage(run.task))
    }
}

/// Use can pass capacity only when a run starts or an outage begins, so those are the instants to look at.
pub(super) fn overfull(
    cluster: &Cluster,
    machine: MachineId,
    runs: &[Run],
    sharing: Sharing,
) -> Option<Breach> {
    let members: Vec<MachineId> =
        if machine == MachineId::POOL { cluster.machines().collect() } else { vec![machine] };
    let outages = members.iter().flat_map(|&member| &cluster.machine(member).outages);
    let mut instants: Vec<f64> =
        runs.iter().map(|run| run.start).chain(outages.map(|outage| outage.from)).collect();
    instants.sort_by(f64::total_cmp);
    instants.dedup();
    let mut runs = runs.to_vec();
    runs.sort_by(|a, b| b.start.total_cmp(&a.start));
    let mut holding: Vec<Run> = Vec::new();
    instants.into_iter().find_map(|time| {
        while let Some(run) = runs.pop_if(|run| run.start <= time) {
            holding.push(run);
        }
        holding.retain(|run| earlier(time, run.finish));
        let is_down = |member: &&MachineId| {
            let mut outages = cluster.machine(**member).outages.iter();
            sharing.outages && outages.any(|outage| !earlier(time, outage.from) && earlier(time, outage.to))
        };
        let up: Vec<MachineId> = members.iter().filter(|member| !is_down(member)).copied().collect();
        let resource = exceeded(cluster, &up, &holding, sharing.room)?;
        Some(Breach::Overfull { machine, time, resource })
    })
}

fn exceeded(cluster: &Cluster, up: &[MachineId], holding: &[Run], room: Room) -> Option<String> {
    let machines = || up.iter().map(|&machine| cluster.machine(machine));
    let tasks = || holding.iter().map(|run| cluster.task(run.task));
    let slots = |default: Option<u32>| {
        machines().map(|machine| machine.slots.or(default).map_or(f64::INFINITY, f64::from)).sum::<f64>()
    };
    let mut amounts = match room {
        Room::Slots { default_slots } => vec![("slots", holding.len() as f64, slots(Some(default_slots)))],
        Room::Resources { default_slots } => vec![("slots", holding.len() as f64, slots(default_slots))],
        Room::Pool => Vec::new(),
    };
    if !matches!(room, Room::Slots { .. }) {
        let memory = machines().map(|machine| machine.memory.unwrap_or(f64::INFINITY)).sum();
        amounts.push(("memory", tasks().map(|task| task.memory).sum(), memory));
        amounts.push((
            "cores",
            tasks().map(|task| task.cores).sum(),
            machines().map(|machine| machine.cores).sum(),
        ));
        let mut needs: BTreeMap<&str, f64> = BTreeMap::new();
        tasks()
            .flat_map(|task| &task.needs)
            .for_each(|(name, amount)| *needs.entry(name).or_default() += amount);
        let there = |name: &str| machines().filter_map(|machine| machine.resources.get(name)).sum();
        amounts.extend(needs.into_iter().map(|(name, used)| (name, used, there(name))));
    }
    // Pods that a real cluster is running may overfill their node, but no other may take of what is short.
    let takes = |task: &Task, name: &str| match name {
        "slots" => true,
        "cores" => task.cores > 0.0,
        "memory" => task.memory > 0.0,
        _ => task.needs.get(name).is_some_and(|&amount| amount > 0.0),
    };
    let is_taken = |name| tasks().any(|task| !task.is_running() && takes(task, name));
    amounts
        .into_iter()
        .find(|&(name, used, there)| less(there, used) && is_taken(name))
        .map(|(name, ..)| name.to_owned())
}
