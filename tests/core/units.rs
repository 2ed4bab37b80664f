//! Times and sums as they are typed, and as they are written.

use crate::support::scenario;
use beamlab::base::measure::Measure;
use beamlab::base::spelling::Mark;
use beamlab::base::units::Units;
use beamlab::scenario::field::text::{money, seconds, time_and_cores};
use beamlab::scenario::{Entry, Machine, MachineField};
use serde_json::json;

#[test]
fn a_time_may_have_units() {
    let read =
        ["90", "70 s", "2 min", "1.5h", "1 h 30 min", "0:01:10", "250ms"].map(|text| seconds(text).unwrap());
    assert_eq!(read, [90.0, 70.0, 120.0, 5400.0, 5400.0, 70.0, 0.25]);
    for text in ["", "-1", "3 GiB", "1 h 30", "soon"] {
        assert!(seconds(text).is_err(), "{text}");
    }
    assert_eq!(time_and_cores("5 min:500m"), Ok([300.0, 0.5]));
}

#[test]
fn a_sum_may_carry_the_scenarios_currency_and_no_other() {
    for (text, currency) in [
        ("3", "$"),
        ("$3", "$"),
        ("3 usd", "$"),
        ("$ 3.00", "USD"),
        ("3€", "€"),
        ("R$3", "R$"),
        ("3 kr", "kr"),
    ] {
        assert_eq!(money(text, currency, Mark::Point), Ok(3.0), "{text}");
    }
    assert_eq!(money("$1,250.50", "$", Mark::Point), Ok(1250.5));
    assert_eq!(money("€3", "$", Mark::Point).unwrap_err().cause, "this is in €, and the scenario is in $");
    for text in ["$", "$-3", "3$4", "$3 an hour", "R$3", "$3 €"] {
        assert!(money(text, "$", Mark::Point).is_err(), "{text}");
    }
}

#[test]
fn cells_take_prices_and_spans_of_time() {
    let mut scenario = scenario(json!({"version": 1, "machines": [{"name": "m"}], "tasks": []}));
    let mut typed = |field, text| {
        scenario.set_cell::<Machine>(0, field, text, Mark::Point).map(|()| scenario.machines[0].text(field))
    };
    assert_eq!(typed(MachineField::Price, "$0.05/min").unwrap(), "3");
    assert_eq!(typed(MachineField::Price, "2 USD an hour").unwrap(), "2");
    assert!(typed(MachineField::Price, "€2").is_err());
    assert_eq!(typed(MachineField::Memory, "512 MiB").unwrap(), "0.5");
    assert_eq!(typed(MachineField::Outages, "10-50, 70 s-2 min, 3-4 min").unwrap(), "10-50, 70-120, 180-240");
}

#[test]
fn money_always_has_its_cents() {
    let sums = [0.0, 1.0, 4.2, 7.0 / 60.0, 1234.5];
    assert_eq!(
        sums.map(|sum| Measure::Money.write(sum, "$")),
        ["$0.00", "$1.00", "$4.20", "$0.117", "$1,234.50"]
    );
    let units = Units::telling_apart("$", []);
    assert_eq!(sums.map(|sum| units.exact_money(sum)), ["$0.00", "$1.00", "$4.20", "$0.1167", "$1,234.50"]);
}

#[test]
fn a_column_has_the_digits_that_tell_its_values_apart() {
    let column = |measure: Measure, values: &[f64]| {
        let notation = measure.telling_apart(values.iter().copied(), "$");
        Vec::from_iter(values.iter().map(|&value| notation.write(value)))
    };
    assert_eq!(column(Measure::Number, &[1.0 / 3.0, -2.0 / 3.0, 1234.6]), ["0.333", "−0.667", "1,235"]);
    assert_eq!(column(Measure::Number, &[1.00012, 1.00034]), ["1.0001", "1.0003"]);
    assert_eq!(column(Measure::Share, &[1.0 / 3.0, 0.9999]), ["33.33%", "99.99%"]);
    assert_eq!(column(Measure::Money, &[1.0, 4.2, 7.0 / 60.0]), ["$1.000", "$4.200", "$0.117"]);
    assert_eq!(column(Measure::Seconds, &[4571.4, 4580.0]), ["1 h 16 min 11 s", "1 h 16 min 20 s"]);
}
