//! The names of every lab and policy. They are copied out of the labs' lists at compile time, so that the
//! page can show them without the policies' code being linked into its download.

use super::LABS;
use crate::base::problem::Problem;
use crate::base::words::{choose_from, quoted};

#[derive(Clone, Copy, PartialEq)]
pub struct Item {
    pub lab: &'static str,
    pub lab_title: &'static str,
    pub policy: &'static str,
}

const LENGTH: usize = {
    let (mut lab, mut length) = (0, 0);
    while lab < LABS.len() {
        length += LABS[lab].policies.len();
        lab += 1;
    }
    length
};

pub static MENU: [Item; LENGTH] = {
    let mut menu = [Item { lab: "", lab_title: "", policy: "" }; LENGTH];
    let (mut lab, mut policy, mut index) = (0, 0, 0);
    while index < LENGTH {
        menu[index] =
            Item { lab: LABS[lab].name, lab_title: LABS[lab].title, policy: LABS[lab].policies[policy].name };
        (lab, policy) = if policy + 1 < LABS[lab].policies.len() { (lab, policy + 1) } else { (lab + 1, 0) };
        index += 1;
    }
    menu
};

/// An index into the menu. An absent name means the first.
pub fn find(lab: Option<&str>, policy: Option<&str>) -> Result<usize, Problem> {
    let lab = lab.unwrap_or(MENU[0].lab);
    let found =
        MENU.iter().position(|item| item.lab == lab && policy.is_none_or(|policy| policy == item.policy));
    found.ok_or_else(|| {
        let policies: Vec<&str> =
            MENU.iter().filter(|item| item.lab == lab).map(|item| item.policy).collect();
        let (noun, typed, known) = match policy {
            Some(policy) if !policies.is_empty() => ("policy", policy, policies),
            _ => ("lab", lab, MENU.chunk_by(|a, b| a.lab == b.lab).map(|items| items[0].lab).collect()),
        };
        Problem::new(
            format!("the {noun}"),
            format!("there is no {noun} {}", quoted(typed)),
            choose_from(typed, &known),
        )
    })
}
