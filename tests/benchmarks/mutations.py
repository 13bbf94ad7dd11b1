"""Plants one fault at a time in the text of a spec."""

import random
import re
from collections import defaultdict
from typing import NamedTuple

from statec.diagnostics import Source
from statec.pipeline import analyse

_COMPARISONS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="}
_OPERATORS = {"++": "--", "--": "++", "+=": "-=", "-=": "+=", " and ": " or ", " or ": " and "}
_OPERATORS |= {" + ": " - ", " - ": " + ", "= true": "= false", "= false": "= true"}
# What only describes or checks the machine gets no fault.
_NO_BEHAVIOUR = re.compile(
    r"(?m)#.*|/\*.*?\*/|//.*|^( *)(?:- )?(?:doc|invariants|ranges|can_reach):.*\n(?:\1 .*\n)*"
)


class Mutant(NamedTuple):
    stem: str
    kind: str
    line: int
    change: str
    plan: object


def _edits(text, states):
    """Each has its kind, a match, and what replaces that."""

    def each(pattern):
        return re.finditer(pattern, text, re.MULTILINE)

    for match in each(r"(?:(?<=to: )|(?<=push: ))\w+"):
        yield from (("another target", match, name) for name in states if name != match[0])
    for match in each(r"(?<=\w )(?:[<>]=?|[=!]=)(?= )"):
        yield "another comparison", match, _COMPARISONS[match[0]]
    for match in each(r"\+\+|--|[+-]=| and | or |(?<=\w) [+-] |= true|= false"):
        yield "another operator", match, _OPERATORS[match[0]]
    for match in each(r"(?<![\w.])\d+(?=(ms|s| frames)?(?![\w.]))"):
        kind = "a time off by one" if match[1] else "a number off by one"
        yield from ((kind, match, str(int(match[0]) + step)) for step in (-1, 1))
    for match in each(r"(?:(?<=if: )|(?<=when: )|(?<=always: ))[^#\n{},]*[^#\s{},](?= *(#|$))"):
        yield "a negated condition", match, f"not ({match[0]})"
    for match in each(r"^ +if: .*\n"):
        yield "a dropped guard", match, ""
    for match in each(r"^ +(?:(?:do|enter|exit|update): \w|- \w+(?:\(| [+-]?= |\+\+|--)).*\n"):
        yield "a dropped action", match, ""
    for match in each(r"^ +(?:show|suspend|clear|reenter|carry|defer): \S.*\n"):
        yield "a dropped flag or option", match, ""
    transition = r"( +)- (?:when|on|after|every|always|changed|done|timeout):.*\n(?:\2  .*\n)*"
    for match in each(rf"^({transition})"):
        yield "a dropped transition", match, ""
    for match in each(rf"^({transition})(\2- .*\n(?:\2  .*\n)*)"):
        yield "swapped transitions", match, match[3] + match[1]


def mutants(texts, folder, each_kind, seed):
    """So many of each kind, among those that are still valid specs. `texts` is by stem."""
    rng, by_kind = random.Random(seed), defaultdict(lambda: defaultdict(list))
    for stem, text in texts.items():
        states = analyse(Source(str(folder / f"{stem}.yaml"), text)).machine.inner_states
        spared = [match.span() for match in _NO_BEHAVIOUR.finditer(text)]
        for kind, match, new in _edits(text, [state.name for state in states]):
            if not any(start <= match.start() < end for start, end in spared):
                by_kind[kind][stem, match.span()].append((match, new))
    for kind, places in by_kind.items():
        count = 0
        for stem, span in rng.sample(list(places), len(places)):
            match, new = rng.choice(places[stem, span])
            text = texts[stem][: span[0]] + new + texts[stem][span[1] :]
            plan = analyse(Source(str(folder / f"{stem}.yaml"), text)).plan
            # Only the C compiler would refuse a flag that is read through `self` and is gone.
            if plan and set(re.findall(r"self->show\.(\w+)", text)) <= set(plan.machine.show_flags):
                line = text.count("\n", 0, span[0]) + 1
                change = " ".join(f"{match[0]} -> {new or 'nothing'}".split())
                yield Mutant(stem, kind, line, change, plan)
                if (count := count + 1) == each_kind:
                    break
