//! Random problems that mix data, shared cores, leases, minimum charges and elastic counts, and the textbook's
//! policies done the slow way: in whole seconds, trying one second after another.

use crate::support;
use beamlab::scenario::Scenario;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Map, Value, json};
use std::cmp::Reverse;

#[derive(Clone, Debug)]
struct Kind {
    cores: u64,
    /// It decides no time, and only weighs the machines in `best-first`'s estimate.
    speed: u64,
    price_a_second: u64,
    bandwidth: Option<u64>,
    startup: u64,
    billing: u64,
    min_billing: u64,
}

#[derive(Clone, Debug)]
struct Task {
    cores: u64,
    /// By kind.
    times: Vec<Option<u64>>,
    /// By task: the MB that it takes from there, if it waits for it.
    inputs: Vec<Option<u64>>,
}

#[derive(Clone, Debug)]
pub struct Case {
    kinds: Vec<Kind>,
    tasks: Vec<Task>,
    shares_cores: bool,
    is_rented: bool,
    is_elastic: bool,
}

/// A kind and a copy.
type Machine = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub task: usize,
    machine: Machine,
    pub start: u64,
    finish: u64,
}

pub fn cases(most_tasks: usize) -> impl Strategy<Value = Case> {
    let bill = (select(vec![0, 0, 3]), select(vec![0, 0, 5]), select(vec![0, 0, 12]));
    let kind = (1..=3u64, 1..=2u64, 0..=4u64, prop::option::weighted(0.8, 1..=3u64), bill).prop_map(
        |(cores, speed, price_a_second, bandwidth, (startup, billing, min_billing))| Kind {
            cores,
            speed,
            price_a_second,
            bandwidth,
            startup,
            billing,
            min_billing,
        },
    );
    let times = prop::collection::vec(prop::option::weighted(0.85, 1..=9u64), 3);
    let inputs = prop::collection::vec(prop::option::weighted(0.35, select(vec![0, 6, 12])), most_tasks);
    let task = (1..=2u64, times, inputs).prop_map(|(cores, times, inputs)| Task { cores, times, inputs });
    let flags = (any::<[bool; 3]>(), prop::bool::weighted(0.25), prop::bool::weighted(0.8));
    (prop::collection::vec(kind, 1..=3), prop::collection::vec(task, 1..=most_tasks), flags).prop_map(
        |(kinds, mut tasks, ([shares_cores, is_rented, is_backwards], is_elastic, waits))| {
            let count = tasks.len();
            for (index, task) in tasks.iter_mut().enumerate() {
                // Each task has a machine.
                let home = index % kinds.len();
                task.times[home].get_or_insert(4);
                task.cores = task.cores.min(kinds[home].cores);
                task.inputs.truncate(count);
                for (other, input) in task.inputs.iter_mut().enumerate() {
                    *input = input.filter(|_| waits && other != index && (other > index) == is_backwards);
                }
            }
            Case { kinds, tasks, shares_cores, is_rented, is_elastic }
        },
    )
}

/// Far coarser than rounding errors, and far finer than any true difference.
fn whole(rank: f64) -> u64 {
    (rank * 1e6).round() as u64
}

impl Case {
    pub fn scenario(&self, beam_width: usize) -> Scenario {
        let machine = |(index, kind): (usize, &Kind)| {
            json!({"name": format!("m{index}"), "cores": kind.cores, "speed": kind.speed, "price": kind.price_a_second * 3600,
                "bandwidth": kind.bandwidth, "startup": kind.startup, "billing": kind.billing, "min_billing": kind.min_billing})
        };
        let named = |letter: char, values: &[Option<u64>]| -> Map<String, Value> {
            let values = values.iter().enumerate();
            values.filter_map(|(index, value)| Some((format!("{letter}{index}"), json!((*value)?)))).collect()
        };
        let task = |(index, task): (usize, &Task)| {
            json!({"name": format!("t{index}"), "cores": task.cores,
                "times": named('m', &task.times[..self.kinds.len()]), "inputs": named('t', &task.inputs)})
        };
        support::scenario(json!({
            "version": 1,
            "machines": self.kinds.iter().enumerate().map(machine).collect::<Vec<_>>(),
            "tasks": self.tasks.iter().enumerate().map(task).collect::<Vec<_>>(),
            "plan": {
                "sharing": if self.shares_cores { "cores" } else { "none" },
                "bill": if self.is_rented { "rented" } else { "busy" },
                "elastic": self.is_elastic,
                "beam_width": beam_width,
            },
        }))
    }

    pub fn machine_name(&self, slot: &Slot) -> String {
        let (kind, copy) = slot.machine;
        if self.is_elastic { format!("m{kind}-{}", copy + 1) } else { format!("m{kind}") }
    }

    fn time(&self, task: usize, kind: usize) -> Option<u64> {
        self.tasks[task].times[kind].filter(|_| self.tasks[task].cores <= self.kinds[kind].cores)
    }

