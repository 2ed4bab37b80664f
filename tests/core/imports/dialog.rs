//! The Import dialog, driven as the page drives it.

use crate::support::scenario;
use beamlab::engine::{Answer, Question, Reader};
use beamlab::import::dialog::{Answers, Control, Form};
use beamlab::scenario::{Patch, Scenario, examples};
use serde_json::json;
use std::cell::RefCell;

const LOG: &str = include_str!("../../fixtures/jobs.swf");

struct Dialog {
    reader: Reader,
    form: Form,
    answers: Answers,
    progress: Vec<f64>,
}

impl Dialog {
    fn open(texts: &[&str], scenario: &Scenario, lab: &str) -> Self {
        let files = texts.iter().map(|text| ("f".into(), text.as_bytes().to_vec().into())).collect();
        let (mut reader, progress) = (Reader::default(), RefCell::new(Vec::new()));
        let report = |answer| {
            let Answer::Progress(share) = answer else { panic!("{answer:?}") };
            progress.borrow_mut().push(share);
        };
        let answer = reader
            .answer(Question::Files { files, scenario: Patch::whole(scenario), lab: lab.into() }, &report);
        let Answer::Form(form) = answer else { panic!("{answer:?}") };
        Self { reader, form: *form, answers: Answers::new(), progress: progress.into_inner() }
    }

    fn control(&self, label: &str) -> &Control {
        let parts = self.form.parts.iter().chain([&self.form.whole]);
        let mut controls = parts.flat_map(|part| {
            part.controls.iter().chain(part.columns.iter().flat_map(|column| &column.controls))
        });
        controls
            .find(|control| control.label == label)
            .unwrap_or_else(|| panic!("no {label} in {:?}", self.form))
    }

    fn set(mut self, label: &str, value: &str) -> Self {
        let control = self.control(label);
        assert!(
            control.options.is_empty() || control.options.iter().any(|option| option == value),
            "{control:?}"
        );
        self.answers.push((control.id.clone(), value.into()));
        let Answer::Form(form) = self.reader.answer(Question::Preview(self.answers.clone()), &|_| {}) else {
            panic!()
        };
        Self { form: *form, ..self }
    }

    fn import(mut self) -> Scenario {
        assert!(self.form.is_ready, "{:?}", self.form);
        self.reader.answer(Question::Import(self.answers), &|_| {}).into_scenario().unwrap()
    }
}

fn mine() -> Scenario {
    scenario(
        json!({"version": 1, "name": "Mine", "machines": [{"name": "m"}], "tasks": [{"name": "a", "work": 1, "times": {"m": 2}}]}),
    )
}

fn task_names(scenario: &Scenario) -> Vec<&str> {
    scenario.tasks.iter().map(|task| task.name.as_str()).collect()
}

#[test]
fn a_table_replaces_its_own_kind_of_row_or_adds_to_it() {
    let open = || Dialog::open(&["name,work,after\na,5,\nb,6,a"], &mine(), "plan");
    let replaced = open().import();
    assert_eq!((task_names(&replaced), &replaced.machines), (vec!["a", "b"], &mine().machines));
    let added = open().set("Tasks", "Add to the 1 that I have").import();
    assert_eq!(
        (task_names(&added), &added.tasks[2].after[..], added.name.as_str()),
        (vec!["a", "a 2", "b"], &["a 2".to_owned()][..], "Mine")
    );
}

#[test]
fn replacing_machines_says_that_run_times_on_the_old_ones_go() {
    let dialog =
        Dialog::open(&["name,price\nn,€2"], &mine(), "plan").set("Machines", "Replace the 1 that I have");
    assert_eq!(dialog.form.whole.notes, ["Removed the run times of 1 task on machines that are gone."]);
    let scenario = dialog.import();
    assert!(scenario.tasks[0].times.is_empty() && scenario.currency == "€");
}

#[test]
fn it_asks_what_it_cannot_know() {
    let dialog = Dialog::open(&["name\tcores\tmemory\na\t2\t1,024\nb\t1\tlots"], &mine(), "plan");
    assert_eq!(
        dialog.form.parts[0].problems,
        [
            "the table: it could hold machines or tasks. Say which it holds, or head a column speed, price or work."
        ]
    );
    let dialog = dialog.set("The rows are", "Machines");
    assert!(!dialog.form.is_ready && dialog.control("Numbers look like").value.is_empty());
    let dialog = dialog
        .set("Numbers look like", "1,234.5")
        .set("Unit of memory", "MiB")
        .set("Skip the rows that cannot be read", "yes");
    assert_eq!(dialog.form.parts[0].columns[2].cells, ["1,024 → 1 GiB", "lots"]);
    let machines = dialog.import().machines;
    assert_eq!((machines.len(), machines[1].memory), (2, Some(1.0)));
}

#[test]
fn giving_a_field_to_one_column_takes_it_from_another() {
    let dialog = Dialog::open(&["name,price,spot,reserved\nn,3,1,2"], &mine(), "plan");
    let machine = &dialog.set("Read spot as", "price").set("Read reserved as", "price").import().machines[1];
    assert_eq!(
        (machine.price, machine.labels.keys().map(String::as_str).collect::<Vec<_>>()),
        (2.0, vec!["price", "spot"])
    );
}

