def score(task, machine):
    """The task goes to the host with the lowest score."""
    return (slowdown(task, machine), len(machine.tasks))
