"""A spec's YAML tree to a checked Machine."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import PurePath

from statec.diagnostics import Source, Span, in_order
from statec.expand.spec import Expansion
from statec.expand.unused import drop_transitions
from statec.model.allowances import AllowanceReader
from statec.model.children import ChildReader, check_children, declare_children
from statec.model.clock import read_clock
from statec.model.declarations import Declarations
from statec.model.functions import read_functions
from statec.model.machine import DEFAULT_CAPACITY, MAX_CAPACITY, Machine
from statec.model.names import SymbolTable
from statec.model.outline import Outline
from statec.model.ranges import read_ranges
from statec.model.saves import read_saving
from statec.model.shadowing import removable
from statec.model.state_symbols import named_timers
from statec.model.states import StateReader, find_phase
from statec.model.structure import check_structure
from statec.model.warnings import find_warnings
from statec.syntax.c_words import is_identifier, pascal
from statec.syntax.keys import MACHINE_KEYS, SYNONYMS
from statec.syntax.problems import Problems, quoted
from statec.syntax.tree_reader import Fields, TreeReader


def build_machine(spec: Expansion, problems: Problems, read_child: ChildReader) -> Machine:
    """Adds every independent mistake to `problems`. If there are any, the machine is partial."""
    earlier = list(problems.warnings)
    machine = _checked_machine(spec, problems, read_child)
    # Only a resolved machine shows what is overridden. Without that, more of a base may be unused.
    if (
        spec.is_machine
        and spec.bases
        and not problems.errors
        and (dead := removable(machine, spec.bases))
    ):
        drop_transitions(spec.top, (t.span for t in dead))
        problems.warnings = earlier
        machine = _checked_machine(spec, problems, read_child)
    return machine


def _checked_machine(spec: Expansion, problems: Problems, read_child: ChildReader) -> Machine:
    tree = TreeReader(problems)
    allowed = AllowanceReader(spec, tree)
    spec.drop_unused(lambda span: allowed.comments.covers("unused", span.start))
    fields = tree.fields(spec.top, "a spec", MACHINE_KEYS, SYNONYMS)
    if not spec.is_machine:  # what it lacks may come from the specs that extend it
        fields.is_complete = False
        problems.excused_nouns = ("name", "state", "event", "field", "timer", "phase", "type")
    sources = [file.source for file in reversed(spec.files)]
    machine = _machine(sources, fields, tree, allowed, read_child)
    if not spec.is_machine:
        problems.warnings.clear()
    elif not problems.errors:
        find_warnings(machine, problems)
    allowances = allowed.allowances(problems.warnings)
    problems.warnings = list(in_order(allowances.remaining(problems.warnings)))
    return replace(
        machine,
        warnings=tuple(problems.warnings),
        allowances=allowances,
        tree=spec.top,
        templates=spec.templates,
        origins=spec.origins,
    )


def _machine(
    sources: list[Source],
    fields: Fields,
    tree: TreeReader,
    allowed: AllowanceReader,
    read_child: ChildReader,
) -> Machine:
    source, value = sources[0], fields.value
    names = SymbolTable(tree.problems, read_clock(value("clock"), tree))
    stem = PurePath(source.path).stem
    span, name = _name(source, stem, fields, tree, names)
    names.own_types = {f"{pascal(name)}State"}
    if tree.items(value("events")):
        names.own_types.add(f"{pascal(name)}EventType")
    declared = Declarations(fields, tree, names)
    children = tuple(declare_children(value("machines"), read_child, tree, names))
    outline = Outline(span, fields, tree, names)
    if len(outline.nodes) == 1 and fields.is_complete:
        tree.problems.error(span, "the machine has no states", "list them under `states:`")
    allowed.read_keys(outline)
    contents = StateReader(outline, declared.phases)
    functions = read_functions(declared.functions, outline)
    covered = tree.scalars(value("covered_phases"), "`covered_phases`")
    machine = Machine(
        source=source,
        sources=tuple(
            dict.fromkeys(
                (*sources, *(s for k in names.children.values() for s in k.machine.sources))
            )
        ),
        span=span,
        name=name,
        stem=stem,
        doc=contents.states[outline.root.name].doc,
        clock=names.clock,
        includes=declared.includes,
        types=names.types,
        externs=declared.externs | names.prefixed_externs,
        extern_prefixes=tuple(names.extern_prefixes),
        constants=declared.constants,
        inputs=declared.inputs,
        data=(*declared.data, *children, *contents.timers.fields),
        events=declared.events,
        internal=declared.internal,
        calls=declared.calls,
        functions=functions,
        children=names.children,
        watched_in_children=contents.watched_in_children,
        phases=tuple(declared.phases.values()),
        covered_phases=tuple(p.text for p in covered if find_phase(p, declared.phases, names)),
        timers={timer.key: timer for timer in named_timers(outline)},
        show_flags=contents.show_flags,
        queue=tree.integer(value("queue"), "`queue`", 0, MAX_CAPACITY),
        queue_span=fields["queue"].value.span if "queue" in fields else None,
        stack=tree.integer(value("stack"), "`stack`", 1, MAX_CAPACITY) or DEFAULT_CAPACITY,
        crowd=tree.boolean(value("crowd"), "`crowd`"),
        trace_numbers=tree.boolean(value("trace_numbers"), "`trace_numbers`"),
        ranges=tuple(read_ranges(value("ranges"), tree, names, declared.phases.values())),
        states=contents.states,
        histories=contents.histories,
    )
    if len({*machine.states, *machine.histories}) == len(outline.nodes):  # no key stands twice
        check_structure(machine, contents.flawed, tree.problems)
        check_children(machine, tree.problems)
        machine = replace(machine, saving=read_saving(machine, outline))
    return machine


def _name(
    source: Source, stem: str, fields: Fields, tree: TreeReader, names: SymbolTable
) -> tuple[Span, str]:
    if scalar := tree.scalar(fields.value("machine"), "`machine`"):
        names.check_spelling(scalar.span, scalar.text, "a machine")
        return scalar.span, scalar.text
    start = Span(source, 1, 1)
    name = "".join(word[:1].upper() + word[1:] for word in re.split(r"[\W_]+", stem))
    if not is_identifier(name) and "machine" not in fields and fields.is_complete:
        message = f"the file's name {quoted(stem)} does not make a C name"
        tree.problems.error(start, message, "name the machine with a line `machine: MyMachine`")
    return start, name
