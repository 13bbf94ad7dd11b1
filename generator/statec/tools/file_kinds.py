"""Tells specs and scenarios from a project's other YAML and JSON, even if they have mistakes."""

from __future__ import annotations

import json
import re
from pathlib import Path

import yaml

from statec.diagnostics import SpecError
from statec.output import current_bytes
from statec.syntax.keys import MACHINE_KEYS, STATE_KEYS, STEP_KEYS
from statec.syntax.problems import nearest
from statec.syntax.source import MAX_BYTES, decode_source

_ENOUGH_YAML = 30_000  # characters; PyYAML would spend seconds on a large file of data
_STATE_LISTS = ("states", "regions")


def text_of(path: Path) -> str:
    """A file's text, for telling its kind. It never fails, even for a large or garbled file."""
    data = (current_bytes(path) or b"")[:MAX_BYTES]
    try:
        return decode_source(str(path), data).text
    except SpecError:
        return data.replace(b"\0", b"").decode("utf-8-sig", "replace")


def looks_like_spec(text: str) -> bool:
    if re.search(r"^states:", text, re.MULTILINE):
        return True
    top = _top_level(text)
    if top is None:
        if re.search(r"^extends:.*\.ya?ml\b", text, re.M):
            return True
        if re.search(r"^machine:", text, re.M) and re.search(r"^stat\w{,3}:", text, re.M | re.I):
            return True
        return bool(re.search(r"""^regions:|\btransitions["']?:""", text, re.M))
    meant = {nearest(key, MACHINE_KEYS): value for key, value in top.items()}
    foreign = sum(nearest(key, MACHINE_KEYS) is None for key in top)
    if foreign * 2 > len(top):
        return False
    if _looks_like_reuse(top):
        return True
    has_spec_keys = isinstance(top.get("machine"), str) or len(top.keys() & MACHINE_KEYS) >= 3
    has_states = "states" in meant or any(map(_looks_like_states, top.values()))
    return (
        any(_looks_like_states(meant.get(key)) for key in _STATE_LISTS)
        or (has_spec_keys and has_states)
        or any(_looks_like_states(value, ("transitions", "enter")) for value in top.values())
    )


def declares_states(text: str) -> bool:
    """Whether the whole text is a spec. A page that only quotes one does not count."""
    return any(
        key in (*_STATE_LISTS, "sequence", "extends", "templates") for key in _top_level(text) or ()
    )


def looks_like_scenarios(text: str) -> bool:
    return bool(re.search(r"^scenarios:", text, re.M)) or "scenarios" in (_top_level(text) or ())


def _looks_like_reuse(top: dict[str, object]) -> bool:
    """A spec whose states come from elsewhere, or a library."""
    steps, templates = top.get("sequence"), top.get("templates")
    has_steps = isinstance(steps, list) and any(
        isinstance(step, dict) and step and step.keys() <= STEP_KEYS.keys() for step in steps
    )
    has_base = re.search(r"\.(ya?ml|json)'?\]?$", str(top.get("extends")), re.I)
    is_own = len(top.keys() - MACHINE_KEYS) * 2 < len(top)
    return is_own and bool(has_steps or has_base or (templates and _looks_like_states(templates)))


def _looks_like_states(value: object, keys: tuple[str, ...] = ()) -> bool:
    """Whether it is a mapping of states. With `keys`, some state must have one of those keys."""
    if not isinstance(value, dict) or not value:
        return False
    if any(isinstance(s, dict) and s.keys() & (keys or STATE_KEYS) for s in value.values()):
        return True
    return not keys and all(state in (None, "", "~", "null", {}) for state in value.values())


def _top_level(text: str) -> dict[str, object] | None:
    """The top-level mapping, or None if the text is neither JSON nor YAML."""
    try:
        try:
            top = json.loads(text)
        except ValueError:
            start = text if len(text) < _ENOUGH_YAML else text[:_ENOUGH_YAML].rpartition("\n")[0]
            top = next(filter(None, yaml.load_all(start, yaml.BaseLoader)), None)
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    # A table of data has many keys, and a spec has few.
    return top if isinstance(top, dict) and len(top) <= 2 * len(MACHINE_KEYS) else {}
