//! Random problems that mix dependencies, transfers, boots, billing steps, copies, eligibility and `times`,
//! with a brute force of their own in the whole numbers of `cases`.

use crate::cases::Exact;
use crate::support;
use beamlab::scenario::Scenario;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

#[derive(Clone, Debug)]
struct Machine {
    count: usize,
    speed: u64,
    price_tenths: u64,
    cores: u64,
    bandwidth: Option<u64>,
    startup: u64,
    billing: u64,
}

#[derive(Clone, Debug)]
struct Task {
    count: usize,
    work: u64,
    cores: u64,
    size: u64,
    first_machine_time: Option<u64>,
    /// One bit for each other row, and whether it names only the first copies.
    after: (u8, bool),
}

#[derive(Clone, Debug)]
pub struct Mixed {
    machines: Vec<Machine>,
    tasks: Vec<Task>,
    /// Rows wait for later rows, and not for earlier ones.
    is_backwards: bool,
}

/// Each feature is on in half the cases, so that the search's short cuts for its absence are tried too.
pub fn mixed(most_tasks: usize) -> impl Strategy<Value = Mixed> {
    let counts = || select(vec![1, 1, 1, 2]);
    let extras = (prop::option::of(1..=3u64), select(vec![0, 0, 2, 15]), select(vec![0, 1, 10, 10, 60]));
    let machine = (counts(), 1..=5u64, 0..=6u64, 1..=2u64, extras).prop_map(
        |(count, speed, price_tenths, cores, (bandwidth, startup, billing))| Machine {
            count,
            speed,
            price_tenths,
            cores,
            bandwidth,
            startup,
            billing,
        },
    );
    let work = prop_oneof![1 => Just(0), 3 => 1..=4u64, 6 => 1..=90u64];
    let task = (
        counts(),
        work,
        select(vec![1, 1, 1, 2]),
        0..12u64,
        prop::option::weighted(0.3, 0..40u64),
        any::<(u8, u8, bool)>(),
    )
        .prop_map(|(count, work, cores, size, first_machine_time, (a, b, is_one))| Task {
            count,
            work,
            cores,
            size,
            first_machine_time,
            after: (a & b, is_one),
        });
    (prop::collection::vec(machine, 1..=4), prop::collection::vec(task, 1..=most_tasks), any::<[bool; 6]>())
        .prop_map(|(mut machines, mut tasks, [waits, sends, boots, rounds, differs, is_backwards])| {
            for machine in &mut machines {
                machine.bandwidth = machine.bandwidth.filter(|_| sends);
                machine.startup *= u64::from(boots);
                machine.billing *= u64::from(rounds);
            }
            for task in &mut tasks {
                task.after.0 *= u8::from(waits);
                task.first_machine_time = task.first_machine_time.filter(|_| differs);
                task.cores = if differs { task.cores } else { 1 };
            }
            Mixed { machines, tasks, is_backwards }
        })
        .prop_filter("small enough", move |case| {
            case.machine_rows().len() <= 5 && case.task_rows().len() <= most_tasks
        })
}

impl Mixed {
    fn machine_rows(&self) -> Vec<usize> {
        self.machines.iter().enumerate().flat_map(|(row, machine)| vec![row; machine.count]).collect()
    }

    fn task_rows(&self) -> Vec<usize> {
        self.tasks.iter().enumerate().flat_map(|(row, task)| vec![row; task.count]).collect()
    }

    fn rows_before(&self, row: usize) -> impl Iterator<Item = usize> {
        let others = if self.is_backwards { row + 1..self.tasks.len() } else { 0..row };
        others.filter(move |other| self.tasks[row].after.0 >> other & 1 == 1)
    }

    pub fn scenario(&self, plan: Value) -> Scenario {
        let machine = |(row, it): (usize, &Machine)| {
            json!({"name": format!("m{row}"), "count": it.count, "speed": it.speed, "price": it.price_tenths as f64 / 10.0,
                "cores": it.cores, "bandwidth": it.bandwidth, "startup": it.startup, "billing": it.billing})
        };
        let task = |(row, it): (usize, &Task)| {
            let name = |other: usize| {
                format!("t{other}{}", if it.after.1 && self.tasks[other].count > 1 { "-1" } else { "" })
            };
            json!({"name": format!("t{row}"), "count": it.count, "work": it.work, "cores": it.cores, "size": it.size,
                "times": it.first_machine_time.map(|seconds| json!({"m0": seconds})),
                "after": self.rows_before(row).map(name).collect::<Vec<_>>()})
        };
        support::scenario(json!({
            "version": 1,
            "machines": self.machines.iter().enumerate().map(machine).collect::<Vec<_>>(),
            "tasks": self.tasks.iter().enumerate().map(task).collect::<Vec<_>>(),
            "plan": plan,
        }))
    }

    /// Every schedule that takes the tasks by upward rank.
    pub fn brute_force(&self) -> Vec<Exact> {
        self.schedules(|graph| vec![graph.order()])
    }

