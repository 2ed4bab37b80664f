# Runs before a script, in the same globals. Names that a script is not meant to use begin with "_".
import math

# A script may reuse the names of built-ins.
_isinstance, _len, _str = isinstance, len, str
_MOST_PRINTED = 1_000_000

_tasks = {}
_machines = {}
_now = 0.0
# The call under way: its place in the batch, and its arguments.
_at = -1
_task = None
_machine = None
# For each function, its value at each pair of the batch, if the script names it. Else it is asked for.
_durations = _finishes = _costs = _slowdowns = None
_asked = {}
_prints = []
_printed = 0


class Task:
    def __init__(self, row):
        self._id = row[0]
        self.name = row[1]
        self.work = row[2]
        self.cores = row[3]
        self.memory = row[4]
        self.arrival = row[5]
        self.deadline = row[6]
        self.priority = row[7]
        self.value = row[8]
        self.kind = row[9]
        self.labels = row[10]
        self.estimate = row[11]
        self.waited = 0.0
        self.rank = None

    def __repr__(self):
        return self.name


class Machine:
    def __init__(self, row):
        self._id = row[0]
        self.name = row[1]
        self.speed = row[2]
        self.price = row[3]
        self.cores = row[4]
        self.memory = row[5]
        self.labels = row[6]

    def __repr__(self):
        return self.name


_Task, _Machine = Task, Machine


# The functions below have defaults so that a missing argument fails here, where the caller's line is known.
def _outlook(task, machine):
    if not (_isinstance(task, _Task) and _isinstance(machine, _Machine)):
        raise TypeError("it takes a task and then a machine")
    key = (task._id, machine._id)
    if key not in _asked:
        _asked[key] = _ask(task._id, machine._id)
    return _asked[key]


def duration(task=None, machine=None):
    if task is _task and machine is _machine and _durations:
        return _durations[_at]
    return _outlook(task, machine)[0]


def finish(task=None, machine=None):
    if task is _task and machine is _machine and _finishes:
        return _finishes[_at]
    return _outlook(task, machine)[1]


def cost(task=None, machine=None):
    if task is _task and machine is _machine and _costs:
        return _costs[_at]
    return _outlook(task, machine)[2]


def slowdown(task=None, machine=None):
    is_known = task is _task and machine is _machine and _slowdowns
    factor = _slowdowns[_at] if is_known else _outlook(task, machine)[3]
    if factor is None:
        raise NameError("only Colocate has slowdown")
    return factor


def now():
    return _now


def print(*parts, sep=" ", end="\n", file=None, flush=False):
    global _printed
    text = sep.join([_str(part) for part in parts]) + end
    _printed += _len(text) + 10
    if _printed > _MOST_PRINTED:
        raise RuntimeError("the script prints too much")
    _prints.append((_at, text))


def _update(new_tasks, new_machines, task_changes, machine_changes):
    for row in new_tasks:
        _tasks[row[0]] = _Task(row)
    for row in new_machines:
        _machines[row[0]] = _Machine(row)
    for task_id, waited, rank in task_changes:
        task = _tasks[task_id]
        task.waited = waited
        task.rank = rank
    for machine_id, free_cores, free_memory, task_ids, free_at in machine_changes:
        machine = _machines[machine_id]
        machine.free_cores = free_cores
        machine.free_memory = free_memory
        machine.tasks = [_tasks[task_id] for task_id in task_ids]
        machine.free_at = free_at


def _score_batch(batch):
    global _now, _at, _task, _machine, _durations, _finishes, _costs, _slowdowns, _asked, _prints, _printed
    _now, changes, offers, (_durations, _finishes, _costs, _slowdowns) = batch
    _at, _asked, _prints, _printed = -1, {}, [], 0
    _update(*changes)
    scores = []
    for task_id, machine_ids in offers:
        _task = _tasks[task_id]
        for machine_id in machine_ids:
            _machine = _machines[machine_id]
            _at += 1
            scores.append(score(_task, _machine))
    return scores, _prints
