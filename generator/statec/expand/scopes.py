"""Where the names in a piece of text are looked up, once it has been moved to another state."""

from __future__ import annotations

from dataclasses import dataclass

from statec.diagnostics import Span

StatePath = tuple[str, ...]


@dataclass(eq=False)
class StateRef:
    """A state, by its parent and name. A step's name is set after its templates are expanded."""

    parent: StateRef | None = None
    name: str = ""

    @property
    def path(self) -> StatePath:
        return (*self.parent.path, self.name) if self.parent else ()


@dataclass(frozen=True, eq=False)
class LookupScope:
    """The state in which a piece of text was written."""

    place: StateRef
    use: Span | None = None  # for an argument: names that this `use` adds are skipped

    def is_from_template(self, span: Span) -> bool:
        """Whether the text at `span` came from the template of this `use`."""
        return any(place is self.use for place, _ in span.source.via)
