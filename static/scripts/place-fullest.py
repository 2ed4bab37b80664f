def score(task, machine):
    """Fill the nodes in use, and keep the others empty."""
    return (-len(machine.tasks), machine.free_cores)
