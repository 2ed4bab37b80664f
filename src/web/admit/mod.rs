//! The Admit lab.

use super::editor::LabEditor;
use super::lab::LabProps;
use crate::labs::admit::AdmitPicture;
use yew::prelude::*;

pub struct AdmitEditor;

impl LabEditor for AdmitEditor {
    fn settings(&self) -> Html {
        Html::default()
    }
}

#[component]
pub fn AdmitLab(_: &LabProps<AdmitPicture>) -> Html {
    Html::default()
}