    fn predecessors(&self, task: usize) -> impl Iterator<Item = (usize, u64)> {
        self.tasks[task].inputs.iter().enumerate().filter_map(|(other, size)| Some((other, (*size)?)))
    }

    fn successors(&self, task: usize) -> impl Iterator<Item = (usize, u64)> {
        self.tasks.iter().enumerate().filter_map(move |(other, it)| Some((other, it.inputs[task]?)))
    }

    fn transfer(&self, size: u64, kinds: [usize; 2]) -> u64 {
        kinds.iter().filter_map(|&kind| self.kinds[kind].bandwidth).min().map_or(0, |rate| size / rate)
    }

    /// Those in use, and an unused one of each elastic kind.
    fn machines(&self, placed: &[Slot]) -> Vec<Machine> {
        let last_copy = |kind| {
            let used = placed.iter().filter(|slot| slot.machine.0 == kind && self.is_elastic);
            used.map(|slot| slot.machine.1 + 1).max().unwrap_or(0)
        };
        (0..self.kinds.len()).flat_map(|kind| (0..=last_copy(kind)).map(move |copy| (kind, copy))).collect()
    }

    /// The task at exactly this start, if that breaks no rule.
    fn at(&self, placed: &[Slot], task: usize, machine: Machine, start: u64) -> Option<Slot> {
        let kind = &self.kinds[machine.0];
        let finish = start + self.time(task, machine.0)?;
        let has_arrived = |(other, size)| {
            placed.iter().find(|slot| slot.task == other).is_some_and(|sender| {
                let way = if sender.machine == machine {
                    0
                } else {
                    self.transfer(size, [sender.machine.0, machine.0])
                };
                sender.finish + way <= start
            })
        };
        let takes = |task: usize| if self.shares_cores { self.tasks[task].cores } else { kind.cores };
        let has_room = |second: u64| {
            let running =
                placed.iter().filter(|it| it.machine == machine && (it.start..it.finish).contains(&second));
            running.map(|slot| takes(slot.task)).sum::<u64>() + takes(task) <= kind.cores
        };
        let is_possible = start >= kind.startup
            && self.predecessors(task).all(has_arrived)
            && (start..finish).all(has_room);
        is_possible.then_some(Slot { task, machine, start, finish })
    }

    fn options(&self, placed: &[Slot], task: usize, fills_gaps: bool) -> Vec<Slot> {
        let earliest = |machine: Machine| {
            self.time(task, machine.0)?;
            let starts =
                placed.iter().filter(|slot| slot.machine == machine && !fills_gaps).map(|slot| slot.start);
            (starts.max().unwrap_or(0)..).find_map(|start| self.at(placed, task, machine, start))
        };
        self.machines(placed).into_iter().filter_map(earliest).collect()
    }

    /// The makespan and the cost.
    pub fn point(&self, placed: &[Slot]) -> (u64, u64) {
        let bill = |machine: Machine| {
            let kind = &self.kinds[machine.0];
            let own = || placed.iter().filter(|slot| slot.machine == machine);
            let lease = own().map(|slot| slot.start).min()?..own().map(|slot| slot.finish).max()?;
            let paid = lease
                .filter(|second| self.is_rented || own().any(|it| (it.start..it.finish).contains(second)));
            let seconds = (kind.startup + paid.count() as u64).max(kind.min_billing);
            Some(seconds.next_multiple_of(kind.billing.max(1)) * kind.price_a_second)
        };
        let makespan = placed.iter().map(|slot| slot.finish).max().unwrap_or(0);
        (makespan, self.machines(placed).into_iter().filter_map(bill).sum())
    }

    fn mean_time(&self, task: usize) -> f64 {
        let times: Vec<u64> = (0..self.kinds.len()).filter_map(|kind| self.time(task, kind)).collect();
        times.iter().sum::<u64>() as f64 / times.len() as f64
    }

    fn mean_transfer(&self, size: u64) -> f64 {
        let kinds = || 0..self.kinds.len();
        let pairs =
            kinds().flat_map(|a| kinds().map(move |b| [a, b])).filter(|[a, b]| a != b || self.is_elastic);
        let times: Vec<u64> = pairs.map(|pair| self.transfer(size, pair)).collect();
        times.iter().sum::<u64>() as f64 / times.len().max(1) as f64
    }

    fn upward(&self, task: usize) -> f64 {
        let ways = self.successors(task).map(|(other, size)| self.mean_transfer(size) + self.upward(other));
        self.mean_time(task) + ways.fold(0.0, f64::max)
    }

    fn downward(&self, task: usize) -> f64 {
        let way = |(other, size)| self.downward(other) + self.mean_time(other) + self.mean_transfer(size);
        self.predecessors(task).map(way).fold(0.0, f64::max)
    }

