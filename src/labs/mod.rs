//! The labs. Each is a list of policies, and each policy starts a resumable stepper.

pub mod admit;
pub mod clock;
pub mod colocate;
pub mod ignored;
mod journal;
pub mod menu;
mod picture;
pub mod place;
pub mod plan;
mod policy;
pub mod queue;
pub mod report;
mod run;
pub mod waits;

pub use menu::{FIRST_POLICY, named, start};
pub use picture::{Choice, LabPicture, Picture, Pseudocode, UnscheduledList};
pub use policy::{Lab, Policy};
pub use run::{LabRun, Results, Status, Stepper, Summary, Views};

const LABS: [&Lab; 5] = [&plan::LAB, &place::LAB, &queue::LAB, &colocate::LAB, &admit::LAB];

/// Makes a lab's list, `ALL`. Each name is a file beside the caller, which it declares, with a `POLICY` in it.
/// Policies that live elsewhere may come first, in brackets.
macro_rules! policies {
    ($([$($given:expr),*],)? $($file:ident,)*) => {
        $(pub mod $file;)*
        pub const ALL: &[$crate::labs::Policy] = &[$($($given,)*)? $($file::POLICY),*];
    };
}
use policies;
