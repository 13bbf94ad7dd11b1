"""`dataclass`, with `frozen` left to mypy, for the classes that a large spec has thousands of.

Enforcing it at run time makes each instance three times as slow to build.
"""

import dataclasses
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import dataclass as dataclass
else:

    def dataclass(*, frozen: bool, eq: bool):
        return dataclasses.dataclass(eq=eq)
