//! The settings of Queue.

use crate::scenario::check::Checker;

const MOST_LEVELS: usize = 64;

record! {
    /// Settings of the Queue lab.
    QueueSettings,
    always_written: [backfill],
    {
        /// Lets a task pass a blocked head of the queue that it cannot delay; off by default.
        backfill: bool = false;
        /// The seconds in a slice of time-slice; 4 by default.
        quantum: f64 = 4.0;
        /// The seconds in a slice at each level of mlfq, from the top; 2, 4 and 8 by default.
        levels: Vec<f64> = vec![2.0, 4.0, 8.0];
        /// Every so many seconds, mlfq returns all tasks to the top level; never by default.
        boost: Option<f64> = None;
        /// The seconds lost when a core changes from one unfinished task to another; 0 by default.
        switch: f64 = 0.0;
        /// Whether the policy priority interrupts a task of a lower priority; off by default.
        preempt: bool = false;
        /// The task label that names the owner; "user" by default. A task without it is its own owner.
        owner: String = String::from("user");
        /// The Python source of the policy script.
        script: String = String::new();
    }
}

impl QueueSettings {
    pub(in crate::scenario) fn check(&self, checker: &mut Checker) {
        checker.positive("queue.quantum", self.quantum);
        checker.amount("queue.switch", self.switch);
        if let Some(boost) = self.boost {
            checker.positive("queue.boost", boost);
        }
        let count = self.levels.len();
        if !(1..=MOST_LEVELS).contains(&count) {
            let cause = say!("there is {count} level" | "there are {count} levels", count);
            let remedy = say!("List from 1 to {most} slices, such as [2, 4, 8]", most = MOST_LEVELS);
            return checker.refuse("queue.levels", cause, remedy);
        }
        for (index, &slice) in self.levels.iter().enumerate() {
            checker.positive(&format!("queue.levels[{index}]"), slice);
        }
    }
}
