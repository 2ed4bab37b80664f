//! A migration, or the refusal of one, in words and as a table.

use super::context::{View, share};
use super::table::{listed, table};
use crate::base::measure::time;
use crate::base::words::paragraph;
use crate::labs::colocate::run::{Objection, Proposal, Review};
use crate::picture::step_table::{Row, StepTable, Verdict};

fn spares_urgent(review: &Review, chosen: Proposal) -> bool {
    review.proposals.iter().any(|other| other.objection.is_none() && other.priority < chosen.priority)
}

impl View<'_> {
    pub(super) fn review(&self, review: &Review) -> String {
        let [a, b] = review.pair.map(|(task, kind)| format!("{} ({})", self.task(task), self.kind(kind)));
        let conflict = say!(
            "At {time}, {a} and {b} conflict on {host}: their affinity, {affinity}, is below {threshold}.",
            time = self.now(),
            a,
            b,
            host = self.host(review.host),
            affinity = share(review.affinity),
            threshold = share(self.state.model.matrix.threshold)
        );
        match review.chosen() {
            Some(chosen) => paragraph([
                Some(conflict),
                Some(self.departure(chosen, spares_urgent(review, chosen))),
                spares_urgent(review, chosen)
                    .then(|| say!("Another way out would have moved a more urgent task.")),
                Some(self.cost(chosen, review.time_needed)),
            ]),
            None => paragraph([Some(conflict), Some(self.refusal(review))]),
        }
    }

    fn departure(&self, chosen: Proposal, spares_urgent: bool) -> String {
        let task = self.task(chosen.mover);
        let host = self.host(chosen.to);
        let affinity = share(chosen.affinity);
        let Some(partner) = chosen.partner else {
            return say!(
                "{task} migrates to {host}, which raises the lowest affinity to {affinity}.",
                task,
                host,
                affinity
            );
        };
        if spares_urgent {
            let partner = self.task(partner);
            return say!(
                "{task} migrates to {host} in a trade with {partner}, which raises the lowest affinity to {affinity}.",
                task,
                host,
                partner,
                affinity
            );
        }
        say!(
            "No free slot helps, so {task} migrates to {host} in a trade with {partner}, which raises the lowest \
             affinity to {affinity}.",
            task,
            host,
            partner = self.task(partner),
            affinity
        )
    }

    fn cost(&self, chosen: Proposal, time_needed: Option<f64>) -> String {
        let task = self.task(chosen.mover);
        let pause = self.pause_length();
        match (chosen.partner, time_needed.map(time)) {
            (None, None) => say!("It pauses for {pause}.", pause),
            (Some(_), None) => say!("Both pause for {pause}.", pause),
            (None, Some(needed)) => {
                say!("It pauses for {pause}; {task} would still need {needed} here.", pause, task, needed)
            }
            (Some(_), Some(needed)) => {
                say!("Both pause for {pause}; {task} would still need {needed} here.", pause, task, needed)
            }
        }
    }

    fn refusal(&self, review: &Review) -> String {
        let Some((best, objection)) = review.proposals.first().and_then(|best| Some((best, best.objection?)))
        else {
            return say!("Both stay: there is no other host.");
        };
        let affinity = share(best.affinity);
        match objection {
            Objection::NoBetter => say!(
                "Both stay: no move or trade raises the lowest affinity, and the best leaves it at {affinity}.",
                affinity
            ),
            _ => say!(
                "Both stay: “{proposal}” would give {affinity}, but {objection}.",
                proposal = self.proposal(best),
                affinity,
                objection = self.objection(objection)
            ),
        }
    }

    pub(super) fn proposal(&self, proposal: &Proposal) -> String {
        let task = self.task(proposal.mover);
        let host = self.host(proposal.to);
        match proposal.partner.map(|partner| self.task(partner)) {
            Some(partner) => say!("{task} to {host}, trading with {partner}", task, host, partner),
            None => say!("{task} to {host}", task, host),
        }
    }

    fn objection(&self, objection: Objection) -> String {
        match objection {
            Objection::NoBetter => say!("no better"),
            Objection::Unread => say!("the monitor has yet to read a task there"),
            Objection::Ineligible(task) => say!("{task} may not use that host", task = self.task(task)),
            Objection::HasMoved(task) => {
                say!("{task} has had its move for the last change", task = self.task(task))
            }
            Objection::SlowerHost(task) => {
                say!("{task} would lose more on the slower host", task = self.task(task))
            }
            Objection::NearlyDone(task, needed) => say!(
                "{task} needs only {needed} more, and the pause is {pause}",
                task = self.task(task),
                needed = time(needed),
                pause = self.pause_length()
            ),
        }
    }

    pub(super) fn proposals(&self, review: &Review) -> StepTable {
        let row = |(rank, proposal): (usize, &Proposal)| {
            let (verdict, words) = match proposal.objection {
                Some(objection) => (Verdict::RuledOut, self.objection(objection)),
                None if rank == 0 => (Verdict::Chosen, say!("chosen")),
                None => (Verdict::None, say!("would help")),
            };
            Row { verdict, ..Row::new([self.proposal(proposal), share(proposal.affinity), words]) }
        };
        let rows: Vec<Row> = review.proposals.iter().enumerate().map(row).collect();
        let affinity = share(review.affinity);
        let aim = say!("The lowest affinity on the two hosts afterwards must be above {affinity}.", affinity);
        let note = paragraph([Some(aim), listed(rows.len(), review.weighed)]);
        let columns = [say!("Migration"), say!("Affinity"), say!("Verdict")];
        table(say!("Ways out of the conflict"), columns, rows, note)
    }
}
