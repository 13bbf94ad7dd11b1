"""The fields that `changed` watches: noticing a new value, and the setters."""

from __future__ import annotations

from pathlib import PurePath

from statec.cgen.tree import (
    Body,
    Function,
    If,
    Line,
    Note,
    Statement,
    local,
    returning,
)
from statec.emit.children import notice_rests
from statec.emit.context import Context, Helpers
from statec.emit.queue import raise_signal
from statec.emit.settling import settle_call, while_busy
from statec.model.c_types import may_be_nan, typedef_name
from statec.model.machine import Trigger
from statec.syntax.c_ast import Variable


def helpers(cx: Context) -> Helpers:
    return {cx.names.helper("notice_changes"): lambda: _notice_function(cx)}


def record_watched(cx: Context) -> list[Statement]:
    return [
        Line(f"{cx.layout.seen(v.name)} = {cx.layout.field(v.name)};")
        for v in cx.machine.all_watched
    ]


def settle_changes(cx: Context, then: Body = ()) -> list[Statement]:
    return [If(_notice_call(cx), [settle_call(cx), *then])] if cx.needs.notices else []


def setter(cx: Context, field: str) -> Body:
    react = If(f"!self->queue.busy && {_notice_call(cx)}", while_busy(cx, [settle_call(cx)]))
    return [Line(f"{cx.layout.field(field)} = {cx.names.free('value')};"), react]


def _notice_function(cx: Context) -> Function:
    noticed = cx.names.free("noticed")
    body: list[Statement] = [
        *(statement for field in cx.machine.all_watched for statement in _scalar_check(cx, field)),
        cx.unless_running(returning("false")),
        local(f"bool {noticed} = false;"),
    ]
    for field in cx.machine.all_watched:
        value, seen = cx.layout.field(field.name), cx.layout.seen(field.name)
        differs = (
            f"STATEC_DIFFERS({value}, {seen})" if may_be_nan(field.type) else f"{value} != {seen}"
        )
        tell = raise_signal(cx, Trigger.CHANGED, field.name)
        body.append(If(differs, [Line(f"{seen} = {value};"), tell, Line(f"{noticed} = true;")]))
    body += notice_rests(cx, noticed)
    doc = "Raises an event for each watched field that has a new value"
    doc += ", and for a child that has come to rest." if cx.machine.awaited_children else "."
    return cx.function([*body, returning(noticed)], result="bool", doc=doc)


def _scalar_check(cx: Context, field: Variable) -> list[Statement]:
    """A line that fails for a typedef'd struct or array. Compilers quote it, with its comment."""
    if not (typedef := typedef_name(field.type)):
        return []
    span = cx.machine.watchers[field.name].span
    check = (
        f"(void)sizeof(({typedef}){cx.layout.seen(field.name)} != {cx.layout.field(field.name)});"
    )
    note = f"{PurePath(span.source.path).name}:{span.line}: `changed: {field.name}` needs a scalar"
    return [Line(check, span), Note(note, trailing=True, pinned=True)]


def _notice_call(cx: Context) -> str:
    return cx.call(cx.helper("notice_changes"))
