//! A migration, or the refusal of one, in words and as a table.

use super::numbers::{listed, table};
use super::{Scene, Table, TableRow, share, time};
use crate::labs::colocate::migration::{Objection, Proposal, Review};

impl Scene<'_> {
    pub(super) fn review(&self, review: &Review) -> String {
        let settings = self.world.model.settings();
        let [a, b] = review.pair.map(|(task, kind)| format!("{} ({})", self.task(task), self.kind(kind)));
        let conflict = format!(
            "{a} and {b} conflict on {}: their affinity, {}, is below {}.",
            self.host(review.host),
            share(review.affinity),
            share(settings.threshold)
        );
        let Some(chosen) = review.chosen() else {
            return format!("{conflict} Both stay: {}.", self.refusal(review));
        };
        let (mover, to, pause) =
            (self.task(chosen.mover), self.host(chosen.to), time(settings.migration_time));
        let (action, who_pauses) = match chosen.partner {
            Some(partner) => (
                format!(
                    "No free slot helps, so {mover} migrates to {to} in a trade with {}",
                    self.task(partner)
                ),
                "Both pause",
            ),
            None => (format!("{mover} migrates to {to}"), "It pauses"),
        };
        let needed =
            review.time_needed.map(|needed| format!("; {mover} would still need {} here", time(needed)));
        let (raised, needed) = (share(chosen.affinity), needed.unwrap_or_default());
        format!(
            "{conflict} {action}, which raises the lowest affinity to {raised}. {who_pauses} for {pause}{needed}."
        )
    }

    fn refusal(&self, review: &Review) -> String {
        match review.proposals.first().and_then(|best| Some((best, best.objection?))) {
            None => "there is no other host".into(),
            Some((best, Objection::NoBetter)) => {
                format!(
                    "no move or trade raises the lowest affinity, and the best leaves it at {}",
                    share(best.affinity)
                )
            }
            Some((best, objection)) => {
                format!(
                    "“{}” would give {}, but {}",
                    self.proposal(best),
                    share(best.affinity),
                    self.objection(objection)
                )
            }
        }
    }

    /// `A to host-2, trading with B`
    pub(super) fn proposal(&self, proposal: &Proposal) -> String {
        let trade = proposal.partner.map(|partner| format!(", trading with {}", self.task(partner)));
        format!("{} to {}{}", self.task(proposal.mover), self.host(proposal.to), trade.unwrap_or_default())
    }

    fn objection(&self, objection: Objection) -> String {
        match objection {
            Objection::NoBetter => "no better".into(),
            Objection::Unread => "the monitor has yet to read a task there".into(),
            Objection::Ineligible(task) => format!("{} may not use that host", self.task(task)),
            Objection::HasMoved(task) => format!("{} has had its move for the last change", self.task(task)),
            Objection::SlowerHost(task) => format!("{} would lose more on the slower host", self.task(task)),
            Objection::NearlyDone(task, needed) => {
                let pause = time(self.world.model.settings().migration_time);
                format!("{} needs only {} more, and the pause is {pause}", self.task(task), time(needed))
            }
        }
    }

    pub(super) fn proposals(&self, review: &Review) -> Table {
        let row = |(rank, proposal): (usize, &Proposal)| {
            let verdict = match proposal.objection {
                Some(objection) => self.objection(objection),
                None if rank == 0 => "chosen".into(),
                None => "would help".into(),
            };
            TableRow {
                cells: vec![self.proposal(proposal), share(proposal.affinity), verdict],
                is_chosen: rank == 0 && proposal.objection.is_none(),
                is_ruled_out: proposal.objection.is_some(),
                task: None,
            }
        };
        let rows: Vec<TableRow> = review.proposals.iter().enumerate().map(row).collect();
        let (listed, now) = (listed(rows.len(), review.weighed), share(review.affinity));
        let footnote =
            format!("The lowest affinity on the two hosts afterwards must be above {now}.{listed}");
        table("Ways out of the conflict".into(), &["Migration", "Affinity", "Verdict"], rows, footnote)
    }
}