    /// Every schedule, in every order that the dependencies allow.
    pub fn brute_force_over_orders(&self) -> Vec<Exact> {
        self.schedules(|graph| graph.orders(Vec::new()))
    }

    /// The same case in which most rows wait for some others.
    pub fn with_waits(mut self, bits: &[u8]) -> Self {
        self.tasks.iter_mut().zip(bits).for_each(|(task, &bits)| task.after.0 = bits);
        self
    }

    fn schedules(&self, orders: impl Fn(&Graph) -> Vec<Vec<usize>>) -> Vec<Exact> {
        let (rows, machine_rows) = (self.task_rows(), self.machine_rows());
        let options = |task: &Task| -> Vec<(usize, u64)> {
            let option = |(index, &row): (usize, &usize)| {
                let machine = &self.machines[row];
                let listed = task.first_machine_time.filter(|_| row == 0);
                let time = listed.map_or(task.work * 60 / machine.speed, |seconds| seconds * 60);
                let transfer = machine.bandwidth.map_or(0, |bandwidth| task.size * 60 / bandwidth);
                (task.cores <= machine.cores).then_some((index, time + transfer))
            };
            machine_rows.iter().enumerate().filter_map(option).collect()
        };
        let predecessors = |&row: &usize| -> Vec<usize> {
            let most = if self.tasks[row].after.1 { 1 } else { usize::MAX };
            let copies =
                |other| rows.iter().enumerate().filter(move |it| *it.1 == other).map(|it| it.0).take(most);
            self.rows_before(row).flat_map(copies).collect()
        };
        let graph = Graph {
            options: rows.iter().map(|&row| options(&self.tasks[row])).collect(),
            predecessors: rows.iter().map(predecessors).collect(),
        };
        let orders = orders(&graph);
        let point = |order: &[usize], mut number: usize| {
            let machines = || machine_rows.iter().map(|&row| &self.machines[row]);
            let mut free: Vec<u64> = machines().map(|machine| machine.startup * 60).collect();
            let (mut busy, mut done) = (vec![None; free.len()], vec![0; rows.len()]);
            for &task in order {
                let (machine, time) = graph.options[task][number % graph.options[task].len()];
                number /= graph.options[task].len();
                done[task] =
                    graph.predecessors[task].iter().map(|&it| done[it]).fold(free[machine], u64::max) + time;
                free[machine] = done[task];
                *busy[machine].get_or_insert(0) += time;
            }
            let bill = |(machine, busy): (&Machine, Option<u64>)| {
                Some(
                    (busy? + machine.startup * 60).next_multiple_of((machine.billing * 60).max(1))
                        * machine.price_tenths,
                )
            };
            (done.into_iter().max().unwrap(), machines().zip(busy).filter_map(bill).sum())
        };
        let order = &orders[0];
        let count =
            if order.is_empty() { 0 } else { order.iter().map(|&task| graph.options[task].len()).product() };
        orders.iter().flat_map(|order| (0..count).map(|number| point(order, number))).collect()
    }
}

struct Graph {
    options: Vec<Vec<(usize, u64)>>,
    predecessors: Vec<Vec<usize>>,
}

impl Graph {
    fn can_run(&self, task: usize) -> bool {
        !self.options[task].is_empty() && self.predecessors[task].iter().all(|&other| self.can_run(other))
    }

    /// Sixty times the upward rank, so that a mean over up to 5 machines is whole.
    fn rank(&self, task: usize) -> u64 {
        let waiting =
            (0..self.options.len()).filter(|&it| self.predecessors[it].contains(&task) && self.can_run(it));
        let total: u64 = self.options[task].iter().map(|option| option.1).sum();
        total * 60 / self.options[task].len() as u64
            + waiting.map(|other| self.rank(other)).max().unwrap_or(0)
    }

    fn ready(&self, placed: &[usize]) -> Vec<usize> {
        let is_ready = |task: &usize| {
            self.can_run(*task)
                && !placed.contains(task)
                && self.predecessors[*task].iter().all(|it| placed.contains(it))
        };
        (0..self.options.len()).filter(is_ready).collect()
    }

    fn order(&self) -> Vec<usize> {
        let mut order = Vec::new();
        while let Some(task) =
            self.ready(&order).into_iter().min_by_key(|&task| std::cmp::Reverse(self.rank(task)))
        {
            order.push(task);
        }
        order
    }

    /// Every way to go on from this beginning.
    fn orders(&self, placed: Vec<usize>) -> Vec<Vec<usize>> {
        let ready = self.ready(&placed);
        if ready.is_empty() {
            return vec![placed];
        }
        ready.into_iter().flat_map(|task| self.orders([&placed[..], &[task]].concat())).collect()
    }
}

/// The undominated points, once each, by rising makespan.
pub fn front_of(mut points: Vec<Exact>) -> Vec<Exact> {
    points.sort_unstable();
    points.dedup_by(|next, kept| next.1 >= kept.1);
    points
}
