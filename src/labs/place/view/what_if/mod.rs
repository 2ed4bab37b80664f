//! A question's steps and its answer, over the views of its run.

mod findings;
mod sentence;
mod tables;

use super::picture::Answer;
use crate::labs::place::run::Placing;
use crate::labs::place::run::what_if::Inquiry;
use crate::labs::{Capacity, Output, Picture, Results, Summary, Views};
use crate::picture::chart::Chart;
use crate::scenario::link::Selection;
use crate::schedule::{Metric, Schedule};
use findings::Findings;
use serde::Serialize;
use std::rc::Rc;

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    findings: Findings,
    answer: String,
}

impl Report {
    fn limit(&self) -> Option<String> {
        if let Findings::Fit { limited_by, .. } = &self.findings { Some(limited_by.clone()) } else { None }
    }
}

impl Inquiry {
    /// `None` until it is answered.
    fn report(&self) -> Option<Report> {
        let before = self.before.as_deref().filter(|_| self.is_answered())?;
        let findings = self.findings(before);
        Some(Report { answer: self.answer(&findings), findings })
    }

    fn shown(&self, before: &Placing, report: Option<&Report>, selection: &Selection) -> Answer {
        Answer {
            sentence: report.map(|report| report.answer.clone()),
            limit: report.and_then(Report::limit),
            figures: Rc::new(tables::before_and_after(before, &self.run)),
            details: report.and_then(|report| self.details(before, &report.findings)).map(Rc::new),
            before: Rc::new(before.map(&before.within_range(selection), None)),
        }
    }
}

impl Results for Inquiry {
    fn schedules(&self) -> Vec<Schedule> {
        self.run.schedules()
    }

    fn metrics(&self) -> Vec<Metric> {
        self.run.metrics()
    }

    fn output(&self) -> Output<'_> {
        Output::Json(self.run.json_with(self.is_answered(), Some(self.report())))
    }

    fn summary(&self) -> Summary {
        let mut summary = self.run.summary();
        let unanswered = || say!("The run stopped before the question was answered.");
        let report = self.report();
        summary.footnotes.extend(report.as_ref().and_then(Report::limit));
        summary.footnotes.push(report.map_or_else(unanswered, |report| report.answer));
        summary
    }
}

impl Views for Inquiry {
    fn picture(&self, selection: &Selection) -> Picture {
        let report = self.report();
        let answer = self.before.as_deref().map(|before| self.shown(before, report.as_ref(), selection));
        let mut picture = self.run.picture_with(selection, answer);
        if let Some(sentence) = report.map(|report| report.answer).or_else(|| self.turn_in_words()) {
            picture.sentence = sentence;
            picture.pseudocode.current = Some(picture.pseudocode.lines.len());
        }
        picture.pseudocode.lines.push(self.line().into());
        picture
    }

    fn capacity(&self) -> Capacity<'_> {
        self.run.capacity()
    }

    fn charts(&self, selection: &Selection) -> Vec<Chart> {
        self.run.charts(selection)
    }

    fn stage_count(&self) -> usize {
        2
    }

    fn stage_name(&self, stage: usize) -> String {
        if stage == 0 { self.run.stage_name(stage) } else { say!("What if") }
    }
}
