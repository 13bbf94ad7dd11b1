"""`update_all`: one frame for many machines, grouped by state so that branches are predicted.

It works in batches that stay in the cache between the grouping and the frames. A batch that is
small, or whose states already follow a pattern, runs in its own order.
"""

from __future__ import annotations

from functools import partial

from statec.cgen.tree import (
    RETURN,
    Block,
    Body,
    Case,
    Function,
    If,
    Line,
    Statement,
    Switch,
    counting,
    counting_down,
    local,
    paragraphs,
    returning,
)
from statec.emit.context import Context, Helpers
from statec.emit.lifecycle import is_bad_dt
from statec.emit.settling import mark_busy
from statec.model.machine import ROOT

_PACKED_ROW = 256  # so that finding a list is a shift
_FEWEST_TO_GROUP = 128  # the samples of `is_regular` must lie below this


def helpers(cx: Context) -> Helpers:
    builders = {
        "crowd_is_regular": _is_regular,
        "crowd_run": _run,
        "crowd_in_order": _in_order,
        "crowd_list": _list,
        "crowd_by_state": _by_state,
    }
    return {cx.names.helper(name): partial(build, cx) for name, build in builders.items()}


def update_all(cx: Context) -> Body:
    machines, count, size = map(cx.names.free, ("machines", "count", "size"))
    most = cx.plan.crowd.batch_size
    in_order, by_state = (
        Line(f"{cx.helper(way)}({machines}, {size}, dt);")
        for way in ("crowd_in_order", "crowd_by_state")
    )
    is_regular = f"{cx.helper('crowd_is_regular')}({machines})"
    each_batch: Body = [
        local(f"const unsigned {size} = {count} < {most}U ? (unsigned){count} : {most}U;"),
        If(f"{size} < {_FEWEST_TO_GROUP}U || {is_regular}", [in_order], [by_state]),
        Line(f"{machines} += {size};"),
        Line(f"{count} -= {size};"),
    ]
    check = [If(test, [RETURN])] if (test := is_bad_dt(cx, machines)) else []
    return paragraphs(check, [Block(each_batch, f"while ({count} > 0U)")])


def _is_regular(cx: Context) -> Function:
    batch, runs, cycles, i = map(cx.names.free, ("batch", "runs", "cycles", "i"))

    def count(total: str, first: str, step: int) -> Line:
        one, other = (_state(cx, f"{batch}[{at}].") for at in (first, f"{first} + {step}U"))
        return Line(f"{total} += {one} == {other} ? 1U : 0U;")

    body: Body = [
        local(f"unsigned {runs} = 0;"),
        local(f"unsigned {cycles} = 0;"),
        Block([count(runs, f"{i} * 13U", 1), count(cycles, i, 120)], counting(i, "8U")),
        returning(f"{runs} >= 7U || {cycles} >= 7U"),
    ]
    doc = "Do the states repeat? A step of 1 sees runs, and 120 sees cycles of 2 to 6, 8, 10 or 12."
    return Function("bool", [f"const {cx.names.type} *{batch}"], body, doc)


def _in_order(cx: Context) -> Function:
    batch, size, end, i = map(cx.names.free, ("batch", "size", "end", "i"))
    if not cx.plan.crowd.has_loop_per_state:
        return _batch_function(cx, [Block(_update(cx, f"&{batch}[{i}]"), counting(i, size))])
    cases = [
        Case([state], [Line(f"self = {cx.call(cx.helper('crowd_run'), end, state, 'dt')};")])
        for state in map(cx.names.state, cx.tree.slot_leaves[ROOT])
    ]
    each = Switch("self->state", [*cases, Case((), [Line("self++;")])])
    body: Body = [
        local(f"{cx.names.type} *self = {batch};"),
        local(f"const {cx.names.type} *{end} = &{batch}[{size}];"),
        Block([each], f"while (self != {end})"),
    ]
    return _batch_function(cx, body)


def _run(cx: Context) -> Function:
    names = cx.names
    first, end, state = map(names.free, ("first", "end", "state"))
    header = f"while (self != {end} && ({names.state_type})self->state == {state})"
    body: Body = [
        local(f"{names.type} *self = {first};"),
        Block([*_update(cx, "self"), Line("self++;")], header),
        returning("self"),
    ]
    parameters = [f"{names.type} *{first}", f"const {names.type} *{end}", *_state_and_dt(cx)]
    doc = "Runs machines for as long as their state repeats, and returns the next one."
    return Function(f"STATEC_INLINE {names.type} *", parameters, body, doc)


def _by_state(cx: Context) -> Function:
    doc = "Machines in the same state run together, so the processor predicts their branches."
    return _batch_function(cx, _packed(cx) if cx.plan.crowd.is_packed else _linked(cx), doc)


