//! The scenario of one run: a base, with each factor at one value.

use super::rows::{List, RowField};
use super::{Value, factor, settings};
use crate::base::number::HOW_TO_WRITE;
use crate::base::problem::{Problem, Problems};
use crate::base::words::{choose_from, quoted};
use crate::scenario::generate::Generator;
use crate::scenario::{Scenario, examples};
use std::rc::Rc;

pub struct Recipe<'a> {
    pub generator: Option<&'static Generator>,
    pub seed: u32,
    pub values: Vec<(&'a str, &'a Value)>,
}

impl Recipe<'_> {
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    pub fn scenario(&self, base: Scenario) -> Result<Scenario, Problems> {
        let mut scenario = match self.generator {
            Some(generator) => {
                let given = self.values.iter().filter(|(name, _)| generator.parameter(name).is_some());
                let given = given.map(|&(name, value)| Ok((name, number(name, value)?)));
                generator.scenario(&base, self.seed, &given.collect::<Result<Vec<_>, Problem>>()?)?
            }
            None => base.clone(),
        };
        if let Some(name) = self.value(factor::CLUSTER) {
            let Scenario { machines, currency, .. } =
                cluster(name)?.map_or(base, examples::Example::scenario);
            scenario.machines = machines;
            scenario.currency = currency;
        }
        if self.value(factor::SINGLE_CORE) == Some(&Value::Switch(true)) {
            scenario.tasks.iter_mut().for_each(|task| Rc::make_mut(task).cores = 1.0);
        }
        for &(name, value) in &self.values {
            if let Some(field) = RowField::parse(name) {
                field?.set(&mut scenario, value)?;
            }
        }
        let paths: Vec<_> = self.values.iter().copied().filter(|(name, _)| is_setting(name)).collect();
        settings::turned(scenario, &paths)
    }

    /// Checks a value of any factor but a setting or an entry's field, which only a whole scenario can judge.
    pub fn check(generator: Option<&Generator>, name: &str, value: &Value) -> Result<(), Problem> {
        let refuse = |remedy| {
            Err(Problem::new(name, say!("it cannot be {value}", value = quoted(&value.to_string())), remedy))
        };
        match (generator.and_then(|generator| generator.parameter(name)), name) {
            (Some(parameter), _) => parameter.check(number(name, value)?).map(drop),
            (_, factor::CLUSTER) => cluster(value).map(drop),
            (_, factor::SINGLE_CORE) if !matches!(value, Value::Switch(_)) => {
                refuse(say!("Use true or false"))
            }
            (_, factor::WINDOW) if number(name, value)? <= 0.0 => {
                refuse(say!("Use seconds above 0, such as 50 or 500"))
            }
            (_, factor::BATCH | factor::BATCH_SIZE) => match number(name, value)? {
                count if count >= 1.0 && count.fract() == 0.0 => Ok(()),
                _ => refuse(say!("Use a whole number from 1 up")),
            },
            _ => Ok(()),
        }
    }
}

pub(super) fn is_setting(factor: &str) -> bool {
    factor.contains('.') && List::split(factor).is_none()
}

fn number(name: &str, value: &Value) -> Result<f64, Problem> {
    let cause = || say!("{value} is not a number", value = quoted(&value.to_string()));
    value.number().ok_or_else(|| Problem::new(name, cause(), HOW_TO_WRITE))
}

/// `None` is the scenario's own machines.
fn cluster(name: &Value) -> Result<Option<&'static examples::Example>, Problem> {
    match name.to_string().as_str() {
        "own" => Ok(None),
        "cloud-13" => Ok(Some(&examples::CLOUD_13)),
        "cloud-46" => Ok(Some(&examples::CLOUD_46)),
        other => {
            let remedy = choose_from(other, &["own", "cloud-13", "cloud-46"]);
            Err(Problem::new(
                factor::CLUSTER,
                say!("there is no cluster {name}", name = quoted(other)),
                remedy,
            ))
        }
    }
}
