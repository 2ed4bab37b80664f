//! A brute force in whole numbers over every machine and every second at which a task may start. It shares no code
//! with Plan, and covers every field for renting.

use beamlab::base::random::Random;
use serde_json::{Map, Value, json};

/// Seconds, and money at a price by the second.
pub type Outcome = (u32, u32);

#[derive(Clone, Debug)]
struct Type {
    count: usize,
    price: u32,
    /// Cores, memory, slots and GPUs.
    room: [u32; 4],
    bandwidth: Option<u32>,
    startup: u32,
    billing: u32,
    min_billing: u32,
}

#[derive(Clone, Debug)]
struct Job {
    row: usize,
    /// By type.
    times: Vec<Option<u32>>,
    demand: [u32; 4],
    size: u32,
    /// Rows, each with the MB that every copy sends.
    awaited: Vec<(usize, u32)>,
}

#[derive(Clone, Debug)]
pub struct Case {
    types: Vec<Type>,
    /// The copies of a row follow each other.
    jobs: Vec<Job>,
    shares: bool,
    pub is_rented: bool,
    is_elastic: bool,
}

#[derive(Clone, Copy)]
struct Slot {
    /// A type and a copy.
    machine: (usize, usize),
    start: u32,
    finish: u32,
}

#[derive(Default)]
pub struct Truth {
    pub front: Vec<Outcome>,
    /// Of the schedules in which no task could start a second sooner: those that all orders give.
    pub eager_front: Vec<Outcome>,
}

impl Case {
    pub fn new(seed: u32, tasks: usize) -> Self {
        let mut random = Random::new(seed, 0);
        let mut pick = |choices: &[u32]| choices[random.below(choices.len())];
        let is_elastic = pick(&[0, 0, 1]) == 1;
        let types: Vec<Type> = (0..if is_elastic { 2 } else { pick(&[2, 2, 3]) })
            .map(|index| Type {
                count: if index == 0 { pick(&[1, 1, 2]) as usize } else { 1 },
                price: pick(&[0, 1, 2, 3, 5, 5]),
                room: [
                    if index == 0 { pick(&[2, 3]) } else { pick(&[1, 2]) },
                    pick(&[2, 8]),
                    pick(&[2, 9]),
                    1,
                ],
                bandwidth: Some(pick(&[0, 1, 2])).filter(|&bandwidth| bandwidth > 0),
                startup: pick(&[0, 0, 1, 2]),
                billing: pick(&[0, 0, 0, 2, 3]),
                min_billing: pick(&[0, 0, 3, 4]),
            })
            .collect();
        let mut jobs: Vec<Job> = Vec::new();
        let is_pipeline = pick(&[0, 1, 1, 1, 1]) == 1;
        while jobs.len() < tasks {
            let row = jobs.last().map_or(0, |job| job.row + 1);
            let mut time = |index| {
                Some(pick(&[0, 1, 1, 2, 2, 3, 4])).filter(|_| index == 0 || pick(&[0, 1, 1, 1, 1]) == 1)
            };
            let times = (0..types.len()).map(&mut time).collect();
            let awaited = (0..row)
                .map(|row| (row, pick(&[0, 2, 9, 9, 9])))
                .filter(|edge| is_pipeline && edge.1 < 9)
                .collect();
            let demand = [pick(&[1, 1, 1, 2]), pick(&[0, 0, 1, 2]), 1, pick(&[0, 0, 0, 1])];
            let job = Job { row, times, demand, size: pick(&[0, 0, 0, 0, 2]), awaited };
            let copies = (pick(&[1, 1, 1, 1, 2]) as usize).min(tasks - jobs.len());
            jobs.extend(std::iter::repeat_n(job, copies));
        }
        Self { types, jobs, shares: pick(&[0, 1]) == 1, is_rented: pick(&[0, 1]) == 1, is_elastic }
    }

    pub fn json(&self) -> Value {
        self.scaled(1.0)
    }

    /// With each of its seconds this long.
    pub fn scaled(&self, second: f64) -> Value {
        let scaled = |seconds: u32| f64::from(seconds) * second;
        let machine = |(index, it): (usize, &Type)| {
            json!({
                "name": format!("m{index}"), "count": it.count, "price": 3600 * it.price, "cores": it.room[0],
                "memory": it.room[1], "slots": it.room[2], "resources": {"gpu": it.room[3]}, "bandwidth": it.bandwidth.map(|rate| f64::from(rate) / second),
                "startup": scaled(it.startup), "billing": scaled(it.billing), "min_billing": scaled(it.min_billing),
            })
        };
        let task = |copies: &[Job]| {
            let job = &copies[0];
            let times = job
                .times
                .iter()
                .enumerate()
                .filter_map(|(index, time)| Some((format!("m{index}"), json!(scaled((*time)?)))));
            let (inputs, after): (Vec<_>, Vec<_>) = job
                .awaited
                .iter()
                .map(|&(row, size)| (format!("t{row}"), json!(size)))
                .partition(|edge| edge.1 != 0);
            json!({
                "name": format!("t{}", job.row), "count": copies.len(), "times": Map::from_iter(times), "size": job.size,
                "cores": job.demand[0], "memory": job.demand[1], "needs": {"gpu": job.demand[3]},
                "inputs": Map::from_iter(inputs), "after": Vec::from_iter(after.into_iter().map(|edge| edge.0)),
            })
        };
        json!({
            "version": 1,
            "machines": Vec::from_iter(self.types.iter().enumerate().map(machine)),
            "tasks": Vec::from_iter(self.jobs.chunk_by(|a, b| a.row == b.row).map(task)),
            "plan": {
                "sharing": if self.shares { "cores" } else { "none" },
                "bill": if self.is_rented { "rented" } else { "busy" },
                "elastic": self.is_elastic,
            },
        })
    }

