"""Seeded pipelines, and their cheapest schedules within a deadline from OR-Tools CP-SAT on one core."""

import random
from typing import Any

from ortools.sat.python import cp_model

# Works are multiples of every speed, and sizes of every bandwidth, so that all times are whole numbers.
MACHINES = [
    {"name": "m1", "speed": 1, "price": 10, "cores": 2, "bandwidth": 1},
    {"name": "m2", "speed": 2, "price": 26, "cores": 1, "bandwidth": 2},
    {"name": "m3", "speed": 3, "price": 48, "cores": 2, "bandwidth": 2},
    {"name": "m4", "speed": 4, "price": 80, "cores": 1, "bandwidth": 2},
]
DEADLINES = 8

Scenario = dict[str, Any]


def scenario(tasks: int, machines: int, seed: int, real: bool) -> Scenario:
    """With `real`, it has data on its edges, shared cores, rented time, boots and a minimum charge."""
    rng = random.Random(seed)
    rows = []
    for index in range(tasks):
        inputs = {f"t{earlier}": 2 * rng.randint(1, 20) for earlier in range(index) if rng.random() < 0.2}
        waits = {"inputs": inputs} if real else {"after": list(inputs)}
        rows.append({"name": f"t{index}", "work": 12 * rng.randint(1, 40), **waits})
    fees = {"startup": 10, "min_billing": 60} if real else {}
    return {
        "version": 1,
        "machines": [{**machine, **fees} for machine in MACHINES[:machines]],
        "tasks": rows,
        "plan": {"sharing": "cores", "bill": "rented"} if real else {},
    }


def formulate(whole: Scenario) -> tuple[cp_model.CpModel, cp_model.IntVar, cp_model.LinearExpr]:
    """The model, its makespan and its cost. A task may start at any second, so it can wait to shorten a lease."""
    machines, tasks = whole["machines"], {task["name"]: task for task in whole["tasks"]}
    horizon = 100 + sum(task["work"] + sum(task.get("inputs", {}).values()) for task in tasks.values())
    model = cp_model.CpModel()
    makespan = model.new_int_var(0, horizon, "")
    start = {name: model.new_int_var(0, horizon, "") for name in tasks}
    on = {name: [model.new_bool_var("") for _ in machines] for name in tasks}
    seconds = {
        name: [task["work"] // machine["speed"] for machine in machines] for name, task in tasks.items()
    }
    finish = {name: start[name] + cp_model.LinearExpr.weighted_sum(on[name], seconds[name]) for name in tasks}
    for name, task in tasks.items():
        model.add_exactly_one(on[name])
        model.add(finish[name] <= makespan)
        for earlier in [*task.get("after", []), *task.get("inputs", {})]:
            model.add(start[name] >= finish[earlier])
        for earlier, size in task.get("inputs", {}).items():
            for here, receiver in enumerate(machines):
                for there, sender in enumerate(machines):
                    travel = size // min(receiver["bandwidth"], sender["bandwidth"]) if here != there else 0
                    arrives = model.add(start[name] >= finish[earlier] + travel)
                    arrives.only_enforce_if(on[name][here], on[earlier][there])
    bills = []
    for index, machine in enumerate(machines):
        cores = machine["cores"] if whole["plan"].get("sharing") == "cores" else 1
        runs = [
            model.new_optional_fixed_size_interval_var(start[name], seconds[name][index], on[name][index], "")
            for name in tasks
        ]
        model.add_cumulative(runs, [1] * len(runs), cores)
        busy = sum(on[name][index] * seconds[name][index] for name in tasks)
        model.add(busy <= cores * makespan)
        if whole["plan"].get("bill") != "rented":
            bills.append(machine["price"] * busy)
            continue
        boots, billed = model.new_int_var(0, horizon, ""), model.new_int_var(0, horizon, "")
        model.add(busy <= cores * billed)
        for name in tasks:
            model.add(start[name] >= boots + machine["startup"]).only_enforce_if(on[name][index])
            model.add(finish[name] <= boots + billed).only_enforce_if(on[name][index])
            model.add(billed >= machine["min_billing"]).only_enforce_if(on[name][index])
        bills.append(machine["price"] * billed)
    return model, makespan, sum(bills)


def least(whole: Scenario, deadline: int | None, seconds: float) -> tuple[int, float, bool] | None:
    """The cheapest schedule within the deadline, or without one the fastest; and whether that is proven."""
    model, makespan, cost = formulate(whole)
    if deadline is not None:
        model.add(makespan <= deadline)
    model.minimize(makespan if deadline is None else cost)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    return solver.value(makespan), solver.value(cost) / 3600, status == cp_model.OPTIMAL


def optima(whole: Scenario, seconds: float) -> list[tuple[int, float, bool]]:
    """The fastest schedule, then the least costs at deadlines from there to twice as long."""
    fastest = least(whole, None, seconds)
    if fastest is None:
        raise TimeoutError(f"CP-SAT found no schedule in {seconds} s")
    deadlines = [round(fastest[0] * 2 ** (index / (DEADLINES - 1))) for index in range(DEADLINES)]
    found = [(deadline, least(whole, deadline, seconds)) for deadline in deadlines]
    return [fastest, *((deadline, best[1], best[2]) for deadline, best in found if best)]


def excess(front: list[tuple[float, float]], theirs: list[tuple[int, float, bool]]) -> float:
    """The most by which the front is slower at its fast end, or dearer at one of the deadlines."""
    ratios = [front[0][0] / theirs[0][0]]
    for deadline, cost, _ in theirs[1:]:
        ours = [ours for makespan, ours in front if makespan <= deadline * (1 + 1e-9)]
        ratios.append(min(ours, default=front[0][1]) / cost)
    return max(ratios) - 1
