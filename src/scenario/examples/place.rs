//! Place's examples.

use super::Example;

pub const FIRST: Example = Example {
    policy: None,
    title: say!(const "A shop on six nodes"),
    summary: say!(const "Small enough to check by hand. One pod waits for room, and one never finds a node."),
    file: example_file!("place-first"),
};

pub const EXPERIMENT_1: Example = Example {
    policy: None,
    title: say!(const "Experiment 1: Windows in development"),
    summary: say!(const "From Altran's dissertation. Only 3 of 26 nodes meet the rules, and round-robin breaks them for 45 of 50 pods."),
    file: example_file!("place-experiment-1"),
};

pub const EXPERIMENT_2: Example = Example {
    policy: None,
    title: say!(const "Experiment 2: three apps at once"),
    summary: say!(const "Each has its own rules and preferences. Group the map by dc_country or by spot."),
    file: example_file!("place-experiment-2"),
};

pub const EXPERIMENT_3: Example = Example {
    policy: None,
    title: say!(const "Experiment 3: the cheapest nodes"),
    summary: say!(const "A rule on price keeps 50 pods on three small nodes. Compare the two prices under round-robin."),
    file: example_file!("place-experiment-3"),
};

pub const EXPERIMENT_4: Example = Example {
    policy: None,
    title: say!(const "Experiment 4: green energy first"),
    summary: say!(const "One pod to a node, and a node's affinity is its share of green energy."),
    file: example_file!("place-experiment-4"),
};

pub const EXPERIMENT_5: Example = Example {
    policy: None,
    title: say!(const "Experiment 5: 2,000 pods"),
    summary: say!(const "The dissertation's largest run. Set the count to 10, 100 or 1,000 for the others."),
    file: example_file!("place-experiment-5"),
};

pub(crate) const ZONES: Example = Example {
    policy: Some("kubernetes"),
    title: say!(const "A zone goes down"),
    summary: say!(const "Databases keep apart, caches stay near them, and web pods spread. See what waits while one zone is out."),
    file: example_file!("place-zones"),
};

const AUTOSCALE: Example = Example {
    policy: None,
    title: say!(const "A lunchtime rush"),
    summary: say!(const "The autoscaler follows a load curve. Spot nodes fill first, and at the peak the cluster runs out of room."),
    file: example_file!("place-autoscale"),
};

pub const ALL: &[&Example] =
    &[&FIRST, &EXPERIMENT_1, &EXPERIMENT_2, &EXPERIMENT_3, &EXPERIMENT_4, &EXPERIMENT_5, &ZONES, &AUTOSCALE];
