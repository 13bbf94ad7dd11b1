"""`update_all`: one frame for many machines, grouped by state so that branches are predicted."""

from __future__ import annotations

from collections.abc import Iterator

from statec.emit.context import Context
from statec.emit.ctree import Block, Function, Line, Statement, local

_BATCH = 512
_GROUPS = 16


def crowd_functions(cx: Context) -> Iterator[Function]:
    if not cx.machine.crowd:
        return
    names = cx.names
    machines, count, first, size = map(names.free, ("machines", "count", "first", "size"))
    head, link, group, i = map(names.free, ("head", "link", "group", "i"))
    machine = f"{machines}[{first} + {i} - 1]"
    state = f"(unsigned){names.function('state')}(&{machine})"
    sort: list[Statement] = [
        local(f"const unsigned {group} = {state} % {_GROUPS};"),
        Line(f"{link}[{i} - 1] = {head}[{group}];"),
        Line(f"{head}[{group}] = (uint16_t){i};"),
    ]
    run = Block(
        [Line(f"{names.function('update')}(&{machine}, dt);")],
        f"for (size_t {i} = {head}[{group}]; {i} > 0; {i} = {link}[{i} - 1])",
    )
    left = f"{count} - {first}"
    batch: list[Statement] = [
        local(f"const size_t {size} = {left} < {_BATCH} ? {left} : {_BATCH};"),
        local(f"uint16_t {head}[{_GROUPS}] = {{0}};"),
        local(f"uint16_t {link}[{_BATCH}];"),
        Block(sort, f"for (size_t {i} = {size}; {i} > 0; {i}--)"),
        Block([run], f"for (unsigned {group} = 0; {group} < {_GROUPS}; {group}++)"),
    ]
    body = [Block(batch, f"for (size_t {first} = 0; {first} < {count}; {first} += {_BATCH})")]
    parameters = [f"{names.type} *{machines}", f"size_t {count}", f"{cx.time_type} dt"]
    doc = "Runs one frame for each machine, in an order of its own choosing."
    yield Function(names.function("update_all"), "void", parameters, body, doc, public=True)
