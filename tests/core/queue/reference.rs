//! The whole model again, second by second in whole numbers. It shares no code with the lab, sorts every
//! queue from scratch, and plays a fresh copy of the machine for every prediction.

use beamlab::scenario::{Cluster, MachineId, Precedence, TaskId};
use std::cmp::Reverse;

#[derive(Clone)]
struct Node<'a> {
    cluster: &'a Cluster,
    policy: &'a str,
    id: MachineId,
    /// Each task with its finish, and with the end of its transfer.
    running: Vec<(TaskId, i64)>,
    sent: Vec<(TaskId, i64)>,
    link_free: i64,
    last_event: i64,
}

impl Node<'_> {
    fn seconds(&self, task: TaskId) -> i64 {
        self.cluster.seconds(task, self.id).unwrap() as i64
    }

    fn send(&mut self, task: TaskId, now: i64) {
        let transfer =
            self.cluster.machine(self.id).bandwidth.map_or(0.0, |rate| self.cluster.task(task).size / rate);
        self.link_free = self.link_free.max(now) + transfer as i64;
        self.sent.push((task, self.link_free));
    }

    fn first_fit(&self, task: TaskId, running: &[(TaskId, i64)], now: i64) -> i64 {
        let machine = self.cluster.machine(self.id);
        let fits = |time: &i64| {
            let tasks =
                running.iter().filter(|(_, finish)| finish > time).map(|&(other, _)| other).chain([task]);
            let needs = tasks.map(|task| self.cluster.task(task));
            let (cores, memory) =
                needs.fold((0.0, 0.0), |sum, task| (sum.0 + task.cores, sum.1 + task.memory));
            cores <= machine.cores && memory <= machine.memory.unwrap_or(f64::INFINITY)
        };
        (now..).find(fits).unwrap()
    }

    fn rank(&self, task: TaskId, waited: i64, now: i64) -> i64 {
        let seconds = self.seconds(task);
        let task = self.cluster.task(task);
        match (self.policy, task.deadline.map(|deadline| deadline as i64)) {
            ("qts", Some(deadline)) if waited > deadline => {
                (i64::from(task.priority) - waited / deadline).max(1)
            }
            ("qts-slack", Some(deadline)) => {
                let (whole, own) = (deadline - seconds, i64::from(task.priority));
                if whole > 0 { (own - own * (now - task.arrival as i64) / whole).max(1) } else { 1 }
            }
            ("qts" | "qts-static" | "qts-slack", _) => task.priority.into(),
            ("edf", deadline) => deadline.map_or(i64::MAX, |deadline| task.arrival as i64 + deadline),
            _ => 0,
        }
    }

    fn finish(&mut self, now: i64) {
        if self.running.iter().any(|&(_, finish)| finish == now) {
            self.last_event = now;
        }
        self.running.retain(|&(_, finish)| finish > now);
    }

    fn start(&mut self, now: i64) -> Vec<TaskId> {
        if self.last_event != now && self.sent.iter().all(|&(_, joined)| joined != now) {
            return Vec::new();
        }
        let mut queue: Vec<(TaskId, i64)> =
            self.sent.iter().copied().filter(|&(_, joined)| joined <= now).collect();
        queue.sort_by_key(|&(task, joined)| self.rank(task, now - joined, now));
        let (mut started, mut blocked) = (Vec::new(), None);
        for (task, _) in queue {
            let with_it = [&self.running[..], &[(task, now + self.seconds(task))]].concat();
            let is_harmless =
                |head| self.first_fit(head, &with_it, now) == self.first_fit(head, &self.running, now);
            if self.first_fit(task, &self.running, now) == now && blocked.is_none_or(is_harmless) {
                self.running = with_it;
                self.sent.retain(|&(other, _)| other != task);
                started.push(task);
            } else if self.cluster.scenario().queue.backfill {
                blocked = blocked.or(Some(task));
            } else {
                break;
            }
        }
        started
    }

    fn predict(&self, task: TaskId, now: i64) -> i64 {
        let mut copy = self.clone();
        copy.send(task, now);
        let starts = |&time: &i64| {
            copy.finish(time);
            copy.start(time).contains(&task)
        };
        (now..).find(starts).unwrap() + self.seconds(task)
    }
}

fn choose(
    cluster: &Cluster,
    nodes: &[Node],
    batch: &[TaskId],
    next_turn: usize,
    now: i64,
) -> (TaskId, usize) {
    let eligible =
        |task| (0..nodes.len()).filter(move |&node| cluster.obstacle(task, nodes[node].id).is_none());
    let offers =
        |&task: &TaskId| eligible(task).map(move |node| (nodes[node].predict(task, now), task, node));
    let (_, task, node) = match nodes[0].policy {
        "round-robin" => {
            eligible(batch[0]).map(|node| (0, batch[0], node)).min_by_key(|&(.., node)| node < next_turn)
        }
        "mct" | "edf" => offers(&batch[0]).min(),
        "min-min" => batch.iter().flat_map(offers).min(),
        "max-min" => batch.iter().filter_map(|task| offers(task).min()).min_by_key(|offer| Reverse(offer.0)),
        _ => {
            let top = batch.iter().map(|&task| cluster.task(task).priority).min().unwrap();
            let fraction = |&(finish, task, _): &(i64, TaskId, usize)| {
                let (task, response) = (cluster.task(task), finish - cluster.task(task).arrival as i64);
                (task.deadline.map_or(response, |deadline| response.min(deadline as i64)), response)
            };
            let class = batch.iter().filter(|&&task| cluster.task(task).priority == top);
            class.flat_map(offers).min_by(|a, b| {
                (fraction(b).0 * fraction(a).1).cmp(&(fraction(a).0 * fraction(b).1)).then(a.cmp(b))
            })
        }
    }
    .unwrap();
    (task, node)
}

/// Each task's machine and start. Every task must be able to run, for a second or more.
pub fn simulate(cluster: &Cluster, policy: &str) -> Vec<(MachineId, i64)> {
    let node = |id| Node {
        cluster,
        policy,
        id,
        running: Vec::new(),
        sent: Vec::new(),
        link_free: 0,
        last_event: -1,
    };
    let (mut nodes, precedence): (Vec<Node>, _) =
        (cluster.machines().map(node).collect(), Precedence::new(cluster));
    let mut unsent: Vec<TaskId> = cluster.tasks().collect();
    let mut starts: Vec<Option<(MachineId, i64)>> = vec![None; unsent.len()];
    let (mut now, mut next_turn) = (0, 0);
    while starts.contains(&None) {
        nodes.iter_mut().for_each(|node| node.finish(now));
        let is_done = |task: TaskId| {
            starts[task.index()].is_some_and(|(id, start)| start + nodes[id.index()].seconds(task) <= now)
        };
        let is_ready = |&mut task: &mut TaskId| {
            cluster.task(task).arrival as i64 <= now
                && precedence.predecessors(cluster.task_row(task)).all(is_done)
        };
        let mut batch: Vec<TaskId> = unsent.extract_if(.., is_ready).collect();
        while !batch.is_empty() {
            let (task, node) = choose(cluster, &nodes, &batch, next_turn, now);
            nodes[node].send(task, now);
            batch.retain(|&other| other != task);
            next_turn = node + 1;
        }
        for node in &mut nodes {
            node.start(now).into_iter().for_each(|task| starts[task.index()] = Some((node.id, now)));
        }
        now += 1;
    }
    starts.into_iter().flatten().collect()
}
