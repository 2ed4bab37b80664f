//! Place: which node may run this pod, and which is best? `docs/place.md` describes the model.

mod autoscaler;
mod decision;
mod explain;
mod filters;
mod looks;
mod map;
mod metrics;
mod model;
mod neighbours;
mod nodes;
mod offers;
mod pending;
mod picture;
mod placing;
mod policies;
mod queue;
mod rival;
mod sentence;
mod stepper;
mod timeline;

pub use picture::{Cell, Explanation, Heading, NodeRow, PlacePicture, Standing};

use super::Lab;

pub const LAB: Lab = Lab {
    name: "place",
    title: say!(const "Place"),
    question: say!(const "Which node may run this pod, and which is best?"),
    next_milestone: say!(const "Next event"),
    policies: policies::ALL,
};
