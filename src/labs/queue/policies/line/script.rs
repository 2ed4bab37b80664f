//! The user's own rule for the shared line.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::line::Rank;
use crate::labs::queue::run::line::{self, Books, Line, Move, Place, Reason, Rules, State};
use crate::scenario::{Cluster, MachineId, TaskId};
use crate::script::{self, MachineNow, Outlook, Pair, Scene, TaskNow};

pub(crate) const POLICY: Policy =
    Policy { name: script::POLICY, summary: script::SUMMARY, start: |cluster| line::start(cluster, &RULES) };

const RULES: Rules = Rules { rank: Rank::Arrival, books: Books::Script, next, pseudocode: PSEUDOCODE };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Finish, say!(const "when a task finishes, free its room")),
    (Line::Arrive, say!(const "when a task arrives, put it at the end of the line")),
    (Line::Heading, say!(const "then, while it can be done:")),
    (Line::Heading, say!(const "  score each waiting task on each machine with room")),
    (Line::Start, say!(const "  start the pair with the lowest score")),
    (Line::Wait, say!(const "  if every score is None, wait for the next event")),
];

fn next(state: &mut State) -> Option<Move> {
    let waiting = || state.line.keys().map(|place| place.task());
    waiting().find_map(|task| state.fastest_with_room(task))?;
    let pairs = |task| {
        let mut pairs: Vec<Pair> = state.present().with_room(task).map(|machine| (task, machine)).collect();
        pairs.sort_unstable();
        pairs
    };
    let mut script = state.script.clone()?;
    let decision = script.decide(&*state, || waiting().flat_map(pairs).collect());
    state.script = Some(script);
    Some(match decision.chosen() {
        Some((task, machine)) => Move::Start(place_of(state, task), machine, Reason::Scored(decision)),
        None => Move::Wait(decision),
    })
}

fn place_of(state: &State, task: TaskId) -> Place {
    Place::by_arrival(state.model.seniority(task))
}

impl Scene for State {
    fn cluster(&self) -> &Cluster {
        &self.model.base.cluster
    }

    fn now(&self) -> f64 {
        self.now
    }

    fn task(&self, task: TaskId) -> TaskNow {
        let waited = self.line.get(&place_of(self, task)).map_or(0.0, |job| self.now - job.joined);
        TaskNow { waited, rank: None }
    }

    fn machine(&self, machine: MachineId) -> MachineNow {
        let room = &self.rooms[machine.index()];
        MachineNow::holding(self.cluster(), &room.machine, room.running().iter().map(|running| running.task))
    }

    fn outlook(&self, (task, machine): Pair) -> Outlook {
        let is_eligible = self.model.machines(task).contains(&machine);
        let duration = if is_eligible { self.model.seconds(task, machine) } else { f64::INFINITY };
        let running = self.running.get(&task).filter(|active| active.stint.machine == machine);
        let start = running.map_or(self.now, |active| active.stint.start);
        Outlook::starting(start, duration, self.rooms[machine.index()].machine.price)
    }
}
