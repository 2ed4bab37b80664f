//! The settings of Queue.

record! {
    /// Settings of the Queue lab.
    QueueSettings,
    always_written: [backfill],
    {
        /// Lets a task pass a blocked head of the queue that it cannot delay; off by default.
        backfill: bool = false;
    }
}
