# What an hour of waiting is worth to you.
PRICE_OF_AN_HOUR = 1.0


def score(task, machine):
    """The most urgent task first, to where time and money come to least."""
    waiting = PRICE_OF_AN_HOUR * finish(task, machine) / 3600
    return (-task.rank, waiting + cost(task, machine))
