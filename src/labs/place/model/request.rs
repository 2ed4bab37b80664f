//! What a node has, and what a pod takes of it.

use super::numbering::number_of;
use crate::base::order::Orderable;
use crate::scenario::kubernetes::{Amounts, HostPort};
use crate::scenario::{Machine, Task};
use std::collections::BTreeMap;

const DEFAULT_SLOTS: u32 = 110;
/// Kubernetes scores a pod that asks for no cores as if it asked for 100m, and for no memory as if for 200 MiB.
const STAND_IN: Amounts = Amounts { cores: 0.1, memory: 200.0 / 1024.0 };

pub(crate) struct Capacity {
    pub cores: f64,
    /// Infinite if it is unlimited.
    pub memory: f64,
    pub slots: u32,
    /// By the resource's number, which it is sorted by.
    pub extras: Vec<(usize, f64)>,
}

/// Cores, memory, and the amount of the first of a request's extras.
pub(crate) type Size = [f64; 3];

pub(crate) struct Request {
    pub cores: f64,
    pub memory: f64,
    pub extras: Vec<(usize, f64)>,
    /// What it counts as in the scores of later pods, and in its own.
    pub padded: Amounts,
    pub scored: Amounts,
    /// Host ports, by their numbers in the model.
    pub ports: Vec<usize>,
    /// It is in whole millicores and bytes, so nothing is allowed for rounding.
    pub is_exact: bool,
}

impl Request {
    #[inline]
    pub(crate) fn size(&self) -> Size {
        [self.cores, self.memory, self.extras.first().map_or(0.0, |extra| extra.1)]
    }
}

/// Numbers the resources and host ports that it meets.
#[derive(Default)]
pub(super) struct Inventory {
    resources: BTreeMap<String, usize>,
    ports: BTreeMap<(u32, String, String), usize>,
}

pub(crate) struct Port {
    /// `80/TCP`, or `10.0.0.1:80/TCP`.
    pub name: String,
    /// The ports that cannot be held beside it, itself among them.
    pub clashes: Vec<usize>,
}

impl Inventory {
    fn extras(&mut self, amounts: &BTreeMap<String, f64>) -> Vec<(usize, f64)> {
        let some = amounts.iter().filter(|(_, amount)| **amount > 0.0);
        let mut extras: Vec<_> =
            some.map(|(name, &amount)| (number_of(&mut self.resources, name.clone()), amount)).collect();
        extras.order_by_key(|extra| extra.0);
        extras
    }

    pub(super) fn capacity(&mut self, machine: &Machine) -> Capacity {
        Capacity {
            cores: machine.cores,
            memory: machine.memory.unwrap_or(f64::INFINITY),
            slots: machine.slots.unwrap_or(DEFAULT_SLOTS),
            extras: self.extras(&machine.resources),
        }
    }

    pub(super) fn request(&mut self, task: &Task) -> Request {
        let Task { cores, memory, .. } = *task;
        let facts = task.kubernetes.as_deref();
        let padded = match facts {
            Some(pod) => Amounts { cores: cores + pod.padding.cores, memory: memory + pod.padding.memory },
            None => Amounts {
                cores: if cores > 0.0 { cores } else { STAND_IN.cores },
                memory: if memory > 0.0 { memory } else { STAND_IN.memory },
            },
        };
        let number = |HostPort { port, protocol, ip }: &HostPort| {
            number_of(&mut self.ports, (*port, protocol.clone(), ip.clone()))
        };
        Request {
            cores,
            memory,
            ports: facts.iter().flat_map(|pod| &pod.ports).map(number).collect(),
            extras: self.extras(&task.needs),
            scored: facts.and_then(|pod| pod.containers.clone()).unwrap_or_else(|| padded.clone()),
            padded,
            is_exact: facts.is_some(),
        }
    }

    pub(super) fn resource_names(&self) -> Vec<String> {
        let mut names = vec![String::new(); self.resources.len()];
        self.resources.iter().for_each(|(name, &number)| names[number].clone_from(name));
        names
    }

    pub(super) fn gpu(&self) -> Option<usize> {
        self.resources
            .iter()
            .find(|(name, _)| name.rsplit('/').next() == Some("gpu"))
            .map(|(_, &number)| number)
    }

    pub(super) fn ports(&self) -> Vec<Port> {
        let mut ports: Vec<_> = self.ports.iter().collect();
        ports.order_by_key(|&(_, &number)| number);
        let described = |((port, protocol, ip), &number): (&(u32, String, String), &usize)| {
            let anywhere = (*port, protocol.clone(), String::new());
            if ip.is_empty() {
                let alike =
                    self.ports.range(anywhere..).take_while(|(key, _)| key.0 == *port && key.1 == *protocol);
                Port { name: format!("{port}/{protocol}"), clashes: alike.map(|(_, &other)| other).collect() }
            } else {
                let clashes = self.ports.get(&anywhere).copied().into_iter().chain([number]).collect();
                Port { name: format!("{ip}:{port}/{protocol}"), clashes }
            }
        };
        ports.into_iter().map(described).collect()
    }
}
