//! What the dialog asks about the machines and tasks that are already open.

use super::form::{Asker, Kind};
use crate::base::wording::Wording;
use crate::import::recorded::has_speeds;
use crate::import::{Base, Contents, Imported, Rows, Source};
use crate::scenario::examples::{self, Example};
use crate::scenario::{Entry, Scenario, Task};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
enum Machines {
    Mine,
    Cloud(usize),
    Own,
}

const CLOUDS: [(Wording, &Example); 2] = [
    (say!(const "The 13 cloud machines"), &examples::CLOUD_13),
    (say!(const "The 46 cloud machines"), &examples::CLOUD_46),
];

pub(super) struct Destination {
    open: Scenario,
    /// Whether Plan is the lab that is open.
    pub is_plan: bool,
    /// Whether the open rows are the user's own work rather than an example's.
    has_own_machines: bool,
    has_own_tasks: bool,
}

fn brings(sources: &[Source], is_format: fn(&Contents) -> bool) -> bool {
    sources.iter().any(|source| is_format(&source.contents))
}

pub(super) fn brings_cluster(sources: &[Source]) -> bool {
    brings(sources, |contents| matches!(contents, Contents::Kubernetes(_)))
}

pub(super) fn brings_log(sources: &[Source]) -> bool {
    brings(sources, Contents::is_log)
}

impl Destination {
    pub(super) fn new(open: Scenario, is_plan: bool) -> Self {
        let examples: Vec<Scenario> = examples::all().map(Example::scenario).collect();
        let has_own_machines =
            !open.machines.is_empty() && examples.iter().all(|example| example.machines != open.machines);
        let has_own_tasks =
            !open.tasks.is_empty() && examples.iter().all(|example| example.tasks != open.tasks);
        Self { open, is_plan, has_own_machines, has_own_tasks }
    }

    /// Whether the open tasks look like a workflow or a log whose work is still its seconds.
    pub(super) fn holds_recorded_seconds(&self) -> bool {
        let is_recorded = |task: &Rc<Task>| {
            task.work.is_some()
                && (task.awaited().next().is_some()
                    || task.estimate.is_some()
                    || task.recorded_wait.is_some())
        };
        self.has_own_tasks && !has_speeds(&self.open.machines) && self.open.tasks.iter().any(is_recorded)
    }

    /// `None` if nothing of the open scenario stays, not even its settings.
    pub(super) fn base(&self, asker: &mut Asker, sources: &[Source], parts: &[Imported]) -> Option<Base> {
        let new_machines: Vec<_> = parts.iter().flat_map(|part| &part.scenario.machines).collect();
        let new_tasks: Vec<_> = parts.iter().flat_map(|part| &part.scenario.tasks).collect();
        let mut scenario = self.open.clone();
        let is_cluster = brings_cluster(sources);
        // Files add up, unless one is a whole scenario.
        let adds_up =
            !brings(sources, |contents| matches!(contents, Contents::Scenario(_) | Contents::Matrix(_)))
                && new_tasks.iter().all(|task| task.times.is_empty() || new_machines.is_empty());
        let machines = if new_machines.is_empty() {
            self.choose_machines(asker, sources, parts, &mut scenario);
            Rows::Add
        } else {
            // The machines of a recording cost nothing, so beside a price list they would win every plan.
            let are_outbid = self.holds_recorded_seconds()
                && scenario.machines.iter().all(|machine| machine.price == 0.0)
                && new_machines.iter().any(|machine| machine.price > 0.0);
            let adds = adds_up
                && !are_outbid
                && self.has_own_machines
                && !is_new_version(&scenario.machines, &new_machines);
            add_or_replace(asker, &say!("Machines"), scenario.machine_count(), adds)
        };
        let tasks = if !new_tasks.is_empty() {
            let adds = adds_up && self.has_own_tasks && !is_new_version(&scenario.tasks, &new_tasks);
            add_or_replace(asker, &say!("Tasks"), scenario.task_count(), adds)
        } else if scenario.tasks.is_empty() {
            Rows::Add
        } else {
            let options = [(mine(scenario.task_count()), Rows::Add), (say!("None"), Rows::Remove)];
            asker.choose(
                &say!("Tasks"),
                Kind::List,
                &options,
                if is_cluster && !self.has_own_tasks { Rows::Remove } else { Rows::Add },
            )
        };
        // The name goes with the tasks.
        if tasks != Rows::Add || scenario.tasks.is_empty() && !self.has_own_machines {
            scenario.name.clear();
        }
        let brings_settings = brings(sources, |contents| matches!(contents, Contents::Scenario(_)));
        let is_all_new = machines == Rows::Replace && tasks == Rows::Replace;
        (!(brings_settings && is_all_new)).then_some(Base { scenario, machines, tasks })
    }

