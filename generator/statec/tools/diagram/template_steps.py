"""Shows a step that uses a template as it was written, and not as the template's contents."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from statec.diagnostics import Span
from statec.model.machine import Actions, State, Transition


class WrittenStep(NamedTuple):
    uses: tuple[str, ...]  # such as `Line("You", "No.")`
    own: State  # without the code, data and transitions that the templates give it
    then: Actions  # of the `do` steps that follow, which are part of a template's transition


def as_written(step: State) -> WrittenStep:
    """A step that itself comes from a template is left whole, since it has no text of its own."""
    if step.span.source.via:
        return WrittenStep((), step, ())

    def kept(actions: Actions) -> Actions:
        return tuple(action for action in actions if not _use_of(action.span))

    uses = sorted(filter(None, map(_use_of, _spans(step))), key=lambda span: span.start)
    hidden = [t for t in step.transitions if _use_of(t.span) and _use_of((t.guard or t).span)]
    # The step's own actions can stand for what follows it only if every way out has the same.
    if len({tuple(action.span for action in kept(t.actions)) for t in _ways_out(hidden)}) > 1:
        return WrittenStep((), step, ())
    own = replace(
        step,
        enter=kept(step.enter),
        resume=kept(step.resume),
        update=kept(step.update),
        exit=kept(step.exit),
        phases={name: kept(actions) for name, actions in step.phases.items()},
        data=tuple(field for field in step.data if not _use_of(field.span)),
        transitions=tuple(t for t in step.transitions if t not in hidden),
    )
    then = next((kept(t.actions) for t in _ways_out(hidden)), ())
    return WrittenStep(tuple(dict.fromkeys(map(_text, uses))), own, then)


def _ways_out(transitions: list[Transition]) -> Iterator[Transition]:
    return (t for t in transitions if t.targets)


def _spans(step: State) -> Iterator[Span]:
    for actions in (step.enter, step.resume, step.update, step.exit, *step.phases.values()):
        yield from (action.span for action in actions)
    yield from (field.span for field in step.data)
    yield from (t.span for t in step.transitions)


def _use_of(span: Span) -> Span | None:
    """The outermost use of a template that led to this text."""
    return next((place for place in span.with_uses()[1:] if not place.source.via), None)


def _text(use: Span) -> str:
    text = use.source.text.split("\n")[use.line - 1][use.column - 1 :][: use.length]
    text = text[1:].removesuffix(text[0]) if text[0] in "'\"" else text
    return text + " …" * (text.count("(") > text.count(")"))  # it goes on in the next line
