//! Traces, workloads and cluster dumps that are known by name, and formats that are refused by name.

use super::{assert_close, assert_notes, each, load, load_real, refusal, sample, works};
use beamlab::import::{self, Imported, Options};

fn with_own_machines(text: &str) -> Imported {
    import::load("f", text.as_bytes(), &Options { own_machines: true, ..Options::default() }).unwrap()
}

#[test]
fn a_nextflow_task_runs_for_its_realtime_raw_or_formatted() {
    let [formatted, raw] = ["nextflow-duration.txt", "nextflow-raw.txt"].map(|name| load(sample(name)));
    for trace in [&formatted, &raw] {
        assert_eq!(
            [works(trace), each(trace, |task| task.arrival)],
            [[90.0, 135.0, 0.75], [0.0, 0.5, 361.0]]
        );
    }
    assert_eq!(
        [each(&raw, |task| task.memory), each(&raw, |task| task.cores)],
        [[4.0, 4.0, 1.0], [2.0, 2.0, 1.0]]
    );
    let limited = load(sample("nextflow-time.txt"));
    assert_eq!(
        [works(&limited), each(&limited, |task| task.estimate.unwrap())],
        [[750.0, 3725.0, 45.0], [14_400.0, 14_400.0, 3600.0]]
    );
    let percent = load(sample("nextflow-percent-cpu.txt"));
    assert_eq!([works(&percent), each(&percent, |task| task.cores)], [[90.0, 600.0], [1.0, 1.0]]);
    assert!(refusal("task_id\tnative_id\tname\tduration\n1\t7\ta\t5m").contains("add realtime"));
}

#[test]
fn a_snakemake_benchmark_gives_a_task_for_each_run() {
    let imported = load(sample("snakemake-benchmark.tsv"));
    assert_eq!([works(&imported), each(&imported, |task| task.memory)], [[125.5, 130.25], [0.5, 1.0]]);
}

#[test]
fn a_table_of_times_brings_its_machines() {
    let imported = load(sample("times-by-machine.csv"));
    assert_eq!(
        (imported.scenario.machines.len(), each(&imported, |task| task.times.values().sum())),
        (3, vec![20.0, 138.0, 17.0, 3.0])
    );
    let tasks = load("Job,old (min),new,after\na,2,-,\nb,1,30,a").scenario.tasks;
    assert_eq!((tasks[0].times.len(), tasks[0].times["old"], &*tasks[1].after[0]), (1, 120.0, "a"));
}

