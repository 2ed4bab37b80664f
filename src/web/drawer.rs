//! Whether the editor's drawer is open. A tab remembers it, so a reload keeps it and a new tab begins without.

use super::browser::session_storage;

const KEY: &str = "beamlab.editor";

pub(super) fn was_open() -> bool {
    session_storage()
        .is_some_and(|storage| storage.get_item(KEY).is_ok_and(|state| state.as_deref() == Some("open")))
}

pub(super) fn remember(is_open: bool) {
    session_storage().inspect(|storage| drop(storage.set_item(KEY, if is_open { "open" } else { "shut" })));
}
