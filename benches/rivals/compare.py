"""Runs Plan's tuned search beside its rivals, on the same inputs and one core each."""

import argparse
import json
import math
import resource
import statistics
import subprocess
import time

import cp_sat
import nsga2
import pipelines
from problem import Front, excess_cost, first_works, log_normal_works, scenario


def beamlab(program: str, text: str, seconds: float) -> tuple[Front, float]:
    """The front, and the processor time of the whole command: starting, reading and printing too."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [program, "plan", "-", "--json", "--time-limit", str(seconds)]
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    front = [(point["makespan"], point["cost"]) for point in json.loads(output.stdout)["front"]]
    return front, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare_exact(program: str, count: int) -> None:
    works = first_works(count)
    runs = [beamlab(program, scenario(works), 60) for _ in range(9)]
    ours, our_time = runs[0][0], statistics.median(seconds for _, seconds in runs)
    start = time.process_time()
    theirs = cp_sat.front(works)
    their_time = time.process_time() - start
    agree = len(ours) == len(theirs) and all(
        math.isclose(a[0], b[0]) and math.isclose(a[1], b[1]) for a, b in zip(ours, theirs, strict=True)
    )
    if not agree:
        raise SystemExit(f"The exact fronts of {count} tasks differ: {len(ours)} and {len(theirs)} points.")
    print(
        f"{count} tasks, the same {len(ours)} points: Beamlab {1000 * our_time:.1f} ms, "
        f"CP-SAT {their_time:.1f} s, {their_time / our_time:,.0f} times as long"
    )


def compare_large(program: str, count: int, seeds: int, seconds: float) -> None:
    inputs = {seed: log_normal_works(count, seed) for seed in range(1, seeds + 1)}
    ours = [excess_cost(works, beamlab(program, scenario(works), 1)[0]) for works in inputs.values()]
    theirs = [excess_cost(works, nsga2.front(works, seconds, seed)) for seed, works in inputs.items()]
    for name, results in [("Beamlab, 1 s", ours), (f"NSGA-II, {seconds:g} s", theirs)]:
        excess, met = (statistics.median(column) for column in zip(*results, strict=True))
        print(
            f"{count} tasks, {name}: excess cost {excess:.2%} at the {met:g} of 101 deadlines that it meets"
        )


def compare_pipelines(program: str, count: int, seeds: int, seconds: float) -> None:
    for real, billing in [(False, "busy time"), (True, "real billing")]:
        for seed in range(1, seeds + 1):
            whole = pipelines.scenario(count, 4, seed, real)
            theirs = pipelines.optima(whole, seconds)
            excess = pipelines.excess(beamlab(program, json.dumps(whole), 1)[0], theirs)
            print(
                f"A pipeline of {count} tasks, {billing}, seed {seed}: at most {excess:.2%} above CP-SAT, "
                f"which proves {sum(proven for *_, proven in theirs)} of its {len(theirs)} answers"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a release build of beamlab")
    parser.add_argument("--exact", type=int, nargs="*", default=[8, 10], help="tasks, against CP-SAT")
    parser.add_argument("--large", type=int, nargs="*", default=[32, 72, 1000], help="tasks, against NSGA-II")
    parser.add_argument("--pipelines", type=int, nargs="*", default=[14], help="tasks, against CP-SAT")
    parser.add_argument("--seeds", type=int, default=3, help="inputs to take the median over")
    parser.add_argument("--seconds", type=float, default=10, help="of processor time for each run of a rival")
    arguments = parser.parse_args()
    for count in arguments.exact:
        compare_exact(arguments.program, count)
    for count in arguments.pipelines:
        compare_pipelines(arguments.program, count, arguments.seeds, arguments.seconds)
    for count in arguments.large:
        compare_large(arguments.program, count, arguments.seeds, arguments.seconds)


if __name__ == "__main__":
    main()
