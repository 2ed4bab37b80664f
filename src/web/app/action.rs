//! Everything that can be asked of the page.

use super::bookmark::Entry;
use super::session::Control;
use crate::base::problem::Problems;
use crate::challenge;
use crate::engine::Target;
use crate::labs::menu::Item;
use crate::lesson::answers::Source;
use crate::lesson::format::{Access, Controls};
use crate::lesson::sheet::Place;
use crate::scenario::Scenario;
use crate::scenario::arrangement::Change;
use crate::scenario::settings::place::WhatIf;
use crate::web::classroom::Opened;
use crate::web::dialogs::Dialog;
use crate::web::drafts::Draft;
use crate::web::notices::Topic;
use crate::web::workers::Event;
use std::rc::Rc;

pub enum Action {
    /// A valid scenario. `field` names what the user is typing in.
    Edit {
        scenario: Rc<Scenario>,
        field: Option<String>,
    },
    EndTyping,
    Undo,
    Redo,
    /// An edit that could not be made.
    Refuse(String),

    /// An example, in its lab and policy. It needs no draft until it is changed.
    OpenExample(Item, Box<Scenario>),
    OpenDraft(Draft, Box<Scenario>),
    /// The browser has gone to another entry in its history.
    Navigate(Entry),
    OpenFiles(Vec<gloo::file::File>),
    /// The result of an import or of the generator, and the lab that it calls for.
    Imported(Box<Scenario>, Option<Item>, Target),
    Save,
    Autosave,
    Share,
    Export,
    /// Local storage may have changed.
    CheckDraft,

    /// Another lab or policy on the same scenario. Without a target it opens where a user would expect.
    Turn(Item, Option<Target>),
    /// Another lab, under the policy that was last chosen in it.
    OpenLab(&'static str),
    WriteScript,
    /// In the drawer, in place of the lesson or the editor.
    ShowScript(bool),
    Mode(Mode),
    /// These policies of the open lab, at once.
    Compare(&'static [&'static str]),
    /// Puts a question to Place, or drops it.
    WhatIf(Option<WhatIf>),
    Control(Control),
    /// A chart's table, which wants the values that a drawing merges.
    TableOpened,
    TableClosed,
    Worker(Event),

    Classroom(Classroom),
    Show(Option<Dialog>),
    /// The tag of another language.
    Speak(String),
    Dismiss(Topic),
    Dragging(bool),
    ToggleDrawer,
    /// To this percentage of the page's width.
    ResizeDrawer(u32),
    Arrange(Change),
}

impl Action {
    /// Shortcuts, and buttons inside a lab, obey a lesson's locks too.
    pub(super) fn is_allowed_by(&self, Controls { editor, policy, player }: Controls) -> bool {
        let access = match self {
            Self::Edit { .. } | Self::Undo | Self::Redo => editor,
            Self::WriteScript if editor != Access::Free => editor,
            Self::WriteScript | Self::Turn(..) | Self::OpenLab(_) | Self::Mode(_) | Self::Compare(_) => {
                policy
            }
            Self::Control(Control::Select(_)) => Access::Free,
            Self::Control(_) | Self::WhatIf(_) => player,
            _ => Access::Free,
        };
        access == Access::Free
    }
}

/// What fills the page.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Step,
    Compare,
    Sweep,
}

pub enum Classroom {
    /// With new numbers, if true.
    Open(Source, bool),
    Opened(Result<Rc<Opened>, Problems>),
    /// If true, nothing moves the lab from there.
    Drive(Place, bool),
    /// Leaves the lesson for a free lab; if true, with the script editor open.
    Try(Place, bool),
    Challenge(challenge::Source),
    /// One of the open challenge's, with the student's script.
    Case(Box<Scenario>, Item),
    Leave,
    ShowEditor(bool),
    Present(bool),
}
