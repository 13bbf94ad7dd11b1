"""Carries out what the page asks for. A request is a JSON object, whose `do` says which."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from statec.tools.play.player import Player
from statec.tools.play.steps import RefusedError, StepMaker
from statec.tools.scenario import model as m
from statec.tools.spec_paths import scenario_path

PageRequest = Mapping[str, object]
_T = TypeVar("_T")
_MAX_FRAMES = 1_000_000


def carry_out(player: Player, request: PageRequest) -> str:
    """Returns what to tell the user, if anything."""
    match request.get("do"):
        case "seek":
            player.seek(_count(request, "moment", 2**53))
        case "restart":
            player.restart()
        case "undo":
            player.undo()
        case "fold":
            player.folded = frozenset(_texts(request, "names"))
        case "tap":
            _tap(player, request)
        case "load":
            player.load(_member(request, "name", str))
        case "save":
            name = " ".join(_member(request, "name", str).split()) or "A recorded run"
            if not name.isprintable():
                raise RefusedError("a scenario's name must be printable text")
            return f"Saved “{player.save(name)}” in {scenario_path(player.spec).name}"
        case _:
            player.act(_step(player, request))
    return ""


def _step(player: Player, request: PageRequest) -> m.Action:
    maker = StepMaker(player.machine)
    match request.get("do"):
        case "start":
            return m.Start()
        case "stop" if _has_started(player):
            return m.Stop()
        case "run":
            return maker.run(_count(request, "frames", _MAX_FRAMES), _dt(player, request))
        case "set":
            return _set(player, _member(request, "name", str), _member(request, "value", str))
        case "send":
            return maker.send(_member(request, "name", str), _texts(request, "values"))
        case "phase":
            return maker.phase(_member(request, "name", str), _texts(request, "values"))
        case "returns":
            name = _member(request, "name", str)
            return m.Returns({name: maker.results(name, _texts(request, "values"))})
    raise RefusedError("that is not something that the machine can do now")


def _set(player: Player, name: str, text: str) -> m.Set:
    subject = player.timeline.program.subjects[0]
    assign = StepMaker(player.machine).assign(name, text)
    field = next((each for each in subject.fields if each.name == name), None)
    if not field or not field.writable:
        raise RefusedError(f"`{name}` cannot be set")
    if field.group == "data" and player.timeline.live.snapshot.active:
        raise RefusedError(f"`{name}` is the machine's own: set it before start")
    return m.Set((assign,), setters=_has_started(player))


def _tap(player: Player, request: PageRequest) -> None:
    """Holds an input for one frame, as a key press would."""
    name = _member(request, "name", str)
    frame = StepMaker(player.machine).run(1, _dt(player, request))
    player.act(_set(player, name, "true"))
    if not player.timeline.live.halt:
        player.act(frame)
    if not player.timeline.live.halt:
        faults = player.timeline.live.faults
        player.act(_set(player, name, "false"))
        player.timeline.live.faults += faults  # letting go must not hide what the press did


def _has_started(player: Player) -> bool:
    return player.timeline.live.moment > player.timeline.recording.start


def _member(request: PageRequest, key: str, kind: type[_T]) -> _T:
    value = request.get(key)
    if not isinstance(value, kind):
        raise RefusedError(f"the request has no valid `{key}`")
    return value


def _count(request: PageRequest, key: str, limit: int) -> int:
    count = _member(request, key, int)
    if not 0 <= count <= limit:
        raise RefusedError(f"`{key}` must be from 0 to {limit}")
    return int(count)


def _dt(player: Player, request: PageRequest) -> float:
    dt, clock = request.get("dt"), player.machine.clock
    if not isinstance(dt, int | float):
        advice = f"write a number, such as {m.default_dt(clock)}"
        raise RefusedError(f"dt is a frame's length in {clock.value}: {advice}")
    return dt


def _texts(request: PageRequest, key: str) -> list[str]:
    return [_member({key: each}, key, str) for each in _member(request, key, list)]
