//! Published figures and real logs.

use super::{checked, with_backfill};
use crate::support::real_file;
use beamlab::import::{self, Options};
use beamlab::labs::LabRun;
use beamlab::scenario::{Cluster, Scenario};

fn load(path: &str) -> Option<Scenario> {
    let options = Options { own_machines: true, ..Options::default() };
    Some(import::load(path, &std::fs::read(real_file(path)?).unwrap(), &options).unwrap().scenario)
}

fn metric(run: &dyn LabRun, key: &str) -> f64 {
    run.metrics().iter().find(|metric| metric.key == key).unwrap().value.unwrap()
}

#[test]
fn the_baselines_give_the_known_makespans_of_brauns_matrices() {
    for (name, makespans) in [
        ("u_c_hihi.0", [8460675.003, 12385671.828, 11422624.494]),
        ("u_i_hihi.0", [3513919.281, 8018378.072, 4413582.982]),
        ("u_i_lolo.0", [2785.645, 5177.709, 3137.350]),
        ("u_s_hilo.0", [104375.164, 172822.698, 126587.591]),
    ] {
        let Some(scenario) = load(&format!("braun/{name}")) else { return };
        for (policy, known) in ["min-min", "max-min", "mct"].into_iter().zip(makespans) {
            let makespan = metric(checked(policy, &scenario).as_ref(), "makespan");
            assert!((makespan - known).abs() < 0.002, "{name}, {policy}: {makespan}");
        }
    }
}

#[test]
fn the_kth_log_replays_whole_on_its_own_cluster_and_backfill_shortens_its_waits() {
    let Some(scenario) = load("swf/KTH-SP2-1996-2.1-cln.swf.gz") else { return };
    let first_arrival = Cluster::new(scenario.clone()).first_arrival();
    let (plain, filled) = (checked("mct", &scenario), checked("mct", &with_backfill(scenario)));
    assert_eq!(plain.schedules()[0].runs.len(), 27_992);
    let seconds = metric(plain.as_ref(), "makespan") - first_arrival;
    let core_seconds = metric(plain.as_ref(), "utilisation") * 100.0 * seconds;
    assert_eq!(core_seconds.round(), 1_972_976_954.0);
    assert!(metric(filled.as_ref(), "mean_wait") < metric(plain.as_ref(), "mean_wait") / 10.0);
}

#[test]
fn the_kth_log_gives_the_waits_of_a_separate_simulation() {
    let Some(asked) = load("swf/KTH-SP2-1996-2.1-cln.swf.gz") else { return };
    let mut exact = asked.clone();
    exact.tasks.iter_mut().for_each(|task| std::rc::Rc::make_mut(task).estimate = None);
    for (policy, scenario, wait, slowdown) in [
        ("fcfs", &asked, 218_980.58, "4297.07"),
        ("easy", &exact, 6112.52, "71.649"),
        ("easy", &asked, 6419.03, "86.398"),
    ] {
        let run = checked(policy, scenario);
        let found = metric(run.as_ref(), "mean_wait");
        assert!((found - wait).abs() < 0.005, "{policy}: {found}");
        let decimals = slowdown.split('.').nth(1).unwrap().len();
        assert_eq!(format!("{:.decimals$}", metric(run.as_ref(), "bounded_slowdown")), slowdown);
    }
}
