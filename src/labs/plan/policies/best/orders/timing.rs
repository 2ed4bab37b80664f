//! When the tasks start, once each has a machine, as a linear program: the cheapest starts, and of those the
//! fastest. The program leaves out what is not linear. Where its answer breaks such a rule, the possible schedules
//! are split into cases that each rule that answer out.

use super::allotment::{Allotment, Facts, Host};
use super::simplex::{Program, Rule};
use crate::base::instant::rounding;
use crate::base::number::less;
use crate::labs::plan::model::Model;
use crate::labs::plan::run::partial::{later, sooner};
use crate::schedule::{Point, cost};

/// The first variable. Each task's start follows, then each host's billed seconds, then the spells.
pub(super) const MAKESPAN: usize = 0;

/// What a host's bill counts. A *spell* is a span that holds some of its tasks.
#[derive(Clone, Copy, PartialEq)]
enum Paid {
    /// Its tasks' seconds, whenever they run.
    Tasks,
    /// One spell that holds all its tasks.
    Lease,
    /// The time in which anything runs, which is the least sum of spells over all ways to group its tasks.
    Spells,
}

/// One of the cases into which the schedules are split.
#[derive(Clone, Default)]
pub(super) struct Case {
    pub rules: Vec<Rule>,
    /// A task, and the first task of its spell.
    pub grouped: Vec<(usize, usize)>,
}

impl Case {
    fn of(rules: Vec<Rule>) -> Self {
        Self { rules, grouped: Vec::new() }
    }
}

pub(super) struct Timing<'a> {
    model: &'a Model,
    allotment: &'a Allotment,
    paid: Paid,
}

impl<'a> Timing<'a> {
    pub(super) fn new(model: &'a Model, allotment: &'a Allotment) -> Self {
        // A machine that waits for no other can close its gaps, and is then busy for the whole of its lease.
        let waits_for_others = model.is_pipeline() && allotment.hosts.len() > 1;
        let paid = match (model.fleet.is_rented, model.fleet.shares_cores) {
            (false, false) => Paid::Tasks,
            (false, true) if waits_for_others => Paid::Spells,
            _ => Paid::Lease,
        };
        Self { model, allotment, paid }
    }

    fn tasks(&self) -> usize {
        self.allotment.machines.len()
    }

    fn billed(&self, host: usize) -> usize {
        1 + self.tasks() + host
    }

    /// The variables for when a spell begins and how long it is. It is named by its host, or by its first task.
    fn spell(&self, name: usize) -> [usize; 2] {
        let first = self.billed(self.allotment.hosts.len());
        if self.paid == Paid::Lease {
            [first + name, self.billed(name)]
        } else {
            [first + 2 * name, first + 2 * name + 1]
        }
    }

    /// The hosts whose bills depend on the starts.
    fn metered(&self) -> impl Iterator<Item = (usize, &'a Host)> {
        let hosts = self.allotment.hosts.iter().enumerate();
        hosts.filter(|(_, host)| self.paid != Paid::Tasks && self.model.tariffs[host.kind].price > 0.0)
    }

