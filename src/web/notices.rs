//! Messages that float over the page until they are dismissed or no longer hold.

use super::widgets::icon_button;
use crate::base::problem::Problems;
use yew::prelude::*;

/// There is at most one notice on each topic.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Input,
    Autosave,
    Worker,
}

#[derive(Clone, PartialEq)]
pub struct Notice {
    pub topic: Topic,
    pub title: String,
    pub lines: Vec<String>,
}

impl Notice {
    pub fn new(topic: Topic, title: String, line: String) -> Self {
        Self { topic, title, lines: vec![line] }
    }

    pub(super) fn bad_input(title: String, problems: &Problems) -> Self {
        Self { topic: Topic::Input, title, lines: problems.lines() }
    }
}

pub fn view(notices: &[Notice], dismiss: Callback<Topic>, save: Callback<MouseEvent>) -> Html {
    let notice = |notice: &Notice| {
        let topic = notice.topic;
        html! {
            <div class="notice" role="alert">
                <div>
                    <strong>{&notice.title}</strong>
                    <ul>{for notice.lines.iter().map(|line| html! { <li>{line}</li> })}</ul>
                    if topic == Topic::Autosave {
                        <button onclick={&save}>{say!("Save as a file")}</button>
                    }
                </div>
                {icon_button("close", say!("Dismiss"), dismiss.reform(move |_| topic))}
            </div>
        }
    };
    html! { <div class="notices">{for notices.iter().map(notice)}</div> }
}
