//! One task as the monitor saw it. The samples are taken again from the task's own dice, so none is stored.

use super::{Scene, time};
use crate::base::measure::Measure;
use crate::base::units::exact_seconds;
use crate::base::words::{counted, grouped};
use crate::labs::colocate::host::Job;
use crate::labs::colocate::matrix::Kind;
use crate::labs::colocate::monitor::{Uses, Watch};
use crate::labs::colocate::record::{Migration, Step, Stretch};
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

impl Scene<'_> {
    /// The selected task, or else the one that the step was about. At the end, the latest to migrate.
    pub(super) fn watched(&self) -> Option<TaskId> {
        let world = self.world;
        let sampled = |job: &&Job| job.detected.is_some();
        // A task that has not run has no samples, so another stands in for it.
        let instead = match self.step {
            Step::Start(_, pick) => {
                world.host(pick.host).jobs.iter().chain(world.jobs()).find(sampled).map(Job::task)
            }
            Step::Wait(..) | Step::Quiet => world.jobs().find(sampled).map(Job::task),
            _ if world.is_finished() => world.record.migrations.iter().next_back().map(|it| it.task),
            _ => None,
        };
        self.selected().or(instead).or(self.subject())
    }

    /// All that is in the timeline's window, and a close-up of the latest true change.
    pub(super) fn traces(&self) -> (Chart, Option<Chart>) {
        let (world, now) = (self.world, self.world.now());
        let Some(task) = self.watched() else {
            return (self.blank("Monitor", "Select a task in the timeline to see its samples."), None);
        };
        let open =
            world.jobs().filter(|job| !job.is_paused).map(|job| Stretch { finish: now, ..job.stretch });
        let own = world.record.stretches.iter().copied().chain(open).filter(|stretch| stretch.task == task);
        let stretches: Vec<Stretch> = own.collect();
        let title = format!("Monitor of {}", self.task(task));
        if stretches.iter().all(|stretch| stretch.samples == 0) {
            return (self.blank(&title, "It has no samples yet. They appear as the task runs."), None);
        }
        let life = (stretches[0].start, stretches[stretches.len() - 1].finish);
        let zoomed = self.selection.window.map(|(from, to)| (from.max(life.0), to.min(life.1)));
        let whole = self.trace(&title, &stretches, zoomed.filter(|(from, to)| from < to).unwrap_or(life));
        let margin = CLOSE_UP * world.model.settings().period;
        let around = |change: &Stretch| ((change.start - margin).max(life.0), change.start + margin);
        let close_up =
            changes(&stretches).next_back().map(|change| self.trace(&title, &stretches, around(change)));
        (whole, close_up)
    }

    fn blank(&self, title: &str, why: &str) -> Chart {
        Chart {
            notes: vec![why.into()],
            ..Chart::new("monitor", title, self.currency(), Body::Lines(Lines::default()))
        }
    }

    fn replay(&self, stretches: &[Stretch], mut see: impl FnMut(Sample)) {
        let settings = self.world.model.settings();
        let mut watch = Watch::new(settings, stretches[0].task);
        for stretch in stretches {
            for index in 0..stretch.samples {
                let (earlier, raw) = (watch.verdict, watch.sample(settings, stretch.kind));
                // The first verdict is news only if it is wrong.
                let verdict = watch.verdict.filter(|&kind| kind != earlier.unwrap_or(stretch.kind));
                let time = stretch.first_sample + f64::from(index) * settings.period;
                see(Sample { time, raw, averages: watch.averages, truth: stretch.kind, verdict });
            }
        }
    }

    fn trace(&self, title: &str, stretches: &[Stretch], (from, to): (f64, f64)) -> Chart {
        let kinds = self.world.model.matrix.kinds();
        let is_shown = |time: f64| (from..=to).contains(&time);
        let mut count = 0;
        self.replay(stretches, |sample| count += usize::from(is_shown(sample.time)));
        let stride = (count * kinds.len()).div_ceil(merge::most(self.selection, MOST_POINTS)).max(1);
        let series = |name: String, kind, stroke| Series {
            name,
            paint: Paint::Series(kind),
            stroke,
            points: Vec::new(),
        };
        let mut raw: Vec<Series> =
            kinds.clone().map(|kind| series(String::new(), kind, Stroke::Dots)).collect();
        let mut averages: Vec<Series> =
            kinds.clone().map(|kind| series(self.kind(kind).into(), kind, Stroke::Line)).collect();
        let true_changes = changes(stretches).filter(|change| is_shown(change.start));
        let mut marks: Vec<Mark> =
            true_changes.take(MOST_MARKS / 2).map(|change| self.true_change(change)).collect();
        let (mut seen, mut alarms, mut unmarked) = (0, 0, 0);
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
        let period = time(self.world.model.settings().period);
        let mut notes = vec![format!(
            "Dots are samples, {period} apart, and lines their averages; {}.",
            counted(alarms, "false alarm")
        )];
        notes.extend(
            (stride > 1)
                .then(|| format!("1 sample in {} is drawn; zoom the timeline for all.", grouped(stride))),
        );
        notes.extend((unmarked > 0).then(|| format!("{} later detections have no mark.", grouped(unmarked))));
        let keys = [
            (Paint::Neutral, Symbol::Rule, "true change"),
            (Paint::Accent, Symbol::Down, "detected"),
            (Paint::Bad, Symbol::Cross, "false alarm"),
        ];
        let in_use = keys.into_iter().filter(|key| marks.iter().any(|mark| mark.symbol == key.1));
        let legend = in_use.map(|(paint, symbol, words)| Key::Mark(paint, symbol, words.into())).collect();
        let lines = Lines {
            x: Scale {
                title: "Time".into(),
                measure: Measure::Seconds,
                range: Some((from, to)),
                ..Scale::default()
            },
            y: Scale { title: "Use".into(), range: Some((0.0, 1.0)), ..Scale::default() },
            series: raw.into_iter().chain(averages).collect(),
            marks,
            bands: self.pauses(stretches[0].task),
        };
        Chart { legend, notes, ..Chart::new("monitor", title, self.currency(), Body::Lines(lines)) }
    }

    fn pauses(&self, task: TaskId) -> Vec<Bar> {
        let band = |it: &Migration| Bar {
            start: it.start,
            finish: it.start + self.world.model.settings().migration_time,
            look: Look { label: "paused".into(), detail: self.pause(it), ..Look::default() },
        };
        self.world.record.migrations.iter().filter(|it| it.task == task).take(MOST_MARKS).map(band).collect()
    }

    fn true_change(&self, change: &Stretch) -> Mark {
        let detail =
            format!("It truly turns to {} at {}.", self.kind(change.kind), exact_seconds(change.start));
        Mark { at: change.start, look: Look { detail, ..Look::default() }, ..Mark::default() }
    }

    fn detected_change(&self, sample: &Sample, kind: Kind) -> Mark {
        let (paint, symbol, how) = match kind == sample.truth {
            true => (Paint::Accent, Symbol::Down, "rightly"),
            false => (Paint::Bad, Symbol::Cross, "wrongly"),
        };
        let detail =
            format!("The monitor {how} detects {} at {}.", self.kind(kind), exact_seconds(sample.time));
        Mark { at: sample.time, symbol, look: Look { paint, detail, ..Look::default() }, ..Mark::default() }
    }
}

/// The stretches that begin a new phase.
fn changes(stretches: &[Stretch]) -> impl DoubleEndedIterator<Item = &Stretch> {
    stretches.windows(2).filter(|pair| pair[0].kind != pair[1].kind).map(|pair| &pair[1])
}
