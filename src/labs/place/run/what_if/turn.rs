//! What one step of answering a question did.

use crate::scenario::TaskId;

#[derive(Clone, Copy)]
pub(crate) enum Turn {
    Drained {
        pods: usize,
    },
    Copied {
        node: usize,
        count: u32,
    },
    /// It tries `added` more nodes next, since `tried` more left so many pods waiting for one.
    Grown {
        added: u32,
        tried: u32,
        waiting: usize,
    },
    Removed {
        node: usize,
        pods: usize,
    },
    Kept {
        node: usize,
        why: Hindrance,
    },
    Answered,
}

/// Why a node cannot go.
#[derive(Clone, Copy)]
pub(crate) enum Hindrance {
    ControlPlane,
    Strands(TaskId),
}
