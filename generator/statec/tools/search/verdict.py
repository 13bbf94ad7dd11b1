"""Says how far a search went without a counterexample: what it tried, and what it did not."""

from __future__ import annotations

import itertools
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from statec.diagnostics import Diagnostic
from statec.model.machine import ROOT, Trigger
from statec.syntax.problems import counted
from statec.tools.family import states_exempt_from_coverage, transitions_exempt_from_coverage
from statec.tools.harness.value_types import Field
from statec.tools.harness.values import value_text
from statec.tools.one_line import transition_text
from statec.tools.scenario.times import time_text
from statec.tools.search.blind_spots import (
    filled_by_calls,
    named,
    not_compared,
    not_followed,
    outside_values,
    unfollowed_writes,
)
from statec.tools.search.checker import SearchReport
from statec.tools.search.domains import Domain, are_numbers
from statec.tools.search.engine import Counts, End
from statec.tools.search.input_readers import unsent_events
from statec.tools.search.problem import ActionKind, HostValue, Input, Problem
from statec.tools.search.unchosen import reads_outside, unchosen_by_state
from statec.tools.spec_code import root_of

_WIDTH = 100
_LABEL = 15
_MOST_TIMERS = 8  # to name
_WIDE_SPREAD = 100  # of a data field, for it to be blamed for a bound


def verdict_lines(
    report: SearchReport, renamed: Mapping[str, str] | None = None, shared: Sequence[str] = ()
) -> Iterator[str]:
    """The sections of a verdict.

    `renamed` maps old names of fields to new ones. `shared` lists the files that both versions took
    from the disk.
    """
    problem = report.problem
    yield from section("search", [_extent(report), *_growth(report), *_widened(report)])
    yield from section("timers", _overlaps(report))
    yield from tried_lines(report)
    if len(problem.versions) > 1:
        renames = (*problem.renames.items(), *(renamed or {}).items())
        files = [f"older versions of {named(shared)}: those on disk were used"] if shared else []
        yield from section("renamed", (f"{old} -> {new}" for old, new in renames))
        yield from section("not compared", [*not_compared(problem), *files])


def tried_lines(report: SearchReport) -> Iterator[str]:
    yield from section("tried", _tried(report.problem))
    yield from section("not tried", _not_tried(report))
    yield from section("not followed", not_followed(report.problem))


def goals_texts(report: SearchReport) -> Iterator[str]:
    """What became of `can_reach`, in a search that found no trap."""
    problem, goals = report.problem, report.problem.goals
    rested = {ROOT, *(problem.subjects[0].states[number] for number in report.reached.rested)}
    met = [(n, goal.state) for n, (state, goal) in enumerate(problem.goals) if state.name in rested]
    if report.coarse and report.is_finished_coarsely:
        coarse = report.coarse[1]
        doubts = coarse.undecided | report.result.undecided
        searched = {ROOT, *(problem.subjects[0].states[number] for number in coarse.rested)}
        held = [(n, name) for n, name in met if n not in doubts and goals[n][0].name in searched]
        if held:
            step = _resolution(report.coarse[0])
            yield f"`can_reach` held with multiples of {step} ({named(name for _, name in held)})"
        met = [each for each in met if each not in held]
    if decided := named(name for n, name in met if n not in report.result.undecided):
        step = f" with multiples of {_resolution(problem)}" * bool(problem.timing.resolution)
        yield f"`can_reach` {'held' + step if report.is_finished else 'is undecided'} ({decided})"
    if undecided := named(name for n, name in met if n in report.result.undecided):
        entered = {problem.subjects[0].states[number] for number in (0, *report.result.entered)}
        sources = (own for state, own in unchosen_by_state(problem).items() if state in entered)
        names = named(itertools.chain(*sources))
        yield f"`can_reach` is undecided ({undecided}), since a way there may depend on {names}"
    if missed := named(state.name for state, _ in problem.goals if state.name not in rested):
        yield f"`can_reach` was never checked (of {missed})"


