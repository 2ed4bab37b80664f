//! What the run knows of each task from earlier runs of it.

use super::context::{LONGEST_NAME, View};
use super::picture::Remembered;
use super::table::{MOST_ROWS, listed, table};
use crate::base::units::significant;
use crate::base::words::{grouped, paragraph, shortened};
use crate::labs::colocate::model::Span;
use crate::picture::step_table::{Row, StepTable};

const MOST_PROFILES: usize = 2_000;

impl View<'_> {
    pub(super) fn history(&self) -> StepTable {
        let tasks = self.state.model.cluster.scenario().tasks.iter().zip(&self.state.history);
        let known = tasks.filter_map(|(task, profile)| Some((task, profile.as_ref()?)));
        let phase = |span: &Span| format!("{} {}", self.kind(span.kind), significant(span.work, 3));
        let rows = known.clone().take(MOST_ROWS).map(|(task, profile)| {
            let phases = shortened(&profile.spans.iter().map(phase).collect::<Vec<_>>().join(", "), 120);
            let source = if profile.is_new { say!("new") } else { say!("saved") };
            Row::new([shortened(&task.name, LONGEST_NAME), phases, grouped(profile.runs), source])
        });
        let rows: Vec<Row> = rows.collect();
        let note = paragraph([
            Some(say!(
                "A task is remembered if the monitor saw it run alone. The learning policy reads this."
            )),
            listed(rows.len(), known.count()),
        ]);
        let columns = [say!("Task"), say!("Phases and their work"), say!("Runs"), say!("State")];
        table(say!("History"), columns, rows, note)
    }

    pub(super) fn learned(&self) -> Vec<Remembered> {
        let rows = self.state.model.cluster.scenario().tasks.iter().zip(&self.state.history);
        let new = rows.filter_map(|(task, profile)| Some((task, profile.as_ref().filter(|it| it.is_new)?)));
        let most = if self.state.is_finished() { MOST_PROFILES } else { 0 };
        // Six digits are plenty for an estimate, and keep the scenario readable.
        let tidy = |work: f64| format!("{work:.5e}").parse().unwrap_or(work);
        let profiles = new.take(most).map(|(task, profile)| Remembered {
            name: task.name.clone(),
            runs: profile.runs,
            phases: profile.spans.iter().map(|span| (self.kind(span.kind).into(), tidy(span.work))).collect(),
        });
        profiles.collect()
    }
}
