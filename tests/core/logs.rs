//! Logs in the Standard Workload Format.

use crate::support::{gzip, real_file, seeded};
use beamlab::import::{self, Imported, Jobs, LogOptions, Options};
use proptest::prelude::*;

const LOG: &str = include_str!("../fixtures/jobs.swf");

fn import(bytes: &[u8], jobs: Jobs) -> Result<Imported, String> {
    let options = Options { log: LogOptions { jobs, ..LogOptions::default() }, ..Options::default() };
    import::load("jobs.swf", bytes, &options).map_err(|problems| problems.to_string())
}

fn names(text: &str, jobs: Jobs) -> Vec<String> {
    import(text.as_bytes(), jobs).unwrap().scenario.tasks.iter().map(|task| task.name.clone()).collect()
}

#[test]
fn work_is_the_run_time_and_cores_fall_back_to_the_request() {
    let tasks = import(LOG.as_bytes(), Jobs::All).unwrap().scenario.tasks;
    let rows: Vec<_> = tasks.iter().map(|task| (task.work.unwrap(), task.cores, task.arrival)).collect();
    assert_eq!(
        rows,
        [(100.0, 4.0, 0.0), (50.0, 8.0, 10.0), (7.5, 1.0, 50.0), (300.0, 2.0, 400.0), (40.0, 16.0, 449.0)]
    );
}

#[test]
fn a_job_has_its_requested_time_its_user_and_its_wait() {
    let task = &import(LOG.as_bytes(), Jobs::All).unwrap().scenario.tasks[3];
    assert_eq!((task.estimate, task.recorded_wait, &*task.labels["user"]), (Some(600.0), Some(5.0), "1"));
}

#[test]
fn every_skipped_record_is_accounted_for() {
    let damaged = format!("{LOG}9 500 5 1x 1 -1 -1 1 200 -1 1 1 1 -1 1 -1 -1 -1\n10 510 5 3");
    assert_eq!(
        import(damaged.as_bytes(), Jobs::All).unwrap().notes,
        [
            "Read 12 records: 5 usable.",
            "Skipped 1 record without exactly 18 fields (first at line 14, which has 4).",
            "Skipped 1 record with a field that is no usable number (first at line 13, where field 4 is \"1x\").",
            "Skipped 2 records for part of a job that is already counted whole (first at line 10).",
            "Skipped 1 record with a run time of 0 (first at line 5).",
            "Skipped 1 record with an unknown run time (first at line 6).",
            "Skipped 1 record with no processor count (first at line 8).",
            "The tasks are all 5 usable jobs.",
        ]
    );
}

#[test]
fn the_first_jobs_are_the_first_usable_ones() {
    assert_eq!(names(LOG, Jobs::First(3)), ["job-1", "job-2", "job-5"]);
}

#[test]
fn batches_are_the_windows_that_hold_a_job() {
    let batch = |number| Jobs::Batch { window: 50.0, number: Some(number) };
    assert_eq!(
        [1, 2, 3].map(|number| names(LOG, batch(number)).join(" ")),
        ["job-1 job-2", "job-5", "job-7 job-8"]
    );
    let refusal = import(LOG.as_bytes(), batch(4)).err().unwrap();
    assert_eq!(
        refusal,
        "jobs.swf: the batch: there is no batch 4 with a window of 50 s. Choose from 1 to 3."
    );
}

#[test]
fn a_repeated_job_number_loses_no_job() {
    let line = "1 0 0 9 1 -1 -1 1 -1 -1 1 1 1 1 1 1 -1 -1\n";
    assert_eq!(names(&line.repeat(2), Jobs::All), ["job-1", "job-1 2"]);
}

#[test]
fn packing_line_ends_tabs_and_old_comments_make_no_difference() {
    let expected = import(LOG.as_bytes(), Jobs::All).unwrap().scenario;
    let latin_1 = [b"; Universit\xe9\n", LOG.as_bytes()].concat();
    let headless = LOG.lines().skip(2).collect::<Vec<_>>().join("\r");
    for bytes in [gzip(LOG.as_bytes()), LOG.replace(' ', "\t").into_bytes(), headless.into_bytes(), latin_1] {
        assert_eq!(import(&bytes, Jobs::All).unwrap().scenario, expected);
    }
}

#[test]
fn a_gzip_that_is_cut_short_is_an_error_and_not_a_shorter_log() {
    let packed = gzip(LOG.as_bytes());
    assert!(import(&packed[..packed.len() - 12], Jobs::All).err().unwrap().contains("damaged or cut short"));
}

#[test]
fn a_log_with_no_usable_job_says_what_it_found() {
    let refusal = import(b"1 2 3 4 5\n", Jobs::All).err().unwrap();
    assert!(
        refusal.contains(
            "no usable job, only 1 record without exactly 18 fields (first at line 1, which has 5)"
        )
    );
}

