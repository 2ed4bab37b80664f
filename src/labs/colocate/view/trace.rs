//! One task as the monitor saw it. The samples are taken again from the task's own seed, so none is stored.

use super::context::View;
use crate::base::measure::{Measure, time};
use crate::base::units::exact_seconds;
use crate::base::words::grouped;
use crate::labs::colocate::model::Kind;
use crate::labs::colocate::run::{Migration, Monitor, Stretch, Uses};
use crate::picture::chart::{
    Bar, Body, Chart, Key, Lines, Look, Mark, Paint, Scale, Series, Stroke, Symbol, merge,
};
use crate::scenario::TaskId;

/// In one chart, over all kinds.
const MOST_POINTS: usize = 1_500;
const MOST_MARKS: usize = 80;
/// The samples on either side of a change in its close-up.
const CLOSE_UP: f64 = 12.0;

struct Sample {
    time: f64,
    raw: Uses,
    averages: Uses,
    truth: Kind,
    /// If it has just changed.
    verdict: Option<Kind>,
}

impl View<'_> {
    /// All that is in the timeline's window, and a close-up of the latest true change.
    pub(super) fn traces(&self) -> (Chart, Option<Chart>) {
        let state = self.state;
        let now = self.state.now();
        let Some(task) = self.watched() else {
            return (
                self.blank(&say!("Monitor"), say!("Select a task in the timeline to see its samples.")),
                None,
            );
        };
        let open = state
            .active_tasks()
            .filter(|active| !active.is_paused)
            .map(|active| Stretch { finish: now, ..active.stretch });
        let own = state.record.stretches.iter().copied().chain(open).filter(|stretch| stretch.task == task);
        let stretches: Vec<Stretch> = own.collect();
        let title = say!("Monitor of {task}", task = self.task(task));
        if stretches.iter().all(|stretch| stretch.samples == 0) {
            return (self.blank(&title, say!("It has no samples yet. They appear as the task runs.")), None);
        }
        let life = (stretches[0].start, stretches[stretches.len() - 1].finish);
        let zoomed = self.selection.window.map(|(from, to)| (from.max(life.0), to.min(life.1)));
        let whole = self.trace(&title, &stretches, zoomed.filter(|(from, to)| from < to).unwrap_or(life));
        let margin = CLOSE_UP * state.model.settings().period;
        let around = |change: &Stretch| ((change.start - margin).max(life.0), change.start + margin);
        let close_up =
            changes(&stretches).next_back().map(|change| self.trace(&title, &stretches, around(change)));
        (whole, close_up)
    }

    fn blank(&self, title: &str, why: String) -> Chart {
        Chart { notes: vec![why], ..self.chart("monitor", title, Body::Lines(Lines::default())) }
    }

    fn replay(&self, stretches: &[Stretch], mut see: impl FnMut(Sample)) {
        let settings = self.state.model.settings();
        let mut monitor = Monitor::new(settings, stretches[0].task);
        for stretch in stretches {
            for index in 0..stretch.samples {
                let earlier = monitor.verdict;
                let raw = monitor.sample(settings, stretch.kind);
                // The first verdict is news only if it is wrong.
                let verdict = monitor.verdict.filter(|&kind| kind != earlier.unwrap_or(stretch.kind));
                let time = stretch.first_sample + f64::from(index) * settings.period;
                see(Sample { time, raw, averages: monitor.averages, truth: stretch.kind, verdict });
            }
        }
    }

    fn trace(&self, title: &str, stretches: &[Stretch], (from, to): (f64, f64)) -> Chart {
        let kinds = self.state.model.matrix.kinds();
        let is_shown = |time: f64| (from..=to).contains(&time);
        let mut count = 0;
        self.replay(stretches, |sample| count += usize::from(is_shown(sample.time)));
        let stride = (count * kinds.len()).div_ceil(merge::most(self.selection, MOST_POINTS)).max(1);
        let series =
            |name, kind, stroke| Series { name, paint: Paint::Series(kind), stroke, points: Vec::new() };
        let mut raw: Vec<Series> =
            kinds.clone().map(|kind| series(String::new(), kind, Stroke::Dots)).collect();
        let mut averages: Vec<Series> =
            kinds.clone().map(|kind| series(self.kind(kind).into(), kind, Stroke::Line)).collect();
        let true_changes = changes(stretches).filter(|change| is_shown(change.start));
        let mut marks: Vec<Mark> =
            true_changes.take(MOST_MARKS / 2).map(|change| self.true_change(change)).collect();
        let mut seen = 0;
        let mut alarms = 0;
        let mut unmarked = 0_usize;
        self.replay(stretches, |sample| {
            if !is_shown(sample.time) {
                return;
            }
            for kind in kinds.clone().filter(|_| seen % stride == 0) {
                raw[kind].points.push((sample.time, sample.raw[kind]));
                averages[kind].points.push((sample.time, sample.averages[kind]));
            }
            seen += 1;
            alarms += usize::from(sample.verdict.is_some_and(|kind| kind != sample.truth));
            match sample.verdict {
                Some(kind) if marks.len() < MOST_MARKS => marks.push(self.detected_change(&sample, kind)),
                Some(_) => unmarked += 1,
                None => {}
            }
        });
        let mut notes = vec![say!(
            "Dots are samples, {period} apart, and lines their averages; {alarms} false alarm."
                | "Dots are samples, {period} apart, and lines their averages; {alarms} false alarms.",
            alarms,
            period = time(self.state.model.settings().period)
        )];
        if stride > 1 {
            notes.push(say!(
                "1 sample in {stride} is drawn; zoom the timeline for all.",
                stride = grouped(stride)
            ));
        }
        if unmarked > 0 {
            notes.push(say!(
                "{count} later detection has no mark." | "{count} later detections have no mark.",
                count = unmarked
            ));
        }
        let keys = [
            (Paint::Neutral, Symbol::Rule, say!("true change")),
            (Paint::Accent, Symbol::Down, say!("detected")),
            (Paint::Bad, Symbol::Cross, say!("false alarm")),
        ];
        let in_use = keys.into_iter().filter(|key| marks.iter().any(|mark| mark.symbol == key.1));
        let legend = in_use.map(|(paint, symbol, words)| Key::Mark(paint, symbol, words)).collect();
        let lines = Lines {
            x: Scale {
                title: say!("Time"),
                measure: Measure::Seconds,
                range: Some((from, to)),
                ..Scale::default()
            },
            y: Scale { title: say!("Use"), range: Some((0.0, 1.0)), ..Scale::default() },
            series: raw.into_iter().chain(averages).collect(),
            marks,
            bands: self.pauses(stretches[0].task),
        };
        Chart { legend, notes, ..self.chart("monitor", title, Body::Lines(lines)) }
    }

    fn pauses(&self, task: TaskId) -> Vec<Bar> {
        let band = |it: &Migration| Bar {
            start: it.start,
            finish: it.start + self.state.model.settings().migration_time,
            look: Look { label: say!("paused"), detail: self.pause(it), ..Look::default() },
        };
        self.state.record.migrations.iter().filter(|it| it.task == task).take(MOST_MARKS).map(band).collect()
    }

    fn true_change(&self, change: &Stretch) -> Mark {
        let time = exact_seconds(change.start);
        let detail = say!("It truly turns to {kind} at {time}.", kind = self.kind(change.kind), time);
        Mark { at: change.start, look: Look { detail, ..Look::default() }, ..Mark::default() }
    }

    fn detected_change(&self, sample: &Sample, kind: Kind) -> Mark {
        let is_right = kind == sample.truth;
        let kind = self.kind(kind);
        let time = exact_seconds(sample.time);
        let (paint, symbol, detail) = if is_right {
            (Paint::Accent, Symbol::Down, say!("The monitor rightly detects {kind} at {time}.", kind, time))
        } else {
            (Paint::Bad, Symbol::Cross, say!("The monitor wrongly detects {kind} at {time}.", kind, time))
        };
        Mark { at: sample.time, symbol, look: Look { paint, detail, ..Look::default() }, ..Mark::default() }
    }
}

/// The stretches that begin a new phase.
fn changes(stretches: &[Stretch]) -> impl DoubleEndedIterator<Item = &Stretch> {
    stretches.windows(2).filter(|pair| pair[0].kind != pair[1].kind).map(|pair| &pair[1])
}
