def score(task, machine):
    """The waiting task with the lowest score starts next."""
    return task.work
