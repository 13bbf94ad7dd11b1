"""What random code may use at one place in a chart."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from behaviour.chart import Code, Field

COUNT = Field("count")


@dataclass(frozen=True)
class Scope:
    fields: dict = field(default_factory=lambda: {COUNT.name: COUNT})  # those that code writes
    timers: dict = field(default_factory=dict)
    arguments: tuple = ()  # ints that an event, a phase or a function brings
    may_call_back: bool = True
    may_read_stack: bool = True

    def inside(self, state):
        """The state's own names hide the outer ones."""
        return self.with_fields(state.data).but(timers=self.timers | _by_name(state.timers))

    def hiding(self, state):
        """Less the names that the state declares again."""
        own = _by_name(state.data + state.timers)
        return self.but(
            fields={name: each for name, each in self.fields.items() if name not in own},
            timers={name: each for name, each in self.timers.items() if name not in own},
        )

    def with_fields(self, fields):
        return self.but(fields=self.fields | _by_name(fields))

    def with_parameters(self, names):
        """Those of a phase or a function."""
        return self.but(arguments=tuple(map(_parameter, names)))

    def but(self, **changes):
        return replace(self, **changes)


def _by_name(items):
    return {item.name: item for item in items}


def _parameter(name):
    return Code(name, lambda m: m.arguments[name])
