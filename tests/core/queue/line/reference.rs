//! The shared line again, with no index and no clock: every question is answered by looking at every task.
//! It shares no code with the lab. Its numbers must be halves, quarters and so on, which add up exactly.

use beamlab::scenario::{Cluster, MachineId, Precedence, TaskId};

#[derive(Clone, Copy, PartialEq, Default)]
enum Stage {
    #[default]
    Outside,
    Waiting,
    Running,
    Done,
}

#[derive(Clone, Copy, Default)]
struct Task {
    stage: Stage,
    /// Where and when it runs, last ran or is reserved.
    machine: usize,
    start: f64,
    is_reserved: bool,
    work_done: f64,
    level: usize,
    slice_used: f64,
    ticket: u32,
}

/// Task, machine, start and finish.
pub type Run = (u32, u32, f64, f64);
/// Task, machine, from and to.
type Booking = (usize, usize, f64, f64);

struct World<'a> {
    cluster: &'a Cluster,
    policy: &'a str,
    now: f64,
    tasks: Vec<Task>,
    tickets: u32,
    /// Those that were interrupted at this instant, as they ran.
    stopped: Vec<(usize, Task)>,
    runs: Vec<Run>,
}

fn least<T: PartialOrd>(items: impl Iterator<Item = T>) -> Option<T> {
    items.min_by(|a, b| a.partial_cmp(b).unwrap())
}