#[test]
fn the_logs_own_machine_is_as_wide_as_its_header_says_or_else_as_its_widest_job() {
    let job = "1 0 3 9 6 -1 -1 1 -1 -1 1 1 1 1 1 1 -1 -1\n";
    let cores = |header: &str| {
        let options = Options { own_machines: true, ..Options::default() };
        let machines =
            import::load("f", format!("{header}{job}").as_bytes(), &options).unwrap().scenario.machines;
        machines.iter().map(|machine| machine.cores).collect::<Vec<_>>()
    };
    let headers = ["; MaxNodes: 8\n;  MaxProcs: 32\n", "; MaxNodes: 8\n", "; MaxProcs: 2\n", ""];
    assert_eq!(headers.map(cores), [[32.0], [8.0], [6.0], [6.0]]);
}

#[test]
fn deadlines_are_a_multiple_of_the_run_time() {
    let load = |factor| {
        let log = LogOptions { jobs: Jobs::First(2), deadline_factor: Some(factor), ..LogOptions::default() };
        import::load("f", LOG.as_bytes(), &Options { log, ..Options::default() })
    };
    let deadlines: Vec<_> = load(1.5).unwrap().scenario.tasks.iter().map(|task| task.deadline).collect();
    assert_eq!(deadlines, [Some(150.0), Some(75.0)]);
    assert!(load(0.0).err().unwrap().to_string().contains("Use a multiple above 0"));
}

#[test]
fn only_logs_without_waits_are_said_to_hold_no_true_arrivals() {
    let warns =
        |bytes: &[u8]| import(bytes, Jobs::First(1)).unwrap().notes.concat().contains("no true arrivals");
    assert!(warns(b"1 0 -1 9 6 -1 -1 1 -1 -1 1 1 1 1 1 1 -1 -1\n") && !warns(LOG.as_bytes()));
    let jobs = |wait: i32| {
        format!(
            "1 0 {wait} 9 6 -1 -1 1 -1 -1 1 1 1 1 1 1 -1 -1\n2 1 {wait} 9 6 -1 -1 1 -1 -1 1 1 1 1 1 1 -1 -1\n"
        )
    };
    assert!(!warns(jobs(0).as_bytes()), "it records that nobody had to wait");
    assert!(!warns(format!("; MaxProcs: 8\n{}", jobs(-1)).as_bytes()), "they cannot both have started then");
    for (name, expected) in
        [("LLNL-Thunder-2007-1.1", true), ("NASA-iPSC-1993-3.1", true), ("KTH-SP2-1996-2.1", false)]
    {
        let Some(path) = real_file(&format!("swf/{name}-cln.swf.gz")) else { continue };
        assert_eq!(warns(&std::fs::read(path).unwrap()), expected, "{name}");
    }
}

#[test]
fn real_logs_give_their_known_figures() {
    // Usable jobs, the sum of their run times, of the first 1,000 of those, processor-seconds, and the widest job.
    let logs = [
        ("LLNL-Thunder-2007-1.1-cln.swf.gz", [113_613., 264_659_127., 3_337_558., 44_985_495_280., 3860.]),
        ("KTH-SP2-1996-2.1-cln.swf.gz", [27_992., 239_978_322., 4_505_870., 1_972_976_954., 100.]),
        ("NASA-iPSC-1993-3.1-cln.swf.gz", [18_066., 13_950_781., 624_381., 474_238_015., 128.]),
        ("gofree_sample.swf", [1305., 1_024_239., 151_134., 46_671_838., 336.]),
    ];
    for (name, figures) in logs {
        let Some(path) = real_file(&format!("swf/{name}")) else { continue };
        let bytes = std::fs::read(path).unwrap();
        let tasks = |jobs| import(&bytes, jobs).unwrap().scenario.tasks;
        let (all, first) = (tasks(Jobs::All), tasks(Jobs::First(1000)));
        let found = [
            all.len() as f64,
            all.iter().map(|task| task.work.unwrap()).sum(),
            first.iter().map(|task| task.work.unwrap()).sum(),
            all.iter().map(|task| task.work.unwrap() * task.cores).sum(),
            all.iter().map(|task| task.cores).fold(0.0, f64::max),
        ];
        assert_eq!(found, figures, "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_a_log_holds_it_gives_a_valid_scenario_or_an_error(
        rows in prop::collection::vec(prop::collection::vec("-1|[0-4]|[0-4]|[1-9]e[0-9]{1,3}|0\\.5|x", 17..=19), 1..8),
        window in prop::sample::select(vec![1e-300, 0.5, 50.0, 1e300]),
    ) {
        let text = rows.iter().map(|row| row.join(" ") + "\n").collect::<String>();
        match import(format!(";\n{text}").as_bytes(), Jobs::Batch { window, number: None }) {
            Ok(imported) => prop_assert!(imported.scenario.task_count() > 0),
            Err(message) => prop_assert!(message.contains("no usable job"), "{}", message),
        }
    }
}
