//! Profiles learned from what the monitor saw while a task ran alone.

use crate::labs::colocate::model::{Kind, Span, extend, total};

/// A phase with less of the work than this is taken for a false alarm.
const SLIGHTEST_SHARE: f64 = 0.01;

#[derive(Clone)]
pub(crate) struct LearnedProfile {
    pub runs: u32,
    /// Never empty.
    pub spans: Vec<Span>,
    /// This run has added to it.
    pub is_new: bool,
}

/// A task's work in parts: the kind seen in each, if it ran alone, and the work done by its end.
#[derive(Clone, Default)]
pub(crate) struct Observations(Vec<(Option<Kind>, f64)>);

impl Observations {
    pub(crate) fn note(&mut self, kind: Option<Kind>, work_done: f64) {
        match self.0.last_mut() {
            Some(last) if last.0 == kind => last.1 = work_done,
            last if last.as_ref().map_or(0.0, |last| last.1) < work_done => self.0.push((kind, work_done)),
            _ => {}
        }
    }

    /// The profile after this run, or `None` if the task was never seen alone.
    pub(super) fn learn(&self, known: Option<&LearnedProfile>) -> Option<LearnedProfile> {
        let spans = self.filled(known)?;
        let Some(known) = known else { return Some(LearnedProfile { runs: 1, spans, is_new: true }) };
        let runs = known.runs.saturating_add(1);
        let mean = |old: f64, new: f64| old + (new - old) / f64::from(runs);
        let spans = if spans.iter().map(|span| span.kind).eq(known.spans.iter().map(|span| span.kind)) {
            let pairs = known.spans.iter().zip(spans);
            pairs.map(|(old, new)| Span { work: mean(old.work, new.work), ..new }).collect()
        } else {
            let factor = mean(total(&known.spans), total(&spans)) / total(&spans);
            spans.into_iter().map(|span| Span { work: span.work * factor, ..span }).collect()
        };
        Some(LearnedProfile { runs, spans, is_new: true })
    }

    /// A part that was not seen alone keeps what was known of it, or else takes the kind seen last.
    fn filled(&self, known: Option<&LearnedProfile>) -> Option<Vec<Span>> {
        let mut last_seen = self.0.iter().find_map(|part| part.0)?;
        let whole = self.0.last()?.1;
        let mut from = 0.0;
        let mut spans = Vec::new();
        for &(seen, to) in &self.0 {
            last_seen = seen.unwrap_or(last_seen);
            match known.filter(|_| seen.is_none()) {
                Some(known) => {
                    part_of(&known.spans, whole, from, to).for_each(|span| extend(&mut spans, span))
                }
                None => extend(&mut spans, Span { kind: last_seen, work: to - from }),
            }
            from = to;
        }
        let is_real = |span: &Span| span.work >= SLIGHTEST_SHARE * whole;
        let mut kind = spans.iter().find(|span| is_real(span)).map_or(last_seen, |span| span.kind);
        let mut kept = Vec::new();
        for span in spans {
            kind = if is_real(&span) { span.kind } else { kind };
            extend(&mut kept, Span { kind, ..span });
        }
        Some(kept).filter(|kept| total(kept) > 0.0)
    }
}

/// What lies between `from` and `to` once the spans are stretched to add up to `whole`.
fn part_of(spans: &[Span], whole: f64, from: f64, to: f64) -> impl Iterator<Item = Span> {
    let factor = whole / total(spans);
    let mut end = 0.0_f64;
    spans.iter().filter_map(move |span| {
        let start = end;
        end += span.work * factor;
        let work = end.min(to) - start.max(from);
        (work > 0.0).then_some(Span { work, ..*span })
    })
}
