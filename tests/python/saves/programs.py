"""Runs a few lines of C against a machine called M, with a save on the way in or out."""

from pathlib import Path
from typing import NamedTuple

from support import STRICT_C, build_program, run, run_cli, write_files

STORED = Path(__file__).with_name("stored")
C_FOLDER = Path(__file__).with_name("c")
_PROGRAM = """\
#include <stdio.h>
#include <string.h>
#include "m.h"

#define SHOW(x) printf("%.17g ", (double)(x))
#define SAY(text) printf("%s ", text)
#define LOAD() SAY(statec_load_name(m_load(m, given, given_size)) + strlen("STATEC_LOAD_"))
#define STATES() \\
    for (int s = 1; s < M_NUM_STATES; s++) if (m_is_in(m, (MState)s)) SAY(m_state_name((MState)s))

unsigned char given[65536], written[M_SAVE_SIZE];
{definitions}

int main(void)
{{
    static M machine;
    M *const m = &machine;
    size_t given_size = 0;
    for (unsigned byte = 0; scanf("%2x", &byte) == 1;) given[given_size++] = (unsigned char)byte;
    m_init(m);
    {body}
    puts("");
    for (size_t i = 0, end = m_save(m, written, sizeof written); i < end; i++) {{
        printf("%02x", written[i]);
    }}
    return 0;
}}
"""
_SAY = "void {0}_host_say({1} *self, const char *text) {{ (void)self; SAY(text); }}\n"
SAYS = "calls: [void say(const char *text)]\n"


class Outcome(NamedTuple):
    said: str
    save: bytes  # of the machine as the lines left it


class Programs:
    """A spec gets `machine: M` and `save: true`. Its call `say` prints a word."""

    def __init__(self, folders):
        self._folders = folders
        self._built = {}

    def build(self, spec, body, files=None, definitions="", flags=STRICT_C):
        key = repr((spec, body, files, definitions, flags))
        if key not in self._built:
            self._built[key] = self._build(spec, body, files, definitions, flags)
        return self._built[key]

    def _build(self, spec, body, files, definitions, flags):
        folder = self._folders.mktemp("program")
        name = "" if "machine: " in spec else "machine: M\n"
        specs = {"m.yaml": f"{name}save: true\n{spec}", **(files or {})}
        write_files(folder, specs)
        result = run_cli("generate", folder / "m.yaml", "-o", folder)
        assert result.status == 0, result.err
        for header in folder.glob("*.h"):
            if f"{header.stem}_host_say" in header.read_text():
                definitions += _SAY.format(header.stem, header.stem.title())
        write_files(folder, {"main.c": _PROGRAM.format(body=body, definitions=definitions)})
        program = build_program(folder, sorted(folder.glob("*.c")), flags=flags)

        def play(save=b""):
            said, written = run(program, input=save.hex()).stdout.split("\n")
            return Outcome(said.strip(), bytes.fromhex(written))

        return play

    def run(self, spec, body, save=b"", **options):
        return self.build(spec, body, **options)(save)

    def migrate(self, old, before, new, after="STATES();", files=None):
        """What the new version says after loading what the old one saved."""
        save = self.run(old, f"m_start(m); {before}", files=files).save
        assert save
        return self.run(new, f"LOAD(); {after}", save, files=files).said
