//! The two exact searches, as the tuned search sees them.

use super::build::Builder;
use super::orders::{Ending, OrderProver};
use super::proof::Prover;
use super::setup::Setup;
use crate::labs::plan::run::solver::State;

#[derive(Clone)]
pub enum Exact {
    /// For the thesis' model, where order cannot matter.
    Machines(Box<Prover>),
    Orders(Box<OrderProver>),
}

impl Exact {
    pub(super) fn new(setup: &Setup) -> Self {
        match setup.needs_only_loads() {
            true => Self::Machines(Box::new(Prover::new(setup))),
            false => Self::Orders(Box::new(OrderProver::new(setup))),
        }
    }

    pub(super) fn step(&mut self, setup: &Setup, builder: &mut Builder, state: &mut State) {
        match self {
            Self::Machines(prover) => prover.step(setup, state),
            Self::Orders(prover) => prover.step(setup, builder, state),
        }
    }

    /// Whether it needs the front to itself.
    pub(super) fn is_settling(&self) -> bool {
        matches!(self, Self::Orders(prover) if prover.is_settling())
    }

    pub fn ending(&self) -> Option<Ending> {
        match self {
            Self::Machines(prover) => prover.is_done.then_some(Ending::Proven),
            Self::Orders(prover) => prover.ending,
        }
    }
}
