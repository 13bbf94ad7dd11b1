"""Every name in the generated C."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable
from functools import cache

from statec.model.machine import ROOT, Trigger
from statec.syntax.c_words import free_name, pascal, words

# Public functions that step aside like private ones, since a spec for 0.1.0 may use their names.
YIELDING = ("stack_at", "is_covered")


@cache
def snake(name: str) -> str:
    return "_".join(words(name)).lower()


@cache
def _prefixed(prefix: str, parts: tuple[str, ...]) -> str:
    return "_".join((prefix, *(snake(part) for part in parts if part != ROOT)))


def numbered(role: str, place: int) -> str:
    """timer, timer2, timer3: the first keeps its name when a second is added."""
    return f"{role}{place + 1}" if place else role


class Names:
    """Public names follow from the spec alone. A private one gets `_` appended if it is `taken`."""

    def __init__(
        self, machine_name: str, taken: Collection[str] = (), functions: Iterable[str] = ()
    ) -> None:
        self._prefix = snake(machine_name)
        self._taken = set(taken)
        self._renamed = {
            name: self.free(name) for name in (f"{self._prefix}_{word}" for word in YIELDING)
        }
        self._taken.update(self._renamed.values())
        self._functions = {}
        for name in functions:  # the spec's functions get their names before the generator's
            self._functions[name] = self.helper(name)
            self._taken.add(self._functions[name])
        self.type = pascal(machine_name)
        self.state_type = f"{self.type}State"
        self.event_type = f"{self.type}Event"
        self.event_kind_type = f"{self.type}EventType"
        self.no_state = self.constant("no_state")
        self.num_states = self.constant("num_states")
        self.num_events = self.constant("num_events")
        self.include_guard = f"STATEC_{self.constant('h')}"

    def function(self, *parts: str) -> str:
        name = _prefixed(self._prefix, parts)
        return self._renamed.get(name, name)

    def constant(self, *parts: str) -> str:
        return _prefixed(self._prefix, parts).upper()

    def state(self, name: str) -> str:
        """The enumerator. The machine itself is NO_STATE, which comes before all that it holds."""
        return self.constant("state", name) if name != ROOT else self.no_state

    def event(self, name: str) -> str:
        return self.constant("event", name)

    def signal(self, trigger: Trigger, subject: str) -> str:
        """The enumerator of an event, a `done` or a `changed`."""
        if trigger is Trigger.ON:
            return self.event(subject)
        return self.private_constant(trigger.value, subject)

    def event_function(self, name: str) -> str:
        return self.function("on", name)

    def host_function(self, name: str) -> str:
        return self.function("host", name)

    def setter(self, field: str) -> str:
        return self.function("set", field)

    def helper(self, *parts: str) -> str:
        """A static function. Each kind starts with a word of its own, so that no two can clash."""
        return self.free(self.function(*parts))

    def spec_function(self, name: str) -> str:
        return self._functions[name]

    def member(self, state: str) -> str:
        """A private member that is named after a state."""
        name = snake(state)
        return self.free(name if name[:1].isalpha() else f"state{name}")

    def private_constant(self, *parts: str) -> str:
        return self.free(self.constant(*parts))

    def private_type(self, suffix: str) -> str:
        return self.free(self.type + suffix)

    def state_local(self, role: str, state: str) -> str:
        """A local that belongs to one state's code."""
        return self.free(f"{role}_{snake(state)}".rstrip("_"))

    def free(self, name: str, also_taken: Container[str] = ()) -> str:
        """A name for a local or a member that hides nothing of the user's."""
        return free_name(name, self._taken, also_taken)
