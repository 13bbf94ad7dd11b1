"""Runs the passes that expand a spec: files, templates, merging, then the names in moved text."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from statec.diagnostics import Source, Span, SpecError
from statec.expand.captures import avoid_captures
from statec.expand.files import File, Loader, read_files
from statec.expand.keys import CHILD_KEYS, entries_of, scalars_in, value_of, written_states
from statec.expand.limits import SizeChecker
from statec.expand.merge import Merger
from statec.expand.origins import Origin
from statec.expand.references import spell_references
from statec.expand.scopes import StatePath
from statec.expand.templates import Instantiator, Template, read_templates
from statec.expand.unused import drop_unused
from statec.syntax.problems import Problems
from statec.syntax.tree_reader import TreeReader
from statec.syntax.yaml_nodes import Mapping, Node

_REUSE_KEYS = frozenset(
    ("extends", "abstract", "templates", "use", "replace", "sequence", "repeat")
)


@dataclass(frozen=True)
class Expansion:
    top: Node
    files: list[File]  # the spec's own is last
    types: frozenset[str] = frozenset()
    templates: dict[str, Template] = field(default_factory=dict)
    origins: dict[StatePath, Origin] = field(default_factory=dict)

    @property
    def bases(self) -> set[str]:
        """The paths of the libraries and abstract files that the spec extends."""
        return {f.source.path for f in self.files[:-1] if f.is_abstract or f.is_library}

    @property
    def is_library(self) -> bool:
        has_states = not entries_of(self.top).keys().isdisjoint(CHILD_KEYS)
        shares = (entries_of(f.top).keys() & {"templates", "functions"} for f in self.files)
        return not has_states and any(shares)

    @property
    def is_machine(self) -> bool:
        return not self.files[-1].is_abstract and not self.is_library

    def drop_unused(self, is_wanted: Callable[[Span], bool]) -> None:
        """`is_wanted` is true for a declaration that the host needs."""
        if (bases := self.bases) and self.is_machine and isinstance(self.top, Mapping):
            drop_unused(self.top, lambda s: s.source.path in bases and not is_wanted(s), self.types)


def expand(source: Source, top: Node, load: Loader, problems: Problems) -> Expansion:
    """Raises SpecError after any mistake, so that the model does not report its consequences."""
    if all(_REUSE_KEYS.isdisjoint(entries_of(state)) for state in written_states(top)):
        return Expansion(top, [File(source, top, has_states=True, is_abstract=False)])
    tree, earlier = TreeReader(problems), len(problems.errors)

    def stop_after_errors() -> None:
        if len(problems.errors) > earlier:
            problems.raise_errors()

    try:
        files = read_files(source, top, load, tree)
        stop_after_errors()
        tops = [file.top for file in files]
        types = frozenset(s.text for each in tops for s in scalars_in(value_of(each, "types")))
        templates = read_templates(tops, tree)
        stop_after_errors()
        sizes = SizeChecker(templates, tree)
        used = sizes.check(tops)
        unused = [t for n, t in templates.items() if n not in used and t.name.span.source == source]
        for template in unused:
            sizes.check_unused(template)
        stop_after_errors()
        merger = Merger(Instantiator(templates, tree), tree, types)
        merged = merger.machine(tops)
        stop_after_errors()
        spell_references(merged)
        avoid_captures(merged, types, problems)
    except SpecError as error:
        raise SpecError([*problems.errors, *error.diagnostics]) from None
    for template in unused:
        message = f"the template `{template.name.text}` is never used"
        problems.warning("unused", template.name.span, message, "remove it")
    origins = {place.path: origin for place, origin in merger.origins.items()}
    return Expansion(merged, files, types, templates, origins)
