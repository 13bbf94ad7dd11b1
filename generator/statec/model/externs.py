"""What can be told about the names from headers, which statec does not read."""

from __future__ import annotations

from statec.syntax import c_ast as c

_MATH = (
    "acos asin atan atan2 cbrt ceil copysign cos cosh exp exp2 fabs floor fmax fmin fmod hypot "
    "log log10 log2 lround pow round sin sinh sqrt tan tanh trunc"
)
# These cannot call the machine back, and the standard keeps any macro for them in parentheses.
MATH_FUNCTIONS = frozenset(
    {"abs", "labs", "isnan", "isinf", "isfinite"}
    | {name + suffix for name in _MATH.split() for suffix in ("", "f")}
)


def exposes_macro(node: c.Expr) -> bool:
    """Is there an extern outside all brackets? As a macro, it may stand for `a || b`."""
    match node:
        case c.Name():
            return node.binding is c.Binding.EXTERN and node.text not in MATH_FUNCTIONS
        case c.Binary():
            return exposes_macro(node.left) or exposes_macro(node.right)
        case c.Conditional():
            return exposes_macro(node.condition) or exposes_macro(node.otherwise)
        case (
            c.Call(function=inner)
            | c.Index(array=inner)
            | c.Member(owner=inner)
            | c.Unary(operand=inner)
            | c.Cast(operand=inner)
        ):
            return exposes_macro(inner)
    return False
