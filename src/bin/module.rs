//! The engine for JavaScript. `js/index.js` wraps it, and `docs/javascript.md` is its reference.

use beamlab::base::problem::{Problem, Problems};
use beamlab::scenario::Scenario;
use beamlab::{engine, say};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Options {
    policy: Option<String>,
    steps: Option<u64>,
    time_limit: Option<f64>,
}

/// Returns what `--json` prints, or throws a list of problems.
#[wasm_bindgen]
pub fn solve(lab: &str, scenario: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    run(lab, scenario, options).map(|result| plain(&result)).map_err(|problems| plain(&problems.listed()))
}

fn run(lab: &str, scenario: JsValue, options: JsValue) -> Result<Value, Problems> {
    let tree = |place, value| {
        from_value::<Value>(value)
            .map_err(|error| Problem::new(place, error.to_string(), say!("Pass a plain object")))
    };
    let scenario = Scenario::from_json(&tree(say!("the scenario"), scenario)?.to_string())?;
    let Options { policy, steps, time_limit } = serde_json::from_value(tree(say!("the options"), options)?)
        .map_err(|error| {
        Problem::new(
            say!("the options"),
            error.to_string(),
            say!("Give a policy's name, a whole number of steps or a timeLimit in seconds"),
        )
    })?;
    let end = js_sys::Date::now() + 1000.0 * engine::time_limit(time_limit, steps);
    let policy = policy.as_deref().or(engine::script_policy(lab));
    let run = engine::solve(scenario, lab, policy, steps, |_| js_sys::Date::now() < end)?;
    Ok(serde_json::from_str(&run.json()).expect("a lab writes JSON"))
}

fn plain(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::json_compatible()).expect("it is plain data")
}

fn main() {}
