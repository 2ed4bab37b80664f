//! Which panel has the stage, and which others are in sight.

use super::panel::Panel;
use crate::scenario::arrangement::{Arrangement, CODE};

/// The pixels of a divider, and of the row of tabs.
pub const GAP: u32 = 8;
const TABS: u32 = 30;
/// In a column narrower than this, a panel's tools and legend wrap, and take so much more height.
const NARROW: u32 = 400;
const WRAPPING: u32 = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    /// A column beside the stage, in pixels.
    Beside { width: u32, height: u32 },
    /// One place under the stage, where the editor or a lesson leaves little width.
    Below,
    /// A phone, on which the page scrolls.
    Stacked,
}

pub struct Seating<'a> {
    pub staged: &'a Panel,
    pub is_maximised: bool,
    /// All that could stand beside the stage, in the lab's order.
    pub others: Vec<&'a Panel>,
    /// Those of them that do.
    pub in_sight: Vec<&'a Panel>,
}

impl<'a> Seating<'a> {
    pub fn new(panels: &[&'a Panel], arrangement: &Arrangement, room: Room) -> Option<Self> {
        let named =
            |name: &Option<String>| panels.iter().copied().find(|panel| name.as_deref() == Some(panel.name));
        let maximised = named(&arrangement.maximised);
        let staged = maximised.or(named(&arrangement.stage)).or(panels.first().copied())?;
        // A lecture wants the code beside a picture that fills the window too.
        let is_wanted = |panel: &&Panel| {
            panel.name != staged.name && !panel.is_empty && (maximised.is_none() || panel.name == CODE)
        };
        let others: Vec<_> = panels.iter().copied().filter(is_wanted).collect();
        let names = fitting(&others, arrangement, room);
        let in_sight = others.iter().copied().filter(|panel| names.contains(&panel.name)).collect();
        Some(Self { staged, is_maximised: maximised.is_some(), others, in_sight })
    }

    pub fn has_tabs(&self) -> bool {
        self.in_sight.len() < self.others.len()
    }
}

/// The code has the first claim to the room, unless a tab was chosen since; then the lab's order decides.
fn fitting(others: &[&Panel], arrangement: &Arrangement, room: Room) -> Vec<&'static str> {
    let is_narrow = matches!(room, Room::Beside { width: ..NARROW, .. });
    let need = |panel: &Panel| panel.height + GAP + if is_narrow { WRAPPING } else { 0 };
    let all: u32 = others.iter().map(|panel| need(panel)).sum();
    let mut left = match room {
        Room::Stacked => all,
        Room::Below => 0,
        Room::Beside { height, .. } if all <= height + GAP => all,
        Room::Beside { height, .. } => (height + GAP).saturating_sub(TABS),
    };
    let mut claims: Vec<&str> = arrangement.beside.iter().map(String::as_str).collect();
    if !claims.contains(&CODE) {
        claims.insert(0, CODE);
    }
    let claimants = claims.iter().filter_map(|&name| others.iter().find(|panel| panel.name == name));
    let mut names = Vec::new();
    for panel in claimants.chain(others) {
        if !names.contains(&panel.name) && (names.is_empty() || need(panel) <= left) {
            names.push(panel.name);
            left = left.saturating_sub(need(panel));
        }
    }
    names
}
