def score(task, machine):
    """The longest task first, to where it finishes earliest."""
    return (-task.work, finish(task, machine))
