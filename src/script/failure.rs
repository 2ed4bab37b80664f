//! Why a script stopped, in words for its author.

use super::python::Death;
use crate::base::problem::Problem;
use crate::base::words::grouped;
use beamlab_python::{Cause, Fault, MOST_MEGABYTES, MOST_SECONDS};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub problem: Problem,
    /// Of the script, from 1.
    pub line: Option<u32>,
}

#[derive(Default)]
pub(super) struct Site {
    pub line: Option<u32>,
    /// The names of the task and the machine that `score` was called with.
    pub call: Option<(String, String)>,
}

impl Failure {
    fn at(Site { line, call }: Site, cause: String, remedy: String) -> Self {
        let place = match (line, call) {
            (Some(line), Some((task, machine))) => {
                say!("the script, line {line}, scoring {task} on {machine}", line, task, machine)
            }
            (None, Some((task, machine))) => say!("the script, scoring {task} on {machine}", task, machine),
            (Some(line), None) => say!("the script, line {line}", line),
            (None, None) => say!("the script"),
        };
        Self { problem: Problem::new(place, cause, remedy), line }
    }

    fn of_whole(cause: String, remedy: String) -> Self {
        Self::at(Site::default(), cause, remedy)
    }

    pub(super) fn of_fault(site: Site, Fault { cause, message, .. }: &Fault) -> Self {
        let (cause, remedy) = match cause {
            Cause::Raised => (message.trim_end_matches('.').into(), say!("Correct that line")),
            Cause::Lacking => (
                say!("this Python lacks what the line uses ({message})", message),
                say!("Write it another way; the manual lists what there is"),
            ),
            Cause::Outside => (
                say!("a script can reach no file, environment or clock"),
                say!("Use only the task, the machine and now()"),
            ),
            Cause::Time => (
                say!("it was still running after {seconds} s", seconds = MOST_SECONDS),
                say!("Look for a loop that never ends, or do less in each call"),
            ),
            Cause::Memory => (
                say!("it wants more than {megabytes} MB of memory", megabytes = MOST_MEGABYTES),
                say!("Keep less in lists and strings"),
            ),
            Cause::Recursion => (
                say!("its recursion goes too deep"),
                say!("Look for a function that calls itself without end"),
            ),
        };
        Self::at(site, cause, remedy)
    }

    pub fn of_interpreter(death: Death) -> Self {
        match death {
            Death::PastLimit => Self::of_whole(
                say!(
                    "it was stopped for taking more than {seconds} s at once, or {megabytes} MB of memory",
                    seconds = MOST_SECONDS,
                    megabytes = MOST_MEGABYTES
                ),
                say!("Look for a huge number, list or string"),
            ),
            Death::NotDownloaded => Self::of_whole(
                say!("Python has not been downloaded"),
                say!("Go online and reload the page; or in a program, await loadPython() first"),
            ),
            Death::NotBuilt => Self::of_whole(
                say!("this Beamlab was built without Python"),
                say!("Build it with the feature \"script\""),
            ),
            Death::NotStarted(error) => Self::of_whole(
                say!("Python could not be started: {error}", error),
                say!("Check that this program may start a copy of itself"),
            ),
        }
    }

    pub(super) fn bad_score(site: Site, returned: &str) -> Self {
        let remedy = say!("Return a number, a tuple of up to 16 numbers, or None");
        Self::at(site, say!("score returned {returned}", returned), remedy)
    }

    pub(super) fn no_script() -> Self {
        Self::of_whole(
            say!("there is none"),
            say!("Write one in the lab's setting \"script\", or give --script FILE"),
        )
    }

    pub(super) fn no_score() -> Self {
        Self::of_whole(
            say!("it has no function named score"),
            say!("Begin one with def score(task, machine):"),
        )
    }

    pub(super) fn too_many_pairs(count: usize, most: usize) -> Self {
        let [count, most] = [count, most].map(grouped);
        let cause = say!("one decision has {count} pairs to score, and the limit is {most}", count, most);
        Self::of_whole(cause, say!("Use fewer tasks or machines"))
    }

    pub(super) fn too_many_decisions(most: usize) -> Self {
        let cause = say!("the run needs more than the limit of {most} decisions", most = grouped(most));
        Self::of_whole(cause, say!("Use fewer tasks"))
    }
}
