//! Admit's examples.

use super::Example;

pub const GREEDY_LOSES: Example = Example {
    policy: Some("knapsack"),
    title: say!(const "Greedy loses to the knapsack"),
    summary: say!(const "Five jobs want twelve cores. Greedy starts with the best value per core and reaches 16; the best set is worth 19. Open the search tree to see why."),
    file: example_file!("admit-greedy"),
};

pub const SURGE: Example = Example {
    policy: None,
    title: say!(const "A surge from the grid"),
    summary: say!(const "Local jobs fill the cluster until valuable grid jobs arrive. The queue splits in two, four jobs are evicted, and the local stream then recovers."),
    file: example_file!("admit-surge"),
};

pub const OUTAGE: Example = Example {
    policy: None,
    title: say!(const "A partial outage"),
    summary: say!(const "Two of five machines fail after a minute. Step on to see power drop, come partly back as a small job fills the gap, and recover."),
    file: example_file!("admit-outage"),
};

pub const ALL: &[&Example] = &[&GREEDY_LOSES, &SURGE, &OUTAGE];
