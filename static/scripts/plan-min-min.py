def score(task, machine):
    """The pair with the lowest score goes next."""
    return finish(task, machine)
