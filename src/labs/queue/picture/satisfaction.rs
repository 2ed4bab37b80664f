//! Satisfaction over time and by priority.

use super::{Scene, share};
use crate::base::measure::Measure;
use crate::base::words::{counted, grouped};
use crate::labs::queue::metrics::{Figures, Tally};
use crate::picture::chart::{Body, Chart, Lines, Look, Paint, Scale, Series, Stack, Stacks, Stroke, merge};

const MOST_POINTS: usize = 150;
const MOST_LINES: usize = 5;

fn satisfaction_scale(title: &str, least: f64) -> Scale {
    Scale { title: title.into(), measure: Measure::Share, range: Some((least, 1.0)), ..Scale::default() }
}

impl Scene<'_> {
    fn satisfaction_chart(&self, name: &str, title: &str, body: Body) -> Chart {
        let mut chart = Chart::new(name, title, &self.model.cluster.scenario().currency, body);
        if self.past.finished().is_empty() {
            chart.notes.push("No task has finished yet.".into());
        } else if self.model.kinds.iter().all(|kind| kind.promise.deadline.is_none()) {
            chart.notes.push("No task has a deadline, so all are satisfied.".into());
        }
        chart
    }

    /// The mean over the tasks that have finished by each time.
    pub(super) fn satisfaction_over_time(&self) -> (Figures, Chart) {
        let priorities = if self.model.priorities.len() > 1 { &self.model.priorities[..] } else { &[] };
        let line = |name, paint, stroke| Series { name, paint, stroke, points: Vec::new() };
        let of_class = |(index, priority)| line(format!("P{priority}"), Paint::Series(index), Stroke::Steps);
        let mut series: Vec<Series> = priorities.iter().take(MOST_LINES).enumerate().map(of_class).collect();
        let mut all = line("All".into(), Paint::Neutral, Stroke::Steps);

        let finished = self.past.finished().len();
        let figures = Figures::watching(self.run, self.past, |figures| {
            if (finished - figures.all.tasks)
                .is_multiple_of(finished.div_ceil(merge::most(&self.selection, MOST_POINTS)))
            {
                let tallies = figures.classes.iter().map(|(_, tally)| tally);
                for (line, tally) in series.iter_mut().zip(tallies).chain([(&mut all, &figures.all)]) {
                    line.points.pop_if(|(time, _)| *time == figures.all.last_finish);
                    line.points.extend(tally.satisfaction().map(|mean| (figures.all.last_finish, mean)));
                }
            }
        });
        series.push(all);
        // A line of one point would be invisible.
        series
            .iter_mut()
            .filter(|line| line.points.len() == 1)
            .for_each(|line| line.stroke = Stroke::StepsWithDots);
        series.retain(|line| !line.points.is_empty());

        let range = (self.run.now > 0.0).then_some((0.0, self.run.now));
        let x = Scale { title: "Time".into(), measure: Measure::Seconds, range, ..Scale::default() };
        let lowest = series.iter().flat_map(|line| &line.points).map(|point| point.1).fold(0.9, f64::min);
        let lines = Lines {
            x,
            y: satisfaction_scale("Mean so far", (lowest * 5.0).floor() / 5.0),
            series,
            ..Lines::default()
        };
        let mut chart = self.satisfaction_chart("satisfaction", "Satisfaction", Body::Lines(lines));
        if priorities.len() > MOST_LINES {
            chart.notes.push(format!("The {MOST_LINES} highest priorities have a line."));
        }
        (figures, chart)
    }

    pub(super) fn satisfaction_by_priority(&self, figures: &Figures) -> Chart {
        let stack = |name: String, paint, tally: &Tally| {
            let mean = tally.satisfaction()?;
            let (on_time, tasks) = (grouped(tally.on_time), counted(tally.tasks, "task"));
            let detail =
                format!("{name}: mean satisfaction {}, with {on_time} of {tasks} on time.", share(mean));
            let parts = vec![(mean, Look { paint, detail, ..Look::default() })];
            Some(Stack { name, parts, capacity: Some(1.0), total: share(mean), machine: None })
        };
        let classes = figures.distinct_classes().iter().enumerate();
        let rows = classes.map(|(index, (priority, tally))| {
            stack(format!("Priority {priority}"), Paint::Series(index), tally)
        });
        let rows = rows.chain([stack("All".into(), Paint::Neutral, &figures.all)]).flatten().collect();
        let stacks = Stacks { x: satisfaction_scale("Mean satisfaction", 0.0), rows, ..Stacks::default() };
        self.satisfaction_chart("priorities", "Satisfaction by priority", Body::Stacks(stacks))
    }
}
