"""Orders the functions of a source file, and leaves out the static ones that nothing calls."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from statec.cgen.tree import Function


def definitions(
    public: Sequence[Function],
    static: Mapping[str, Callable[[], Function]],
    also: Iterable[str] = (),
) -> list[Function]:
    """Builds each static function when a call first reaches it, and puts it before its callers."""
    built: dict[str, Function] = {}
    pending = [*also, *(name for function in public for name in function.calls)]
    while pending:
        if (name := pending.pop()) not in built:
            built[name] = static[name]()
            pending += built[name].calls

    places = {name: place for place, name in enumerate(static)}
    ordered: dict[str, Function] = {}
    pending = sorted(built, key=places.__getitem__, reverse=True)
    while pending:
        function = built[pending[-1]]
        if missing := [name for name in function.calls if name not in ordered]:
            pending += sorted(missing, key=places.__getitem__, reverse=True)
        else:
            ordered.setdefault(pending.pop(), function)
    return [*ordered.values(), *public]
