//! The Place lab.

use super::editor::LabEditor;
use super::lab::LabProps;
use crate::labs::place::PlacePicture;
use yew::prelude::*;

pub struct PlaceEditor;

impl LabEditor for PlaceEditor {
    fn settings(&self) -> Html {
        Html::default()
    }
}

#[component]
pub fn PlaceLab(_: &LabProps<PlacePicture>) -> Html {
    Html::default()
}
