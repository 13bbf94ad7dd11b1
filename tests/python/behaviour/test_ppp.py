"""The benchmark's PPP automaton does what section 4.1 of RFC 1661 says, in each of 160 cells."""

import pytest

from support import ROOT, STRICT_C, build_program, generate, run, write_files

BENCHMARKS = ROOT / "tests/benchmarks"

# For each event and each of the states 0 to 9: the actions and the next state, or - if illegal.
TABLE = {
    "up": "2 irc,scr/6 - - - - - - - -",
    "down": "- - 0 tls/1 0 1 1 1 1 tld/1",
    "open": "tls/1 1 irc,scr/6 3 5 5 6 7 8 9",
    "close": "0 tlf/0 2 2 4 4 irc,str/4 irc,str/4 irc,str/4 tld,irc,str/4",
    "to_plus": "- - - - str/4 str/5 scr/6 scr/6 scr/8 -",
    "to_minus": "- - - - tlf/2 tlf/3 tlf/3 tlf/3 tlf/3 -",
    "rcr_plus": "- - sta/2 irc,scr,sca/8 4 5 sca/8 sca,tlu/9 sca/8 tld,scr,sca/8",
    "rcr_minus": "- - sta/2 irc,scr,scn/6 4 5 scn/6 scn/7 scn/6 tld,scr,scn/6",
    "rca": "- - sta/2 sta/3 4 5 irc/7 scr/6 irc,tlu/9 tld,scr/6",
    "rcn": "- - sta/2 sta/3 4 5 irc,scr/6 scr/6 irc,scr/8 tld,scr/6",
    "rtr": "- - sta/2 sta/3 sta/4 sta/5 sta/6 sta/6 sta/6 tld,zrc,sta/5",
    "rta": "- - 2 3 tlf/2 tlf/3 6 6 8 tld,scr/6",
    "ruc": "- - scj/2 scj/3 scj/4 scj/5 scj/6 scj/7 scj/8 scj/9",
    "rxj_plus": "- - 2 3 4 5 6 6 8 9",
    "rxj_minus": "- - tlf/2 tlf/3 tlf/2 tlf/3 tlf/3 tlf/3 tlf/3 tld,irc,str/5",
    "rxr": "- - 2 3 4 5 6 7 8 ser/9",
}

# Events that lead from Initial to each state.
WAYS = [
    "",
    "open",
    "up",
    "up open to_minus",
    "up open close",
    "up open close open",
    "up open",
    "up open rca",
    "up open rcr_plus",
    "up open rca rcr_plus",
]
RESTARTS = 5
PACKETS = {"scr": 1, "sca": 2, "scn": 3, "str": 5, "sta": 6, "scj": 7, "ser": 10}
LAYER = ["tlu", "tld", "tls", "tlf"]

HOST = r"""
#include <stdio.h>
#include "ppp.h"
static Ppp m;
static bool watching;
void link_send(PacketCode code, uint8_t restarts)
{
    if (watching) printf("send %d %d, ", (int)code, restarts);
}
void link_layer(LayerChange change)
{
    if (watching) printf("layer %d, ", (int)change);
}
static void cell(int state, PppEventType type)
{
    const PppEvent event = {type};
    if ((int)ppp_state(&m) != state + 1) printf("wrong start, ");
    m.data.restarts = RESTARTS;
    watching = true;
    const bool taken = ppp_dispatch(&m, &event);
    watching = false;
    printf("taken %d state %d restarts %d\n", taken, (int)ppp_state(&m) - 1, m.data.restarts);
}
""".replace("RESTARTS", str(RESTARTS))


def expected(cell, state):
    if cell == "-":
        return f"taken 0 state {state} restarts {RESTARTS}"
    actions, _, target = cell.rpartition("/")
    restarts, text = RESTARTS, ""
    for action in filter(None, actions.split(",")):
        if action in PACKETS:
            text += f"send {PACKETS[action]} {restarts}, "
            restarts -= action in ("scr", "str")
        elif action in LAYER:
            text += f"layer {LAYER.index(action)}, "
        else:
            restarts = {"irc": 10, "zrc": 0}[action]
    return f"{text}taken 1 state {target} restarts {restarts}"


@pytest.mark.parametrize("level", ["-O0", "-Os"])
def test_every_cell(tmp_path, level):
    cells = [(e, n, cell) for e, row in TABLE.items() for n, cell in enumerate(row.split())]
    assert len(cells) == 160
    calls = [
        "ppp_start(&m); "
        + "".join(f"ppp_on_{step}(&m); " for step in WAYS[state].split())
        + f"cell({state}, PPP_EVENT_{event.upper()});"
        for event, state, _ in cells
    ]
    main = "\n".join([HOST, "int main(void) { ppp_init(&m);", *calls, "}\n"])
    spec = (BENCHMARKS / "ppp/ppp.yaml").read_text(encoding="utf-8")
    write_files(tmp_path, {**generate(spec, "ppp"), "main.c": main})
    sources = [tmp_path / "ppp.c", tmp_path / "main.c"]
    program = build_program(tmp_path, sources, flags=(*STRICT_C, level, "-I", BENCHMARKS))
    lines = run(program).stdout.splitlines()
    actual = {(event, state): line for (event, state, _), line in zip(cells, lines, strict=True)}
    assert actual == {(event, state): expected(cell, state) for event, state, cell in cells}
