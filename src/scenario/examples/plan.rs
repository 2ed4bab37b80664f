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

const IDLE: Example = Example {
    policy: Some("list"),
    title: say!(const "Paying for a machine that waits"),
    summary: say!(const "The server works for 2 min and waits for 10 h. Rented time costs $11. Pay for busy time, and it is $1."),
    file: example_file!("plan-idle"),
};

const MINIMUM: Example = Example {
    policy: Some("list"),
    title: say!(const "A minimum charge"),
    summary: say!(const "A task of 5 s is billed for 60 s, so half a cent becomes $0.06."),
    file: example_file!("plan-minimum"),
};

const CORES: Example = Example {
    policy: Some("list"),
    title: say!(const "Sixteen tasks share sixteen cores"),
    summary: say!(const "Side by side they take 100 s. Stop sharing cores, and they take 1,600 s."),
    file: example_file!("plan-cores"),
};

const ELASTIC: Example = Example {
    policy: Some("best"),
    title: say!(const "Any number of one type"),
    summary: say!(const "Four servers finish in 100 s and one in 400 s. Each is billed for at least 400 s, so speed has its price."),
    file: example_file!("plan-elastic"),
};

const HEFT: Example = Example {
    policy: Some("heft"),
    title: say!(const "HEFT's own example"),
    summary: say!(const "The ten tasks of Topcuoglu, Hariri and Wu, with data on the edges. HEFT takes 80 s, and CPOP 86 s."),
    file: example_file!("plan-heft"),
};

const GAP: Example = Example {
    policy: Some("heft"),
    title: say!(const "HEFT fills a gap"),
    summary: say!(const "The last task fits in while P1 waits, so all is done in 20 s. Put at the end, it would make 25 s."),
    file: example_file!("plan-gap"),
};

const GRAHAM: Example = Example {
    policy: Some("list"),
    title: say!(const "Graham's anomaly: more machines"),
    summary: say!(const "Three machines take 12 s. Set their count to 4, and the same list takes 15 s."),
    file: example_file!("plan-graham"),
};

const GRAHAM_SHORTER: Example = Example {
    policy: Some("list"),
    title: say!(const "Graham's anomaly: shorter tasks"),
    summary: say!(const "Every task is a second shorter, yet the list takes 13 s in place of 12 s."),
    file: example_file!("plan-graham-shorter"),
};

const LPT: Example = Example {
    policy: Some("lpt"),
    title: say!(const "Longest first is not always best"),
    summary: say!(const "It takes 7 s. Press Solve, and see how 6 s can be done."),
    file: example_file!("plan-lpt"),
};

pub const ALL: &[&Example] = &[
    &FIRST_VISIT,
    &CLOUD_13,
    &CLOUD_46,
    &LABELS,
    &LOST_POINT,
    &PIPELINES,
    &HOURLY,
    &IDLE,
    &MINIMUM,
    &CORES,
    &ELASTIC,
    &HEFT,
    &GAP,
    &GRAHAM,
    &GRAHAM_SHORTER,
    &LPT,
];