    fn choose_machines(
        &self,
        asker: &mut Asker,
        sources: &[Source],
        parts: &[Imported],
        scenario: &mut Scenario,
    ) {
        let own = parts.iter().find_map(|part| part.own.clone());
        let mut options = Vec::from_iter(
            (!scenario.machines.is_empty()).then(|| (mine(scenario.machine_count()), Machines::Mine)),
        );
        options.extend(own.as_ref().map(|own| (own.option.clone(), Machines::Own)));
        options.extend(
            CLOUDS.iter().enumerate().map(|(index, (text, _))| (text.to_string(), Machines::Cloud(index))),
        );
        let is_log = brings_log(sources);
        let is_archived =
            brings(sources, |contents| matches!(contents, Contents::Log(log) if log.is_archived));
        let is_to_rent = is_archived || !is_log && parts.iter().any(|part| part.recording.is_some());
        let default = if self.is_plan && is_to_rent && !self.has_own_machines {
            Machines::Cloud(0)
        } else if is_log && !(self.is_plan && self.has_own_machines) {
            Machines::Own
        } else {
            Machines::Mine
        };
        if scenario.machines.is_empty() && own.is_none() {
            options.insert(0, (say!("None yet"), Machines::Mine));
        }
        let default =
            if options.iter().any(|(_, option)| *option == default) { default } else { options[0].1 };
        match asker.choose(&say!("Machines"), Kind::List, &options, default) {
            Machines::Mine => {}
            Machines::Own => scenario.machines = own.map(|own| own.machines).unwrap_or_default(),
            Machines::Cloud(index) => {
                let cloud = CLOUDS[index].1.scenario();
                scenario.machines = cloud.machines;
                scenario.currency = cloud.currency;
            }
        }
    }
}

fn mine(count: u64) -> String {
    say!("The {count} that I have" | "The {count} that I have", count)
}

/// Whether the new rows hold most of the open ones again, as the same file does after an edit.
fn is_new_version<E: Entry + PartialEq>(open: &[Rc<E>], new: &[&Rc<E>]) -> bool {
    let by_name: BTreeMap<&str, &Rc<E>> = new.iter().map(|&row| (row.name(), row)).collect();
    // Any two files without names share those that an import makes up.
    let is_made_up = |name: &str| {
        name.rsplit_once('-').is_some_and(|(stem, number)| {
            ["task", "job", "machine"].contains(&stem) && number.parse::<u64>().is_ok()
        })
    };
    let recurs =
        |row: &&Rc<E>| by_name.get(row.name()).is_some_and(|again| again == row || !is_made_up(row.name()));
    2 * open.iter().filter(recurs).count() > open.len()
}

fn add_or_replace(asker: &mut Asker, label: &str, open: u64, adds: bool) -> Rows {
    if open == 0 {
        return Rows::Replace;
    }

    let options = [
        (say!("Replace the {open} that I have" | "Replace the {open} that I have", open), Rows::Replace),
        (say!("Add to the {open} that I have" | "Add to the {open} that I have", open), Rows::Add),
    ];
    asker.choose(label, Kind::List, &options, if adds { Rows::Add } else { Rows::Replace })
}
