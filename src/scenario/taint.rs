//! Taints and tolerations, with the meaning that Kubernetes gives them.

use super::check::Checker;
use super::field::FieldSpec;
use super::field::text::incomplete;
use super::field::value::ListItem;
use super::read::input::{Input, Read, text};
use crate::base::problem::Problem;
use crate::base::words::quoted;
use serde::{Deserialize, Serialize, Serializer};
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub enum Effect {
    NoSchedule,
    PreferNoSchedule,
    NoExecute,
}

impl Effect {
    pub(crate) const NAMES: [(&str, Self); 3] = [
        ("NoSchedule", Self::NoSchedule),
        ("PreferNoSchedule", Self::PreferNoSchedule),
        ("NoExecute", Self::NoExecute),
    ];

    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name.trim()).map(|&(_, effect)| effect)
    }
}

/// Kubernetes reads an empty effect or operator as an absent one.
impl Read for Effect {
    fn read(input: &Input) -> Option<Self> {
        input.unless_empty()?.choice(&Self::NAMES)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Taint {
    pub key: String,
    pub value: String,
    pub effect: Effect,
}

impl Taint {
    /// Reads `key=value:Effect` or `key:Effect`, with or without spaces around the parts.
    fn parse(text: &str) -> Option<Self> {
        let (pair, effect) = text.trim().rsplit_once(':')?;
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        let effect = Effect::named(effect)?;
        (!key.is_empty()).then(|| Self { key: key.trim().into(), value: value.trim().into(), effect })
    }

    pub(crate) fn repels(&self, tolerations: &[Toleration]) -> bool {
        self.effect != Effect::PreferNoSchedule && !self.is_tolerated(tolerations)
    }

    pub(crate) fn is_tolerated(&self, tolerations: &[Toleration]) -> bool {
        tolerations.iter().any(|toleration| toleration.tolerates(self))
    }
}

impl Display for Taint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let equals = if self.value.is_empty() { "" } else { "=" };
        write!(out, "{}{equals}{}:{:?}", self.key, self.value, self.effect)
    }
}

impl Serialize for Taint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            (&self.key, &self.value, self.effect).serialize(serializer)
        }
    }
}

/// An item is one taint, or several with commas between.
impl Read for Vec<Taint> {
    fn read(input: &Input) -> Option<Self> {
        let taints = |item: &Input| {
            let text = text(item)?;
            let several: Option<Self> = text.split(',').map(Taint::parse).collect();
            several.or_else(|| Some(vec![Taint::parse(&text)?])).or_else(|| {
                item.refuse(
                    say!("{text} is not a taint", text = quoted(&text)),
                    say!("Write key=value:Effect, where the effect is NoSchedule, PreferNoSchedule or NoExecute"),
                )
            })
        };
        Some(input.list(taints)?.concat())
    }
}

impl ListItem for Taint {
    fn short_form(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn from_short_form(item: &str, spec: &FieldSpec) -> Result<Self, Problem> {
        let is_one = |taint: &Self| !is_run_together(&taint.key) && !is_run_together(&taint.value);
        Self::parse(item).filter(is_one).ok_or_else(|| incomplete(item, spec.example))
    }
}

/// Whether a key or a value of a taint holds what should have stood between such parts.
pub(super) fn is_run_together(part: &str) -> bool {
    part.contains(['=', ':', ','])
}

record! {
    /// Lets a task onto machines with a matching taint.
    Toleration,
    always_written: [],
    {
        /// Without a key, Exists matches every taint.
        key: String = String::new(), read_by trimmed_key;
        operator: TolerationOperator = TolerationOperator::Equal;
        value: String = String::new(), read_by trimmed;
        /// Without an effect it matches every effect.
        effect: Option<Effect> = None;
    }
}

fn trimmed(input: &Input) -> Option<String> {
    Some(text(input)?.trim().into())
}

/// A key of nothing but spaces stays, since an empty one would match every taint.
fn trimmed_key(input: &Input) -> Option<String> {
    text(input).map(|key| if key.trim().is_empty() { key } else { key.trim().into() })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub enum TolerationOperator {
    #[default]
    Equal,
    Exists,
}

impl Read for TolerationOperator {
    fn read(input: &Input) -> Option<Self> {
        input.unless_empty()?.choice(&verbatim!([("Equal", Self::Equal), ("Exists", Self::Exists)]))
    }
}

impl Toleration {
    fn tolerates(&self, taint: &Taint) -> bool {
        self.effect.is_none_or(|effect| effect == taint.effect)
            && (self.key.is_empty() || self.key == taint.key)
            && (self.operator == TolerationOperator::Exists || self.value == taint.value)
    }
}

impl ListItem for Toleration {
    fn check(&self, place: &dyn Display, checker: &mut Checker) {
        match self.operator {
            TolerationOperator::Equal if self.key.is_empty() => checker.refuse(
                format_args!("{place}.key"),
                say!("the key is missing"),
                say!("Give a key, or use the operator Exists to tolerate every taint"),
            ),
            TolerationOperator::Exists if !self.value.is_empty() => checker.refuse(
                format_args!("{place}.value"),
                say!("Exists takes no value"),
                say!("Remove the value, or use the operator Equal"),
            ),
            _ => {}
        }
    }

    /// Like a taint, with any part left out: `key=value:Effect`, `key`, or `*` for every key.
    fn short_form(&self) -> Option<String> {
        let key = if self.key.is_empty() { "*" } else { &self.key };
        let equals = if self.operator == TolerationOperator::Equal { "=" } else { "" };
        let effect = self.effect.map(|effect| format!(":{effect:?}")).unwrap_or_default();
        Some(format!("{key}{equals}{}{effect}", self.value))
    }

    fn from_short_form(item: &str, spec: &FieldSpec) -> Result<Self, Problem> {
        let (pair, effect_name) = item.split_once(':').unwrap_or((item, ""));
        let effect = Effect::named(effect_name);
        let (key, operator, value) = match pair.split_once('=') {
            Some((key, value)) => (key.trim(), TolerationOperator::Equal, value.trim()),
            None => (pair.trim(), TolerationOperator::Exists, ""),
        };
        let is_several = key.contains(char::is_whitespace) || is_run_together(value);
        if is_several || (effect.is_none() && !effect_name.is_empty()) {
            return Err(incomplete(item, spec.example));
        }
        Ok(Self { key: if key == "*" { "" } else { key }.into(), operator, value: value.into(), effect })
    }
}
