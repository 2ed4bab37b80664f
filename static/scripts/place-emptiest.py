def score(task, machine):
    """The pod goes to the node with the lowest score."""
    return -machine.free_cores
