//! What the headings of people's own tables are taken for, what is asked, and what is warned of.

use super::{assert_close, assert_notes, each, graph_figures, load, refusal, sample, with_table, works};
use beamlab::import::table::{ColumnChoice, Holds, TableOptions};
use beamlab::scenario::Machine;

fn machines(text: &str, value: impl Fn(&Machine) -> f64) -> Vec<f64> {
    load(text).scenario.machines.iter().map(|machine| value(machine)).collect()
}

fn as_tasks() -> TableOptions {
    TableOptions { holds: Some(Holds::Tasks), ..TableOptions::default() }
}

#[test]
fn machines_are_read_under_the_headings_that_people_write() {
    let memory = |machine: &Machine| machine.memory.unwrap();
    assert_eq!(machines(&sample("heading-instance-memory.csv"), memory), [4.0, 32.0]);
    assert_eq!(machines(&sample("memory-bare-machines.csv"), memory), [187.5, 250.0]);
    for (name, cores) in [
        ("heading-pes.csv", [2.0, 8.0]),
        ("heading-numberofcores.csv", [16.0, 48.0]),
        ("heading-cores-as-speed.csv", [2.0, 8.0]),
    ] {
        assert_eq!(machines(&sample(name), |machine| machine.cores), cores);
    }
    assert_eq!(machines(&sample("heading-cores-as-speed.csv"), |machine| machine.speed), [1.0, 1.0]);
    for name in ["heading-hour.csv", "heading-cores-as-speed.csv", "price-spot-first.csv"] {
        let prices = machines(&sample(name), |machine| machine.price);
        prices.into_iter().zip([0.05, 0.4]).for_each(|(found, expected)| assert_close(found, expected));
    }
}

#[test]
fn tasks_are_read_under_the_headings_that_people_write() {
    for (name, expected) in [
        ("as-tasks-id-first.csv", [30.0, 45.0, 20.0]),
        ("as-tasks-arrival-first.csv", [7.0, 4.0, 1.0]),
        ("two-whole-numbers.csv", [30.0, 45.0, 20.0]),
        ("work-burst-time.csv", [8.0, 4.0, 9.0]),
        ("work-estimate-hours.csv", [7200.0, 1800.0, 900.0]),
        ("work-started-completed.csv", [40.0, 240.0, 540.0]),
        ("space-aligned.txt", [600.0, 240.0, 45.0]),
    ] {
        assert_eq!(works(&load(sample(name))), expected, "{name}");
        assert_eq!(works(&with_table(sample(name), as_tasks()).unwrap()), expected, "{name}");
    }
    assert_eq!(each(&load(sample("as-tasks-arrival-first.csv")), |task| task.arrival), [0.0, 2.0, 5.0]);
    assert_eq!(each(&load(sample("heading-requested-resources.csv")), |task| task.cores), [4.0, 16.0, 1.0]);
    assert_eq!(each(&load(sample("heading-max-mem-gb.csv")), |task| task.memory), [12.0, 3.5]);
    let task = &load("job,Requested time,Total run time (min),NUM_PROCS,memory_requested_mb\na,900,2,4,512")
        .scenario
        .tasks[0];
    assert_eq!((task.estimate, task.work, task.cores, task.memory), (Some(900.0), Some(120.0), 4.0, 0.5));
}

#[test]
fn an_empty_cell_does_not_shift_a_row_that_is_lined_up() {
    let imported = load("Job name      Cores  Run time\nunit tests           240\ndocs          2      45\n");
    assert_eq!([works(&imported), each(&imported, |task| task.cores)], [[240.0, 45.0], [1.0, 2.0]]);
}

#[test]
fn predecessors_may_be_names_or_ids() {
    let figures = |text: &str| graph_figures(&load(text).scenario);
    assert_eq!(figures(&sample("heading-immediate-predecessors.csv")), [4.0, 4.0, 1.0, 14.0, 12.0]);
    assert_eq!(figures(&sample("heading-immediate-predecessors.csv").replace("B, C", "B C"))[1], 4.0);
    assert_eq!(figures(&sample("id-predecessors.csv")), [5.0, 5.0, 1.0, 16.0, 13.0]);
    assert!(refusal(sample("id-predecessors.csv").replace("3,4", "3,9")).contains("no task is named"));
}

