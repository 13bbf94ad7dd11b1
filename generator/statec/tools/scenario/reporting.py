"""Shows the results of scenarios to a person."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator

from statec.diagnostics import SpecError
from statec.report import print_diagnostics, render_diagnostic
from statec.syntax.problems import counted
from statec.tools.one_line import transition_text
from statec.tools.scenario.runner import Outcome
from statec.tools.scenario.suite import Suite

_OUTPUT_LINES = 10
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def print_suite(suite: Suite, *, with_coverage: bool) -> None:
    if isinstance(suite.error, SpecError):
        print_diagnostics(suite.error.diagnostics)
    elif suite.error:
        _print(f"statec: error: {suite.error}\n")
    for outcome in suite.failed:
        _print(failure_text(outcome) + "\n")
    # What a failed scenario would have reached is not known.
    if with_coverage and suite.outcomes and not suite.failed:
        missed = [
            each for part in suite.coverage for each in part.allowances.remaining(part.missed)
        ]
        print_diagnostics(sorted(missed, key=lambda each: each.span.start))
    print(f"{suite.spec}: {_summary(suite, with_coverage)}", flush=True)


def without_controls(text: str) -> str:
    """What a machine printed may hold characters that a terminal obeys, or that XML forbids."""
    return _CONTROL.sub("?", text)


def _print(text: str) -> None:
    print(without_controls(text), file=sys.stderr)


def _summary(suite: Suite, with_coverage: bool) -> str:
    if not suite.outcomes and suite.skipped:
        return f"{counted(suite.skipped, 'scenario')} skipped"
    if not suite.outcomes:
        return "could not run" if suite.error else "no scenarios"
    text = f"{len(suite.outcomes) - len(suite.failed)} passed"
    text += f", {len(suite.failed)} failed" if suite.failed else ""
    parts = (f"{part.reached}/{part.total} {part.noun}" for part in suite.coverage)
    return f"{text}; reached {', '.join(parts)}" if with_coverage else text


def failure_text(outcome: Outcome) -> str:
    lines = []
    for failure in outcome.failures:
        lines.append(render_diagnostic(failure.diagnostic))
        if failure.expected is not None:
            lines += [f"    expected: {failure.expected}", f"      actual: {failure.actual}"]
    lines.append(f"    scenario: {outcome.scenario.name} (after {counted(outcome.frame, 'frame')})")
    lines += _labelled("transitions", list(_moves(outcome)) or ["none"])
    lines += _labelled("printed", outcome.output.splitlines()[-_OUTPUT_LINES:])
    return "\n".join(lines)


def _labelled(label: str, lines: Iterable[str]) -> Iterator[str]:
    return (f"{'' if i else label + ':':>13} {line}" for i, line in enumerate(lines))


def _moves(outcome: Outcome) -> Iterator[str]:
    if outcome.earlier_moves:
        yield "..."
    for move in outcome.moves:
        transition = move.took.transition
        times = f", {move.times} times" if move.times > 1 else ""
        place = f"{transition.span.source.path}:{transition.span.line}"
        yield f"frame {move.took.frame}: {transition_text(transition)}{times}  [{place}]"


def shortfalls(suite: Suite, percent: float) -> list[str]:
    return [
        f"scenarios reach {part.reached} of {part.total} {part.noun}, less than {percent:g}%"
        for part in suite.coverage
        if part.is_below(percent)
    ]
