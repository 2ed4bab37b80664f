//! Queue's examples.

use super::Example;

pub const BATCHES: Example = Example {
    policy: None,
    title: say!(const "Two batches, two machines"),
    summary: say!(const "Transfers, cores, deadlines and priorities, small enough to check each prediction by hand."),
    file: example_file!("queue-batches"),
};

pub const STARVATION: Example = Example {
    policy: Some("qts-static"),
    title: say!(const "A report that starves"),
    summary: say!(const "Urgent orders keep passing a report, which runs last. Turn on ageing, and watch its priority rise."),
    file: example_file!("queue-starvation"),
};

pub const BACKFILL: Example = Example {
    policy: Some("mct"),
    title: say!(const "A wide task blocks the queue"),
    summary: say!(const "Two cores stand idle while short tasks wait. Turn on backfill, and see which of them may pass."),
    file: example_file!("queue-backfill"),
};

pub const PROCESSES: Example = Example {
    policy: Some("srtf"),
    title: say!(const "Five processes"),
    summary: say!(const "An exercise on one core. Type your own arrivals and bursts, then compare the classic policies."),
    file: example_file!("queue-processes"),
};

pub const CONVOY: Example = Example {
    policy: Some("fcfs"),
    title: say!(const "The convoy effect"),
    summary: say!(const "Four short tasks wait behind a long one. Change to sjf, and the mean wait falls from 21.8 s to 4 s."),
    file: example_file!("queue-convoy"),
};

pub const SJF_STARVATION: Example = Example {
    policy: Some("sjf"),
    title: say!(const "Starvation under SJF"),
    summary: say!(const "A shorter task is always waiting, so the long one arrives second and runs last."),
    file: example_file!("queue-sjf-starvation"),
};

pub const QUANTUM: Example = Example {
    policy: Some("time-slice"),
    title: say!(const "The choice of a quantum"),
    summary: say!(const "Each switch costs 0.5 s. A quantum of 1 answers soonest and finishes latest; one of 16 is first come, first served."),
    file: example_file!("queue-quantum"),
};

pub const EASY: Example = Example {
    policy: Some("easy"),
    title: say!(const "A backfill"),
    summary: say!(const "Small tasks pass a wide one without delaying it, but archive delays the next. Under conservative it may not."),
    file: example_file!("queue-easy"),
};

pub const DRF: Example = Example {
    policy: Some("drf"),
    title: say!(const "Dominant resource fairness"),
    summary: say!(const "The case of Ghodsi and others: 3 tasks that need memory run beside 2 that need cores, and each owner holds two thirds."),
    file: example_file!("queue-drf"),
};

pub const ALL: &[&Example] =
    &[&BATCHES, &STARVATION, &BACKFILL, &PROCESSES, &CONVOY, &SJF_STARVATION, &QUANTUM, &EASY, &DRF];
