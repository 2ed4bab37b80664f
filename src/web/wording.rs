//! Lets a constant text stand in markup.

use crate::base::wording::Wording;
use yew::html::IntoPropValue;
use yew::{AttrValue, Html};

impl IntoPropValue<Option<AttrValue>> for Wording {
    fn into_prop_value(self) -> Option<AttrValue> {
        Some(String::from(self).into())
    }
}

impl IntoPropValue<AttrValue> for Wording {
    fn into_prop_value(self) -> AttrValue {
        String::from(self).into()
    }
}

impl IntoPropValue<Html> for Wording {
    fn into_prop_value(self) -> Html {
        String::from(self).into()
    }
}
