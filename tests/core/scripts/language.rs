//! What a script may say, and what it is told when it is wrong.

use super::{order, scoring, scripted, three_jobs};

fn order_under(source: &str) -> String {
    order(&*scripted("admit", three_jobs(), source).unwrap())
}

fn failure(source: &str) -> String {
    scripted("admit", three_jobs(), source).err().expect("it should fail")
}

#[test]
fn the_lowest_score_goes_first_and_a_tie_to_the_earlier_task() {
    for (score, expected) in [
        ("task.work", "bca"),
        ("-task.value", "cba"),
        ("0", "abc"),
        ("0.1 + 0.2 if task.name == 'a' else 0.3", "abc"),
        ("(task.work > 15, -task.work)", "bac"),
        ("(1, 0) if task.name == 'a' else 1", "bca"),
        ("float('inf') if task.name == 'a' else -10 ** 30", "bca"),
        ("task.labels.get('team') != 'red'", "bac"),
        ("-finish(task, machine) + now()", "acb"),
        ("math.log(duration(task, machine))", "bca"),
    ] {
        assert_eq!(order_under(&scoring(&format!("return {score}"))), expected, "{score}");
    }
}

#[test]
fn ordinary_student_code_runs() {
    let source = r#"
import math
from dataclasses import dataclass

@dataclass
class Seen:
    name: str
    calls: int

calls = {}
len = 3

def squares(count):
    total, number = 0, 0
    while number < count:
        number += 1
        total += number ** 2
    return total

def score(task, machine):
    calls[task.name] = calls.get(task.name, 0) + 1
    seen = Seen(task.name, calls[task.name])
    best = sorted([task.work, 99], key=lambda work: -work)[-1]
    assert sum(x for x in range(4)) == 6 and squares(len) == 14 and f"{best:.1f}".endswith(".0")
    return -math.sqrt(best) if seen.calls > 1 else best
"#;
    // Its globals last: the first round takes the shortest, and the others the longest.
    assert_eq!(order_under(source), "bac");
}

#[test]
fn a_mistake_names_its_line_and_its_call() {
    let in_call = "the script, line 2, scoring a on pool: ";
    for (source, expected) in [
        (scoring("return task.wrok"), format!("{in_call}AttributeError")),
        (scoring("return lenght(task)"), format!("{in_call}NameError: name 'lenght'")),
        (scoring("return slowdown(task, machine)"), format!("{in_call}NameError: only Colocate")),
        (scoring("return finish(machine)"), format!("{in_call}TypeError")),
        (scoring("return finish(machine, task)"), format!("{in_call}TypeError: it takes a task and then")),
        (
            scoring("x = 1\nreturn x / (task.work - 10)"),
            "line 3, scoring b on pool: ZeroDivisionError".into(),
        ),
        (
            scoring("return task.name"),
            "line 1, scoring a on pool: score returned str. Return a number".into(),
        ),
        (scoring("return (1, None)"), "score returned (…, None)".into()),
        (scoring("return float('nan')"), "score returned nan".into()),
        (scoring("return ()"), "score returned a tuple of 0 items".into()),
        ("def score(task):\n    return 1".into(), "line 1, scoring a on pool: TypeError".into()),
        ("x = 1\ndef score(task, machine)\n    return 1".into(), "the script, line 2: SyntaxError".into()),
        ("\nimport heapq".into(), "the script, line 2: this Python lacks".into()),
        (scoring("match task.name:\n    case _:\n        return 1"), "line 2: this Python lacks".into()),
        (scoring("a = [1, 2]\na[0], a[1] = a[1], a[0]"), "line 3: this Python lacks".into()),
        ("def scor(task, machine):\n    return 1".into(), "it has no function named score".into()),
        (" \n".into(), "the script: there is none".into()),
    ] {
        assert!(failure(&source).contains(&expected), "{source}\n{}", failure(&source));
    }
}

#[test]
fn nothing_outside_can_be_reached() {
    for reach in [
        "open('Cargo.toml').read()",
        "import os\nos.getenv('HOME')",
        "import os\nos.environ['HOME']",
        "from pathlib import Path\nPath('Cargo.toml').read_text()",
        "from datetime import datetime\ndatetime.now()",
        "try:\n    open('out.txt', 'w')\nexcept Exception:\n    pass",
    ] {
        let failure = failure(&scoring(&format!("{reach}\nreturn 1")));
        assert!(failure.contains("can reach no file, environment or clock"), "{reach}: {failure}");
    }
    for module in ["socket", "subprocess", "time", "random", "js"] {
        assert!(failure(&format!("import {module}")).contains("this Python lacks"), "{module}");
    }
}

#[test]
fn meddling_with_the_prelude_makes_no_invalid_schedule() {
    for meddling in
        ["_ask(10 ** 9, -1)", "_ask()", "task.cores = 0", "_prints.append(7)", "_prints.append((99, 'x'))"]
    {
        assert_eq!(order_under(&scoring(&format!("{meddling}\nreturn task.work"))), "bca", "{meddling}");
    }
    let run = scripted("admit", three_jobs(), "def _score_batch(batch):\n    return 5\nscore = 1").unwrap();
    assert_eq!(run.schedules()[0].unscheduled.len(), 3);
}
