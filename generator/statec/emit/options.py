"""What a caller can ask of the emitter."""

from typing import NamedTuple


class Options(NamedTuple):
    line_directives: bool = False
    folder: str = ""  # where the files go, so that a #line back into them leads a debugger there
    # For tools: STATEC_PROBE_ENTER(self, state) in Enter, STATEC_PROBE_TAKE(self, number) in each
    # transition. Whoever compiles the code defines the two.
    probes: bool = False
