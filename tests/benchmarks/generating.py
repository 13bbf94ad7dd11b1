"""The time and memory that the generator takes, as a command."""

import os
import sys
import time

import wide
from building import HERE

_ROOT = HERE.parents[1]
_IMPORTS = "importing Jinja2 and PyYAML"


def _cost(arguments):
    """The wall time of one run of Python, in seconds, and its peak memory in MB."""
    environment = {**os.environ, "PYTHONPATH": str(_ROOT / "generator")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, *map(str, arguments)]
    before = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, environment), 0)
    if status != 0:
        raise RuntimeError(f"{' '.join(command)} failed")
    return time.perf_counter() - before, usage.ru_maxrss / 1024


def _best_costs(commands, rounds):
    """The commands take turns, so that a busy spell slows them all alike."""
    costs = [{name: _cost(command) for name, command in commands.items()} for _ in range(rounds)]
    return {name: min(cost[name] for cost in costs) for name in commands}


def measure(folder):
    def generating(spec):
        return ["-m", "statec", "generate", spec, "-o", folder]

    small = {
        _IMPORTS: ["-c", "import jinja2, yaml"],
        "the tap race": generating(_ROOT / "specs/tap_race.yaml"),
        "the dragon": generating(_ROOT / "specs/dragon.yaml"),
    }
    large = {}
    for leaves in (90, 900, 9000):
        spec = folder / f"wide{leaves}.yaml"
        spec.write_text(wide.spec_text(wide.make_wide(leaves)))
        large[f"{leaves + leaves // wide.LEAVES_PER_PARENT:,} states"] = generating(spec)
    return {**_best_costs(small, rounds=30), **_best_costs(large, rounds=3)}