def invariants_text(report: SearchReport) -> str:
    """What became of the invariants. One is checked only if its state is active between steps."""
    subject = report.problem.subjects[0]
    rested = {subject.states[number] for number in report.reached.rested}
    rested |= {ROOT} if rested else set()
    missed = [
        state.name or "the machine" for state, _ in subject.invariants if state.name not in rested
    ]
    held = len(subject.invariants) - len(missed)
    texts = [f"{counted(held, 'invariant')} held"] if held else []
    if missed:
        verb = "was" if len(missed) == 1 else "were"
        texts.append(
            f"{counted(len(missed), 'invariant')} {verb} never checked (of {named(missed)})"
        )
    return "; ".join(texts) or "it has no invariants"


def section(label: str, texts: Iterable[str]) -> Iterator[str]:
    wrapper = textwrap.TextWrapper(_WIDTH - _LABEL, subsequent_indent="  ", break_on_hyphens=False)
    lines = (line for text in texts for line in wrapper.wrap(text))
    for index, line in enumerate(lines):
        yield f"{'' if index else f'{label}:':>{_LABEL}} {line}"


def _extent(report: SearchReport) -> str:
    counts, bounds, end = report.result.counts, report.bounds, report.result.end
    work = _work(counts)
    if end is End.FINISHED and (writes := unfollowed_writes(report.problem)):
        return f"incomplete after {work}: it does not follow the machine's writes to {writes}"
    if end is End.FINISHED and report.problem.timing.resolution:
        return f"finished after {work}, with frames in multiples of {_resolution(report.problem)}"
    if end is End.FINISHED and _all_values(report):
        scope = " that `ranges` allows" * any(c.has_range for c in _choices(report.problem))
        return f"finished after {work}, for all values{scope}"
    if end is End.FINISHED:
        return f"finished after {work}: these values reach no others"
    bound = {
        End.STATES: f"--max-states {bounds.states}",
        End.MEMORY: f"--max-memory {bounds.megabytes}",
        End.TIME: f"--max-seconds {bounds.seconds:g}",
    }
    extent = _depth_text(counts.depth, "with these values ")
    return f"stopped at its bound ({bound[end or End.TIME]}), after {work}: {extent}"


def _depth_text(depth: int, condition: str = "") -> str:
    if depth < 2:
        return "it did not get through the runs of one step"
    return f"{condition}it covered the runs of fewer than {depth:,} steps"


def _all_values(report: SearchReport) -> bool:
    """Whether every value that the host can give was tried."""
    problem = report.problem
    choices = [choice for choice in _choices(problem) if choice.domain]
    given = {each.field for version in problem.versions for each in version.given}
    fields = (f for subject in problem.subjects for f in subject.fields)
    return (
        bool(choices)
        and all(choice.is_complete for choice in choices)
        and not any(_fixed_inputs(problem, fields))
        and not any(map(reads_outside, problem.versions))
        and not (
            given or problem.timing.frames or problem.unrun_phases or report.result.chosen_results
        )
    )


def _widened(report: SearchReport) -> Iterator[str]:
    if report.widened:
        wider, result = report.widened
        pairs = zip(_choices(report.problem), _choices(wider), strict=True)
        names = named(new.name for old, new in pairs if old.domain != new.domain)
        extent = _depth_text(result.counts.depth)
        yield f"with more values of {names}, a second search stopped at its bound: {extent}"


def _growth(report: SearchReport) -> Iterator[str]:
    """Names the fields whose many values most likely kept the search from finishing."""
    subject = report.problem.subjects[0]
    timers = {t.timer for t in subject.machine.transitions}
    spreads = [
        (most - least, subject.fields[number].name, least, most)
        for number, (least, most) in report.result.spreads.items()
        if most - least >= _WIDE_SPREAD and subject.fields[number].name not in timers
    ]
    for _, name, least, most in sorted(spreads, reverse=True)[:3]:
        span = f"from {value_text(least)} to {value_text(most)}"
        yield f"{name} went {span}, and each value is another configuration: a limit on it may help"


def extent_words(report: SearchReport) -> str:
    """What follows "no fault found" or "no difference found"."""
    if report.coarse and report.is_finished_coarsely:
        frames = f"frames in multiples of {_resolution(report.coarse[0])}"
        return f" with {frames}, and none so far with others"
    words = "" if report.is_finished else " so far"
    if report.problem.timing.resolution:
        words += f" with frames in multiples of {_resolution(report.problem)}"
    return words


def _resolution(problem: Problem) -> str:
    return time_text(problem.timing.resolution, problem.clock)


