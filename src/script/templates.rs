//! Scripts to start from, under `static/scripts/`.

use crate::base::wording::Wording;

pub struct Template {
    pub lab: &'static str,
    pub title: Wording,
    pub source: &'static str,
}

macro_rules! template {
    ($lab:literal, $file:literal, $title:expr) => {
        Template {
            lab: $lab,
            title: $title,
            source: include_str!(concat!("../../static/scripts/", $lab, "-", $file, ".py")),
        }
    };
}

/// A lab's first is the one that "Write your own" opens.
const ALL: &[Template] = &[
    template!("plan", "min-min", say!(const "Earliest finish (Min-Min)")),
    template!("plan", "lpt", say!(const "Longest first (LPT)")),
    template!("plan", "thrifty", say!(const "Time is money")),
    template!("place", "emptiest", say!(const "The emptiest node")),
    template!("place", "fullest", say!(const "The fullest node")),
    template!("queue", "sjf", say!(const "Shortest job first")),
    template!("queue", "ageing", say!(const "Short jobs, and those that have waited")),
    template!("colocate", "quietest", say!(const "The least slowdown")),
    template!("admit", "value", say!(const "The most value for a core")),
];

pub fn of(lab: &str) -> impl Iterator<Item = &'static Template> {
    ALL.iter().filter(move |template| template.lab == lab)
}
