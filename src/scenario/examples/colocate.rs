//! Colocate's examples.

use super::Example;

pub const THREE_HOSTS: Example = Example {
    policy: Some("reactive"),
    title: say!(const "Six tasks change phase"),
    summary: say!(const "ProSched's second experiment, with run times of our own. A and E turn to io side by side: round-robin leaves them, reactive migrates, and informed never pairs them."),
    file: example_file!("colocate-three-hosts"),
};

pub const ONE_HOST: Example = Example {
    policy: Some("affinity"),
    title: say!(const "Ten applications, one host"),
    summary: say!(const "ProSched's first experiment, with run times of our own. Compare affinity with fcfs and random."),
    file: example_file!("colocate-one-host"),
};

pub const HISTORY: Example = Example {
    policy: Some("learning"),
    title: say!(const "A second run gains from history"),
    summary: say!(const "The reports fight over the disk in pairs, and the last runs alone. Save its history, and the next run staggers them."),
    file: example_file!("colocate-history"),
};

pub const FALSE_ALARMS: Example = Example {
    policy: Some("reactive"),
    title: say!(const "Lag against false alarms"),
    summary: say!(const "A monitor that smooths nothing takes spikes for changes, and migrates too soon. Lower α: the false alarms go, and the lag grows."),
    file: example_file!("colocate-false-alarms"),
};

pub const ALL: &[&Example] = &[&THREE_HOSTS, &ONE_HOST, &HISTORY, &FALSE_ALARMS];
