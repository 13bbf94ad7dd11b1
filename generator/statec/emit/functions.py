"""The spec's own functions."""

from __future__ import annotations

from functools import partial

from statec.cgen.tree import Function
from statec.emit.context import Context, Helpers
from statec.model.machine import SpecFunction


def helpers(cx: Context) -> Helpers:
    functions = cx.machine.functions.items()
    return {cx.names.spec_function(name): partial(_function, cx, f) for name, f in functions}


def _function(cx: Context, function: SpecFunction) -> Function:
    signature = function.signature
    assert signature.result
    result, parameters = cx.code.declaration(signature.result), cx.parameters(signature.parameters)
    body, takes_self = cx.code.actions(function.body), signature.name in cx.plan.needs.takes_self
    cx.may_ignore(*(["self"] if takes_self else []), *(p.name for p in signature.parameters))
    if takes_self:
        return cx.function(body, *parameters, result=result, doc=signature.doc)
    return Function(result, parameters or ["void"], body, signature.doc)
