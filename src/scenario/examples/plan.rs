//! Plan's examples.

use super::Example;

pub const FIRST_VISIT: Example = Example {
    policy: None,
    title: say!(const "Four tasks, three machines"),
    summary: say!(const "Small enough to check every step by hand."),
    file: example_file!("tiny"),
};

pub const CLOUD_13: Example = Example {
    policy: None,
    title: say!(const "13 cloud machines"),
    summary: say!(const "Six tasks on the short list of instance types from Barreiros Júnior's thesis."),
    file: example_file!("cloud-13"),
};

/// Its machines are also the editor's catalogue.
pub const CLOUD_46: Example = Example {
    policy: None,
    title: say!(const "46 cloud machines"),
    summary: say!(const "Sixteen tasks on the thesis' full list. This search is far too long to finish: run it, watch the front fill in, and pause."),
    file: example_file!("cloud-46"),
};

pub const LABELS: Example = Example {
    policy: None,
    title: say!(const "Labels change the front"),
    summary: say!(const "Patient records must stay in Europe, and payroll may not use spot machines. Remove a rule to see what it costs."),
    file: example_file!("labels"),
};

pub const LOST_POINT: Example = Example {
    policy: None,
    title: say!(const "The published pruning loses a point"),
    summary: say!(const "Run it to the end: three points. Then set pruning to Sound, and a fourth appears at 12 s and $96.00."),
    file: example_file!("lost-point"),
};

const PIPELINES: Example = Example {
    policy: Some("best"),
    title: say!(const "Three bioinformatics pipelines"),
    summary: say!(const "The thesis' pipelines and prices, with works and speeds of our own. Choose Graph in the editor to see who waits for whom."),
    file: example_file!("plan-pipelines"),
};

pub const HOURLY: Example = Example {
    policy: Some("best"),
    title: say!(const "Hourly bills change the best choice"),
    summary: say!(const "By the hour, the fast machine alone is the cheapest. Set both billing steps to 0, and the slow one is."),
    file: example_file!("plan-hourly"),
};

pub const ALL: &[&Example] = &[&FIRST_VISIT, &CLOUD_13, &CLOUD_46, &LABELS, &LOST_POINT, &PIPELINES, &HOURLY];
