//! Tests of the core and the command line. They are one program, so that they link once.

#![cfg(not(target_arch = "wasm32"))]

mod cases;
mod checker;
#[cfg(feature = "cli")]
mod cli;
mod editing;
mod layers;
mod links;
mod logs;
mod pictures;
mod plan_figures;
mod plan_properties;
mod reading;
mod reference;
mod replay;
mod rules;
mod support;