#[test]
fn numbers_show_how_they_are_counted_and_the_user_has_the_last_word() {
    let bare = load(sample("memory-bare-tasks.csv"));
    assert_eq!(each(&bare, |task| task.memory), [0.5, 2.0, 8.0]);
    assert_notes(&bare, "read as MiB");
    let clock = load(sample("deadline-absolute.csv"));
    assert_eq!(each(&clock, |task| task.deadline.unwrap()), [15.0, 18.0, 30.0, 12.0]);
    assert_notes(&clock, "on the clock");
    let ranked = load(sample("priority-zero.csv"));
    assert_eq!(each(&ranked, |task| task.priority.into()), [1.0, 3.0, 2.0]);
    assert_notes(&ranked, "1 was added");
    let chosen = |name: &str, field: &str, unit: Option<&str>| {
        let columns =
            vec![ColumnChoice { heading: field.into(), field: field.into(), unit: unit.map(Into::into) }];
        with_table(sample(name), TableOptions { columns, ..TableOptions::default() }).unwrap().scenario.tasks
            [1]
        .clone()
    };
    assert_eq!(chosen("memory-bare-tasks.csv", "memory", Some("GiB")).memory, 2048.0);
    assert_eq!(chosen("deadline-absolute.csv", "deadline", None).deadline, Some(118.0));
}

#[test]
fn what_only_the_user_knows_is_asked() {
    for (text, words) in [
        (
            "Wer,Nummer,Dauer\na,9001,30",
            "it could be \"Nummer\" or \"Dauer\". Say which, as in --column Dauer=work",
        ),
        ("a,9001,30\nb,9002,45", "it could be \"column 2\" or \"column 3\""),
        ("Task,CPU,GPU\na,14,6", "--column CPU=time-on"),
        ("job,size\na,30", "it could be \"size\""),
        ("job,time limit\na,30", "it could be \"time limit\""),
        ("job,time,burst\na,0,5", "column \"time\": it could be the arrival or estimate"),
    ] {
        let message = with_table(text, as_tasks()).expect_err(text);
        assert!(message.contains(words), "{message}");
    }
    assert!(refusal("host,rate\na,2").contains("it could be the price or speed"));
    let services = with_table("job,port\na,80", TableOptions { are_services: true, ..as_tasks() }).unwrap();
    assert!(services.scenario.tasks[0].is_service() && services.warnings.is_empty());
}

#[test]
fn what_is_not_plausible_is_warned_of() {
    for (text, words) in [
        ("name,work,memory (GiB)\na,1,4294967296", "GiB of memory at line 2"),
        ("name,work,cpu\na,1,2\nb,1,385.5", "385.5 cores at line 3"),
        ("name,work,%cpu\na,1,385.5", "is a percentage"),
        ("host,cores,Tarif\na,2,0.05", "all free, but \"Tarif\" looks like a price"),
        ("job,arrival,burst (ms)\na,1,5", "though \"burst (ms)\" is in ms"),
        ("host,clock\na,2400", "looks like MHz"),
        ("name,work,arrival\na,1,1743498000000", "milliseconds since 1970"),
        ("name,work,successors\na,1,b\nb,1,", "looks like dependencies"),
        ("job,cores\na,2", "the tasks are services"),
        ("9001,30\n9002,45", "no header"),
    ] {
        let imported =
            with_table(text, TableOptions::default()).or_else(|_| with_table(text, as_tasks())).unwrap();
        assert!(imported.warnings.concat().contains(words), "{text}: {:?}", imported.notes);
    }
    assert_eq!(load("name,work,cores,memory,arrival,team\na,10,2,4,0,x\nb,20,64,256,5,y").warnings, [""; 0]);
}

#[test]
fn a_repeated_name_never_takes_one_that_is_written_or_handed_out() {
    let tasks = load("name,work\na,1\na 3,1\na,1\na,1\na 2,1\na 02,1").scenario.tasks;
    let names: Vec<&str> = tasks.iter().map(|task| &*task.name).collect();
    assert_eq!(names, ["a", "a 3", "a 2", "a 4", "a 2 2", "a 02"]);
}
