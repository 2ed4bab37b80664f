//! A policy that a user wrote in Python. `docs/script.md` is its manual.
//!
//! A lab offers pairs of a task and a machine, and the script scores them. Its globals cannot be copied, so the
//! forks of a run share one session: the fork that is furthest on asks it, and the others read what it said.

mod decision;
mod failure;
pub mod python;
mod scene;
mod session;
pub mod templates;

pub use decision::{Decision, Scored};
pub use failure::Failure;
pub use scene::{MachineNow, Outlook, Pair, Scene, TaskNow};

use crate::base::wording::Wording;
use session::Session;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The name of the policy, in every lab.
pub const POLICY: &str = "script";
pub const SUMMARY: Wording =
    say!(const "Your own rule, in Python: the pair with the lowest score goes next.");

/// The steps that a run with a script takes between looks at the clock.
pub const STRIDE: u64 = 2;

const MOST_DECISIONS: usize = 300_000;
/// A decision keeps its best pairs for the table. Late in a long run it keeps few.
const PAIRS_KEPT: usize = 60;
const PAIRS_KEPT_LATE: usize = 3;
const MOST_PAIRS_KEPT: usize = 500_000;

/// Why a task is unscheduled whose every pair was ruled out, with nothing left to happen.
pub fn refusal() -> Rc<str> {
    say!("the script gave it no score but None").into()
}

/// One run's place in a script's decisions. A lab keeps it in the state that a fork copies.
#[derive(Clone)]
pub struct Script {
    shared: Rc<RefCell<Shared>>,
    decisions_made: usize,
}

type Score<'a> = dyn FnMut(&dyn Scene, &[Pair]) -> Rc<Decision> + 'a;

struct Shared {
    session: Result<Session, Failure>,
    decisions: Vec<Rc<Decision>>,
    rankings: BTreeMap<Vec<u32>, Rc<Decision>>,
    pairs_kept: usize,
}

impl Script {
    /// Runs the source's top level. A script that fails, now or later, rules out every pair from then on.
    pub fn new(source: &str) -> Self {
        let session = Session::open(source);
        let shared = Shared { session, decisions: Vec::new(), rankings: BTreeMap::new(), pairs_kept: 0 };
        Self { shared: Rc::new(shared.into()), decisions_made: 0 }
    }

    /// The run's next decision. `pairs` come by task and then by machine, in the order that settles
    /// ties. It is not called in a replay.
    pub fn decide(&mut self, scene: &dyn Scene, pairs: impl FnOnce() -> Vec<Pair>) -> Rc<Decision> {
        let shared = &mut *self.shared.borrow_mut();
        if self.decisions_made == shared.decisions.len() {
            if self.decisions_made == MOST_DECISIONS && shared.session.is_ok() {
                shared.session = Err(Failure::too_many_decisions(MOST_DECISIONS));
            }
            if shared.session.is_err() {
                return Rc::default();
            }
            let most = if shared.pairs_kept < MOST_PAIRS_KEPT { PAIRS_KEPT } else { PAIRS_KEPT_LATE };
            let decision = shared.ask(scene, &pairs(), most);
            shared.decisions.push(decision);
        }
        self.decisions_made += 1;
        shared.decisions[self.decisions_made - 1].clone()
    }

    /// Every pair in the script's order, for a search that may come to one `node` many times. The first time,
    /// `ask` hands the scene and the pairs to the function that it is given.
    pub fn rank(&self, node: &[u32], ask: impl FnOnce(&mut Score) -> Rc<Decision>) -> Rc<Decision> {
        let shared = &mut *self.shared.borrow_mut();
        if let Some(known) = shared.rankings.get(node) {
            return known.clone();
        }
        if shared.pairs_kept > MOST_PAIRS_KEPT {
            shared.rankings.clear();
            shared.pairs_kept = 0;
        }
        let ranking = ask(&mut |scene, pairs| shared.ask(scene, pairs, usize::MAX));
        shared.rankings.insert(node.into(), ranking.clone());
        ranking
    }

    /// What stopped the script, in whichever fork it happened.
    pub fn failure(&self) -> Option<Failure> {
        self.shared.borrow().session.as_ref().err().cloned()
    }
}

impl Shared {
    fn ask(&mut self, scene: &dyn Scene, pairs: &[Pair], most_kept: usize) -> Rc<Decision> {
        let Ok(session) = &mut self.session else { return Rc::default() };
        match session.score(scene, pairs) {
            Ok(scored) => {
                let decision = Decision::new(scored, most_kept, session.take_greeting());
                self.pairs_kept += decision.best.len();
                decision.into()
            }
            Err(failure) => {
                self.session = Err(failure);
                Rc::default()
            }
        }
    }
}
