"""A front from pymoo's NSGA-II, on one core."""

import time
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.core.mutation import Mutation
from pymoo.core.problem import Problem
from pymoo.core.termination import NoTermination
from pymoo.operators.crossover.ux import UniformCrossover

from problem import MACHINES, Front

POPULATION = 200
SPEEDS = np.array([machine.speed for machine in MACHINES])
RATES = np.array([machine.rate for machine in MACHINES])

Genes = NDArray[np.int64]
"""A row for each schedule, and in it each task's machine."""


class Scheduling(Problem):  # type: ignore[misc]
    def __init__(self, works: list[int]) -> None:
        super().__init__(n_var=len(works), n_obj=2, xl=0, xu=len(MACHINES) - 1, vtype=int)
        self.works = np.array(works, dtype=float)

    def _evaluate(self, genes: Genes, out: dict[str, Any], *_: object, **__: object) -> None:
        """Scores the whole population at once. In logarithms, crowding spreads it as the deadlines are."""
        slots = genes + len(MACHINES) * np.arange(len(genes))[:, None]
        loads = np.bincount(slots.ravel(), np.tile(self.works, len(genes)), len(genes) * len(MACHINES))
        by_machine = loads.reshape(len(genes), -1)
        out["F"] = np.log(np.column_stack([(by_machine / SPEEDS).max(axis=1), by_machine @ RATES]))


class Move(Mutation):  # type: ignore[misc]
    """Moves about two tasks of each schedule to the machine of another task, or to the next dearer one."""

    def __init__(self, rng: np.random.Generator) -> None:
        super().__init__()
        self.rng = rng

    def _do(self, _: Problem, genes: Genes, *__: object, **___: object) -> Genes:
        rows, tasks = np.nonzero(self.rng.random(genes.shape) < 2 / genes.shape[1])
        targets = genes[rows, self.rng.integers(genes.shape[1], size=len(rows))]
        moved = genes.copy()
        moved[rows, tasks] = np.minimum(targets + (self.rng.random(len(rows)) < 0.2), len(MACHINES) - 1)
        return moved


def front(works: list[int], seconds: float, seed: int) -> Front:
    """Every undominated point that was in the population at any time."""
    end, rng = time.process_time() + seconds, np.random.default_rng(seed)
    # Each first schedule draws from the k cheapest machines, so that they span the front from the start.
    widths = np.geomspace(1, len(MACHINES), POPULATION).round().astype(np.int64)
    first = rng.integers(widths[:, None], size=(POPULATION, len(works)))
    search = NSGA2(
        POPULATION,
        sampling=first,
        crossover=UniformCrossover(),
        mutation=Move(rng),
        eliminate_duplicates=False,
    )
    search.setup(Scheduling(works), termination=NoTermination(), seed=seed)
    seen = []
    while time.process_time() < end:
        search.next()
        seen.append(search.pop.get("F"))
    points: Front = []
    for makespan, cost in np.exp(np.unique(np.concatenate(seen), axis=0)).tolist():
        if not points or cost < points[-1][1]:
            points.append((makespan, cost))
    return points
