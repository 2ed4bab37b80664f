//! What the dialog asks about the machines and tasks that are already open.

use super::Door;
use super::form::{Asker, Kind};
use crate::base::words::grouped;
use crate::import::{Base, Contents, Imported, Rows};
use crate::scenario::examples::{self, Example};
use crate::scenario::{Entry, Scenario};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
enum Machines {
    Mine,
    Cloud(usize),
    Own,
}

const CLOUDS: [(&str, &Example); 2] =
    [("The 13 cloud machines", &examples::CLOUD_13), ("The 46 cloud machines", &examples::CLOUD_46)];

/// Whether the open machines, and the open tasks, are the user's own work rather than an example's.
pub fn own_work(open: &Scenario) -> (bool, bool) {
    let examples: Vec<Scenario> = examples::all().map(Example::scenario).collect();
    (
        !open.machines.is_empty() && examples.iter().all(|example| example.machines != open.machines),
        !open.tasks.is_empty() && examples.iter().all(|example| example.tasks != open.tasks),
    )
}

impl Door {
    /// `None` if nothing of the open scenario stays, not even its settings.
    pub(super) fn base(&self, asker: &mut Asker, parts: &[Imported]) -> Option<Base> {
        let new_machines: Vec<_> = parts.iter().flat_map(|part| &part.scenario.machines).collect();
        let new_tasks: Vec<_> = parts.iter().flat_map(|part| &part.scenario.tasks).collect();
        let mut scenario = self.open.clone();
        let is_cluster = self.lab_for_result() == Some("place");
        // Files add up, unless one is a whole scenario.
        let adds_up = !self.has(|contents| matches!(contents, Contents::Scenario(_) | Contents::Matrix(_)));
        let machines = if new_machines.is_empty() {
            self.choose_machines(asker, &mut scenario);
            Rows::Add
        } else {
            let adds = adds_up && self.has_own_machines && !is_new_version(&scenario.machines, &new_machines);
            add_or_replace(asker, "Machines", scenario.machine_count(), adds)
        };
        let tasks = if !new_tasks.is_empty() {
            let adds = adds_up && self.has_own_tasks && !is_new_version(&scenario.tasks, &new_tasks);
            add_or_replace(asker, "Tasks", scenario.task_count(), adds)
        } else if scenario.tasks.is_empty() {
            Rows::Add
        } else {
            let options = [(mine(scenario.task_count()), Rows::Add), ("None".into(), Rows::Remove)];
            asker.choose(
                "Tasks",
                Kind::List,
                &options,
                if is_cluster && !self.has_own_tasks { Rows::Remove } else { Rows::Add },
            )
        };
        // The name goes with the tasks.
        if tasks != Rows::Add || scenario.tasks.is_empty() && !self.has_own_machines {
            scenario.name.clear();
        }
        let brings_settings = self.has(|contents| matches!(contents, Contents::Scenario(_)));
        let is_all_new = machines == Rows::Replace && tasks == Rows::Replace;
        (!(brings_settings && is_all_new)).then_some(Base { scenario, machines, tasks })
    }

    fn choose_machines(&self, asker: &mut Asker, scenario: &mut Scenario) {
        let own = self.sources.iter().find_map(|source| source.contents.own_machines());
        let mut options = Vec::from_iter(
            (!scenario.machines.is_empty()).then(|| (mine(scenario.machine_count()), Machines::Mine)),
        );
        options.extend(
            own.as_ref()
                .map(|own| (own.description[..1].to_uppercase() + &own.description[1..], Machines::Own)),
        );
        options.extend(
            CLOUDS.iter().enumerate().map(|(index, (text, _))| (text.to_string(), Machines::Cloud(index))),
        );
        let is_log = self.has(|contents| matches!(contents, Contents::Log(_)));
        let is_recorded = is_log || self.has(|contents| matches!(contents, Contents::Workflow(_)));
        let default = match self.lab.as_str() {
            "plan" if is_recorded && !self.has_own_machines => Machines::Cloud(0),
            "plan" => Machines::Mine,
            _ if is_log => Machines::Own,
            _ => Machines::Mine,
        };
        if scenario.machines.is_empty() && own.is_none() {
            options.insert(0, ("None yet".into(), Machines::Mine));
        }
        let default =
            if options.iter().any(|(_, option)| *option == default) { default } else { options[0].1 };
        match asker.choose("Machines", Kind::List, &options, default) {
            Machines::Mine => {}
            Machines::Own => scenario.machines = own.map(|own| own.machines).unwrap_or_default(),
            Machines::Cloud(index) => {
                let cloud = CLOUDS[index].1.scenario();
                (scenario.machines, scenario.currency) = (cloud.machines, cloud.currency);
            }
        }
    }
}

fn mine(count: u64) -> String {
    format!("The {} that I have", grouped(count))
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
    let open = grouped(open);
    let options = [
        (format!("Replace the {open} that I have"), Rows::Replace),
        (format!("Add to the {open} that I have"), Rows::Add),
    ];
    asker.choose(label, Kind::List, &options, if adds { Rows::Add } else { Rows::Replace })
}
