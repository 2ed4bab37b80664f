def score(task, machine):
    """Each second of waiting makes a task look half a second shorter."""
    return (task.work - task.waited / 2, finish(task, machine))
