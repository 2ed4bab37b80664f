//! Many runs or samples become few, and none is lost.

use crate::support::seeded;
use beamlab::picture::chart::{Look, merge};
use proptest::prelude::*;

type Span = (f64, f64);

/// Each bar's ends, and the runs in it.
fn merged(runs: &[Span], window: Span, most: usize) -> Vec<(Span, Vec<Span>)> {
    let mut members = Vec::new();
    let note = |runs: &[(f64, f64)]| {
        members.push(runs.to_vec());
        Look::default()
    };
    let bars = merge::bars(runs, window, most, |&run| run, note);
    bars.iter().map(|bar| (bar.start, bar.finish)).zip(members).collect()
}

#[test]
fn zooming_in_tells_merged_runs_apart() {
    let runs: Vec<(f64, f64)> = (0..100_000).map(|index| (f64::from(index), f64::from(index + 1))).collect();
    let whole = merged(&runs, (0.0, 1e5), 400);
    assert!((100..=400).contains(&whole.len()));
    assert_eq!(whole.iter().map(|bar| bar.1.len()).sum::<usize>(), 100_000);
    assert!(merged(&runs, (5000.0, 5100.0), 400).iter().all(|bar| bar.1 == [bar.0]));
}

#[test]
fn a_run_that_never_finishes_is_given_no_end() {
    assert_eq!(merged(&[(2.0, f64::INFINITY)], (0.0, 10.0), 10)[0].0, (2.0, f64::INFINITY));
}

#[test]
fn thinning_keeps_both_ends_and_a_lone_spike() {
    let height = |index: i32| if index == 4321 { 9.0 } else { f64::from(index % 3) };
    let points: Vec<(f64, f64)> = (0..10_000).map(|index| (f64::from(index), height(index))).collect();
    let kept = merge::points(&points, 50);
    assert!(kept.len() <= 50 && kept.is_sorted());
    assert!([0, 4321, 9999].iter().all(|&index| kept.contains(&points[index])));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_run_in_the_window_lies_in_exactly_one_of_few_bars(
        steps in prop::collection::vec((0.0..3.0, prop_oneof![Just(0.0), 0.0..1.0, 0.0..40.0]), 0..400),
        (from, width, most) in (0.0..900.0, 1.0..3000.0, 12..60usize),
    ) {
        let mut clock = 0.0;
        let run = |&(gap, length): &(f64, f64)| {
            clock += gap + length;
            (clock - length, clock)
        };
        let runs: Vec<(f64, f64)> = steps.iter().map(run).collect();
        let bars = merged(&runs, (from, from + width), most);
        prop_assert!(bars.len() <= most + 4);
        for run in runs.iter().filter(|run| run.1 >= from && run.0 <= from + width) {
            let homes: Vec<_> = bars.iter().filter(|bar| bar.1.contains(run)).collect();
            prop_assert!(homes.len() == 1 && homes[0].0.0 <= run.0 && run.1 <= homes[0].0.1);
        }
    }
}
