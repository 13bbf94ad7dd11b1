"""`update_all` leaves each machine exactly as `update` would, whatever their number or shape."""

import pytest

from support import STRICT_C, build_program, generate, run, write_files

MAIN = """
#include <string.h>
#include "m.h"

static M together[2600], apart[2600];

int main(void)
{
    static const size_t counts[] = {0, 1, 254, 255, 256, 1023, 1024, 1025, 2600};
    for (unsigned i = 0; i < 2600; i++) {
        m_init(&apart[i]);
        apart[i].data.patience = i % 23;
        if (i % 11 != 0) {
            m_start(&apart[i]);
        }
    }
    memcpy(together, apart, sizeof apart);
    for (unsigned frame = 0; frame < 900; frame++) {
        const size_t count = counts[frame % 9];
        m_update_all(together, count, 3);
        for (size_t i = 0; i < count; i++) {
            m_update(&apart[i], 3);
        }
    }
    return memcmp(together, apart, sizeof apart) != 0 || together[1].data.frames == 0;
}
"""
HEAD = "clock: ms\ncrowd: true\ndata: [uint32_t patience, int frames]\n"


WAITING = "{{update: frames++, transitions: {{after: patience, to: S{}}}}}"
CARRYING = "{{update: frames++, transitions: {{after: patience, carry: true, to: S{}}}}}"
TIMING_OUT = (
    "{{data: int turns, timers: t, enter: start t(patience), update: frames += ++turns,"
    " transitions: {{timeout: t, if: turns < 4, to: S{}, else: S0}}}}"
)


def ring(count, indent="  ", step=WAITING):
    return "".join(f"{indent}S{i}: {step.format((i + 1) % count)}\n" for i in range(count))


@pytest.mark.parametrize(
    "states",
    [
        "states:\n" + ring(8),
        "states:\n" + ring(9),
        "states:\n" + ring(300),
        "events: e\nregions:\n  A:\n    states:\n" + ring(3, " " * 6) + "  B: {update: raise e}\n",
        "states:\n" + ring(9, step=CARRYING),
        "states:\n" + ring(3, step=TIMING_OUT),
        "states:\n" + ring(9, step=TIMING_OUT),
    ],
    ids=[
        "8 states",
        "9 states",
        "300 states",
        "regions and a queue",
        "carry",
        "3 with timeouts",
        "9 with timeouts",
    ],
)
def test_a_crowd_ends_as_its_machines_would_one_by_one(tmp_path, states):
    write_files(tmp_path, {**generate(HEAD + states), "main.c": MAIN})
    sources = [tmp_path / "m.c", tmp_path / "main.c"]
    flags = [*STRICT_C, "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    assert run(build_program(tmp_path, sources, flags=flags), check=False).returncode == 0