#[test]
fn a_batsim_job_runs_its_profile() {
    let imported = with_own_machines(&sample("batsim-workload.json"));
    let columns = [
        works(&imported),
        each(&imported, |job| job.cores),
        each(&imported, |job| job.arrival),
        each(&imported, |job| job.estimate.unwrap()),
    ];
    assert_eq!(columns, [[45.0, 610.0, 45.0], [4.0, 8.0, 2.0], [0.0, 12.5, 30.0], [200.0, 900.0, 200.0]]);
    assert_eq!(imported.scenario.machines[0].cores, 8.0);
    let with =
        |profile: &str| sample("batsim-workload.json").replace(r#"{"type": "delay", "delay": 610}"#, profile);
    assert_eq!(
        works(&load(with(r#"{"type": "composed", "repeat": 3, "seq": ["brief", "brief"]}"#)))[1],
        270.0
    );
    assert_eq!(
        works(&load(with(r#"{"type": "parallel_homogeneous_total", "cpu": 16e9, "com": 0}"#)))[1],
        2.0
    );
    assert_notes(&load(with(r#"{"type": "smpi", "trace": "t"}"#)), "skipped 1 job");
    assert!(refusal(with(r#"{"type": "composed", "seq": ["lengthy"]}"#)).contains("holds itself"));
}

#[test]
fn github_jobs_come_in_one_page_or_several() {
    let page = sample("github-jobs.json");
    let imported = load(&page);
    let columns = [
        works(&imported),
        each(&imported, |job| job.arrival),
        each(&imported, |job| job.recorded_wait.unwrap()),
    ];
    assert_eq!(columns, [[40.0, 320.0], [0.0, 45.0], [4.0, 5.0]]);
    assert_notes(&imported, "1 skipped job");
    for pages in [page.repeat(2), format!("[{page},{page}]")] {
        assert_eq!(works(&load(pages)), [40.0, 320.0, 40.0, 320.0]);
    }
    assert_notes(&load(page.replace("\"2025-05-06T12:06:10Z\"", "null")), "1 job that has not ended");
}

#[test]
fn a_log_without_a_header_has_the_cores_of_its_busiest_moment_and_a_preceding_job_is_awaited() {
    assert_eq!(with_own_machines(&sample("swf-no-header.swf")).scenario.machines[0].cores, 16.0);
    let imported = load(sample("feedback.swf"));
    assert_eq!(
        (&imported.scenario.tasks[1].after[..], imported.warnings.len()),
        (&["job-1".to_owned()][..], 0)
    );
    assert_notes(&imported, "think time");
}

#[test]
fn described_nodes_have_what_is_allocatable() {
    let machines = load(sample("describe-nodes.txt")).scenario.machines;
    let rows: Vec<_> = machines
        .iter()
        .map(|node| {
            (node.cores, node.memory.unwrap(), node.taints.len(), node.resources.values().sum::<f64>())
        })
        .collect();
    assert_eq!(rows, [(3.5, 7.0, 1, 0.0), (15.0, 60.0, 2, 2.0)]);
    assert_eq!(machines[1].labels["zone"], "north");
    assert!(refusal(sample("describe-nodes.txt").replace("62914560Ki", "lots")).starts_with("f: line 24"));
    let node = &load(sample("node-without-kind.json")).scenario.machines[0];
    assert_eq!((node.cores, node.memory, node.slots), (7.5, Some(15.0), Some(110)));
}

#[test]
fn helms_own_words_and_repeated_keys_are_passed_over_with_a_note() {
    let repeated = load(sample("helm-duplicate-keys.yaml"));
    let pods = &repeated.scenario.tasks[0];
    assert_eq!((pods.count, pods.cores, pods.memory, &*pods.labels["tier"]), (3, 0.25, 0.5, "front"));
    assert_notes(&repeated, "\"tier\"");
    let pulled = sample("helm-pulled.yaml");
    let installed = format!(
        "NAME: a\nSTATUS: pending-install\nHOOKS:\nMANIFEST:\n{pulled}\nNOTES:\n1. Run: this: now\nkind: regards\n"
    );
    for text in [&pulled, &installed] {
        let tasks = load(text).scenario.tasks;
        assert_eq!((tasks.len(), tasks[0].count, tasks[0].cores, tasks[0].memory), (1, 2, 0.5, 1.0));
    }
    assert!(refusal(pulled.replace("500m", "half")).starts_with("f: line 25"));
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (text, words) in [
        (
            &*sample("simgrid-platform.xml"),
            "a SimGrid platform, which Beamlab does not read. List its hosts in a table",
        ),
        ("JOBID PARTITION NAME USER ST TIME NODES\n1 a b c R 1:00:00 1", "squeue"),
        (r#"{"meta": {}, "jobs": []}"#, "Slurm's JSON"),
        ("on: push\njobs:\n  a:\n    runs-on: x\n", "GitHub Actions workflow"),
        ("flowchart TB\n  a --> b\n", "Mermaid"),
        ("<!DOCTYPE html>\n<html></html>", "a web page"),
        ("41|mesh|00:20:00\n41.batch|batch|00:20:00", "without its header"),
        ("%PDF-1.7", "a PDF"),
        (r#"{"colour": 1}"#, "JSON with \"colour\""),
    ] {
        assert!(refusal(text).contains(words), "{}", refusal(text));
    }
}

#[test]
fn real_files_give_their_known_figures() {
    // Tasks, and the sums of their work and their cores; and the last arrival.
    for (path, figures) in [
        ("nextflow/methylseq-trace.txt", [29.0, 246.524, 29.0, 459.457]),
        ("nextflow/co2footprint-trace-raw.tsv", [2.0, 1.5, 4.0, 0.289]),
        ("snakemake/branchwater-a_vs_a.txt", [1.0, 1828.5562, 1.0, 0.0]),
        ("snakemake/extended-benchmark_shell.txt", [2.0, 20.0087, 4.0, 0.0]),
        ("batsim/test_delays.json", [10.0, 100.0, 10.0, 27.0]),
        ("batsim/example_workload_hpc_seed1_jobs250.json", [250.0, 50_310.78, 3116.0, 9420.163398]),
        ("github-jobs/gh-run-view.json", [1.0, 146.0, 1.0, 0.0]),
        ("times/e2c-default-etc.csv", [4.0, 135.0, 4.0, 0.0]),
        ("times/heft-canonical.csv", [10.0, 400.0, 10.0, 0.0]),
        ("describe/docker-desktop.txt", [56.0, 0.0, 5.45, 0.0]),
        ("helm/opensearch-statefulset.yaml", [1.0, 0.0, 1.0, 0.0]),
        ("helm/opentelemetry-operator-deployment.yaml", [1.0, 0.0, 0.0, 0.0]),
    ] {
        let Some(imported) = load_real(path) else { return };
        let found = [
            imported.scenario.tasks.len() as f64,
            each(&imported, |task| task.work.unwrap_or(task.times.values().sum())).iter().sum(),
            each(&imported, |task| task.cores).iter().sum(),
            each(&imported, |task| task.arrival).into_iter().fold(0.0, f64::max),
        ];
        found.into_iter().zip(figures).for_each(|(found, expected)| assert_close(found, expected));
    }
    assert_eq!(works(&load_real("github-jobs/rest-two-jobs.json").unwrap()).iter().sum::<f64>(), 3.0);
    let described = load_real("describe/docker-desktop.txt").unwrap();
    assert_eq!(described.scenario.machines[0].memory, Some(16_537_628_672.0 / f64::from(1 << 30)));
    assert_eq!(each(&described, |pod| pod.memory).iter().sum::<f64>() * 1024.0, 8502.0);
}