def _overlaps(report: SearchReport) -> Iterator[str]:
    """Names the timers that kept the search from finishing, and says what coarser frames gave."""
    problem, subject = report.problem, report.problem.subjects[0]
    is_fixed = problem.timing.is_fixed
    if not report.coarse and (is_fixed or not report.result.overlaps or any(_growth(report))):
        return
    timed = (timer.transition for timer in subject.timers)
    names = [t.timer or f"{t.source or 'the machine'} ({t.label})" for t in timed]
    names += (timer.key for timer in subject.named_timers)
    overlapping = [*dict.fromkeys(names[number] for number in report.result.overlaps)]
    more = len(overlapping) - _MOST_TIMERS
    listed = named(overlapping[:_MOST_TIMERS]) + (f" and {more} more" if more > 0 else "")
    yield f"{listed} overlap, and each offset between them is another configuration"
    if not report.coarse:
        if problem.timing.resolution:
            yield "a longer --resolution leaves fewer offsets"
        else:
            yield "--resolution TIME leaves fewer offsets, but no coarser search finished in time"
        return
    coarse, result = report.coarse
    step, end = _resolution(coarse), "finished" if report.is_finished_coarsely else "ended"
    yield (
        f"a second search, with each frame rounded to a multiple of {step}, {end} after "
        f"{_work(result.counts)}; --resolution {step} runs it alone"
    )
    if doubts := named(problem.goals[n][1].state for n in sorted(result.undecided)):
        yield f"it met a point with no way to {doubts}, but what it left out may give one"


def _work(counts: Counts) -> str:
    return f"{counts.states:,} configurations and {counts.steps:,} steps"


def _choices(problem: Problem) -> Iterator[HostValue]:
    yield from problem.inputs
    yield from (p for a in problem.actions if a.kind is not ActionKind.SETTER for p in a.parameters)
    yield from (replace(call, name=f"{name}()") for name, call in problem.calls.items())


def _is_varied(choice: HostValue) -> bool:
    return len(choice.domain) > 1 or any(isinstance(v, int | float) for v in choice.domain)


def _tried(problem: Problem) -> Iterator[str]:
    for label, kind in (("events", ActionKind.EVENT), ("phases", ActionKind.PHASE)):
        if steps := named(a.name for a in problem.actions if a.kind is kind):
            yield f"{label}: {steps}"
    yield from (f"{name}: {text}" for name, text in host_values_text(problem).items())
    yield from (f"{a.field}: {value_text(a.value)}" for a in problem.versions[-1].given)
    yield f"frames: {_frames(problem)}"


def host_values_text(problem: Problem) -> dict[str, str]:
    texts = {}
    for choice in filter(_is_varied, _choices(problem)):
        is_left = isinstance(choice, Input) and choice.starts_apart
        defaults = ", and each version's own default" if is_left else ""
        texts[choice.name] = f"{_values(choice.domain, choice.enumerators)}{defaults}"
    return texts


def _frames(problem: Problem) -> str:
    timing = problem.timing
    lengths = {timing.short_frame, *(t for t in timing.frames if isinstance(t, int | float))}
    plain = named(time_text(timing.nearest_frame(t), problem.clock) for t in sorted(lengths))
    timers = (timer for subject in problem.subjects for timer in timing.countdowns(subject))
    if timing.is_fixed or all(in_frames for in_frames, _ in timers):
        return plain
    rounded = f"; each rounded to a multiple of {_resolution(problem)}" * bool(timing.resolution)
    low, high = (time_text(end, problem.clock) for end in timing.frame_limits)
    jumps = f"{low}, and frames that end at or near each deadline"
    jumps += f", up to {high}" if timing.has_frame_limits else ""
    return f"{plain}; while a timer runs, {'also ' * bool(timing.frames)}{jumps}{rounded}"


def _values(domain: Domain, names: Mapping[int | float, str]) -> str:
    """The values as a list, in which consecutive integers are written as a range."""
    numbers = sorted(value for value in domain if isinstance(value, int | float))
    if not numbers:
        return ", ".join(map(value_text, domain))
    if names or any(type(number) is not int for number in numbers):
        return ", ".join(names.get(number) or value_text(number) for number in numbers)
    groups = itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in group] for _, group in groups)
    return ", ".join(f"{r[0]}..{r[-1]}" if len(r) > 2 else ", ".join(map(str, r)) for r in runs)


