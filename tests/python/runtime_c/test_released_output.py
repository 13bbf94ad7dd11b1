"""C that a release generated builds and runs with today's runtime. released/ is never refreshed."""

import re
from pathlib import Path

from support import SPECS, STRICT_C, build_program, require_tool, run, run_cli, write_files

RELEASED = Path(__file__).parent / "released"
MAIN = """\
#include <stdio.h>
#include "sentry.h"

bool sentry_host_scan(Sentry *self, SentryPost *post) { return self->input.noise > 8; }
void sentry_host_sweep(Sentry *self, SentryPost *post, uint32_t ms) {}
void sentry_host_turn_to_noise(Sentry *self, SentryPost *post, uint32_t ms) {}
void sentry_host_lock_on(Sentry *self, SentryPost *post) {}
void sentry_host_fire(Sentry *self, SentryPost *post) { printf("fire "); }

int main(void) {
    Sentry sentry;
    sentry_init(&sentry);
    sentry_start(&sentry);
    sentry_set_noise(&sentry, 9);
    printf("%s ", sentry_state_name(sentry_state(&sentry)));
    for (int frame = 0; frame < 16; frame++) sentry_update(&sentry, 100);
    printf("%s", sentry_state_name(sentry_state(&sentry)));
    return 0;
}
"""


def test_a_machine_from_0_1_0_runs(tmp_path):
    folder = RELEASED / "0.1.0"
    sources = [*write_files(tmp_path, {"main.c": MAIN}), folder / "sentry.c"]
    flags = [*STRICT_C, "-Wno-unused-parameter", "-Wno-switch-enum", "-I", folder, "-I", SPECS]
    assert run(build_program(tmp_path, sources, flags=flags)).stdout == "Listen fire Watch"


def test_an_old_copy_of_the_runtime_gets_an_error_that_says_how_to_renew_it(tmp_path):
    [spec] = write_files(tmp_path, {"lamp.yaml": "states: {Dark: }\n"})
    generate = ("generate", spec, "-o", tmp_path, "--runtime")
    compile_ = (require_tool("cc"), "-fsyntax-only", tmp_path / "lamp.c")
    assert run_cli(*generate).status == 0
    copy = tmp_path / "statec.h"
    copy.write_text(re.sub(r"(?<=define STATEC_RUNTIME_VERSION )\d+", "1", copy.read_text()))
    assert "statec generate --runtime" in run(*compile_, check=False).stderr
    assert run_cli(*generate).status == 0
    run(*compile_)
