//! The Queue lab.

use super::editor::LabEditor;
use super::lab::LabProps;
use crate::labs::queue::QueuePicture;
use yew::prelude::*;

pub struct QueueEditor;

impl LabEditor for QueueEditor {
    fn settings(&self) -> Html {
        Html::default()
    }
}

#[component]
pub fn QueueLab(_: &LabProps<QueuePicture>) -> Html {
    Html::default()
}
