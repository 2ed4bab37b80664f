"""The exact front from OR-Tools CP-SAT, on one core, solved once for each point."""

import math

from ortools.sat.python import cp_model

from problem import MACHINES, Front, Machine

# Speeds are in tenths and prices in thousandths, so with this scale every time and cost is a whole number.
SCALE = math.lcm(*(round(10 * machine.speed) for machine in MACHINES))


def useful_machines(tasks: int) -> list[Machine]:
    """Leaves out a machine if there are as many that are no slower and no dearer as there are tasks."""
    return [
        machine
        for index, machine in enumerate(MACHINES)
        if sum(other.speed >= machine.speed for other in MACHINES[:index]) < tasks
    ]


def front(works: list[int]) -> Front:
    """Finds the cheapest schedule, then the cheapest that is faster, and so on."""
    machines = useful_machines(len(works))
    paces = [SCALE // round(10 * machine.speed) for machine in machines]
    rates = [pace * round(1000 * machine.price) for pace, machine in zip(paces, machines, strict=True)]
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    points: list[tuple[int, int]] = []
    deadline = sum(works) * max(paces)
    while True:
        model = cp_model.CpModel()
        placed = [[model.new_bool_var("") for _ in works] for _ in machines]
        for task in range(len(works)):
            model.add_exactly_one(row[task] for row in placed)
        loads = [cp_model.LinearExpr.weighted_sum(row, works) for row in placed]
        for load, pace in zip(loads, paces, strict=True):
            model.add(load <= deadline // pace)
        total = cp_model.LinearExpr.weighted_sum(loads, rates)
        model.minimize(total)
        if solver.solve(model) != cp_model.OPTIMAL:
            return [(10 * time / SCALE, cost / SCALE / 100 / 3600) for time, cost in reversed(points)]
        makespan = max(solver.value(load) * pace for load, pace in zip(loads, paces, strict=True))
        if points and points[-1][1] == solver.value(total):
            points.pop()
        points.append((makespan, solver.value(total)))
        deadline = makespan - 1