impl World<'_> {
    fn given(&self, task: usize) -> &beamlab::scenario::Task {
        self.cluster.task(TaskId(task as u32))
    }

    fn machine(&self, machine: usize) -> &beamlab::scenario::Machine {
        self.cluster.machine(MachineId(machine as u32))
    }

    fn eligible(&self, task: usize) -> Vec<usize> {
        let all =
            self.cluster.machines().filter(|&id| self.cluster.obstacle(TaskId(task as u32), id).is_none());
        let mut machines: Vec<usize> = all.map(MachineId::index).collect();
        machines.sort_by(|&a, &b| self.machine(b).speed.total_cmp(&self.machine(a).speed));
        machines
    }

    fn estimate(&self, task: usize, machine: usize) -> f64 {
        (self.given(task).work.unwrap() / self.machine(machine).speed)
            .max(self.given(task).estimate.unwrap_or(0.0))
    }

    fn slices(&self) -> Vec<f64> {
        let settings = &self.cluster.scenario().queue;
        match self.policy {
            "time-slice" => vec![settings.quantum],
            "mlfq" => settings.levels.clone(),
            _ => vec![f64::INFINITY],
        }
    }

    fn owner(&self, task: usize) -> String {
        self.given(task).labels.get("user").cloned().unwrap_or(format!("#{task}"))
    }

    fn rank(&self, task: usize) -> f64 {
        let fastest = self.eligible(task)[0];
        match self.policy {
            "sjf" => self.estimate(task, fastest),
            "srtf" => self.estimate(task, fastest) - self.tasks[task].work_done / self.machine(fastest).speed,
            "priority" => self.given(task).priority.into(),
            "mlfq" => self.tasks[task].level as f64,
            "drf" => {
                let running =
                    (0..self.tasks.len()).filter(|&other| self.tasks[other].stage == Stage::Running);
                let own = running.filter(|&other| self.owner(other) == self.owner(task));
                let used = own.fold([0.0; 3], |sum, other| add(sum, self.needs(other)));
                let total =
                    (0..self.cluster.machines().len()).fold([0.0; 3], |sum, id| add(sum, self.has(id)));
                (0..3).map(|kind| used[kind] / total[kind]).fold(0.0, f64::max)
            }
            _ => 0.0,
        }
    }

    fn needs(&self, task: usize) -> [f64; 3] {
        let task = self.given(task);
        [task.cores, task.memory, task.needs.get("gpu").copied().unwrap_or(0.0)]
    }

    fn has(&self, machine: usize) -> [f64; 3] {
        let machine = self.machine(machine);
        [
            machine.cores,
            machine.memory.unwrap_or(f64::INFINITY),
            machine.resources.get("gpu").copied().unwrap_or(0.0),
        ]
    }

    fn in_order(&self, stage: Stage) -> Vec<usize> {
        let tasks = (0..self.tasks.len()).filter(|&task| self.tasks[task].stage == stage);
        let mut keys: Vec<_> = tasks
            .map(|task| (self.rank(task), self.tasks[task].ticket, self.given(task).arrival, task))
            .collect();
        keys.sort_by(|a, b| a.partial_cmp(b).unwrap());
        keys.into_iter().map(|key| key.3).collect()
    }

    fn holds(&self, machine: usize, tasks: impl Iterator<Item = usize>) -> bool {
        let (count, used) =
            tasks.fold((0, [0.0; 3]), |(count, sum), task| (count + 1, add(sum, self.needs(task))));
        (0..3).all(|kind| used[kind] <= self.has(machine)[kind])
            && count <= self.machine(machine).slots.unwrap_or(999)
    }

    fn fits_without(&self, task: usize, machine: usize, gone: &[usize]) -> bool {
        let there = |&other: &usize| {
            self.tasks[other].stage == Stage::Running && self.tasks[other].machine == machine
        };
        self.holds(
            machine,
            (0..self.tasks.len()).filter(there).filter(|other| !gone.contains(other)).chain([task]),
        )
    }

    fn room_for(&self, task: usize) -> Option<usize> {
        self.eligible(task).into_iter().find(|&machine| self.fits_without(task, machine, &[]))
    }

    fn bookings(&self) -> Vec<Booking> {
        let booked =
            self.tasks.iter().enumerate().filter(|(_, own)| own.stage == Stage::Running || own.is_reserved);
        booked
            .map(|(task, own)| (task, own.machine, own.start, own.start + self.estimate(task, own.machine)))
            .collect()
    }

    fn earliest_on(&self, task: usize, machine: usize, bookings: &[Booking]) -> f64 {
        let here = || bookings.iter().filter(move |booking| booking.1 == machine);
        let is_free = |&from: &f64| {
            let within = here()
                .map(|booking| booking.2)
                .filter(|&at| from < at && at < from + self.estimate(task, machine));
            within.chain([from]).all(|at| {
                self.holds(
                    machine,
                    here().filter(|other| other.2 <= at && at < other.3).map(|other| other.0).chain([task]),
                )
            })
        };
        least(here().map(|booking| booking.3).chain([self.now]).filter(is_free)).unwrap()
    }

    fn earliest(&self, task: usize) -> (f64, usize) {
        let machines = self.eligible(task).into_iter().enumerate();
        let offers =
            machines.map(|(tie, machine)| (self.earliest_on(task, machine, &self.bookings()), tie, machine));
        least(offers).map(|(time, _, machine)| (time, machine)).unwrap()
    }

    fn take_ticket(&mut self, task: usize) {
        self.tickets += u32::from(self.slices()[0].is_finite());
        self.tasks[task].ticket = self.tickets;
    }

    fn stop(&mut self, task: usize) {
        self.stopped.push((task, self.tasks[task]));
        self.tasks[task].stage = Stage::Waiting;
    }

    fn start(&mut self, task: usize, machine: usize) {
        let there = || self.stopped.iter().filter(|(_, own)| own.machine == machine);
        let start = if let Some(&(_, own)) = there().find(|(other, _)| *other == task) {
            self.stopped.retain(|(other, _)| *other != task);
            own.start
        } else {
            let running = self
                .in_order(Stage::Running)
                .into_iter()
                .filter(|&other| self.tasks[other].machine == machine);
            let is_free = self.holds(machine, running.chain(there().map(|(other, _)| *other)).chain([task]));
            self.now + if is_free { 0.0 } else { self.cluster.scenario().queue.switch }
        };
        self.tasks[task] =
            Task { stage: Stage::Running, machine, start, is_reserved: false, ..self.tasks[task] };
    }

    fn interrupt_for(&mut self, head: usize) -> Option<(usize, usize)> {
        let mut gone = Vec::new();
        let behind = self
            .in_order(Stage::Running)
            .into_iter()
            .rev()
            .filter(|&other| self.rank(other) > self.rank(head));
        let machine = behind
            .inspect(|&other| gone.push(other))
            .map(|other| self.tasks[other].machine)
            .collect::<Vec<_>>();
        let count = (1..=gone.len()).find(|&count| {
            self.eligible(head).contains(&machine[count - 1])
                && self.fits_without(head, machine[count - 1], &gone[..count])
        })?;
        let machine = machine[count - 1];
        gone.truncate(count);
        for index in (0..count).rev() {
            let spared = gone.remove(index);
            if !self.fits_without(head, machine, &gone) {
                gone.push(spared);
            }
        }
        gone.into_iter().for_each(|victim| self.stop(victim));
        Some((head, machine))
    }

    fn backfill(&self, line: &[usize]) -> Option<(usize, usize)> {
        let (reserved, there) = self.earliest(line[0]);
        let pairs = line[1..]
            .iter()
            .flat_map(|&task| self.eligible(task).into_iter().map(move |machine| (task, machine)));
        pairs.into_iter().find(|&(task, machine)| {
            let with_it =
                [self.bookings(), vec![(task, machine, self.now, self.now + self.estimate(task, machine))]]
                    .concat();
            self.fits_without(task, machine, &[]) && self.earliest_on(line[0], there, &with_it) == reserved
        })
    }

    fn next_start(&mut self) -> Option<(usize, usize)> {
        let line = self.in_order(Stage::Waiting);
        let head = *line.first()?;
        let with_room = |task: usize| Some((task, self.room_for(task)?));
        match self.policy {
            "conservative" => line
                .into_iter()
                .find(|&task| self.tasks[task].start == self.now)
                .map(|task| (task, self.tasks[task].machine)),
            "drf" => {
                let is_next = |&task: &usize| {
                    line.iter().find(|&&other| self.owner(other) == self.owner(task)) == Some(&task)
                };
                line.iter().copied().filter(is_next).find_map(with_room)
            }
            "easy" => with_room(head).or_else(|| self.backfill(&line)),
            "priority" if !self.cluster.scenario().queue.preempt => with_room(head),
            "srtf" | "mlfq" | "priority" => with_room(head).or_else(|| self.interrupt_for(head)),
            _ => with_room(head),
        }
    }

    fn reserve(&mut self, has_reservation: bool) {
        for task in self.in_order(Stage::Waiting) {
            if self.tasks[task].is_reserved == has_reservation {
                self.tasks[task].is_reserved = false;
                let (start, machine) = self.earliest(task);
                assert!(
                    !has_reservation || start <= self.tasks[task].start,
                    "a reservation is never put back"
                );
                self.tasks[task] = Task { start, machine, is_reserved: true, ..self.tasks[task] };
            }
        }
    }

    fn instant(&mut self, by_arrival: &[usize], precedence: &Precedence) {
        let (now, slices) = (self.now, self.slices());
        let mut is_any_early = false;
        for task in self.in_order(Stage::Running) {
            let Task { machine, start, work_done, .. } = self.tasks[task];
            if Some(work_done) == self.given(task).work {
                is_any_early |= now < start + self.estimate(task, machine);
                self.tasks[task].stage = Stage::Done;
                self.runs.push((task as u32, machine as u32, start, now));
            }
        }
        for &task in by_arrival {
            let mut awaited = precedence.predecessors(self.cluster.task_row(TaskId(task as u32)));
            let is_ready = awaited.all(|other| self.tasks[other.index()].stage == Stage::Done);
            if self.tasks[task].stage == Stage::Outside && self.given(task).arrival <= now && is_ready {
                self.tasks[task].stage = Stage::Waiting;
                self.take_ticket(task);
            }
        }
        for &task in by_arrival {
            let Task { stage, level, slice_used, .. } = self.tasks[task];
            if stage == Stage::Running && slice_used == slices[level] {
                self.tasks[task] =
                    Task { level: (level + 1).min(slices.len() - 1), slice_used: 0.0, ..self.tasks[task] };
                self.take_ticket(task);
                if self.tasks.iter().any(|other| other.stage == Stage::Waiting) {
                    self.stop(task);
                }
            }
        }
        if self
            .cluster
            .scenario()
            .queue
            .boost
            .is_some_and(|boost| (now - self.cluster.first_arrival()) % boost == 0.0)
        {
            for task in [self.in_order(Stage::Running), self.in_order(Stage::Waiting)].concat() {
                if self.tasks[task].level > 0 {
                    self.tasks[task] = Task { level: 0, slice_used: 0.0, ..self.tasks[task] };
                    self.take_ticket(task);
                }
            }
        }
        if self.policy == "conservative" {
            [true, false]
                .into_iter()
                .skip(usize::from(!is_any_early))
                .for_each(|has_one| self.reserve(has_one));
        }
        while let Some((task, machine)) = self.next_start() {
            self.start(task, machine);
        }
        let ran = self.stopped.drain(..).filter(|(_, own)| own.start < now);
        self.runs.extend(ran.map(|(task, own)| (task as u32, own.machine as u32, own.start, now)));
    }

    fn move_on(&mut self) {
        let first = self.cluster.first_arrival();
        let boost = self.cluster.scenario().queue.boost;
        let mut times =
            Vec::from_iter(boost.map(|boost| first + (((self.now - first) / boost).floor() + 1.0) * boost));
        for (task, own) in self.tasks.iter().enumerate() {
            times.extend([self.given(task).arrival, own.start]);
            if own.stage == Stage::Running {
                let left = (self.given(task).work.unwrap() - own.work_done) / self.machine(own.machine).speed;
                times.push(self.now.max(own.start) + left.min(self.slices()[own.level] - own.slice_used));
            }
        }
        let next = least(times.into_iter().filter(|&time| time > self.now)).unwrap_or(self.now);
        for task in self.in_order(Stage::Running) {
            let seconds = (next - self.now.max(self.tasks[task].start)).max(0.0);
            self.tasks[task].work_done += seconds * self.machine(self.tasks[task].machine).speed;
            self.tasks[task].slice_used += seconds;
        }
        self.now = next;
    }
}

fn add(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|kind| a[kind] + b[kind])
}

/// Task by task. Every task must be able to run, and have some work.
pub fn simulate(cluster: &Cluster, policy: &str) -> Vec<Run> {
    let tasks = vec![Task::default(); cluster.tasks().len()];
    let mut by_arrival: Vec<usize> = (0..tasks.len()).collect();
    let mut world =
        World { cluster, policy, now: 0.0, tasks, tickets: 0, stopped: Vec::new(), runs: Vec::new() };
    by_arrival.sort_by(|&a, &b| world.given(a).arrival.total_cmp(&world.given(b).arrival));
    let precedence = Precedence::new(cluster);
    while world.tasks.iter().any(|task| task.stage != Stage::Done) {
        world.instant(&by_arrival, &precedence);
        world.move_on();
    }
    world.runs.sort_by_key(|run| run.0);
    world.runs
}