    fn order(&self, priority: impl Fn(usize) -> f64) -> Vec<usize> {
        let mut order = Vec::new();
        while order.len() < self.tasks.len() {
            let is_ready = |task: &usize| {
                !order.contains(task) && self.predecessors(*task).all(|(other, _)| order.contains(&other))
            };
            let next =
                (0..self.tasks.len()).filter(is_ready).min_by_key(|&task| Reverse(whole(priority(task))));
            order.push(next.unwrap());
        }
        order
    }

    fn by_rank(&self) -> Vec<usize> {
        self.order(|task| self.upward(task))
    }

    /// Each task in turn goes to its earliest finish among the slots that it is allowed.
    fn in_turn(&self, order: Vec<usize>, fills_gaps: bool, allows: impl Fn(&Slot) -> bool) -> Vec<Slot> {
        let mut placed = Vec::new();
        for task in order {
            let options = self.options(&placed, task, fills_gaps);
            placed.push(options.into_iter().filter(&allows).min_by_key(|slot| slot.finish).unwrap());
        }
        placed
    }

    pub fn heft(&self) -> Vec<Slot> {
        self.in_turn(self.by_rank(), true, |_| true)
    }

    pub fn lpt(&self) -> Vec<Slot> {
        self.in_turn(self.order(|task| self.mean_time(task)), false, |_| true)
    }

    pub fn cpop(&self) -> Vec<Slot> {
        let by_rank = self.by_rank();
        let mut path = vec![by_rank[0]];
        let follows = |task: usize, next: usize| {
            self.tasks[next].inputs[task].is_some_and(|size| {
                whole(self.mean_time(task) + self.mean_transfer(size) + self.upward(next))
                    == whole(self.upward(task))
            })
        };
        while let Some(&next) = by_rank.iter().find(|&&next| follows(path[path.len() - 1], next)) {
            path.push(next);
        }
        let offer = |&kind: &usize| {
            let times: Vec<u64> = path.iter().filter_map(|&task| self.time(task, kind)).collect();
            (Reverse(times.len()), times.iter().sum::<u64>())
        };
        let kind = (0..self.kinds.len()).min_by_key(offer).unwrap();
        let is_free = |task: usize| !path.contains(&task) || self.time(task, kind).is_none();
        let order = self.order(|task| self.upward(task) + self.downward(task));
        self.in_turn(order, true, |slot| is_free(slot.task) || slot.machine == (kind, 0))
    }

    /// A clock ticks, and at each second the machines in turn take what they can.
    pub fn list(&self) -> Vec<Slot> {
        let mut placed: Vec<Slot> = Vec::new();
        let mut now = 0;
        while placed.len() < self.tasks.len() {
            let waiting =
                || (0..self.tasks.len()).filter(|&task| placed.iter().all(|slot| slot.task != task));
            let takes = |machine| waiting().find_map(|task| self.at(&placed, task, machine, now));
            match self.machines(&placed).into_iter().find_map(takes) {
                Some(slot) => placed.push(slot),
                None => now += 1,
            }
        }
        placed
    }

    fn children(&self, nodes: &[Vec<Slot>], task: usize) -> Vec<Vec<Slot>> {
        let of_node = |node: &Vec<Slot>| -> Vec<Vec<Slot>> {
            self.options(node, task, false).into_iter().map(|slot| [&node[..], &[slot]].concat()).collect()
        };
        nodes.iter().flat_map(of_node).collect()
    }

    /// Every schedule that takes the tasks by rank.
    pub fn brute_force(&self) -> Vec<(u64, u64)> {
        let leaves =
            self.by_rank().into_iter().fold(vec![Vec::new()], |nodes, task| self.children(&nodes, task));
        leaves.iter().map(|leaf| self.point(leaf)).collect()
    }

    /// The points in the last beam, at a preference of a half.
    pub fn level_beam(&self, width: usize) -> Vec<(u64, u64)> {
        let waits = (0..self.tasks.len()).any(|task| self.predecessors(task).next().is_some());
        let mut beam = vec![Vec::new()];
        for task in if waits { self.by_rank() } else { (0..self.tasks.len()).collect() } {
            let children = self.children(&beam, task);
            let points: Vec<_> = children.iter().map(|child| self.point(child)).collect();
            let beats = |a: usize, b: usize| {
                points[a].0 <= points[b].0 && points[a].1 <= points[b].1 && (points[a] != points[b] || a < b)
            };
            let mut left: Vec<usize> = (0..children.len()).collect();
            beam.clear();
            while !left.is_empty() && beam.len() < width {
                let (beaten, mut layer): (Vec<usize>, Vec<usize>) =
                    left.iter().partition(|&&b| left.iter().any(|&a| beats(a, b)));
                layer.sort_by_key(|&index| points[index]);
                while !layer.is_empty() && beam.len() < width {
                    beam.push(children[layer.remove(layer.len() / 2)].clone());
                }
                left = beaten;
            }
        }
        beam.iter().map(|leaf| self.point(leaf)).collect()
    }
}
