//! Braun's matrices.

use super::{load, load_real, refusal};

#[test]
fn times_are_read_task_by_task_however_the_lines_are_broken() {
    for text in ["2 3 0\n1\n2\n3\n4\n5\n6.5\n", "2 3\r\n\r\n1 2 3\r\n4 5 6.5"] {
        let scenario = load(text).scenario;
        assert_eq!((scenario.machines.len(), scenario.tasks.len()), (3, 2));
        assert_eq!((scenario.tasks[0].times["m3"], scenario.tasks[1].times["m1"]), (3.0, 4.0));
    }
}

#[test]
fn a_short_a_damaged_and_a_huge_matrix_are_refused() {
    assert!(refusal("2 2 0\n1\n2\n3\n").contains("need 4 times, and it has 3"));
    assert!(refusal("2 2 0\n1\n2\n-3\n4").contains("line 4: \"-3\" is not a run time"));
    assert!(refusal("999999999999 999999999999 0\n1\n").contains("outside the limits"));
}

#[test]
fn a_classic_instance_needs_no_first_line() {
    let scenario = load("1.5\n".repeat(8192)).scenario;
    assert_eq!((scenario.tasks.len(), scenario.machines.len()), (512, 16));
}

#[test]
fn the_real_instances_give_the_published_makespans_of_minimum_completion_time() {
    let instances = [
        ("u_c_hihi.0", 11422624.494),
        ("u_i_hihi.0", 4413582.982),
        ("u_i_lolo.0", 3137.350),
        ("u_s_hilo.0", 126587.591),
    ];
    for (name, makespan) in instances {
        let Some(imported) = load_real(&format!("braun/{name}")) else { continue };
        let mut loads = [0.0_f64; 16];
        for task in &imported.scenario.tasks {
            let finish =
                |machine: usize| loads[machine] + task.times[&imported.scenario.machines[machine].name];
            let best = (0..16).min_by(|&a, &b| finish(a).total_cmp(&finish(b))).unwrap();
            loads[best] = finish(best);
        }
        assert!((loads.into_iter().fold(0.0, f64::max) - makespan).abs() < 0.001, "{name}");
    }
}
