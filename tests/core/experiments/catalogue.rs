//! Every generator, ready sweep and offered factor works.

use beamlab::experiment::form::{Menu, Preset};
use beamlab::experiment::sweep::{Value, factor};
use beamlab::experiment::{Design, Sweep, ready};
use beamlab::labs::menu;
use beamlab::scenario::{Scenario, examples, generate};

#[test]
fn every_generator_makes_valid_scenarios_that_depend_on_the_seed_alone() {
    for generator in generate::all() {
        let make = |seed, given: &[(&str, f64)]| {
            let scenario =
                generator.scenario(&Scenario::default(), seed, given).and_then(Scenario::validated);
            let Scenario { machines, tasks, .. } =
                scenario.unwrap_or_else(|why| panic!("{}: {why}", generator.name));
            (machines, tasks)
        };
        assert_eq!(make(3, &[]), make(3, &[]));
        assert_ne!(make(3, &[]), make(4, &[]));
        for parameter in generator.parameters {
            make(1, &[(parameter.name, parameter.least)]);
            assert!(
                generator
                    .scenario(&Scenario::default(), 1, &[(parameter.name, parameter.most + 1.0)])
                    .is_err()
            );
        }
    }
}

#[test]
fn every_ready_sweep_starts_and_names_real_metrics() {
    for (name, sweep) in ready::all() {
        assert!(name.starts_with(&sweep.lab) && !sweep.title.is_empty() && !sweep.summary.is_empty());
        let base =
            if sweep.generator.is_some() { Scenario::default() } else { examples::FIRST_VISIT.scenario() };
        let design = Design::new(Sweep { steps: Some(20), ..sweep }, base);
        let design = design.unwrap_or_else(|why| panic!("{}: {why}", name));
        assert_eq!(design.check_metrics(), Ok(()), "{}", name);
        assert_eq!(design.run(0, &|| 0.0).error, None, "{}", name);
    }
}

#[test]
fn every_suggested_value_of_every_factor_is_accepted() {
    for lab in menu::labs().map(|item| item.lab) {
        for generator in generate::all().filter(|generator| generator.lab == lab).map(Some).chain([None]) {
            for factor in factor::all(lab, generator) {
                let generator = generator.map(|generator| generator.name.into());
                let mut sweep = Sweep { lab: lab.into(), generator, ..Sweep::default() };
                sweep.turn(&factor.name, Value::parse_list(&factor.name, &factor.suggestion).unwrap());
                let design = Design::new(sweep, examples::FIRST_VISIT.scenario());
                assert!(design.unwrap_or_else(|why| panic!("{}: {why}", factor.name)).run_count() > 0);
            }
        }
    }
}

#[test]
fn the_form_of_a_ready_sweep_means_that_sweep() {
    for lab in menu::labs().map(|item| item.lab) {
        for Preset { form, .. } in Menu::new(lab).unwrap().presets {
            let typed = form.sweep().unwrap();
            let Some(name) = &form.ready else { continue };
            let mut ready = ready::find(name).unwrap();
            ready.policies = beamlab::experiment::policies(lab, &ready.policies).unwrap();
            ready.timed |= !ready.allowed.is_empty();
            ready.seeds.get_or_insert(1);
            assert_eq!(typed, ready);
        }
    }
}
