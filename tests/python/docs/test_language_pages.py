"""The generated C and the expanded spec on the pages about the language are real output."""

from docs.pages import blocks_of
from support import ROOT, generate, run_cli, write_files


def first_block(page, language):
    return next(b.text for b in blocks_of(ROOT / "docs" / page) if b.language == language)


def test_the_function_is_what_its_spec_generates():
    files = generate(first_block("functions.md", "yaml"), "jumper")
    assert first_block("functions.md", "c") in files["jumper.c"]


def test_the_template_expands_as_shown(tmp_path):
    [spec] = write_files(tmp_path, {"modem.yaml": first_block("reuse.md", "yaml")})
    command, excerpt, _ = first_block("reuse.md", "console").split("...\n")
    assert command == "$ statec expand modem.yaml\n"
    assert excerpt in run_cli("expand", spec).out
