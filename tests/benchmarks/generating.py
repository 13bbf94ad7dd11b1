"""The time and memory that the generator takes, as a command."""

import os
import sys
import time

import wide
from building import HERE

_ROOT = HERE.parents[1]


def _cost(*arguments, rounds):
    """The least wall time of several runs, in seconds, and the peak memory in MB."""
    environment = {**os.environ, "PYTHONPATH": str(_ROOT / "generator")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, *map(str, arguments)]
    times = []
    for _ in range(rounds):
        before = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, environment), 0)
        times.append(time.perf_counter() - before)
        if status != 0:
            raise RuntimeError(f"{' '.join(command)} failed")
    return min(times), usage.ru_maxrss / 1024


def measure(folder):
    def generating(spec, rounds):
        return _cost("-m", "statec", "generate", spec, "-o", folder, rounds=rounds)

    costs = {
        "importing Jinja2 and PyYAML": _cost("-c", "import jinja2, yaml", rounds=30),
        "the tap race": generating(_ROOT / "specs/tap_race.yaml", rounds=30),
    }
    for leaves in (90, 900, 9000):
        spec = folder / f"wide{leaves}.yaml"
        spec.write_text(wide.spec_text(wide.make_wide(leaves)))
        states = leaves + leaves // wide.LEAVES_PER_PARENT
        costs[f"{states:,} states"] = generating(spec, rounds=2 if leaves > 1000 else 5)
    return costs
