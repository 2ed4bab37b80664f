//! Tests of the core and the command line. They are one program, so that they link once.

#![cfg(not(target_arch = "wasm32"))]

mod admit;
mod cases;
mod challenges;
mod checker;
#[cfg(feature = "cli")]
mod cli;
mod colocate;
mod editing;
mod every_field;
mod experiments;
mod exports;
mod fields;
mod gradebook;
mod grid;
#[cfg(all(unix, feature = "cli", feature = "script"))]
mod guides;
mod imports;
mod inputs;
mod kubernetes;
mod languages;
mod lessons;
mod links;
mod logs;
mod packages;
mod pictures;
mod pipelines;
mod place;
mod plan;
mod plan_figures;
mod plan_properties;
mod queue;
mod reading;
mod reference;
mod replay;
mod rules;
mod scripts;
mod shared_checker;
mod shared_checker_promises;
mod source;
mod support;
mod tools;
mod units;
