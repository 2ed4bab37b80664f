//! The offer to replay a log, and where it leads.

use crate::engine::Target;
use crate::labs::menu;
use crate::labs::queue::REPLAYS;
use crate::scenario::Scenario;
use crate::web::app::Action;
use yew::prelude::*;

pub(super) fn button(onclick: Callback<MouseEvent>) -> Html {
    let title = say!(
        "All its jobs on its own cluster, under fcfs, easy and conservative, beside the waits that it recorded"
    );
    html! { <button type="button" {title} {onclick}>{say!("Replay this log")}</button> }
}

pub(super) fn open(log: Scenario, act: &Callback<Action>) {
    let easy = menu::policies("queue").find(|item| item.policy == "easy");
    act.emit(Action::Imported(Box::new(log), easy, Target::End));
    act.emit(Action::Compare(REPLAYS));
}
