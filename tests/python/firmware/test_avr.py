"""The samples' machines on a chip whose int has 16 bits."""

import pytest

from support import GENERATED, SPECS
from support.embedded import AVR, compile_c


@pytest.mark.parametrize("source", sorted(GENERATED.glob("*.c")), ids=lambda path: path.stem)
def test_it_compiles_for_avr_without_warnings(tmp_path, source):
    for flags in (["-DSTATEC_TRACE"], ["-DNDEBUG", "-Os"]):
        compile_c(AVR, *flags, "-I", SPECS, "-c", source, "-o", tmp_path / "machine.o")
