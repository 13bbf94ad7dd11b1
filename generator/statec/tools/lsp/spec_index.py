"""Walks a spec and those that it extends, and makes their Index."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from statec.diagnostics import Source, Span, SpecError, UsageError
from statec.expand.arguments import Item, parse_head
from statec.expand.files import MAX_FILES
from statec.expand.keys import CHILD_KEYS, entries_of, items_of, value_of
from statec.syntax import c_ast as c
from statec.syntax import keys
from statec.syntax.c_parser import parse_prototype, parse_variables
from statec.syntax.c_printer import Printer
from statec.syntax.c_words import IDENTIFIER
from statec.syntax.keys import MAX_LEVELS, MAX_STATES
from statec.syntax.source import Reader, path_beside
from statec.syntax.yaml_nodes import Entry, Mapping, Node, Scalar
from statec.tools.lsp.symbols import Index, Kind, Mention, Symbol, Table, Word, table
from statec.tools.lsp.trees import scalars_of, tolerant_tree, word_of
from statec.tools.lsp.values import Argument, Context, Role, ValueReader, spelled

# Gives the index of a child's spec, or None.
ChildIndexer = Callable[[str], Index | None]

ROLES = {
    key: role
    for role, names in {
        Role.CODE: "enter update exit resume invariants when always after every if do",
        Role.STATE: "push can_reach",
        Role.TARGET: "to",
        Role.FINISHER: "done",
        Role.EVENT: "on defer",
        Role.TIMER: "timeout",
        Role.FIELD: "changed",
        Role.CHILD: "run",
        Role.PHASE: "covered_phases",
        Role.ANY_NAME: "transient raw",
    }.items()
    for key in names.split()
}
_VARIABLES = {"constants": Kind.CONSTANT, "inputs": Kind.INPUT, "data": Kind.DATA}
_PROTOTYPES = {
    "events": Kind.EVENT,
    "internal": Kind.INTERNAL,
    "calls": Kind.CALL,
    "phases": Kind.PHASE,
}
_CHOICES = {
    keys.Form.BOOLEAN: table(Kind.WORD, ("true", "false")),
    keys.Form.CLOCK: table(Kind.WORD, ("seconds", "ms", "us")),
    keys.Form.HISTORY: table(Kind.WORD, keys.HISTORY_KINDS),
    keys.Form.WARNINGS: table(Kind.WORD, keys.WARNING_NAMES),
    keys.Form.REPLACE: table(Kind.WORD, ("true", *keys.STATE_KEYS)),
}
_FORMS = {name: key.form for name, key in (keys.MACHINE_KEYS | keys.STEP_KEYS).items()}
_MACHINE, _STATE, _STEP, _TRANSITION, _BRANCH, _INITIAL = (
    table(Kind.KEY, {name: key.description for name, key in each.items()})
    for each in (
        keys.MACHINE_KEYS,
        keys.STATE_KEYS,
        keys.STEP_KEYS,
        keys.TRANSITION_KEYS,
        keys.BRANCH_KEYS,
        keys.INITIAL_KEYS,
    )
)
_TRAILING_COMMENT = re.compile(r"[ \t]*:?[ \t]+#+[ \t]*(?!statec:)(\S.*)")


def index_spec(source: Source, read: Reader, index_child: ChildIndexer) -> Index:
    return _Walker(source, read, index_child).index


def key_entries(index: Index, node: Node | None, known: Table) -> Iterator[Entry]:
    """Notes the keys of a mapping. Text in its place is a first key that has no colon yet."""
    if isinstance(node, Scalar) and node.text:
        index.mention(word_of(node), known)
    for entry in entries_of(node).values():
        if index.mention(word_of(entry.key), known, node):
            yield entry


class _Walker:
    def __init__(self, source: Source, read: Reader, index_child: ChildIndexer) -> None:
        self.index = index = Index(source.path)
        self._read, self._index_child = read, index_child
        self._values: list[tuple[Role, list[Scalar], Context]] = []  # read once all is declared
        self._templates: dict[str, tuple[list[Item], Node]] = {}
        self._unused: dict[Node, tuple[Symbol, list[Item]]] = {}
        self._arguments: list[Argument] = []
        self._transient: list[Scalar] = []
        self._open: list[Symbol] = []  # the templates that are being walked
        self._uses_left = 4 * MAX_STATES
        self._types: set[str] = set()
        tops = list(self._files(source, {source.path}))
        for top in tops:
            self._types.update(each.text for each in scalars_of(value_of(top, "types")))
            for entry in entries_of(value_of(top, "templates")).values():
                self._template(entry)
        index.name = next((each.text for each in scalars_of(value_of(tops[-1], "machine"))), "")
        for top in tops:
            self._mapping(top, _MACHINE, Context(index.root))
        while self._unused:
            body = next(iter(self._unused))
            template, parameters = self._unused[body]
            stand_in = Symbol(Kind.STATE, template.name, owner=index.root, is_step=True)
            self._instance(template, parameters, body, [], Context(stand_in))
        self._read_values()

    def _read_values(self) -> None:
        reader = ValueReader(self.index)
        for role, scalars, context in self._values:
            reader.read(role, scalars, context)
        for argument in self._arguments:
            if argument.value and not argument.roles:
                reader.read(Role.CODE, [argument.value], argument.context)
        left_out = {word_of(each).span.start for each in self._transient}
        for span, symbol, _, _ in self.index.mentions if left_out else ():
            if symbol and span.start in left_out:
                self.index.transient.add(symbol)

    def _files(self, source: Source, seen: set[str]) -> Iterator[Node]:
        """Each file's tree, after those of the files that it extends."""
        top, is_whole = tolerant_tree(source)
        if not is_whole:
            self.index.damaged.add(source.path)
        for written in scalars_of(value_of(top, "extends")):
            base = self._file(written)
            if base and base.path not in seen and len(seen) <= MAX_FILES:
                seen.add(base.path)
                yield from self._files(base, seen)
        yield top

    def _file(self, written: Scalar) -> Source | None:
        try:
            source = self._read(path_beside(written.span.source, written.text.strip()))
        except (UsageError, SpecError):
            return None
        file = Symbol(Kind.FILE, written.text, declarations=[Span(source, 1, 1)])
        self.index.mentions.append(Mention(word_of(written).span, file, {}))
        return source

    def _declare(
        self,
        among: dict[str, Symbol],
        kind: Kind,
        word: Word,
        context: Context,
        body: Node | None,
        owner: Symbol | None = None,
    ) -> Symbol:
        """Declares a name. One that a base or a template has already declared keeps its symbol."""
        word = spelled(self.index, word, context)
        new = Symbol(kind, word.text, owner=owner, uses=context.uses)
        if word.text in context.arguments and context.arguments[word.text].value is None:
            return new
        symbol = among.setdefault(word.text, new)
        symbol.declarations.append(word.span)
        self.index.mentions.append(
            Mention(word.span, symbol, among if kind is Kind.FLAG else {}, body)
        )
        return symbol

    def _later(self, role: Role, node: Node | None, context: Context) -> None:
        self._values.append((role, list(scalars_of(node)), context))

    def _mapping(self, node: Node | None, known: Table, context: Context) -> None:
        """Walks the keys of the machine, a state, a step, a transition or a branch."""
        for use in scalars_of(value_of(node, "use")) if "use" in known else ():
            self._use(use, context)
        heard = replace(context, heard=(*scalars_of(value_of(node, "on")),) or context.heard)
        for entry in key_entries(self.index, node, known):
            key = entry.key.text
            if key == "doc" and "enter" in known:
                context.state.doc = next(
                    (each.text.strip() for each in scalars_of(entry.value)), ""
                )
            elif key in ROLES:
                self._transient += scalars_of(entry.value) if key == "transient" else ()
                self._later(ROLES[key], entry.value, heard if key in ("if", "do") else context)
            elif _FORMS[key] in _CHOICES:
                for scalar in scalars_of(entry.value):
                    self.index.mention(word_of(scalar), _CHOICES[_FORMS[key]])
                    if key == "save":
                        self.index.is_saved = scalar.text.lower() in ("true", "yes")
            else:
                self._structure(key, entry.value, heard if key == "else" else context)
                self._declarations(key, entry.value, context)

    def _structure(self, key: str, value: Node, context: Context) -> None:
        if key in CHILD_KEYS:
            for entry in entries_of(value).values():
                self._state(word_of(entry.key), entry.value, _STATE, context)
        elif key == "sequence":
            self._sequence(value, context)
        elif key == "transitions":
            for item in items_of(value):
                self._mapping(item, _TRANSITION, context)
        elif key in ("initial", "else"):
            for item in items_of(value):
                if isinstance(item, Mapping):
                    self._mapping(item, _BRANCH if key == "else" else _INITIAL, context)
                else:
                    self._later(Role.TARGET if key == "else" else Role.STATE, item, context)
        elif key == "phase":
            self._later(Role.PHASE, value, context)
            for name, entry in entries_of(value).items():
                self._later(Role.PHASE, entry.key, context)
                self._later(Role.CODE, entry.value, replace(context, phase=name))
        elif key == "ranges":
            for entry in entries_of(value).values():
                self._later(Role.RANGED, entry.key, context)
                self._later(Role.CODE, entry.value, context)
        elif key == "migrate":  # its keys are names that are gone
            self.index.former_names.update(entries_of(value))
            for entry in entries_of(value).values():
                self._later(Role.ANY_NAME, entry.value, context)

    def _declarations(self, key: str, value: Node, context: Context) -> None:
        index, root, state = self.index, self.index.root, context.state
        named = {
            "types": (root.members, Kind.TYPE, root),
            "extern": (root.members, Kind.EXTERN, root),
            "timer": (root.members, Kind.DATA, root),
            "timers": (state.members, Kind.TIMER, state),
            "show": (index.flags, Kind.FLAG, root),
        }
        for scalar in scalars_of(value):
            if key in named:
                among, kind, owner = named[key]
                self._declare(among, kind, word_of(scalar), context, scalar, owner)
            elif key in _VARIABLES:
                self._variables(scalar, _VARIABLES[key], context)
            elif key in _PROTOTYPES:
                self._prototype(scalar, _PROTOTYPES[key], scalar, context)
        for entry in entries_of(value).values():
            if key == "functions":
                function = self._prototype(entry.key, Kind.FUNCTION, entry.value, context)
                self._later(Role.CODE, entry.value, replace(context, function=function))
            elif key == "machines":
                word = word_of(entry.key)
                child = self._declare(root.members, Kind.CHILD, word, context, entry.value, root)
                for source in filter(None, map(self._file, scalars_of(entry.value))):
                    child.machine = self._index_child(source.path)

    def _variables(self, scalar: Scalar, kind: Kind, context: Context) -> None:
        self._later(Role.CODE, scalar, context)
        state = context.state
        with suppress(SpecError):
            for each in parse_variables(scalar, self._types):
                word = Word(each.name, each.span)
                symbol = self._declare(state.members, kind, word, context, scalar, state)
                symbol.detail = " ".join(scalar.text.split())
                symbol.doc = each.doc or _comment_after(scalar) or symbol.doc

    def _prototype(self, scalar: Scalar, kind: Kind, body: Node, context: Context) -> Symbol | None:
        self._later(Role.CODE, scalar, context)
        try:
            parsed = parse_prototype(scalar, self._types)
        except SpecError:
            return None
        index, word = self.index, Word(parsed.name, parsed.span)
        tables = {Kind.EVENT: index.events, Kind.INTERNAL: index.events, Kind.PHASE: index.phases}
        among = tables.get(kind, index.root.members)
        symbol = self._declare(among, kind, word, context, body, index.root)
        symbol.detail = " ".join(scalar.text.split())
        symbol.doc = parsed.doc or _comment_after(scalar) or symbol.doc
        for each in (each for each in parsed.parameters if each.name):
            word = Word(each.name, each.span)
            self._declare(symbol.members, Kind.PARAMETER, word, context, None).detail = _typed(each)
        return symbol

    def _state(self, name: Word, body: Node, known: Table, context: Context) -> None:
        parent = context.state
        state = self._declare(parent.children, Kind.STATE, name, context, body, parent)
        self._enter(state, body, known, context)

    def _enter(self, state: Symbol, body: Node | None, known: Table, context: Context) -> None:
        state.is_step |= known is _STEP
        is_in_machine = all(s.owner.children.get(s.name) is s for s in state.lineage() if s.owner)
        if is_in_machine and len(state.declarations) == 1:
            self.index.states.setdefault(state.name, []).append(state)
        if len(state.path) <= MAX_LEVELS:
            # A state over a sequence amends a step.
            end = context.state.children.get("Done")
            self._mapping(
                body, _STEP if end and end.is_implied else known, replace(context, state=state)
            )

    def _sequence(self, steps: Node, context: Context) -> None:
        holder = context.state

        def implied(name: str, span: Span) -> Symbol:
            new = Symbol(Kind.STATE, name, owner=holder, uses=context.uses, is_implied=True)
            state = holder.children.setdefault(name, new)
            state.declarations.append(span._replace(length=0))
            return state

        for number, step in enumerate(items_of(steps), 1):
            if name := next(scalars_of(value_of(step, "name")), None):
                self._state(word_of(name), step, _STEP, context)
            else:
                self._enter(implied(f"Step{number}", step.span), step, _STEP, context)
        self._enter(implied("Done", steps.span), None, _STEP, context)

    def _template(self, entry: Entry) -> None:
        context = Context(self.index.root)
        with suppress(SpecError):
            name, parameters = parse_head(entry.key)
            templates = self.index.templates
            template = self._declare(templates, Kind.TEMPLATE, word_of(name), context, entry.value)
            template.detail = entry.key.text
            template.doc = next(
                (s.text.strip() for s in scalars_of(value_of(entry.value, "doc"))), ""
            )
            for keyword, value in parameters:
                word = word_of(keyword or value)
                self._declare(template.members, Kind.PARAMETER, word, context, None)
            self._templates[name.text] = parameters, entry.value
            self._unused[entry.value] = template, parameters

    def _use(self, use: Scalar, context: Context) -> None:
        match = IDENTIFIER.search(use.text)
        if not match:
            return
        name = Word(match[0], use.span_at(match.start(), len(match[0])))
        template = self.index.mention(name, self.index.templates)
        self._uses_left -= 1
        if template and template not in self._open and self._uses_left > 0:
            given: list[Item] = []
            with suppress(SpecError):
                given = parse_head(use)[1]
            self._instance(template, *self._templates[name.text], given, context)

    def _instance(
        self, template: Symbol, parameters: list[Item], body: Node, given: list[Item], at: Context
    ) -> None:
        """Walks a template's body as part of the state that uses it."""
        self._unused.pop(body, None)
        use = object()
        names = [(keyword or value).text for keyword, value in parameters]
        values = {
            item.keyword.text if item.keyword else name: item.value
            for name, item in zip([*names, *[""] * len(given)], given, strict=False)
        }
        for named in (item.keyword for item in given if item.keyword):
            self.index.mention(word_of(named), template.members)
        arguments: dict[str, Argument] = {}
        inside = Context(at.state, arguments, (*at.uses, use))
        for name, (keyword, default) in zip(names, parameters, strict=True):
            parameter, before = template.members[name], replace(inside, arguments=dict(arguments))
            arguments[name] = Argument(parameter, default if keyword else None, before)
            self._arguments.append(arguments[name])
            if name in values:
                arguments[name] = Argument(parameter, values[name], replace(at, hidden=use))
                self._arguments.append(arguments[name])
        doc = at.state.doc
        self._open.append(template)
        if len(self._open) <= MAX_LEVELS:
            self._mapping(body, _STEP, inside)
        self._open.pop()
        at.state.doc = doc or at.state.doc


def _typed(variable: c.Variable) -> str:
    return Printer().declaration(variable.type, variable.name)


def _comment_after(scalar: Scalar) -> str:
    match = _TRAILING_COMMENT.match(scalar.lines.source.text, scalar.end)
    return match[1] if match else ""
