"""The time and memory that the generator takes, as a command."""

import os
import sys

import wide
from building import HERE, output_of

_ROOT = HERE.parents[1]
_IMPORTS = "importing Jinja2 and PyYAML"
_RELEASE = "b4cf547"  # 0.1.0


def _cost(arguments, root=_ROOT):
    """The CPU time of one run of Python, in seconds, and its peak memory in MB."""
    environment = {**os.environ, "PYTHONPATH": str(root / "generator")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, *map(str, arguments)]
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, environment), 0)
    if status != 0:
        raise RuntimeError(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def _best_costs(commands, rounds):
    """The commands take turns, so that a busy spell slows them all alike."""
    costs = [{name: _cost(command) for name, command in commands.items()} for _ in range(rounds)]
    return {name: min(cost[name] for cost in costs) for name in commands}


def against_release(folder, rounds=7):
    """The best costs of 990 states, for release 0.1.0 and this version. It needs git history."""
    archive, release, spec = folder / "release.tar", folder / "release", folder / "wide.yaml"
    output_of("git", "archive", "--prefix=release/", "-o", archive, _RELEASE, folder=_ROOT)
    output_of("tar", "-xf", archive, folder=folder)
    spec.write_text(wide.spec_text(wide.make_wide(900)))
    roots = {"0.1.0": release, "this version": _ROOT}
    costs = {name: [] for name in roots}
    for _ in range(rounds):
        for name, root in roots.items():
            costs[name].append(_cost(["-m", "statec", "generate", spec, "-o", folder / name], root))
    return {name: min(each) for name, each in costs.items()}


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
