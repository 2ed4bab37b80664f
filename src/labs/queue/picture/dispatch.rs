//! A dispatch: the table of tasks against machines, and why one pair won.

use super::{Account, Cell, Emphasis, Scene, Table, page_of, seconds, share, time};
use crate::base::instant::same_instant;
use crate::base::words::{counted, grouped};
use crate::labs::Choice;
use crate::labs::queue::offers::{Offer, Offers, earliest};
use crate::labs::queue::policies::Scope;
use crate::labs::queue::station::Station;
use crate::scenario::MachineId;
use std::borrow::Cow;

const MOST_ROWS: usize = 12;
const MOST_COLUMNS: usize = 8;
const MOST_OPTIONS: usize = 24;
/// Playing a queue with backfill takes the square of its length.
const MOST_BACKFILLED: usize = 3000;

impl Scene<'_> {
    pub(super) fn dispatch(&self, chosen: Offer) -> Account {
        let (run, method) = (self.run, self.model.method);
        let task = run.batch.offers.tasks[chosen.row];
        let receiver = run.stations[chosen.machine.index()].before_sending(self.past.visit(task).sent);
        let station = |machine: MachineId| {
            if machine == chosen.machine { &receiver } else { &run.stations[machine.index()] }
        };
        let rows = page_of(chosen.row, run.batch.offers.tasks.len(), MOST_ROWS);
        let machines: Vec<MachineId> = page_of(chosen.machine.index(), run.stations.len(), MOST_COLUMNS)
            .map(|id| MachineId(id as u32))
            .collect();

        let is_long = |&machine: &MachineId| station(machine).line.jobs().len() > MOST_BACKFILLED;
        if !run.batch.is_predicted && self.model.backfills && machines.iter().any(is_long) {
            let note =
                "No prediction was needed here, and the queue is too long to make one just for show.".into();
            let table = Table { title: "Predictions".into(), note, ..Table::default() };
            return Account { sentence: self.destination(&chosen), table, choice: None };
        }
        let mut offers = Cow::Borrowed(&run.batch.offers);
        for &machine in machines.iter().filter(|_| !run.batch.is_predicted) {
            offers.to_mut().predict(self.model, machine, station(machine), None, run.now);
        }
        let chosen = offers.get(chosen.row, chosen.machine).expect("it was offered");
        let is_tied = |offer: &Offer| *offer != chosen && (method.ties)(&offers, &chosen, offer);

        let cell = |row: usize, machine: MachineId| match offers.get(row, machine) {
            None => Cell {
                text: "cannot run".into(),
                value: None,
                detail: "It is not eligible for this machine.".into(),
                emphasis: Emphasis::Muted,
            },
            Some(offer) => Cell {
                text: format!("{} · {}", time(offer.finish), share(offer.satisfaction)),
                value: Some(offer.finish),
                detail: self.working(&offers, &offer, station(machine)),
                emphasis: match offer == chosen {
                    true => Emphasis::Chosen,
                    false if is_tied(&offer) => Emphasis::Tied,
                    false => Emphasis::Plain,
                },
            },
        };
        let row = |row: usize| {
            let due = self.model.kind_of(offers.tasks[row]).promise.due().map_or("–".into(), time);
            let cells = machines.iter().map(|&machine| cell(row, machine));
            self.task_row(
                offers.tasks[row],
                [Cell { emphasis: Emphasis::Muted, ..due.into() }].into_iter().chain(cells),
            )
        };
        let names = machines.iter().map(|&machine| self.model.cluster.machine_name(machine));
        let tie = self.tie_rule(&offers, &chosen, offers.all().filter(is_tied).collect());
        let title = match method.scope {
            Scope::TopClass => format!("Predictions for priority {}", self.model.kind_of(task).priority),
            _ => "Predictions".into(),
        };
        let table = Table {
            title,
            columns: ["Task".into(), "Due at".into()].into_iter().chain(names).collect(),
            rows: rows.clone().map(row).collect(),
            note: self.dispatch_note(&offers, rows.len(), machines.len()),
            tie,
        };

        let mut shown: Vec<Offer> = rows
            .flat_map(|row| machines.iter().map(move |&machine| (row, machine)))
            .filter_map(|(row, machine)| offers.get(row, machine))
            .collect();
        let place = shown.iter().position(|offer| *offer == chosen).expect("its page is shown");
        let page = page_of(place, shown.len(), MOST_OPTIONS);
        let choice = (shown.len() > 1).then(|| Choice {
            question: "Which task is sent next, and to which machine?".into(),
            chosen: place - page.start,
            options: shown.drain(page).map(|offer| self.pair(&offers, &offer)).collect(),
        });

        let sentence = format!(
            "{} It should finish at {}, with {} satisfaction.",
            self.destination(&chosen),
            time(chosen.finish),
            share(chosen.satisfaction),
        );
        Account { sentence, table, choice }
    }

    fn destination(&self, chosen: &Offer) -> String {
        let offers = &self.run.batch.offers;
        let reason =
            if offers.all().nth(1).is_some() { self.model.method.reason } else { "there is no other choice" };
        let machine = self.model.cluster.machine_name(chosen.machine);
        format!("{} goes to {machine}, as {reason}.", self.name(offers.tasks[chosen.row]))
    }

    fn pair(&self, offers: &Offers, offer: &Offer) -> String {
        format!(
            "{} on {}",
            self.name(offers.tasks[offer.row]),
            self.model.cluster.machine_name(offer.machine)
        )
    }

    /// Equations 6 and 7, with their numbers.
    fn working(&self, offers: &Offers, offer: &Offer, station: &Station) -> String {
        let (task, now) = (offers.tasks[offer.row], self.run.now);
        let (joined, link_free) =
            (station.job(self.model, task, offer.seconds, now).joined, station.link_free(now));
        let wait = if same_instant(joined + offer.seconds, offer.finish) {
            0.0
        } else {
            offer.finish - offer.seconds - joined
        };
        let link = if link_free > now {
            format!(" + {} for the link", seconds(link_free - now))
        } else {
            String::new()
        };
        format!(
            "{}: now {}{link} + transfer {} + wait {} + run {} = {}. {}",
            self.pair(offers, offer),
            seconds(now),
            seconds(joined - link_free),
            seconds(wait),
            seconds(offer.seconds),
            seconds(offer.finish),
            self.verdict(task, offer.finish),
        )
    }

    fn tie_rule(&self, offers: &Offers, chosen: &Offer, tied: Vec<Offer>) -> Option<String> {
        let closest = earliest(tied.first().map(|_| tied.iter().copied())?);
        let (rival, pairs) = (self.pair(offers, &closest), grouped(tied.len() + 1));
        Some(if same_instant(closest.finish, chosen.finish) {
            let first = if closest.row == chosen.row { "machine" } else { "task" };
            format!(
                "Tie: {rival} also finishes at {}, so the {first} listed first wins.",
                time(chosen.finish)
            )
        } else {
            let (own, other) = (time(chosen.finish), time(closest.finish));
            format!(
                "Tie: {pairs} pairs reach {}, so the earliest finish wins: {own}, against {other} for {rival}.",
                share(chosen.satisfaction)
            )
        })
    }

    fn dispatch_note(&self, offers: &Offers, rows: usize, columns: usize) -> String {
        let mut note = "Each cell is a predicted finish and satisfaction.".to_owned();
        if !self.model.method.predicts {
            note += " This policy does not look at them.";
        }
        if offers.tasks.iter().any(|&task| task.0 + 1 < self.model.kind_of(task).ids.end) {
            note += " A task stands for its later copies too.";
        }
        for (shown, all, noun) in
            [(rows, offers.tasks.len(), "task"), (columns, self.run.stations.len(), "machine")]
        {
            if shown < all {
                note += &format!(" {shown} of {} are shown.", counted(all, noun));
            }
        }
        note
    }
}
