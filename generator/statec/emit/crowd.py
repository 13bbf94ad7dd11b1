"""`update_all`: one frame for many machines, grouped by state so that branches are predicted.

It works in batches that stay in the cache between the grouping and the frames.
"""

from __future__ import annotations

from statec.cgen.tree import (
    Block,
    Body,
    Line,
    Note,
    Statement,
    counting,
    counting_down,
    local,
    paragraphs,
)
from statec.emit.context import Context
from statec.emit.lifecycle import dt_check
from statec.emit.settling import mark_busy
from statec.model.machine import ROOT

_PACKED_GROUPS = 8
_PACKED_BATCH = 255  # so that a count fits in one byte
_PACKED_ROW = 256  # so that finding a list is a shift
_MOST_LINKED_GROUPS = 128
_LINKED_BATCH = 1024


def update_all(cx: Context) -> Body:
    machines, count, batch, size = map(cx.names.free, ("machines", "count", "batch", "size"))
    numbers = {name: number for number, name in enumerate(cx.machine.states)}
    leaves = cx.tree.slot_leaves[ROOT]
    has_few_states = len({numbers[leaf] % _PACKED_GROUPS for leaf in leaves}) == len(leaves)
    most = _PACKED_BATCH if has_few_states else _LINKED_BATCH
    each_batch = paragraphs(
        [
            local(f"{cx.names.type} *{batch} = {machines};"),
            local(f"const unsigned {size} = {count} < {most}U ? (unsigned){count} : {most}U;"),
            Line(f"{machines} += {size};"),
            Line(f"{count} -= {size};"),
        ],
        _packed(cx) if has_few_states else _linked(cx),
    )
    note = Note(
        "Machines in the same state run together, so the processor predicts their branches."
    )
    return paragraphs(dt_check(cx, machines), [note, Block(each_batch, f"while ({count} > 0U)")])


def _packed(cx: Context) -> list[Statement]:
    """The eight lengths share one register. In memory, each increment would wait for the last."""
    lists, lengths, group, i = map(cx.names.free, ("lists", "lengths", "group", "i"))
    shift = cx.names.free("shift")
    find_byte = local(f"const unsigned {shift} = {group} * 8U;")
    length = f"(uint8_t)({lengths} >> {shift})"
    add: list[Statement] = [
        _group_of(cx, _PACKED_GROUPS),
        find_byte,
        Line(f"{lists}[{group}][{length}] = (uint8_t){i};"),
        Line(f"{lengths} += (uint64_t)1 << {shift};"),
    ]
    run = Block(_update(cx, f"{lists}[{group}][{i}]"), counting(i, length))
    return [
        local(f"uint8_t {lists}[{_PACKED_GROUPS}][{_PACKED_ROW}];"),
        local(f"uint64_t {lengths} = 0; /* a byte for each list */"),
        Block(add, counting(i, cx.names.free("size"))),
        Block([find_byte, run], counting(group, f"{_PACKED_GROUPS}U")),
    ]


def _linked(cx: Context) -> list[Statement]:
    first, following, group, i = map(cx.names.free, ("first", "following", "group", "i"))
    groups = min(len(cx.machine.states), _MOST_LINKED_GROUPS)
    size = cx.names.free("size")
    add: list[Statement] = [
        _group_of(cx, groups),
        Line(f"{following}[{i}] = {first}[{group}];"),
        Line(f"{first}[{group}] = (uint16_t){i};"),
    ]
    walk = f"for (unsigned {i} = {first}[{group}]; {i} < {size}; {i} = {following}[{i}])"
    return [
        local(f"uint16_t {first}[{groups}]; /* each starts a linked list, which ends at size */"),
        local(f"uint16_t {following}[{_LINKED_BATCH}];"),
        Block([Line(f"{first}[{group}] = (uint16_t){size};")], counting(group, f"{groups}U")),
        counting_down(i, cx.names.free("left"), size, add),
        Block([Block(_update(cx, i), walk)], counting(group, f"{groups}U")),
    ]


def _group_of(cx: Context, groups: int) -> Line:
    batch, group, i = map(cx.names.free, ("batch", "group", "i"))
    state = f"{batch}[{i}].{'active[0]' if cx.tree.has_regions else 'state'}"
    return local(f"const unsigned {group} = {state} % {groups}U;")


def _update(cx: Context, index: str) -> list[Statement]:
    machine = f"{cx.names.free('batch')}[{index}]"
    if cx.needs.settles:
        return [Line(f"{cx.names.function('update')}(&{machine}, dt);")]
    frame = Line(f"{cx.helper('frame')}(&{machine}, dt);")
    return [*mark_busy(cx, "true", f"{machine}."), frame, *mark_busy(cx, "false", f"{machine}.")]
