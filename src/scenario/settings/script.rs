//! The setting `script`, which every lab has.

use crate::base::words::grouped;
use crate::scenario::Scenario;
use crate::scenario::check::Checker;

const MOST_BYTES: usize = 100_000;

impl Scenario {
    fn scripts(&self) -> [(&'static str, &String); 5] {
        [
            ("plan", &self.plan.script),
            ("place", &self.place.script),
            ("queue", &self.queue.script),
            ("colocate", &self.colocate.script),
            ("admit", &self.admit.script),
        ]
    }

    /// It is empty if the lab has none.
    pub fn script(&self, lab: &str) -> &str {
        self.scripts().into_iter().find(|&(name, _)| name == lab).map_or("", |(_, source)| source)
    }

    pub fn set_script(&mut self, lab: &str, source: String) {
        match lab {
            "plan" => self.plan.script = source,
            "place" => self.place.script = source,
            "queue" => self.queue.script = source,
            "colocate" => self.colocate.script = source,
            "admit" => self.admit.script = source,
            _ => {}
        }
    }

    pub(in crate::scenario) fn check_scripts(&self, checker: &mut Checker) {
        for (lab, _) in self.scripts().into_iter().filter(|(_, source)| source.len() > MOST_BYTES) {
            let cause = say!("it is longer than the limit of {most} characters", most = grouped(MOST_BYTES));
            checker.refuse(format_args!("{lab}.script"), cause, say!("Shorten it"));
        }
    }
}