def _not_tried(report: SearchReport) -> Iterator[str]:
    problem = report.problem
    kinds = {type(v) for choice in _choices(problem) if _is_varied(choice) for v in choice.domain}
    numeric = (c for c in _choices(problem) if set(map(type, c.domain)) - {bool, str, type(None)})
    others = ["other numbers"] * any(c.has_range or not c.is_complete for c in numeric)
    others += ["NaN and infinity"] * any(issubclass(kind, float) for kind in kinds)
    others += ["other text"] * (str in kinds)
    yield named([*others, "other frame lengths", "a second start"])
    settled = {
        n for v in problem.versions for n in (*v.outside_fields, *(each.field for each in v.given))
    }
    fields = [f for subject in problem.subjects for f in subject.fields if f.name not in settled]
    fixed = [*_fixed_inputs(problem, fields)]
    fixed += [c.name for c in _choices(problem) if c.domain and not _is_varied(c)]
    if fixed:
        yield f"pointers, text and structs ({named(fixed)})"
    if phases := named(problem.unrun_phases):
        yield f"phases that need a real pointer ({phases})"
    if events := named(name for machine in problem.machines for name in unsent_events(machine)):
        yield f"events that no parent sends ({events})"
    if data := named(f.name.partition("[")[0] for f in fields if f.group == "data"):
        yield f"data set by the host ({data})"
    if outside := outside_values(problem):
        yield f"changes from outside to {outside}"
    if filled := filled_by_calls(problem):
        yield f"what a call writes through a pointer ({filled})"
    plans = (plan for subject in problem.subjects for plan in subject.plan.family)
    if any(p.needs.queue and p.machine.events and p.machine.calls for p in plans):
        yield "events sent from inside a call"
    if most := report.result.chosen_results:
        yield f"every result of the calls after the first {most} in a step"
    if report.result.counts.dead_ends:
        allowed = " or ".join(report.bounds.allowed)
        fault = (
            f"{allowed}, which --allow excuses" if allowed else "a fault that both versions raise"
        )
        yield f"what follows {fault}"


def _fixed_inputs(problem: Problem, fields: Iterable[Field]) -> Iterator[str]:
    """The inputs that were never varied because they are not numbers, without their members."""
    varied = {each.name for each in problem.inputs}
    for field in fields:
        is_fixed = field.group == "input" and field.name not in varied
        part = field.name.removeprefix(root_of(field.name, *problem.machines))
        if is_fixed and not are_numbers([field.vtype]) and "." not in part:
            is_partly = any(name.startswith(f"{field.name}.") for name in varied)
            yield f"the rest of {field.name}" if is_partly else field.name


def unreached(report: SearchReport) -> Iterator[Diagnostic]:
    """Warns of what was missed, but not of anything inside a state that was missed."""
    result, subject = report.reached, report.problem.subjects[0]
    entered = {subject.states[number] for number in (0, *result.entered)}
    entered |= states_exempt_from_coverage(subject.plan.machine)
    taken = transitions_exempt_from_coverage(subject.plan.machine).union(result.taken)
    # A child's own search covers what needs an event that no parent sends.
    machine, unsent = subject.machine, set(unsent_events(subject.machine))
    events = (t for t in machine.transitions if t.trigger is Trigger.ON)
    taken |= (unused := {t.number for t in events if unsent.issuperset(t.subjects)})
    ways_in = defaultdict(list)
    for t in machine.transitions:
        for name in {name for target in t.targets for name in machine.lineage(target)}:
            if name not in machine.lineage(t.source):
                ways_in[name].append(t.number)
    when = "with the values tried" if report.is_finished else "before the search stopped"
    for name, state in subject.machine.states.items():
        if name in entered:
            for t in (t for t in state.transitions if t.number not in taken):
                message = f"{transition_text(t)} was never taken {when}"
                yield Diagnostic(t.span, message, severity="warning", name="not-reached")
        elif state.parent in entered and not (ways_in[name] and unused.issuperset(ways_in[name])):
            message = f"{name} was never entered {when}"
            yield Diagnostic(state.span, message, severity="warning", name="not-reached")
