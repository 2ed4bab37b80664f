//! Opening the drawer on the lab's script.

use super::App;
use crate::labs::menu;
use crate::scenario::{ChildOrder, Scenario};
use crate::script::{self, templates};

impl App {
    /// Turns to the policy `script`, which begins as the lab's first template.
    pub(super) fn write_script(&mut self) {
        let lab = self.session.item.lab;
        let template = templates::of(lab).next().filter(|_| self.history.present().script(lab).is_empty());
        if let Some(template) = template {
            let mut scenario = Scenario::clone(self.history.present());
            scenario.set_script(lab, template.source.into());
            self.edit(scenario.into(), None);
        }
        if let Some(item) = menu::with_script(lab).find(|item| item.policy == script::POLICY) {
            self.turn(item, None);
        }
        self.reveal_script();
    }

    pub(super) fn runs_script(&self) -> bool {
        let orders_search = self.history.present().plan.order == ChildOrder::Script;
        self.session.item.policy == script::POLICY || (orders_search && self.session.item == menu::MENU[0])
    }

    pub(super) fn has_script(&self) -> bool {
        self.runs_script() || !self.history.present().script(self.session.item.lab).is_empty()
    }

    pub(super) fn reveal_script(&mut self) {
        if self.runs_script() {
            self.shows_editor = true;
            self.shows_script = true;
        }
    }
}
