"""Finds the names inside values, and what each stands for. No mistake in a value stops it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from statec.expand.tokens import TOKEN
from statec.syntax import c_words
from statec.syntax.keys import NEXT_STEP
from statec.syntax.yaml_nodes import Scalar
from statec.tools.lsp.symbols import (
    Index,
    Kind,
    Mention,
    Symbol,
    Table,
    Word,
    joined,
    of_kinds,
    table,
)

_NAME = re.compile(r"\w+")
_KEYWORDS = c_words.C_KEYWORDS | c_words.ISO646_OPERATORS.keys()
_TYPES = c_words.TYPE_KEYWORDS | c_words.STANDARD_TYPES
_PUNCTUATION = frozenset("()[]{},;.")
_UNITS = ("frames", "frame", "us", "ms", "s", "min", "h")
_BUILT_IN = table(
    Kind.WORD,
    {
        "dt": "The time since the last frame, in the clock's unit.",
        "event": "The event that an `on` is handling.",
        "in": "`in(State)`: whether that state is active.",
        "covered": "`covered(State)`: whether it is on the stack, or around a state that is.",
        "raise": "`raise event(arguments)`: handled once this step is over.",
        "send": "`send event(arguments)`: handled after all raised events.",
        "start": "`start timer(500ms)`: starts one of `timers`, or starts it again.",
        "stop": "`stop timer`: stops one of `timers`.",
        "running": "`running(timer)`: whether it runs.",
        "remaining": "`remaining(timer)`: what is left of it, or zero.",
        "true": "",
        "false": "",
        "NULL": "",
    },
)
_TYPE_NAMES = table(Kind.TYPE, sorted(t for t in _TYPES if "_least" not in t and "_fast" not in t))
_ANY = table(Kind.WORD, {"any": "Every public event that this state does not defer."})
_NEXT = table(Kind.WORD, {NEXT_STEP: "The step after this one, in its `sequence`."})
_INIT = table(Kind.WORD, {"init": "Resets a child that is stopped."})


class Role(Enum):
    """What a value holds."""

    CODE = auto()
    STATE = auto()
    TARGET = auto()  # a state, or `next` in a step
    FINISHER = auto()  # a state or a child
    EVENT = auto()
    TIMER = auto()
    FIELD = auto()
    CHILD = auto()
    PHASE = auto()
    ANY_NAME = auto()  # as seen from outside the machine: `hp`, `Probe.tries`, `hit.damage`
    RANGED = auto()  # the same, or `dt`


# The built-in words that a name of a certain kind follows: bare, or in parentheses.
_BEFORE_NAME = {"raise": Role.EVENT, "send": Role.EVENT, "start": Role.TIMER, "stop": Role.TIMER}
_AROUND_NAME = {
    "in": Role.STATE,
    "covered": Role.STATE,
    "running": Role.TIMER,
    "remaining": Role.TIMER,
}


@dataclass(eq=False)
class Argument:
    parameter: Symbol
    value: Scalar | None  # None in a template that nothing uses
    context: Context
    roles: set[Role] = field(default_factory=set)  # those in which it has been read


@dataclass(frozen=True)
class Context:
    """Where a value is written."""

    state: Symbol
    arguments: Mapping[str, Argument] = field(default_factory=dict)  # of the template around it
    uses: tuple[object, ...] = ()  # those that led here
    hidden: object = None  # for an argument: its `use`, whose names are looked up last
    heard: tuple[Scalar, ...] = ()  # the events of its `on`
    function: Symbol | None = None  # the function that it is in
    phase: str = ""  # the phase that it is in


class ValueReader:
    """Resolves the names in values. The index must already have every declaration."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._declared = {each.span for each in index.mentions}
        own = {"self": Symbol(Kind.WORD, "self", doc="The machine.", members=index.parts)}
        self._built_in = {**_TYPE_NAMES, **_BUILT_IN, **own}

    def read(self, role: Role, scalars: list[Scalar], context: Context) -> None:
        """Reads the scalars of one value. The items of a list of actions share their locals."""
        blocks: list[dict[str, Symbol]] = [{}]
        for scalar in scalars:
            if role is Role.CODE:
                self._code(scalar, context, blocks)
            elif words := [_word(scalar, match) for match in _NAME.finditer(scalar.text)]:
                self.name(role, words, context, from_top=scalar.text.startswith("."))

    def name(
        self, role: Role, words: list[Word], context: Context, from_top: bool = False
    ) -> Symbol | None:
        """Resolves a name, or the words of a path."""
        if words[0].text in context.arguments:
            if len(words) == 1:
                self._argument(words[0], role, context)
                return None
            words = [spelled(self._index, words[0], context), *words[1:]]
        index, root = self._index, self._index.root
        if (
            role is Role.TARGET
            and not words[1:]
            and any(s.is_step for s in context.state.lineage())
        ):
            near = self._scope(
                Context(root) if from_top else context, "children", index.unique_states
            )
            return index.mention(words[0], joined(near, _parameters(context), _NEXT))
        if role in (Role.STATE, Role.TARGET, Role.FINISHER):
            takes_child = role is Role.FINISHER or len(words) > 1
            origin = Context(root) if from_top else context
            return self._state(index, words, origin, index.child_machines if takes_child else {})
        if role in (Role.ANY_NAME, Role.RANGED):
            also = {"dt": _BUILT_IN["dt"]} if role is Role.RANGED else {}
            return self._any_name(index, words, context.state, also)
        visible: Table
        match role:
            case Role.EVENT:
                visible = joined(index.events, _ANY)
            case Role.PHASE:
                visible = index.phases
            case Role.CHILD:
                visible = index.child_machines
            case Role.TIMER:
                visible = of_kinds(self._scope(context, "members"), Kind.TIMER)
            case _:
                visible = of_kinds(root.members, Kind.INPUT, Kind.DATA, Kind.CHILD)
        return self.chain(words, joined(visible, _parameters(context)))

    def chain(self, words: list[Word], visible: Table) -> Symbol | None:
        symbol = None
        for word in words:
            symbol = self._index.mention(word, visible)
            visible = members_of(symbol)
        return symbol

    def _scope(self, context: Context, part: str, last: Table | None = None) -> Table:
        """The `members` or the `children` of each state around, innermost first."""
        tables = [getattr(state, part) for state in context.state.lineage()]
        if context.hidden is None:
            return joined(*tables, last or {})
        own = {name: each for name, each in tables[0].items() if context.hidden not in each.uses}
        return joined(own, *tables[1:], last or {}, tables[0])

    def _state(
        self, index: Index, words: list[Word], context: Context, also: Table
    ) -> Symbol | None:
        """Resolves a path from its end: `Ground.Idle` can be unique where `Ground` is not."""
        *before, last = words
        if not before:
            near = self._scope(context, "children", index.unique_states)
            return self._index.mention(last, joined(also, near, _parameters(context)))
        child = index.child_machines.get(before[0].text)
        if child and child.machine:
            self._index.mention(before[0], index.child_machines)
            inner = child.machine
            return self._state(inner, words[1:], Context(inner.root), inner.child_machines)
        parents = index.states_ending(context.state, tuple(word.text for word in before))
        state = self._index.mention(last, joined(*(parent.children for parent in parents)))
        self._ancestors(before, state, index)
        return state

    def _ancestors(self, words: list[Word], inner: Symbol | None, index: Index) -> None:
        for word in reversed(words):
            inner = inner.owner if inner else index.unique_states.get(word.text)
            self._index.mentions.append(Mention(word.span, inner, index.unique_states))

    def _any_name(
        self, index: Index, words: list[Word], origin: Symbol, also: Table
    ) -> Symbol | None:
        root, first = index.root, words[0].text
        own = joined(also, *(each.members for each in origin.lineage()), index.events, index.phases)
        if (child := own.get(first)) and (inner := child.machine) and words[1:]:
            self._index.mention(words[0], own)
            return self._any_name(inner, words[1:], inner.root, inner.parts)
        for count in range(len(words) - 1, 0, -1) if first not in own else ():
            if states := index.states_ending(origin, tuple(word.text for word in words[:count])):
                visible = joined(*(part for s in states for part in (s.members, s.children)))
                self._ancestors(words[:count], visible.get(words[count].text), index)
                return self.chain(words[count:], visible)
        return self.chain(words, joined(own, root.children, index.unique_states, index.of_states))

    def _argument(self, word: Word, role: Role, context: Context) -> None:
        """Notes a template's parameter, and reads its argument in the role that it has here."""
        argument = context.arguments[word.text]
        self._index.mention(word, _parameters(context))
        if argument.value and role not in argument.roles:
            argument.roles.add(role)
            self.read(role, [argument.value], argument.context)

    def _signatures(self, context: Context) -> list[Symbol]:
        """The events, function or phase whose parameters the code can read."""
        events = self._index.events
        names = [argument_for(scalar, context).text for scalar in context.heard]
        if "any" in names and "any" not in events:
            return list(of_kinds(events, Kind.EVENT).values())
        heard = [events[name] for name in names if name in events]
        around = context.function or self._index.phases.get(context.phase)
        return [around] if around else heard

    def _code(self, scalar: Scalar, context: Context, blocks: list[dict[str, Symbol]]) -> None:
        """Reads C token by token, since it may be half typed. `blocks` holds the locals."""
        index, signatures = self._index, self._signatures(context)
        declared = self._scope(context, "members", self._built_in)
        outer = joined(_parameters(context), *(each.members for each in signatures), declared)
        tokens = []
        for token in TOKEN.finditer(scalar.text):
            if token.lastgroup != "name" and token[0] not in _PUNCTUATION:
                index.tokens[_word(scalar, token).span] = token.lastgroup or ""
            if token.lastgroup != "comment":
                tokens.append(token)
        texts = [*(token[0] for token in tokens), "", "", ""]
        symbol: Symbol | None = None  # of the name before
        depth = 0  # of brackets
        declaring_at = -1  # the depth of the declaration that is under way, if any
        follows_type = False  # the next name declares a local
        done = 0  # the tokens before this one were read as part of `raise x` or `in(X)`
        for i, token in enumerate(tokens):
            text, before = texts[i], texts[i - 1]
            if token.lastgroup != "name":
                depth += (text in "([{") - (text in ")]}")
                declaring_at = -1 if text == ";" or depth < declaring_at else declaring_at
                is_next_declarator = text == "," and depth == declaring_at
                follows_type = is_next_declarator or (follows_type and text == "*")
                if text == "{":
                    blocks.append({})
                elif text == "}" and len(blocks) > 1:
                    blocks.pop()
                symbol = symbol if text in (".", "->") else None
                continue
            word = _word(scalar, token)
            if i < done or word.span in self._declared:
                follows_type = False
            elif before in (".", "->"):
                symbol = index.mention(word, members_of(symbol))
            elif text in _KEYWORDS or before in c_words.TAG_KEYWORDS:
                is_type = text in _TYPES or before in c_words.TAG_KEYWORDS
                index.tokens[word.span] = "type" if is_type else "keyword"
                follows_type = is_type or (follows_type and text in c_words.QUALIFIERS)
            elif text in _UNITS and (before[-1:].isalnum() or before == ")") and text not in outer:
                index.tokens[word.span] = "number"
            elif follows_type and text not in context.arguments:
                blocks[-1][text] = Symbol(Kind.LOCAL, text, declarations=[word.span])
                blocks[-1][text].detail = f"{_type_before(texts, i)}{text}"
                index.mention(word, {text: blocks[-1][text]})
                declaring_at, follows_type = depth, False
            elif found := _named_after(
                tokens, i, text not in outer or outer[text].kind is Kind.WORD
            ):
                role, first, done = found
                index.mention(word, _BUILT_IN)
                words = [_word(scalar, each) for each in tokens[first:done] if each[0] != "."]
                self.name(role, words, context, from_top=texts[first] == ".")
            elif text in context.arguments:
                self._argument(word, Role.CODE, context)
                symbol = declared.get(argument_for(word, context).text)
            else:
                symbol = index.mention(word, joined(*map(dict, reversed(blocks)), outer))
                follows_type = symbol is not None and symbol.kind is Kind.TYPE
                for each in signatures[1:] if symbol and symbol.kind is Kind.PARAMETER else ():
                    index.mention(word, each.members)


