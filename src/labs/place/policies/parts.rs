//! The parts of a score that several policies have.

use crate::labs::place::run::{Part, Role};

pub(super) const fn affinity(role: Role) -> Part {
    Part {
        key: "affinity",
        role,
        title: say!(const "Affinity"),
        meaning: say!(const "The sum of weight × strength over the rules that hold"),
        named: |value| say!("affinity {value}", value),
    }
}

pub(super) const fn percent_met(role: Role) -> Part {
    Part {
        key: "met_percent",
        role,
        title: say!(const "Met %"),
        meaning: say!(const "The percentage of the pod's rules that hold"),
        named: |value| say!("met {value}%", value),
    }
}

pub(super) const fn percent_idle(role: Role) -> Part {
    Part {
        key: "idle_percent",
        role,
        title: say!(const "Idle %"),
        meaning: say!(const "The mean free percentage of the node's cores, memory and gpu"),
        named: |value| say!("idle {value}%", value),
    }
}
