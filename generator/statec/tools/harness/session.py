"""One run of a compiled machine, in a process of its own."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from statec.model.machine import ROOT, Effect
from statec.tools.harness import log
from statec.tools.harness.build import Program
from statec.tools.harness.process import DriverProcess, MachineError
from statec.tools.harness.value_types import Kind, ValueType, event_type_owner
from statec.tools.harness.values import (
    Address,
    EventType,
    Expression,
    Value,
    decode,
    encode,
    real_word,
)

DEFAULT_TIMEOUT = 10.0  # seconds for one request
MAX_LOG = 50_000

_FRAMES_A_REQUEST = 2000  # so that the timeout finds a hang, and not a run that is merely long
_Reply = Mapping[str, list[tuple[int, list[Value]]]]


class Session:
    """The machine is initialised but not started. Any method may raise MachineError.

    What the machine does is added to `log`, which keeps the latest entries until `take_log`.
    Invariants are checked after start, a frame, an event, a phase, and a `set` that calls a setter.
    """

    def __init__(self, program: Program, timeout: float = DEFAULT_TIMEOUT, which: int = 0) -> None:
        self.subject = program.subjects[which]
        self.frame = 0
        self.log: deque[log.Entry] = deque(maxlen=MAX_LOG)
        self.dropped = 0  # entries that are missing from `log`
        self.skipped = 0  # more that are missing, after `keep_quiet`; none is a host call
        self.entered: set[str] = set()  # complete, even where `log` is not
        self.taken: set[int] = set()
        self.saves: dict[Path, bytes] = {}  # by file, for the steps of a scenario
        self.loaded = ""  # the result of the last `load` step
        self._process = DriverProcess(program.path, timeout, which)

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._process.close()

    def keep_quiet(self, until_frame: int) -> None:
        """Makes a long run quick. Before that frame, the log has no host calls, no transitions
        that stay, and only the latest few thousand moves of each `run`."""
        stays = (f"{t.effect is Effect.STAY:d}" for t in self.subject.machine.transitions)
        self._ask(f"quiet {until_frame:x} {' '.join(stays)}")

    def watch_calls(self) -> None:
        """From now on, each call in the log has the fields as they stood during it."""
        self._ask("watch")

    def ignore(self, calls: Iterable[str]) -> None:
        """From now on, the log leaves out these host calls."""
        for call in calls:
            self._ask(f"ignore {list(self.subject.results).index(call):x}")

    def start(self) -> None:
        self._ask("start")

    def stop(self) -> None:
        self._ask("stop")

    def save(self) -> bytes:
        saved = self._ask("save")["saved"][0][1][0]
        if not isinstance(saved, bytes) or not saved:
            raise MachineError("the machine cannot be saved while an event with a pointer waits")
        return saved

    def load(self, save: bytes) -> str:
        """Loads a save, and returns one of LOAD_RESULTS."""
        return log.LOAD_RESULTS[self._ask(f"load s {len(save):x} {save.hex(' ')}")["loaded"][0][0]]

    def run(self, frames: int, dt: float) -> bool:
        """Returns false if it stopped, after a frame with a fault or a broken invariant."""
        for done in range(0, frames, _FRAMES_A_REQUEST):
            count = min(frames - done, _FRAMES_A_REQUEST)
            goes_on = done + count < frames
            troubled, _ = self._ask(f"run {count:x} {real_word(dt)} {goes_on:d}")["done"][0]
            if troubled:
                return False
        return True

    def send(self, event: str, arguments: Sequence[Value] = ()) -> bool:
        """Returns what NAME_on_EVENT does."""
        number, vtypes = list(self.subject.parameters).index(event), self.subject.parameters[event]
        words = [self._encode(v, s, event) for v, s in zip(arguments, vtypes, strict=True)]
        return bool(self._ask(f"send {number:x} {len(words):x} {' '.join(words)}")["taken"][0][0])

    def run_phase(self, phase: str, arguments: Sequence[Value] = ()) -> None:
        number, vtypes = list(self.subject.phases).index(phase), self.subject.phases[phase]
        words = [self._encode(v, s, phase) for v, s in zip(arguments, vtypes, strict=True)]
        self._ask(f"phase {number:x} {len(words):x} {' '.join(words)}")

    def set(self, values: Mapping[str, Value], *, setters: bool = True) -> None:
        """Stores the fields that have no setter, and then calls the others' setters in order."""
        parts = []
        for name, value in values.items():
            number = self.subject.field_numbers[name]
            field = self.subject.fields[number]
            if not field.writable:
                raise MachineError(f"`{name}` cannot be set: it is const, or is not a number")
            word = self._encode(value, field.vtype, name)
            parts.append((setters and field.has_setter, f"{number:x} {word}"))
        parts.sort(key=lambda part: part[0])
        self._ask(f"store {len(parts):x} {' '.join(f'{a:d} {b}' for a, b in parts)}")

    def script(self, call: str, results: Sequence[Value]) -> None:
        """The host call returns these in turn, and then the last again. With none, it is zero."""
        vtype = self.subject.results[call]
        assert vtype, f"{call} returns nothing"
        words = [self._encode(value, vtype, call) for value in results]
        number = list(self.subject.results).index(call)
        self._ask(f"script {number:x} {len(words):x} {' '.join(words)}")

    def evaluate(self, expression: Expression) -> Value:
        vtype = self.subject.expressions[expression]
        word = self._encode(expression, vtype, expression.text)
        return _typed(self._ask(f"evaluate {word}")["value"][0][1][0], vtype)

    def look(self) -> log.Snapshot:
        reply, subject = self._ask("look"), self.subject
        flags = list(subject.machine.show_flags)
        due = reply["due"][0][1][0]
        active = tuple(subject.states[n] for n, _ in reply["active"])
        left = {n: value for n, (value,) in reply["timer"] if isinstance(value, int | float)}
        named = enumerate(subject.named_timers, len(subject.timers))
        return log.Snapshot(
            active=active,
            show=tuple(flags[n] for n, _ in reply["flag"]),
            fields={
                subject.fields[n].name: _typed(value, subject.fields[n].vtype)
                for n, (value,) in reply["field"]
                if subject.fields[n].owner in (ROOT, *active)
            },
            timers={t.transition: left[n] for n, t in enumerate(subject.timers) if n in left},
            named_timers={timer.key: left[n] for n, timer in named if n in left},
            stack=tuple(subject.states[n] for n, _ in reply["covered"]),
            next_due=due if isinstance(due, int | float) else None,
        )

    def take_log(self) -> list[log.Entry]:
        entries, self.dropped, self.skipped = list(self.log), 0, 0
        self.log.clear()
        return entries

    def take_output(self) -> str:
        """The end of what the user's code has printed since this was last called."""
        return self._process.take_output()

    def _encode(self, value: Value, vtype: ValueType, owner: str) -> str:
        if isinstance(value, Expression):
            return f"x {list(self.subject.expressions).index(value):x}"
        fits = (
            vtype.kind.is_text if isinstance(value, str) else value is None or vtype.kind.is_number
        )
        if not fits or isinstance(value, bytes | Address):
            raise MachineError(f"`{owner}` needs {vtype.kind.value} here")
        return encode(value)

    def _ask(self, request: str) -> _Reply:
        reply = defaultdict(list)
        try:
            for word, digits, *rest in self._process.ask(request):
                number, values = int(digits), [decode(each) for each in rest]
                if word in ("entered", "took", "called", "fault", "broken"):
                    self.frame = int(rest[0][1:])
                    self.dropped += len(self.log) == MAX_LOG
                    self.log.append(self._entry(word, number, values[1:]))
                elif word == "saw":
                    self._saw(number, values[1])
                else:
                    reply[word].append((number, values))
        except (ValueError, LookupError) as error:
            raise MachineError("the machine's code has damaged the program's memory") from error
        self.frame = int(rest[0][1:])
        self.dropped += reply["dropped"][0][0]
        self.skipped += reply["skipped"][0][0]
        return reply

    def _saw(self, number: int, value: Value) -> None:
        call, field = self.log[-1], self.subject.fields[number]
        if isinstance(call, log.Called):
            self.log[-1] = replace(
                call, fields={**call.fields, field.name: _typed(value, field.vtype)}
            )

    def _argument(self, value: Value, vtype: ValueType) -> Value:
        owner = event_type_owner(self.subject.machine, vtype)
        events = [event.name for event in owner.events] if owner else []
        if isinstance(value, str) and value in events:
            return EventType(events.index(value), value)
        return _typed(value, vtype)

    def _entry(self, word: str, number: int, values: list[Value]) -> log.Entry:
        subject = self.subject
        if word == "entered":
            self.entered.add(subject.states[number])
            return log.Entered(self.frame, subject.states[number])
        if word == "took":
            self.taken.add(number)
            return log.Took(self.frame, subject.machine.transitions[number])
        if word == "called" and (extern := number - len(subject.machine.calls)) >= 0:
            return log.Called(self.frame, subject.traced[extern], tuple(values))
        if word == "called":
            name = subject.machine.calls[number].name
            arguments = tuple(map(self._argument, values, subject.arguments[name]))
            members = zip(subject.members_of(name), values[len(arguments) :], strict=False)
            return log.Called(self.frame, name, arguments, tuple(members))
        if word == "fault":
            child = subject.members[cast(int, values[0])].path
            return log.Faulted(self.frame, log.FAULTS[number], child)
        return log.Broke(self.frame, subject.invariants[number][1])


def _typed(value: Value, vtype: ValueType) -> Value:
    return bool(value) if vtype.kind is Kind.BOOL else value
