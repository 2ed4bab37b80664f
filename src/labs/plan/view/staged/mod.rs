//! The latest step of the staged search: its sentence, its candidates and the tree around it.

mod sentence;
mod tree;
mod whole;

use crate::base::order::Orderable;
use crate::base::units::{Units, exact_seconds};
use crate::base::words::{grouped, paragraph};
use crate::labs::plan::policies::description::{Describe, Description, SearchStep};
use crate::labs::plan::policies::numbers::Decision;
use crate::labs::plan::policies::staged::{Line, PSEUDOCODE, StagedSearch};
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;
use crate::labs::plan::run::tree::{Child, FIRST, Fate, Node};
use crate::labs::{Choice, Pseudocode};
use crate::picture::Tag;
use crate::picture::step_table::{Cell, Column, Row, StepTable, Verdict};
use crate::picture::tree::Tree;
use crate::scenario::Cluster;
use sentence::Step;
use std::rc::Rc;
use tree::{MOST_LEVELS, listed_ranks, node_state, units_for};

impl Describe for StagedSearch {
    const HAS_TREE: bool = true;

    fn describe(&self, state: &State) -> Description {
        let model = &state.model;
        let path = self.walk.path();
        if path.is_empty() {
            return Description {
                pseudocode: Pseudocode::named(&PSEUDOCODE, None),
                ..Description::of_nothing()
            };
        }
        let first_drawn = path.len().saturating_sub(MOST_LEVELS);
        let children = self.walk.all_children(first_drawn);
        // After opening an inner node the walk stands one level below the decision.
        let depth = path.iter().rposition(|node| node.current.is_some()).unwrap_or_default();
        let node = &path[depth];
        let siblings = &children[depth - first_drawn];
        let task = Tag::task(&model.cluster, model.levels[depth].task);
        let skipped = model.levels[depth].choices.len().saturating_sub(siblings.len());
        let units = units_for(model, &siblings[listed_ranks(siblings, node.current)]);

        let sentence = match node.current {
            None => sentence::before_the_first_step(&task.name, siblings.len()),
            Some(rank) => Step {
                stage: self.walk.stage(),
                task: &task.name,
                machine: &model.cluster.machine_name(siblings[rank].machine),
                siblings,
                rank,
                skipped,
                is_at_root: depth == 0,
                is_last: state.status.is_finished,
                preference: model.settings().preference,
                is_scripted: self.walk.script().is_some(),
                units: &units,
            }
            .sentence(),
        };
        let mut candidates = StepTable {
            columns: columns(),
            rows: rows(&model.cluster, &task, node, siblings, &units),
            note: note(node, siblings, skipped),
            ..StepTable::default()
        };
        if let Some(scores) = self.walk.scores(depth, siblings) {
            scores.add_to(&mut candidates);
        }
        let machines: Vec<_> =
            path.iter().filter_map(Node::current_child).map(|child| child.machine).collect();
        let latest = node.current_child();
        let line = node.current.map(|rank| line(self.walk.stage(), rank, siblings[rank].fate));
        Description {
            sentence,
            pseudocode: Pseudocode::named(&PSEUDOCODE, line),
            choice: choice(&task, &candidates),
            schedule: Some(model.schedule(&machines)),
            work: None,
            search: Some(SearchStep {
                tree: Tree {
                    can_be_whole: whole::is_small(model),
                    ..tree::around_the_path(&self.walk, state, first_drawn, &children)
                },
                decision: Decision { task, candidates: Rc::new(candidates), units },
                point: latest.map(|child| child.point),
                is_pruned: latest.is_some_and(|child| matches!(child.fate, Fate::Pruned(_))),
            }),
        }
    }

    fn whole_tree(&self, state: &State) -> Option<Tree> {
        whole::is_small(&state.model).then(|| whole::tree(self, state))
    }

    fn stage_count(&self) -> usize {
        self.last_stage() + 1
    }

    fn stage_name(stage: usize) -> String {
        Stage::numbered(stage).to_string()
    }

    fn short_stage_name(stage: usize) -> Option<String> {
        if let Stage::Beam(width) = Stage::numbered(stage) { Some(width.to_string()) } else { None }
    }

    fn remember(&mut self, steps: Option<u64>) {
        self.walk.set_trail(steps);
    }
}

fn line(stage: Stage, rank: usize, fate: Fate) -> Line {
    match (stage, fate) {
        (Stage::Greedy, _) => Line::OpenFirst,
        (Stage::Lds, _) if rank == FIRST => Line::GoOnGreedily,
        (Stage::Lds, _) => Line::OpenSecond,
        (_, Fate::Schedule(_)) => Line::Offer,
        (_, Fate::Pruned(_)) => Line::Prune,
        _ => Line::Open,
    }
}

fn columns() -> Vec<Column> {
    vec![
        Column::text("#").meaning(say!("Its place in the order of search")),
        Column::name(say!("Machine")),
        Column::number(say!("Runs for")).meaning(say!("How long the task runs there")).optional(),
        Column::number(say!("Makespan")).meaning(say!("When the tasks placed so far are all done")),
        Column::number(say!("Cost")).meaning(say!("What the tasks placed so far cost")),
        Column::number(say!("Layer"))
            .meaning(say!("Its Pareto layer: nothing in layer 1 is beaten by another choice")),
    ]
}

fn rows(cluster: &Cluster, task: &Tag, node: &Node, siblings: &[Child], units: &Units) -> Vec<Row> {
    let time = |seconds| Cell::new(units.time(seconds), exact_seconds(seconds));
    let row = |rank: usize| {
        let Child { machine, seconds, point, layer, .. } = siblings[rank];
        let machine = Tag::machine(cluster, machine);
        let state = node_state(&node.children, rank);
        Row {
            cells: vec![
                Cell::new((rank + 1).to_string(), state.words()).judged(Verdict::Node(state)),
                machine.name.clone().into(),
                time(seconds),
                time(point.makespan),
                Cell::new(units.money(point.cost), units.exact_money(point.cost)),
                (layer + 1).to_string().into(),
            ],
            verdict: if node.current == Some(rank) { Verdict::Chosen } else { Verdict::Node(state) },
            task: Some(task.clone()),
            machine: Some(machine),
            point: Some(point),
            ..Row::default()
        }
    };
    listed_ranks(siblings, node.current).map(row).collect()
}

fn note(node: &Node, siblings: &[Child], skipped: usize) -> String {
    let listed = listed_ranks(siblings, node.current).len();
    let all = siblings.len();
    let note = if listed < all {
        say!("{listed} of the {all} choices are listed.", listed, all = grouped(all))
    } else {
        say!("This stage opens {opened} of {all}. Layer 1 is undominated.", opened = node.children.len(), all)
    };
    if skipped == 0 {
        return note;
    }
    paragraph([note, say!("Skipped as interchangeable: {skipped}.", skipped = grouped(skipped))])
}

fn choice(task: &Tag, candidates: &StepTable) -> Option<Choice> {
    let mut machines: Vec<(&Tag, Verdict)> =
        candidates.rows.iter().filter_map(|row| Some((row.machine.as_ref()?, row.verdict))).collect();
    machines.order_by_key(|(machine, _)| machine.id);
    Some(Choice {
        question: say!("Which machine does the search try next for {task}?", task = task.name),
        chosen: machines.iter().position(|&(_, verdict)| verdict == Verdict::Chosen)?,
        options: machines.iter().map(|(machine, _)| machine.name.clone()).collect(),
    })
}
