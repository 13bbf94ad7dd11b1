"""The crowd: instructions for one frame, and time for many, since its cost is missed branches."""

from typing import NamedTuple

from building import (
    HERE,
    RUNTIME_SOURCE,
    build,
    figures,
    generate,
    instructions_inside,
    same_checksum,
)

WAYS = {
    "hand-written switch": "by_hand_update_all",
    "State pattern": "objects_update_all",
    "`update` for each": "mob_update",
    "`update_all`": "mob_update_all",
}
_ROUNDS = 5


class Crowd(NamedTuple):
    count: int = 100_000
    frames: int = 60
    moves_per_million: int = 10_000
    order: str = "mixed"


CROWDS = {
    "100,000 mixed, 1% change state": Crowd(),
    "100,000 mixed, 10% change state": Crowd(moves_per_million=100_000),
    "100,000 sorted by state": Crowd(order="sorted"),
    "800 mixed, 1% change state": Crowd(count=800, frames=3000),
    "50 mixed, 1% change state": Crowd(count=50, frames=10_000),
}


def build_crowd(folder, level="-O2", *, heavy=False):
    """Unless functions are aligned, an exact copy of one loop can measure a third slower."""
    home, stem = HERE / "crowd", "heavy" if heavy else "mob"
    sources = [generate(home / f"{stem}.yaml", folder), *sorted(home.glob("*.c")), RUNTIME_SOURCE]
    flags = [level, "-falign-functions=64", f"-I{home}", *(["-DHEAVY"] if heavy else [])]
    return build(folder / stem, sources, flags)


def seconds_per_frame(program, crowd):
    """The ways take turns, and each keeps its best round, which other programs disturbed least."""
    best = {}
    for _ in range(_ROUNDS):
        results = {name: figures(program, way, *crowd) for name, way in WAYS.items()}
        same_checksum(results)
        for name, result in results.items():
            best[name] = min(result["seconds"], best.get(name, float("inf")))
    return best


def instructions_per_update(program):
    crowd = Crowd(count=10_000, frames=20)
    ways = {"hand-written switch": "by_hand_update", "statec": "mob_update"}
    calls = crowd.count * crowd.frames
    return {name: instructions_inside(w, program, w, *crowd) / calls for name, w in ways.items()}