def _packed(cx: Context) -> list[Statement]:
    """The eight lengths share one register. In memory, each increment would wait for the last."""
    batch, lists, lengths = map(cx.names.free, ("batch", "lists", "lengths"))
    group, shift, i = map(cx.names.free, ("group", "shift", "i"))
    find_byte = local(f"const unsigned {shift} = {group} * 8U;")
    length = f"(uint8_t)({lengths} >> {shift})"
    add: list[Statement] = [
        _group_of(cx),
        find_byte,
        Line(f"{lists}[{group}][{length}] = (uint8_t){i};"),
        Line(f"{lengths} += (uint64_t)1 << {shift};"),
    ]
    if cx.plan.crowd.has_loop_per_state:
        run: Body = [
            Line(f"{cx.helper('crowd_list')}({batch}, {lists}, {lengths}, {state}, dt);")
            for state in map(cx.names.state, cx.tree.slot_leaves[ROOT])
        ]
    else:
        each = Block(_update(cx, f"&{batch}[{lists}[{group}][{i}]]"), counting(i, length))
        run = [Block([find_byte, each], counting(group, f"{cx.plan.crowd.groups}U"))]
    return [
        local(f"uint8_t {lists}[{cx.plan.crowd.groups}][{_PACKED_ROW}];"),
        local(f"uint64_t {lengths} = 0; /* a byte for each list */"),
        Block(add, counting(i, cx.names.free("size"))),
        *run,
    ]


def _list(cx: Context) -> Function:
    names = cx.names
    batch, lists, lengths = map(names.free, ("batch", "lists", "lengths"))
    state, group, i = map(names.free, ("state", "group", "i"))
    frame = _update(cx, "self")
    otherwise = [cx.run(names.function("update"), "dt")]
    each: Body = [
        local(f"{names.type} *self = &{batch}[{lists}[{group}][{i}]];"),
        If(f"({names.state_type})self->state == {state}", frame, otherwise),
    ]
    body: Body = [
        local(f"const unsigned {group} = (unsigned){state} % {cx.plan.crowd.groups}U;"),
        Block(each, counting(i, f"(uint8_t)({lengths} >> ({group} * 8U))")),
    ]
    parameters = [f"{names.type} *{batch}", f"uint8_t {lists}[][{_PACKED_ROW}]"]
    parameters += [f"uint64_t {lengths}", *_state_and_dt(cx)]
    doc = "Runs one state's list. An action may have moved a machine since it was listed."
    return Function("STATEC_INLINE void", parameters, body, doc)


def _linked(cx: Context) -> list[Statement]:
    first, following, group, i = map(cx.names.free, ("first", "following", "group", "i"))
    groups = cx.plan.crowd.groups
    batch, size = map(cx.names.free, ("batch", "size"))
    add: list[Statement] = [
        _group_of(cx),
        Line(f"{following}[{i}] = {first}[{group}];"),
        Line(f"{first}[{group}] = (uint16_t){i};"),
    ]
    walk = f"for (unsigned {i} = {first}[{group}]; {i} < {size}; {i} = {following}[{i}])"
    return [
        local(f"uint16_t {first}[{groups}]; /* each starts a linked list, which ends at size */"),
        local(f"uint16_t {following}[{cx.plan.crowd.batch_size}];"),
        Block([Line(f"{first}[{group}] = (uint16_t){size};")], counting(group, f"{groups}U")),
        counting_down(i, cx.names.free("left"), size, add),
        Block([Block(_update(cx, f"&{batch}[{i}]"), walk)], counting(group, f"{groups}U")),
    ]


def _batch_function(cx: Context, body: Body, doc: str = "") -> Function:
    batch, size = map(cx.names.free, ("batch", "size"))
    parameters = [f"{cx.names.type} *{batch}", f"unsigned {size}", f"{cx.machine.clock.c_type} dt"]
    return Function("void", parameters, body, doc)


def _state_and_dt(cx: Context) -> list[str]:
    return [f"{cx.names.state_type} {cx.names.free('state')}", f"{cx.machine.clock.c_type} dt"]


def _state(cx: Context, machine: str) -> str:
    return f"{machine}{'active[0]' if cx.tree.has_regions else 'state'}"


def _group_of(cx: Context) -> Line:
    groups = cx.plan.crowd.groups
    batch, group, i = map(cx.names.free, ("batch", "group", "i"))
    return local(f"const unsigned {group} = {_state(cx, f'{batch}[{i}].')} % {groups}U;")


def _update(cx: Context, machine: str) -> list[Statement]:
    """`machine` is `self`, or the address of an element."""
    if cx.needs.settles:
        return [Line(f"{cx.names.function('update')}({machine}, dt);")]
    members = "self->" if machine == "self" else f"{machine.removeprefix('&')}."
    frame = Line(f"{cx.helper('frame')}({machine}, dt);")
    return [*mark_busy(cx, "true", members), frame, *mark_busy(cx, "false", members)]