    pub(super) fn starts<'b>(&self, program: &'b Program) -> &'b [f64] {
        &program.values[1..=self.tasks()]
    }

    fn floors(&self) -> Vec<f64> {
        let Allotment { soonest, heads, hosts, .. } = self.allotment;
        let mut floors: Vec<f64> = [*soonest].into_iter().chain(heads.iter().copied()).collect();
        if self.paid != Paid::Tasks {
            floors.extend(hosts.iter().map(|host| host.billed));
            floors.resize(
                floors.len() + if self.paid == Paid::Lease { hosts.len() } else { 2 * self.tasks() },
                0.0,
            );
        }
        floors
    }

    pub(super) fn program(&self) -> Program {
        let price = |host: &Host| self.model.tariffs[host.kind].price;
        let dearest = self.allotment.hosts.iter().map(price).fold(f64::MIN_POSITIVE, later);
        let host = |variable: usize| self.allotment.hosts.get(variable.checked_sub(self.billed(0))?);
        Program::new(&self.floors(), |variable| host(variable).map_or(0.0, |host| price(host) / dearest))
    }

    /// Those that every case keeps.
    pub(super) fn rules(&self, facts: &Facts) -> Vec<Rule> {
        let Allotment { seconds, machines, .. } = self.allotment;
        let floors = self.floors().into_iter().enumerate();
        let mut rules: Vec<Rule> =
            floors.map(|(variable, floor)| Rule::new(&[variable], &[], floor)).collect();
        for task in 0..self.tasks() {
            rules.push(Rule::new(&[MAKESPAN], &[1 + task], seconds[task]));
            for &(earlier, size) in &facts.awaited[task] {
                let lag = self.allotment.lag(self.model, earlier, task, size);
                rules.push(Rule::new(&[1 + task], &[1 + earlier], seconds[earlier] + lag));
            }
            if facts.is_copy[task] && machines[task] == machines[task - 1] {
                rules.push(Rule::new(&[1 + task], &[task], 0.0));
            }
        }
        for (index, host) in self.metered() {
            let startup = self.model.tariffs[host.kind].startup;
            if self.paid == Paid::Lease {
                rules.extend(host.tasks.iter().flat_map(|&task| self.within(task, index, startup)));
            } else {
                let lengths: Vec<usize> = host.tasks.iter().map(|&task| self.spell(task)[1]).collect();
                rules.push(Rule::new(&[self.billed(index)], &lengths, startup));
            }
        }
        rules
    }

    /// The task lies within a spell, whose length counts `extra` seconds more.
    fn within(&self, task: usize, spell: usize, extra: f64) -> [Rule; 2] {
        let [begin, length] = self.spell(spell);
        let seconds = self.allotment.seconds[task];
        [Rule::new(&[1 + task], &[begin], 0.0), Rule::new(&[begin, length], &[1 + task], seconds + extra)]
    }

    /// No schedule of the program's case is cheaper, and none that is as cheap is faster.
    pub(super) fn point(&self, program: &Program) -> Point {
        let bill = |(index, host): (usize, &Host)| {
            let billed = if self.paid == Paid::Tasks {
                host.billed
            } else {
                later(host.billed, program.values[self.billed(index)])
            };
            cost(self.model.tariffs[host.kind].price, billed)
        };
        Point {
            makespan: program.values[MAKESPAN],
            cost: self.allotment.hosts.iter().enumerate().map(bill).sum(),
        }
    }

    /// If too many tasks run at once: the cases in which one of them is done before another starts.
    pub(super) fn split_clash(&self, program: &Program) -> Option<Vec<Case>> {
        let (starts, seconds) = (self.starts(program), &self.allotment.seconds);
        let overrun = |first: usize, second: usize| starts[first] + seconds[first] - starts[second];
        let crowd = self.worst_crowd(starts, 64.0 * rounding(program.values[MAKESPAN]), overrun)?;
        let pairs = crowd.iter().flat_map(|&first| crowd.iter().map(move |&second| (first, second)));
        let mut pairs: Vec<(usize, usize)> = pairs.filter(|(first, second)| first != second).collect();
        pairs.sort_by(|&(a, b), &(c, d)| overrun(a, b).total_cmp(&overrun(c, d)));
        // A later case leaves out the schedules of the earlier ones.
        let mut not_earlier = Vec::new();
        let case = |(first, second): (usize, usize)| {
            let mut rules = not_earlier.clone();
            rules.push(Rule::new(&[1 + second], &[1 + first], seconds[first]));
            not_earlier
                .extend((crowd.len() > 2).then(|| Rule::new(&[1 + first], &[1 + second], -seconds[first])));
            Case::of(rules)
        };
        Some(pairs.into_iter().map(case).collect())
    }

    /// Tasks that run at once and do not fit their host, though any fewer would. Of such crowds it takes the one
    /// that is hardest to part, whose cases fail soonest.
    fn worst_crowd(
        &self,
        starts: &[f64],
        error: f64,
        overrun: impl Fn(usize, usize) -> f64,
    ) -> Option<Vec<usize>> {
        let Self { model, allotment, .. } = self;
        let overlap = |a: usize, b: usize| sooner(overrun(a, b), overrun(b, a));
        let mut worst = (error, None);
        for host in &allotment.hosts {
            let fits =
                |tasks: &[usize]| model.fleet.holds(host.kind, tasks.iter().map(|&task| &model.levels[task]));
            for (place, &task) in host.tasks.iter().enumerate() {
                if !model.fleet.shares_cores {
                    for &other in &host.tasks[..place] {
                        if overlap(task, other) > worst.0 {
                            worst = (overlap(task, other), Some(vec![other, task]));
                        }
                    }
                    continue;
                }
                let runs_then =
                    |&&other: &&usize| starts[other] <= starts[task] && overrun(other, task) > error;
                let running = host.tasks.iter().filter(runs_then);
                if model.fleet.holds(host.kind, running.clone().map(|&task| &model.levels[task])) {
                    continue;
                }
                let mut crowd: Vec<usize> = running.copied().collect();
                crowd.sort_by(|&a, &b| overrun(b, task).total_cmp(&overrun(a, task)));
                for place in (0..crowd.len()).rev() {
                    let spared = crowd.remove(place);
                    if fits(&crowd) {
                        crowd.insert(place, spared);
                    }
                }
                let lasts = overrun(crowd[crowd.len() - 1], task) / crowd.len() as f64;
                if worst.1.is_none() || lasts > worst.0 {
                    worst = (lasts, Some(crowd));
                }
            }
        }
        worst.1
    }

    /// If a host's bill is more than the program thinks: the cases that put one more task into a spell, or else
    /// those with fewer billing steps and with as many.
    pub(super) fn split_bill(&self, program: &Program, grouped: &[(usize, usize)]) -> Option<Vec<Case>> {
        let billed = |host: usize| program.values[self.billed(host)];
        // A rounding error above nothing at all must not buy a step.
        let error = rounding(program.values[MAKESPAN]);
        let by_spells = self.metered().filter(|_| self.paid == Paid::Spells).find_map(|(index, host)| {
            let loose = host.tasks.iter().copied().filter(|&task| grouped.iter().all(|pair| pair.0 != task));
            let seconds = &self.allotment.seconds;
            let longest = loose.reduce(|best, next| if seconds[next] > seconds[best] { next } else { best });
            let task = longest.filter(|_| less(billed(index), self.busy(host, self.starts(program))))?;
            let firsts = host.tasks.iter().copied().filter(|&first| grouped.contains(&(first, first)));
            let case =
                |first| Case { rules: self.within(task, first, 0.0).into(), grouped: vec![(task, first)] };
            Some(firsts.chain([task]).map(case).collect())
        });
        by_spells.or_else(|| {
            self.metered().find_map(|(index, host)| {
                let tariff = &self.model.tariffs[host.kind];
                let rounded = Some(tariff.billed(billed(index) - error))
                    .filter(|&rounded| less(billed(index), rounded))?;
                let fewer = Rule::new(&[], &[self.billed(index)], tariff.billing - rounded);
                Some(vec![
                    Case::of(vec![fewer]),
                    Case::of(vec![Rule::new(&[self.billed(index)], &[], rounded)]),
                ])
            })
        })
    }

    /// The host's boot, and the time in which anything runs on it.
    fn busy(&self, host: &Host, starts: &[f64]) -> f64 {
        let mut tasks = host.tasks.clone();
        tasks.sort_by(|&a, &b| starts[a].total_cmp(&starts[b]));
        let (mut busy, mut until) = (self.model.tariffs[host.kind].startup, 0.0);
        for task in tasks {
            let finish = starts[task] + self.allotment.seconds[task];
            busy += later(finish - later(until, starts[task]), 0.0);
            until = later(until, finish);
        }
        busy
    }
}
