//! Fronts, runs and metrics as CSV and JSON, in seconds and with every digit.

use crate::base::json;
use crate::base::measure::Measure;
use crate::base::sheet::Sheet;
use crate::labs::report::RunsReport;
use crate::scenario::{Cluster, TaskId};
use crate::schedule::{Better, Metric, Outcome, Schedule};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// A row for each point, and a column for each task that holds its machine.
pub(super) fn front_csv(cluster: &Cluster, front: &[Schedule]) -> String {
    let column = |task: TaskId| format!("task:{}", cluster.task_name(task));
    let mut sheet =
        Sheet::new(["makespan".into(), "cost".into()].into_iter().chain(cluster.tasks().map(column)));
    for schedule in front {
        sheet.number(schedule.point.makespan);
        sheet.number(schedule.point.cost);
        let machines: BTreeMap<_, _> = schedule.runs.iter().map(|run| (run.task, run.machine)).collect();
        for task in cluster.tasks() {
            sheet
                .text(&machines.get(&task).map(|&machine| cluster.machine_name(machine)).unwrap_or_default());
        }
        sheet.end_row();
    }
    sheet.finish()
}

pub(super) fn outcome_name(outcome: Outcome) -> String {
    json::compact(&outcome).trim_matches('"').into()
}

/// A task that cannot run has a row too, with the reason.
pub(super) fn runs_csv(cluster: &Cluster, schedule: &Schedule) -> String {
    let mut sheet = Sheet::new(["task", "machine", "start", "finish", "outcome", "reason"]);
    let mut row = |task, machine: &str, times: [Option<f64>; 2], outcome: &str, reason: &str| {
        sheet.text(&cluster.task_name(task));
        sheet.text(machine);
        times.into_iter().for_each(|time| sheet.number(time));
        sheet.text(outcome);
        sheet.text(reason);
        sheet.end_row();
    };
    for run in &schedule.runs {
        row(
            run.task,
            &cluster.machine_name(run.machine),
            [Some(run.start), Some(run.finish)],
            &outcome_name(run.outcome),
            "",
        );
    }
    for left in &schedule.unscheduled {
        row(left.task, "", [None, None], "unscheduled", &left.reason);
    }
    sheet.finish()
}

/// One point of a front, in the form that the other labs print.
pub(super) fn point_json(cluster: &Cluster, schedule: Schedule, is_finished: bool) -> String {
    let point = (!schedule.runs.is_empty()).then_some(schedule.point);
    let cost =
        Metric::new("cost", &say!("Cost"), Measure::Money, Better::Lower, point.map(|point| point.cost));
    let metrics = vec![Metric::makespan(point.map(|point| point.makespan)), cost];
    RunsReport { cluster, schedule, metrics, notes: Vec::new(), is_finished }.json()
}

pub(super) fn metrics_csv(metrics: &[Metric], currency: &str) -> String {
    let mut sheet = Sheet::new(["metric", "value", "unit", "title"]);
    for metric in metrics {
        sheet.text(&metric.key);
        sheet.number(metric.value);
        sheet.text(match metric.measure {
            Measure::Seconds => "s",
            Measure::Money => currency,
            Measure::Share => "share",
            Measure::Number | Measure::Count => "",
        });
        sheet.text(&metric.title);
        sheet.end_row();
    }
    sheet.finish()
}

pub(super) fn metrics_json(metrics: &[Metric]) -> String {
    struct InOrder<'a>(&'a [Metric]);

    impl Serialize for InOrder<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(self.0.iter().map(|metric| (&metric.key, metric.value)))
        }
    }

    json::readable(&InOrder(metrics))
}