    pub fn brute_force(&self) -> Truth {
        let mut truth = Truth::default();
        self.extend(&mut Vec::new(), &mut truth);
        truth.front.sort();
        truth
    }

    fn seconds(&self, job: &Job, kind: usize) -> Option<u32> {
        let it = &self.types[kind];
        let time =
            job.times[kind].filter(|_| (0..4).all(|measure| job.demand[measure] <= it.room[measure]))?;
        Some(time + it.bandwidth.map_or(0, |bandwidth| job.size / bandwidth))
    }

    /// Past this, a schedule has a second in which nothing boots, runs or travels, and which could be cut out.
    fn horizon(&self) -> u32 {
        let longest =
            |job: &Job| (0..self.types.len()).filter_map(|kind| self.seconds(job, kind)).max().unwrap();
        let travel = |job: &Job| job.awaited.iter().map(|edge| edge.1).max().unwrap_or(0);
        2 + self.jobs.iter().map(|job| longest(job) + travel(job)).sum::<u32>()
    }

    fn extend(&self, slots: &mut Vec<Slot>, truth: &mut Truth) {
        let outcome = self.outcome(slots);
        if covers(&truth.eager_front, outcome) {
            return;
        }
        let task = slots.len();
        if task == self.jobs.len() {
            insert(&mut truth.front, outcome);
            let is_eager = |task: usize| {
                let Slot { machine, start, finish } = slots[task];
                start == 0
                    || !self.allows(slots, task, Slot { machine, start: start - 1, finish: finish - 1 })
            };
            if (0..task).all(is_eager) {
                insert(&mut truth.eager_front, outcome);
            }
            return;
        }
        for (kind, it) in self.types.iter().enumerate() {
            let Some(seconds) = self.seconds(&self.jobs[task], kind) else { continue };
            let in_use =
                slots.iter().filter(|slot| slot.machine.0 == kind).map(|slot| slot.machine.1 + 1).max();
            let copies = (in_use.unwrap_or(0) + 1).min(if self.is_elastic { usize::MAX } else { it.count });
            for (copy, start) in
                (0..copies).flat_map(|copy| (0..=self.horizon() - seconds).map(move |start| (copy, start)))
            {
                let slot = Slot { machine: (kind, copy), start, finish: start + seconds };
                if self.allows(slots, task, slot) {
                    slots.push(slot);
                    self.extend(slots, truth);
                    slots.pop();
                }
            }
        }
    }

    /// Whether the task may have this slot beside the other tasks' slots.
    fn allows(&self, slots: &[Slot], task: usize, slot: Slot) -> bool {
        let (job, it) = (&self.jobs[task], &self.types[slot.machine.0]);
        let others = || {
            slots.iter().zip(&self.jobs).enumerate().filter(|&(index, _)| index != task).map(|pair| pair.1)
        };
        let has_come = |(other, sender): (&Slot, &Job)| {
            let Some(&(_, size)) = job.awaited.iter().find(|edge| edge.0 == sender.row) else { return true };
            let bandwidth = [it.bandwidth, self.types[other.machine.0].bandwidth].into_iter().flatten().min();
            let travel =
                bandwidth.filter(|_| other.machine != slot.machine).map_or(0, |bandwidth| size / bandwidth);
            other.finish + travel <= slot.start
        };
        let neighbours = || others().filter(|(other, _)| other.machine == slot.machine);
        let has_room = |second: u32, measure: usize| {
            let running = neighbours().filter(|(other, _)| (other.start..other.finish).contains(&second));
            job.demand[measure] + running.map(|(_, job)| job.demand[measure]).sum::<u32>() <= it.room[measure]
        };
        slot.start >= it.startup
            && others().all(has_come)
            && match self.shares {
                true => {
                    (slot.start..slot.finish).all(|second| (0..4).all(|measure| has_room(second, measure)))
                }
                false => {
                    neighbours().all(|(other, _)| other.finish <= slot.start || slot.finish <= other.start)
                }
            }
    }

    fn outcome(&self, slots: &[Slot]) -> Outcome {
        let mut cost = 0;
        for (index, first) in slots.iter().enumerate() {
            if slots[..index].iter().any(|slot| slot.machine == first.machine) {
                continue;
            }
            let own = || slots.iter().filter(|slot| slot.machine == first.machine);
            let paid = match self.is_rented {
                true => {
                    own().map(|slot| slot.finish).max().unwrap() - own().map(|slot| slot.start).min().unwrap()
                }
                false => own()
                    .fold(0_u64, |seconds, slot| seconds | ((1 << slot.finish) - (1 << slot.start)))
                    .count_ones(),
            };
            let it = &self.types[first.machine.0];
            cost += it.price * (it.startup + paid).max(it.min_billing).next_multiple_of(it.billing.max(1));
        }
        (slots.iter().map(|slot| slot.finish).max().unwrap_or(0), cost)
    }
}

pub fn covers(front: &[Outcome], outcome: Outcome) -> bool {
    front.iter().any(|point| point.0 <= outcome.0 && point.1 <= outcome.1)
}

fn insert(front: &mut Vec<Outcome>, outcome: Outcome) {
    if !covers(front, outcome) {
        front.retain(|&point| !covers(&[outcome], point));
        front.push(outcome);
    }
}