#[test]
fn a_log_is_a_batch_on_the_cloud_for_plan_and_a_replay_on_its_own_cluster_for_queue() {
    let example = examples::FIRST_VISIT.scenario();
    let plan = Dialog::open(&[LOG], &example, "plan").import();
    assert!(plan.machine_count() == 13 && plan.tasks.iter().all(|task| task.cores == 1.0));
    let queue =
        Dialog::open(&[LOG], &example, "queue").set("Deadline, in run times (optional)", "2").import();
    assert_eq!((queue.machines.len(), queue.tasks[0].cores, queue.tasks[0].deadline), (1, 4.0, Some(200.0)));
}

#[test]
fn several_files_make_one_scenario_and_report_their_progress() {
    let tasks = format!("work\n{}", "1\n".repeat(20_000));
    let dialog = Dialog::open(&[&tasks, "name,speed\nn,2"], &mine(), "plan");
    assert!(dialog.progress.len() > 2 && dialog.progress.is_sorted(), "{:?}", dialog.progress);
    assert_eq!(dialog.form.whole.title, "You will have 2 machines and 20,001 tasks.");
}

#[test]
fn a_second_file_adds_to_the_first_unless_it_is_a_new_version_of_it() {
    for lab in ["plan", "place", "queue", "colocate", "admit"] {
        let one_by_one = |texts: [&str; 2]| {
            let import = |open: Scenario, text: &str| Dialog::open(&[text], &open, lab).import();
            let scenario = texts.into_iter().fold(examples::FIRST_VISIT.scenario(), import);
            scenario.tasks.iter().map(|task| task.work.unwrap()).collect::<Vec<_>>()
        };
        assert_eq!(one_by_one(["name,work\na,1\nb,2", "name,work\nb,3\nc,4"]), [1.0, 2.0, 3.0, 4.0]);
        assert_eq!(one_by_one(["work\n1\n2", "work\n3\n4"]), [1.0, 2.0, 3.0, 4.0]);
        assert_eq!(one_by_one(["name,work\na,1\nb,2", "name,work\na,1\nb,5"]), [1.0, 5.0]);
        assert_eq!(one_by_one(["work\n1\n2", "work\n1\n2"]), [1.0, 2.0]);
    }
}

#[test]
fn a_cell_that_reads_as_it_is_written_is_shown_once() {
    let dialog = Dialog::open(&["job,work,memory\na,1,8 GiB\nb,1,512 MiB"], &mine(), "plan");
    assert_eq!(dialog.form.parts[0].columns[2].cells, ["8 GiB", "512 MiB → 0.5 GiB"]);
}

#[test]
fn it_asks_for_the_work_and_takes_services_only_at_the_users_word() {
    let open = || Dialog::open(&["job,cores,Dauer\na,2,30"], &mine(), "plan");
    assert!(open().form.parts[0].problems[0].contains("it could be \"Dauer\""));
    assert_eq!(open().set("Read Dauer as", "work").import().tasks[0].work, Some(30.0));
    assert!(open().set("They are services, which never finish", "yes").import().tasks[0].is_service());
}

#[test]
fn a_slurm_log_is_previewed_column_by_column_and_comes_whole_on_its_own_cluster() {
    let dialog =
        Dialog::open(&[&super::sample("sacct-steps.txt")], &examples::FIRST_VISIT.scenario(), "plan");
    let cells = |heading: &str| {
        &dialog.form.parts[0].columns.iter().find(|row| row.heading == heading).unwrap().cells
    };
    assert_eq!(cells("Elapsed")[..], ["00:20:00 → 1200 s", "1-02:00:00 → 93600 s", "00:01:30 → 90 s"]);
    assert_eq!(cells("Submit")[1], "2025-03-03T08:05:00 → 300 s");
    let scenario = dialog.set("Read State as", "label").import();
    assert_eq!((scenario.tasks.len(), scenario.machines[0].cores), (3, 20.0));
    assert_eq!(scenario.tasks[1].labels["state"], "TIMEOUT");
}

#[test]
fn recorded_seconds_meet_speeds_only_after_a_question_in_either_order_and_once() {
    const SPEED: &str = "Recorded at, GHz";
    let workflow = super::sample("dax-diamond.xml");
    let prices = "name,speed,price\nsmall,2.5,0.1\nlarge,3,0.4";
    let empty = Scenario::default();
    let together = Dialog::open(&[&workflow, prices], &empty, "plan");
    let prices_first = Dialog::open(&[&workflow], &Dialog::open(&[prices], &empty, "plan").import(), "plan");
    let alone = Dialog::open(&[&workflow], &empty, "plan").set("Machines", "None yet").import();
    assert_eq!(alone.tasks[0].work, Some(10.5));
    for dialog in [together, prices_first, Dialog::open(&[prices], &alone, "plan")] {
        assert!(!dialog.form.is_ready && dialog.form.whole.question.is_some());
        let scenario = dialog.set(SPEED, "2000 MHz").import();
        assert_eq!((scenario.tasks[0].work, scenario.machines.len()), (Some(21.0), 2));
        assert_eq!(Dialog::open(&[prices], &scenario, "plan").import().tasks[0].work, Some(21.0));
    }
}
