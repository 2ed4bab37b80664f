//! The run as the player, the command line and the exports see it.

use super::decision::Decision;
use super::explain::Table;
use super::picture::{Explanation, PlacePicture};
use super::placing::{Happening, Phase, Placing};
use super::sentence::time;
use crate::base::words::{counted, grouped};
use crate::labs::report::RunsReport;
use crate::labs::{Choice, LabPicture, Picture, Results, Status, Stepper, Summary, UnscheduledList, Views};
use crate::picture::Tag;
use crate::picture::chart::Chart;
use crate::scenario::TaskId;
use crate::scenario::link::Selection;
use crate::schedule::{Metric, Schedule};
use std::rc::Rc;

const MOST_LISTED: usize = 50;
const MOST_ENTRIES: usize = 200;
const MOST_OPTIONS: usize = 30;

impl Stepper for Placing {
    fn step(&mut self) {
        self.advance();
    }

    fn status(&self) -> Status {
        let is_milestone = match self.latest {
            Happening::Pending(_) | Happening::Down { .. } => true,
            Happening::Placed { stay, .. } => self.stays[stay].breaks_a_rule,
            Happening::Checked(reading) => reading.wanted != reading.before,
            Happening::Start | Happening::Finished(_) | Happening::Up(_) => false,
        };
        let is_finished = self.is_finished();
        Status { step: self.step, stage: 0, is_milestone, ends_stage: is_finished, is_finished }
    }

    fn stride(&self) -> u64 {
        (50_000 / self.model.method.step_cost(self.model.node_count())).max(2)
    }

    fn footprint(&self) -> usize {
        self.bytes()
    }
}

impl Results for Placing {
    fn schedules(&self) -> Vec<Schedule> {
        vec![self.schedule()]
    }

    fn metrics(&self) -> Vec<Metric> {
        self.figures()
    }

    fn json(&self) -> String {
        self.report(self.schedule()).json()
    }

    fn summary(&self) -> Summary {
        let (placed, pods, nodes) = (self.placed().count(), self.phases.len(), self.model.node_count());
        let headline = format!(
            "{} placed {} of {} on {}.",
            self.model.method.name,
            grouped(placed),
            counted(pods, "pod"),
            counted(nodes, "node")
        );
        let mut summary = self.report(Schedule::default()).summary(headline);
        summary.footnotes.splice(0..0, self.left_out().footnotes());
        summary
    }
}

impl Views for Placing {
    fn picture(&self, selection: &Selection) -> Picture {
        let (cluster, selection) = (&self.model.cluster, &self.within_range(selection));
        let tried = match self.latest {
            Happening::Placed { .. } | Happening::Pending(_) => self.last_tried,
            _ => None,
        };
        let (sentence, choice) =
            self.with_table(tried, |table| (self.sentence(table), table.map(|table| self.choice(table))));
        let (map, explanation) = self.with_table(self.subject(selection), |table| {
            (self.map(selection, table), table.map(|table| self.explanation(table, selection)))
        });
        let (group_keys, group) = self.grouping(selection);
        let firsts =
            self.model.workloads.iter().filter_map(|workload| workload.pods.clone().next()).map(TaskId);
        let mut pods: Vec<TaskId> =
            self.pending().take(MOST_LISTED).chain(firsts.take(MOST_ENTRIES)).collect();
        pods.extend(selection.task.map(TaskId));
        pods.sort();
        pods.dedup();
        let own = PlacePicture {
            metrics: self.figures(),
            map: Rc::new(map),
            group_keys,
            group,
            pods_per_node: Rc::new(self.pods_per_node(selection)),
            rival: self.rival_index(selection) as u32,
            timeline: Rc::new(self.timeline(selection)),
            has_time: self.model.has_time(),
            load: self.load(selection).map(Rc::new),
            pods: pods.into_iter().map(|pod| Tag::task(cluster, pod)).collect(),
            pod_count: self.phases.len() as u32,
            explanation,
        };
        let (notes, pseudocode) = (self.model.notes.clone(), self.pseudocode());
        Picture {
            sentence,
            notes,
            unscheduled: self.left_out(),
            pseudocode,
            choice,
            lab: LabPicture::Place(Rc::new(own)),
        }
    }

    fn charts(&self, selection: &Selection) -> Vec<Chart> {
        let selection = &self.within_range(selection);
        let map = self.with_table(selection.task.map(TaskId), |table| self.map(selection, table));
        [map, self.pods_per_node(selection), self.timeline(selection)]
            .into_iter()
            .chain(self.load(selection))
            .collect()
    }

    fn stage_name(&self, _: usize) -> String {
        "Placing".into()
    }
}