def _named_after(
    tokens: list[re.Match[str]], at: int, is_built_in: bool
) -> tuple[Role, int, int] | None:
    """For `raise hit` or `in(Ground.Idle)`: what is named, and between which tokens."""
    text, rest = tokens[at][0], tokens[at + 1 : at + 2]
    if text in _BEFORE_NAME and rest and rest[0].lastgroup == "name":
        return None if rest[0][0] in _KEYWORDS else (_BEFORE_NAME[text], at + 1, at + 2)
    if text not in _AROUND_NAME or not is_built_in or not rest or rest[0][0] != "(":
        return None
    end = at + 2
    while end < len(tokens) and (tokens[end].lastgroup == "name" or tokens[end][0] == "."):
        end += 1
    has_name = any(token[0] != "." for token in tokens[at + 2 : end])
    return (_AROUND_NAME[text], at + 2, end) if has_name else None


def _type_before(texts: list[str], end: int) -> str:
    start = end
    while start and (texts[start - 1] == "*" or texts[start - 1].isidentifier()):
        start -= 1
    return "".join(text if text == "*" else f"{text} " for text in texts[start:end])


def _word(scalar: Scalar, match: re.Match[str]) -> Word:
    return Word(match[0], scalar.span_at(match.start(), len(match[0])))


def _parameters(context: Context) -> Table:
    return {name: argument.parameter for name, argument in context.arguments.items()}


def members_of(symbol: Symbol | None) -> Table:
    """The names that can follow the symbol and a dot."""
    if symbol and symbol.machine:
        return joined(symbol.machine.parts, of_kinds(symbol.machine.events, Kind.EVENT), _INIT)
    return symbol.members if symbol else {}


def argument_for(name: Scalar | Word, context: Context) -> Scalar | Word:
    """The argument that a template's parameter stands for, or else the name itself."""
    while (argument := context.arguments.get(name.text)) and argument.value:
        name, context = argument.value, argument.context
    return name


def spelled(index: Index, word: Word, context: Context) -> Word:
    """As `argument_for`, but notes each parameter on the way."""
    while argument := context.arguments.get(word.text):
        index.mention(word, _parameters(context))
        if argument.value is None:
            break
        argument.roles.add(Role.ANY_NAME)
        value, context = argument.value, argument.context
        word = Word(value.text, value.span_at(0, len(value.text)))
    return word
