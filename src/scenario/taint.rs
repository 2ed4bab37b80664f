//! Taints and tolerations, with the meaning that Kubernetes gives them.

use super::model::is_default;
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Serialize, Serializer};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub enum Effect {
    NoSchedule,
    PreferNoSchedule,
    NoExecute,
}

impl Effect {
    pub const NAMES: [(&str, Self); 3] = [
        ("NoSchedule", Self::NoSchedule),
        ("PreferNoSchedule", Self::PreferNoSchedule),
        ("NoExecute", Self::NoExecute),
    ];

    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name.trim()).map(|&(_, effect)| effect)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Taint {
    pub key: String,
    pub value: String,
    pub effect: Effect,
}

impl Taint {
    /// Reads `key=value:Effect` or `key:Effect`, with or without spaces around the parts.
    pub fn parse(text: &str) -> Option<Self> {
        let (pair, effect) = text.trim().rsplit_once(':')?;
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        let effect = Effect::named(effect)?;
        (!key.is_empty()).then(|| Self { key: key.trim().into(), value: value.trim().into(), effect })
    }

    /// One taint, or several with commas between.
    pub(super) fn parse_several(text: &str) -> Option<Vec<Self>> {
        text.split(',').map(Self::parse).collect::<Option<_>>().or_else(|| Some(vec![Self::parse(text)?]))
    }

    pub fn repels(&self, tolerations: &[Toleration]) -> bool {
        self.effect != Effect::PreferNoSchedule && !self.is_tolerated(tolerations)
    }

    pub fn is_tolerated(&self, tolerations: &[Toleration]) -> bool {
        tolerations.iter().any(|toleration| toleration.tolerates(self))
    }
}

impl fmt::Display for Taint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let equals = if self.value.is_empty() { "" } else { "=" };
        write!(out, "{}{equals}{}:{:?}", self.key, self.value, self.effect)
    }
}

impl Serialize for Taint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Lets a task onto machines with a matching taint.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Toleration {
    /// Without a key, Exists matches every taint.
    #[serde(skip_serializing_if = "is_default")]
    pub key: String,
    #[serde(skip_serializing_if = "is_default")]
    pub operator: TolerationOperator,
    #[serde(skip_serializing_if = "is_default")]
    pub value: String,
    /// Without an effect it matches every effect.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Option<Effect>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub enum TolerationOperator {
    #[default]
    Equal,
    Exists,
}

/// Whether a key or a value of a taint holds what should have stood between such parts.
pub fn is_run_together(part: &str) -> bool {
    part.contains(['=', ':', ','])
}

impl Toleration {
    /// Reads what `Display` writes, with or without spaces around the parts.
    pub fn parse(text: &str) -> Option<Self> {
        let (pair, effect) = text.split_once(':').unwrap_or((text, ""));
        let effect = if effect.trim().is_empty() { None } else { Some(Effect::named(effect)?) };
        let (key, operator, value) = match pair.split_once('=') {
            Some((key, value)) => (key.trim(), TolerationOperator::Equal, value.trim()),
            None => (pair.trim(), TolerationOperator::Exists, ""),
        };
        let key = if key == "*" { "" } else { key };
        Some(Self { key: key.into(), operator, value: value.into(), effect })
    }

    fn tolerates(&self, taint: &Taint) -> bool {
        self.effect.is_none_or(|effect| effect == taint.effect)
            && (self.key.is_empty() || self.key == taint.key)
            && (self.operator == TolerationOperator::Exists || self.value == taint.value)
    }
}

/// Like a taint, with any part left out: `key=value:Effect`, `key`, or `*` for every key.
impl fmt::Display for Toleration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = if self.key.is_empty() { "*" } else { &self.key };
        let equals = if self.operator == TolerationOperator::Equal { "=" } else { "" };
        write!(out, "{key}{equals}{}", self.value)?;
        self.effect.map_or(Ok(()), |effect| write!(out, ":{effect:?}"))
    }
}
