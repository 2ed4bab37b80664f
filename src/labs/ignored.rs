//! A lab says which of the fields in use it ignores.

use crate::base::words::joined;
use crate::scenario::{Machine, Scenario, Stream, Task};

#[derive(Clone, Copy)]
pub enum Field {
    Price,
    Bandwidth,
    Slots,
    Taints,
    Startup,
    Billing,
    Outages,
    Times,
    Cores,
    Memory,
    Needs,
    Size,
    Arrival,
    Deadline,
    Priority,
    Value,
    Stream,
    Kind,
    After,
    Rules,
    PreferredRules,
    Near,
    Apart,
    Spread,
    Autoscale,
    Node,
    Daemon,
    Tolerations,
    MachineLabels,
    TaskLabels,
}

const PLACE_ONLY: [Field; 6] =
    [Field::TaskLabels, Field::Daemon, Field::Near, Field::Apart, Field::Spread, Field::Autoscale];

impl Field {
    fn name_if_used(self, scenario: &Scenario) -> Option<&'static str> {
        let machines =
            |is_used: fn(&Machine) -> bool| scenario.machines.iter().any(|machine| is_used(machine));
        let tasks = |is_used: fn(&Task) -> bool| scenario.tasks.iter().any(|task| is_used(task));
        let (name, is_used) = match self {
            Self::Price => ("price", machines(|machine| machine.price > 0.0)),
            Self::Bandwidth => ("bandwidth", machines(|machine| machine.bandwidth.is_some())),
            Self::Slots => ("slots", machines(|machine| machine.slots.is_some())),
            Self::Taints => ("taints", machines(|machine| !machine.taints.is_empty())),
            Self::Startup => ("startup", machines(|machine| machine.startup > 0.0)),
            Self::Billing => ("billing", machines(|machine| machine.billing > 0.0)),
            Self::Outages => ("outages", machines(|machine| !machine.outages.is_empty())),
            Self::Times => ("times", tasks(|task| !task.times.is_empty())),
            Self::Cores => ("cores", tasks(|task| task.cores != 1.0)),
            Self::Memory => ("memory", tasks(|task| task.memory > 0.0)),
            Self::Needs => ("needs", tasks(|task| !task.needs.is_empty())),
            Self::Size => ("size", tasks(|task| task.size > 0.0)),
            Self::Arrival => ("arrival", tasks(|task| task.arrival > 0.0)),
            Self::Deadline => ("deadline", tasks(|task| task.deadline.is_some())),
            Self::Priority => ("priority", tasks(|task| task.priority != 1)),
            Self::Value => ("value", tasks(|task| task.value != 1.0)),
            Self::Stream => ("stream", tasks(|task| task.stream != Stream::Local)),
            Self::Kind => ("kind", tasks(|task| task.kind != "cpu" || !task.phases.is_empty())),
            Self::After => ("after", tasks(|task| !task.after.is_empty())),
            Self::Rules => ("rules", tasks(|task| !task.rules.is_empty())),
            Self::Near => ("near", tasks(|task| !task.near.is_empty())),
            Self::Apart => ("apart", tasks(|task| !task.apart.is_empty())),
            Self::Spread => ("spread", tasks(|task| !task.spread.is_empty())),
            Self::Autoscale => ("autoscale", tasks(|task| task.autoscale.is_some())),
            Self::Node => ("node", tasks(|task| task.node.is_some())),
            Self::Daemon => ("daemon", tasks(|task| task.daemon)),
            Self::Tolerations => ("tolerations", tasks(|task| !task.tolerations.is_empty())),
            Self::MachineLabels => ("machine labels", machines(|machine| !machine.labels.is_empty())),
            Self::TaskLabels => ("task labels", tasks(|task| !task.labels.is_empty())),
            Self::PreferredRules => {
                ("preferred rules", tasks(|task| task.rules.iter().any(|rule| rule.prefer)))
            }
        };
        is_used.then_some(name)
    }
}

/// What the lab ignores, and any label that a rule only just misses.
pub fn notes(scenario: &Scenario, lab: &str, ignored: &[Field]) -> Vec<String> {
    let ignored = ignored.iter().chain(PLACE_ONLY.iter().filter(|_| lab != "Place"));
    let used: Vec<&str> = ignored.filter_map(|field| field.name_if_used(scenario)).collect();
    let note = (!used.is_empty()).then(|| format!("{lab} ignores this scenario's {}.", joined(&used, "and")));
    note.into_iter().chain(scenario.near_miss()).collect()
}