impl Placing {
    fn report(&self, schedule: Schedule) -> RunsReport<'_> {
        let (cluster, notes) = (&self.model.cluster, self.model.notes.clone());
        RunsReport { cluster, schedule, metrics: self.figures(), notes, is_finished: self.is_finished() }
    }

    /// A copy that the autoscaler does not want is no failure, so it is not among these.
    fn left_out(&self) -> UnscheduledList {
        let is_left = |pod: &TaskId| match self.phases[pod.index()] {
            Phase::Pending => true,
            Phase::Untried => self.is_finished(),
            Phase::Placed(_) | Phase::Spare => false,
        };
        let pods = || self.model.cluster.tasks().filter(is_left);
        let first = UnscheduledList::new(&self.model.cluster, &self.reasons(pods().take(MOST_LISTED)));
        UnscheduledList { total: pods().count(), ..first }
    }

    /// A link or an edit can leave a selection that names nothing.
    fn within_range(&self, selection: &Selection) -> Selection {
        let task = selection.task.filter(|&pod| (pod as usize) < self.phases.len());
        let machine = selection.machine.filter(|&node| (node as usize) < self.model.node_count());
        Selection { task, machine, ..*selection }
    }

    /// After a step that decided nothing, a pending pod is of most interest.
    fn subject(&self, selection: &Selection) -> Option<TaskId> {
        let is_decision = matches!(self.latest, Happening::Placed { .. } | Happening::Pending(_));
        let pending = || self.pending().next().filter(|_| !is_decision);
        selection.task.map(TaskId).or_else(pending).or(self.last_tried).or(self.model.cluster.tasks().next())
    }

    /// A placed pod's table is of the moment at which it was placed, and any other's is of now.
    fn with_table<T>(&self, pod: Option<TaskId>, look: impl FnOnce(Option<&Table>) -> T) -> T {
        let Some(pod) = pod else { return look(None) };
        let then = match self.phases[pod.index()] {
            Phase::Placed(stay) => Some(self.nodes_before(stay as usize)),
            _ => None,
        };
        look(Some(&Table::new(&Decision::new(&self.model, then.as_ref().unwrap_or(&self.nodes), pod))))
    }

    fn explanation(&self, table: &Table, selection: &Selection) -> Explanation {
        let (model, pod) = (&self.model, table.decision.pod);
        let (phase, diagnosis) =
            (self.phases[pod.index()], table.chosen.is_none().then(|| table.decision.diagnose()));
        let went = |node: usize| format!("{}: {}", model.node_name(node), table.grounds(node));
        let prospect = match (&diagnosis, table.chosen) {
            (_, Some(node)) => format!("As things stand it would go to {}", went(node)),
            (diagnosis, None) => format!(
                "As things stand, {}",
                diagnosis.as_ref().map(|found| found.in_full()).unwrap_or_default()
            ),
        };
        let outcome = match (phase, &diagnosis) {
            (Phase::Placed(stay), _) => {
                let (run, step) = (self.stays[stay as usize].run, self.stays[stay as usize].steps.0);
                let when = if run.start > 0.0 { format!(", at {},", time(run.start)) } else { String::new() };
                format!("In step {}{when} it went to {}.", grouped(step), went(run.machine.index()))
            }
            (Phase::Pending, Some(diagnosis)) => format!("Pending: {}.", diagnosis.in_full()),
            (Phase::Pending, None) => format!("Pending, and about to be tried again. {prospect}."),
            (Phase::Untried, _) => format!("Not tried yet. {prospect}."),
            (Phase::Spare, _) => format!("The autoscaler does not need this copy. {prospect}."),
        };
        let selected = selection.machine.map(|node| node as usize);
        let nodes = table.nodes(selected);
        Explanation {
            pod: Tag::task(&model.cluster, pod),
            outcome,
            is_pending: phase == Phase::Pending,
            relaxable: diagnosis.and_then(|diagnosis| diagnosis.rule),
            verdict: selected.map(|node| table.verdict(node)),
            headings: table.headings(),
            left_out: table.left_out(nodes.len()),
            rows: nodes.into_iter().map(|node| table.row(node)).collect(),
        }
    }

    fn choice(&self, table: &Table) -> Choice {
        let mut nodes = table.nodes(None);
        nodes.truncate(MOST_OPTIONS);
        nodes.sort_unstable();
        let names = nodes.iter().map(|&node| self.model.node_name(node));
        Choice {
            question: format!("Which node gets {}?", self.model.cluster.task_name(table.decision.pod)),
            options: names.chain(["None: it is pending".into()]).collect(),
            chosen: nodes.iter().position(|&node| Some(node) == table.chosen).unwrap_or(nodes.len()),
        }
    }
}
