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

pub const ALL: &[&Example] = &[&BATCHES, &STARVATION, &BACKFILL];
