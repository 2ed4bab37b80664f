//! The Colocate lab.

use super::editor::LabEditor;
use super::lab::LabProps;
use crate::labs::colocate::ColocatePicture;
use yew::prelude::*;

pub struct ColocateEditor;

impl LabEditor for ColocateEditor {
    fn settings(&self) -> Html {
        Html::default()
    }
}

#[component]
pub fn ColocateLab(_: &LabProps<ColocatePicture>) -> Html {
    Html::default()
}
