//! A task's phases, in the form that a run works with.

use super::matrix::{Kind, Matrix};
use crate::scenario::Phase;

/// A phase, with its kind looked up.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub kind: Kind,
    pub work: f64,
}

/// Without the phases that are too slight to divide by, and with neighbours of one kind joined.
pub(crate) fn spans(phases: &[Phase], matrix: &Matrix) -> Vec<Span> {
    let mut spans = Vec::new();
    for phase in phases.iter().filter(|phase| phase.work > 1e-100) {
        extend(&mut spans, Span { kind: matrix.find(&phase.kind).unwrap_or(0), work: phase.work });
    }
    spans
}

pub(crate) fn extend(spans: &mut Vec<Span>, span: Span) {
    match spans.last_mut() {
        Some(last) if last.kind == span.kind => last.work += span.work,
        _ => spans.push(span),
    }
}

pub(crate) fn total(spans: &[Span]) -> f64 {
    spans.iter().map(|span| span.work).sum()
}
