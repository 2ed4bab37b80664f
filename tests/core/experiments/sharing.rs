//! An experiment gives the same figures from its link, whatever the speed of the machine.

use beamlab::base::wire::Reply;
use beamlab::experiment::ExperimentRequest;
use beamlab::experiment::form::{Form, Origin};
use beamlab::experiment::link::{Setup, Shown};
use beamlab::experiment::replay::Replay;
use beamlab::experiment::request::{FileFormat, Kind, Opening, Runs, View};
use beamlab::scenario::{Patch, Scenario, examples, link};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::Cell;

/// Each look at the clock takes `tick` seconds.
fn ask<T: Serialize + DeserializeOwned>(tick: f64, make: impl FnOnce(Reply<T>) -> ExperimentRequest) -> T {
    let now = Cell::new(0.0);
    let (request, read) = Reply::ask(make);
    read(request.answer(&|| now.replace(now.get() + tick)).unwrap())
}

/// What the page shows, and its table as a file.
fn run(kind: Kind, scenario: &Scenario, form: &Form, replay: Option<Replay>, tick: f64) -> (View, String) {
    let opening = Opening { kind, scenario: Patch::whole(scenario), form: form.clone(), replay };
    let opened = ask(tick, |reply| ExperimentRequest::Open(opening.into(), reply));
    let outcomes: Vec<_> =
        (0..opened.runs).map(|index| ask(tick, |reply| ExperimentRequest::Run(index, reply))).collect();
    let runs = || Runs { heading: opened.heading.clone(), outcomes: outcomes.clone() };
    let view = ask(tick, |reply| ExperimentRequest::View(runs(), reply));
    (view, ask(tick, |reply| ExperimentRequest::File(runs(), FileFormat::Table, reply)))
}

fn form(policies: &[&str]) -> Form {
    let policies = policies.iter().map(|&policy| policy.into()).collect();
    Form { lab: "plan".into(), policies, time_limit: "1".into(), ..Form::default() }
}

#[test]
fn a_link_repeats_runs_that_the_clock_stopped() {
    let scenario = examples::CLOUD_46.scenario();
    let factors = vec![("plan.preference".into(), "0, 1".into())];
    let form = Form { factors, ..form(&["staged", "min-min"]) };
    for kind in [Kind::Compare, Kind::Sweep] {
        let (view, table) = run(kind, &scenario, &form, None, 0.06);
        assert!(view.result_table.notes.concat().contains("at the budget of 1 s"));
        let (_, on_a_slower_machine) = run(kind, &scenario, &form, None, 0.5);
        assert_ne!(on_a_slower_machine, table);

        let setup = Setup { form: Some(form.clone()), replay: Some(view.replay.clone()), ..Setup::default() };
        let link = Shown { kind, setup }.encode().unwrap();
        let Shown { kind, setup } = Shown::decode(&link).unwrap().unwrap();
        for tick in [0.5, 0.0] {
            let (again, table_again) =
                run(kind, &scenario, setup.form.as_ref().unwrap(), setup.replay.clone(), tick);
            assert_eq!(table_again, table);
            assert_eq!(again.result_table, view.result_table);
        }
    }
}

#[test]
fn a_measured_time_earns_no_star() {
    let form = Form { is_timed: true, ..form(&["staged", "round-robin"]) };
    let (View { result_table, .. }, _) =
        run(Kind::Compare, &examples::FIRST_VISIT.scenario(), &form, None, 0.001);
    let time = result_table.columns.iter().position(|title| title == "Time to compute").unwrap();
    let [staged, round_robin] = &result_table.rows[..] else { panic!("two policies ran") };
    assert_ne!(staged[time].exact, round_robin[time].exact);
    assert!(!staged[time].is_best && !round_robin[time].is_best);
    assert!(staged.iter().any(|cell| cell.is_best));
}

#[test]
fn the_frozen_link_to_a_sweep_opens() {
    let link = include_str!("../../fixtures/link-v1-sweep.txt");
    let Shown { kind, setup } = Shown::decode(link).unwrap().unwrap();
    let form = setup.form.unwrap();
    assert_eq!((kind, &form.origin, setup.tab.as_str()), (Kind::Sweep, &Origin::Scenario, "Cost"));
    assert!(setup.runs && setup.shows_table && setup.replay.is_some());
    let (view, _) = run(kind, &link::decode_scenario(link).unwrap(), &form, setup.replay, 9.0);
    let table = view.result_table;
    assert_eq!(table.columns[0], "Count of m.1");
    // Four tasks of 100 s on one, two and four machines.
    let finish_times = |column: usize| table.rows.iter().map(move |row| row[column].exact.as_deref());
    assert!((0..table.columns.len()).any(|column| finish_times(column).eq(["400", "200", "100"].map(Some))));
}

#[test]
fn a_damaged_experiment_is_refused_with_its_cause() {
    let refusal = |link: &str| Shown::decode(link).unwrap_err().to_string();
    assert!(refusal("#mode=swep").contains("\"sweep\""));
    assert!(refusal("#mode=sweep&setup=1.AA").contains("cut short"));
    assert!(
        refusal(&format!("#mode=sweep&setup={}", link::pack("{\"runs\":3}").unwrap())).contains("damaged")
    );
    assert_eq!(Shown::decode("#lab=plan"), Ok(None));
    assert_eq!(Shown::decode("#mode=compare").unwrap().unwrap().setup, Setup::default());
}
