//! One piece of work in local storage, under a key of its own.

use crate::base::json;
use crate::base::order::Orderable;
use crate::base::problem::{Problem, Problems};
use crate::labs::menu::{self, Item, MENU};
use crate::scenario::Scenario;
use crate::web::browser::{self, local_storage};
use js_sys::{Date, JsString, Reflect};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use wasm_bindgen::JsCast;

const PREFIX: &str = "beamlab.draft.";
const FORMAT: u32 = 1;
/// For all drafts together, in characters. Browsers give a site 5,242,880, and lesson progress needs the rest.
pub(super) const ROOM: usize = 5_000_000;

/// The lab that is open, and the policy that was chosen in each.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    lab: String,
    policies: BTreeMap<String, String>,
}

impl Choices {
    pub(crate) fn choose(&mut self, item: Item) {
        self.lab = item.lab.into();
        self.policies.insert(item.lab.into(), item.policy.into());
    }

    pub(crate) fn item(&self) -> Item {
        self.item_in(&self.lab)
    }

    /// A name that this Beamlab does not know gives way to the first on the list.
    pub(crate) fn item_in(&self, lab: &str) -> Item {
        let chosen = self.policies.get(lab);
        let item = menu::with_script(lab).find(|item| chosen.is_some_and(|chosen| chosen == item.policy));
        item.or_else(|| menu::policies(lab).next()).unwrap_or(MENU[0])
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Content {
    /// Milliseconds since 1970.
    pub saved: f64,
    pub choices: Choices,
    /// The scenario.
    pub json: String,
}

impl Content {
    pub fn new(json: String, choices: Choices) -> Self {
        Self { saved: Date::now(), choices, json }
    }

    fn parse(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Stored {
            version: u32,
            saved: f64,
            #[serde(default)]
            choices: Choices,
            scenario: Box<RawValue>,
        }
        let Stored { version, saved, choices, scenario } = serde_json::from_str(text).ok()?;
        (version == FORMAT).then(|| Self { saved, choices, json: scenario.get().into() })
    }

    pub fn text(&self) -> String {
        let Self { saved, choices, json } = self;
        let choices = json::compact(choices);
        format!(r#"{{"version":{FORMAT},"saved":{saved},"choices":{choices},"scenario":{json}}}"#)
    }
}

#[derive(Clone, PartialEq)]
pub struct Draft {
    pub key: String,
    pub(super) text: String,
    /// `None` if the text is damaged, or from a newer Beamlab.
    pub(super) content: Option<Content>,
}

impl Draft {
    pub(super) fn new_key() -> String {
        format!("{PREFIX}{}", browser::random_id())
    }

    pub(super) fn new(key: String, text: String) -> Self {
        Self { key, content: Content::parse(&text), text }
    }

    pub(super) fn read(key: &str) -> Option<Self> {
        Some(Self::new(key.into(), local_storage()?.get_item(key).ok()??))
    }

    /// The newest first.
    pub(crate) fn all() -> Vec<Self> {
        let mut drafts: Vec<Self> = keys().iter().filter_map(|key| Self::read(key)).collect();
        drafts.order_by(Draft::newest_first);
        drafts
    }

    pub(crate) fn newest_first(a: &Self, b: &Self) -> std::cmp::Ordering {
        b.saved().total_cmp(&a.saved()).then_with(|| a.key.cmp(&b.key))
    }

    /// Milliseconds since 1970.
    pub(crate) fn saved(&self) -> f64 {
        self.content.as_ref().map_or(0.0, |content| content.saved)
    }

    pub(crate) fn choices(&self) -> Choices {
        self.content.as_ref().map(|content| content.choices.clone()).unwrap_or_default()
    }

    /// Two drafts for which this is the same are one piece of work.
    pub(crate) fn work(&self) -> &str {
        self.content.as_ref().map_or(&self.text, |content| &content.json)
    }

    pub fn scenario(&self) -> Result<Scenario, Problems> {
        let unreadable = || {
            Problem::new(
                say!("the autosave"),
                say!("it is damaged, or from a newer Beamlab"),
                say!("Open another under Recent"),
            )
        };
        Scenario::from_json(&self.content.as_ref().ok_or_else(unreadable)?.json)
            .map_err(|problems| problems.inside(&say!("the autosave")))
    }

    pub(crate) fn delete(&self) {
        let _ = local_storage().map(|storage| storage.remove_item(&self.key));
    }

    /// Stores a draft that was deleted or comes from a file, beside whatever has taken its key since.
    /// Returns whether there was room.
    pub(crate) fn put_back(&self) -> bool {
        let key = if Self::read(&self.key).is_some() { Self::new_key() } else { self.key.clone() };
        write(&key, &self.text)
    }
}

/// Returns whether there was room. A draft may always shrink.
pub(super) fn write(key: &str, text: &str) -> bool {
    let growth = (key.len() + characters(text)).saturating_sub(room_taken_by(key));
    (growth == 0 || room_used() + growth <= ROOM)
        && local_storage().is_some_and(|storage| storage.set_item(key, text).is_ok())
}

/// As browsers count them against the quota.
pub(super) fn characters(text: &str) -> usize {
    text.encode_utf16().count()
}

/// From 0 to 1.
pub fn share_of_room_used() -> f64 {
    (room_used() as f64 / ROOM as f64).min(1.0)
}

fn room_used() -> usize {
    keys().iter().map(|key| room_taken_by(key)).sum()
}

/// This runs at each keystroke, so it measures the text without copying it into our memory.
fn room_taken_by(key: &str) -> usize {
    let text = local_storage().and_then(|storage| Reflect::get(&storage, &key.into()).ok());
    text.and_then(|text| text.dyn_into::<JsString>().ok())
        .map_or(0, |text| key.len() + text.length() as usize)
}

fn keys() -> Vec<String> {
    let Some(storage) = local_storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    keys.filter(|key| key.starts_with(PREFIX)).collect()
}
