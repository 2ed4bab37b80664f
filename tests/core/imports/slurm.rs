//! What Slurm's sacct prints.

use super::{assert_notes, each, load, load_real, refusal, sample, with_table, works};
use beamlab::import::table::{ColumnChoice, TableOptions};
use beamlab::import::{self, Jobs, LogOptions, Options};

#[test]
fn steps_are_not_jobs_with_bars_or_lined_up() {
    let parsable = load(sample("sacct-steps.txt"));
    assert_eq!(works(&parsable), [1200.0, 93_600.0, 90.0]);
    assert_eq!(
        [each(&parsable, |job| job.cores), each(&parsable, |job| job.arrival)],
        [[4.0, 16.0, 1.0], [0.0, 300.0, 1800.0]]
    );
    assert_notes(&parsable, "5 steps");
    let aligned = load(sample("sacct-aligned.txt"));
    assert_eq!([works(&aligned), each(&aligned, |job| job.cores)], [[7200.0, 930.0, 45.0], [8.0, 2.0, 1.0]]);
}

#[test]
fn a_larger_priority_is_more_urgent() {
    let imported = load(sample("sacct-priority.txt"));
    assert_eq!(each(&imported, |job| job.priority.into()), [3.0, 1.0, 2.0]);
    assert_notes(&imported, "larger priority");
}

#[test]
fn memory_is_for_each_cpu_each_node_or_the_whole_job() {
    assert_eq!(each(&load(sample("sacct-reqmem.txt")), |job| job.memory), [8.0, 32.0]);
    assert_eq!(each(&load(sample("sacct-reqmem-mixed.txt")), |job| job.memory), [8.0, 32.0, 6.0]);
}

#[test]
fn raw_times_are_seconds_and_raw_limits_minutes() {
    let imported = load(sample("sacct-elapsedraw.txt"));
    assert_eq!(
        [works(&imported), each(&imported, |job| job.estimate.unwrap())],
        [[754.0, 3605.0, 41.0], [3600.0, 7200.0, 600.0]]
    );
}

const FULL: &str = "JobID|User|Submit|Start|Elapsed|Timelimit|AllocTRES|State|\n\
    7|ana|2025-01-31T23:59:00|2025-02-01T00:01:00|10:30|1-00:00:00|cpu=8,gres/gpu=2,mem=1.50T,node=2|COMPLETED|\n\
    7.0||2025-02-01T00:01:00|2025-02-01T00:01:00|10:30||cpu=8|COMPLETED|\n\
    8+1|bo|2025-02-01T00:00:00|2025-02-01T00:02:00|00:00:05|UNLIMITED|cpu=2,mem=512M|RUNNING|\n\
    9_[1-4]|bo|2025-02-01T00:04:00|Unknown|00:00:00|Partition_Limit||PENDING|\n";

#[test]
fn a_log_gives_users_limits_waits_resources_and_its_cluster() {
    let imported =
        import::load("f", FULL.as_bytes(), &Options { own_machines: true, ..Options::default() }).unwrap();
    let expected = serde_json::json!({"version": 1, "name": "f",
    "machines": [{"name": "cluster", "cores": 10, "resources": {"gpu": 2}}],
    "tasks": [
        {"name": "7", "work": 630, "cores": 8, "memory": 1536, "needs": {"gpu": 2}, "estimate": 86_400, "recorded_wait": 120, "labels": {"user": "ana"}},
        {"name": "8+1", "work": 5, "cores": 2, "memory": 0.5, "arrival": 60, "recorded_wait": 120, "labels": {"user": "bo"}},
        {"name": "9_[1-4]", "work": 0, "arrival": 300, "labels": {"user": "bo"}},
    ]});
    assert_eq!(imported.scenario, crate::support::scenario(expected));
    ["still running", "array jobs", "work of 0"].iter().for_each(|words| assert_notes(&imported, words));
}

#[test]
fn the_options_for_logs_and_for_columns_apply() {
    let log = LogOptions { jobs: Jobs::First(1), single_core: true, deadline_factor: Some(2.0) };
    let tasks =
        import::load("f", FULL.as_bytes(), &Options { log, ..Options::default() }).unwrap().scenario.tasks;
    assert_eq!((tasks.len(), tasks[0].cores, tasks[0].deadline), (1, 1.0, Some(1260.0)));
    let columns = vec![ColumnChoice { heading: "TimelimitRaw".into(), field: "work".into(), unit: None }];
    let limits =
        with_table(sample("sacct-elapsedraw.txt"), TableOptions { columns, ..TableOptions::default() });
    assert_eq!(works(&limits.unwrap()), [3600.0, 7200.0, 600.0]);
}

#[test]
fn a_limit_is_never_the_work_and_a_cut_cell_is_named() {
    assert!(refusal("JobID|Timelimit|NCPUS\n1|01:00:00|2").contains("it could be \"Timelimit\""));
    assert!(
        refusal("JobID|Elapsed|NCPUS\n1|100-00:00+|2").contains("line 2, column \"Elapsed\": sacct has cut")
    );
}

#[test]
fn real_exports_give_their_known_figures() {
    let Some(parsable) = load_real("sacct/greenalgorithms-parsable.txt") else { return };
    let sum = |values: Vec<f64>| values.iter().sum::<f64>();
    let sums = [
        works(&parsable),
        each(&parsable, |job| job.cores),
        each(&parsable, |job| job.memory),
        each(&parsable, |job| job.arrival),
    ];
    assert_eq!(sums.map(sum), [25_255.0, 33.0, 256.6015625, 67_452.0]);
    let aligned = load_real("sacct/hyak-default.txt").unwrap();
    assert_eq!((aligned.scenario.tasks.len(), sum(each(&aligned, |job| job.cores))), (753, 12_570.0));
    assert_notes(&aligned, "1,539 steps");
    assert!(aligned.warnings.concat().contains("services") && aligned.warnings.concat().contains("Elapsed"));
}

#[test]
fn dates_that_a_spreadsheet_saved_as_days_and_unix_times_give_the_same_arrivals() {
    for [first, second] in [["45719.25", "45719.375"], ["1740981600", "1740992400"]] {
        let jobs =
            load(format!("JobID|Submit|Elapsed|AllocCPUS\n1|{first}|00:20:00|4\n2|{second}|00:10:00|4\n"));
        assert_eq!(each(&jobs, |job| job.arrival), [0.0, 10_800.0]);
    }
}
