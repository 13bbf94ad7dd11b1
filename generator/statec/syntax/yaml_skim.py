"""Lists a file's keys with libyaml, so that a huge file is refused without building its tree."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import yaml


def skim_keys(text: str, deepest: int) -> Iterator[tuple[list[str], int]]:
    """Each key's path from the top, where a list's item is "", and the key's offset.

    It stops at a syntax error or past `deepest` levels, and yields nothing if PyYAML was built
    without libyaml. The full reading finds whatever is missed here.
    """
    if not yaml.__with_libyaml__:
        return
    path: list[str] = []
    wants_key: list[bool | None] = [None]  # for each open collection; None in a list
    with suppress(yaml.YAMLError):
        for event in iter(yaml.CBaseLoader(text).get_event, None):
            kind = type(event)
            if kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                path.pop()
                wants_key.pop()
            elif wants_key[-1]:
                if not isinstance(event, yaml.ScalarEvent) or not event.start_mark:
                    return
                path[-1], wants_key[-1] = event.value, False
                yield path, event.start_mark.index
            else:
                if wants_key[-1] is False:
                    wants_key[-1] = True
                if kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                    path.append("")
                    wants_key.append(kind is yaml.MappingStartEvent or None)
                    if len(path) > deepest:
                        return
