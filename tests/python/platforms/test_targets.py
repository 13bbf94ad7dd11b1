"""The runtime and generated C, compiled for systems on which they cannot be run here."""

import re

import pytest

from support import GENERATED, RUNTIME, SPECS, STRICT_C, generate, require_tool, run, write_files
from support.embedded import compile_c

INTEGER_CLOCKS = ("button", "dodge", "sentry")


@pytest.mark.parametrize(
    ("target", "magic"),
    [("arm64-apple-macos11", b"\xcf\xfa\xed\xfe"), ("x86_64-pc-windows-msvc", b"\x64\x86")],
    ids=["macos", "msvc"],
)
def test_clang_compiles_for_macos_and_the_msvc_target(varied, tmp_path, target, magic):
    """With no SDK here, it has only the compiler's own headers."""
    sources = [*varied.glob("*.c"), GENERATED / "dodge.c"]
    flags = (f"--target={target}", "-ffreestanding", "-DSTATEC_TRACE", "-I", RUNTIME)
    run(require_tool("clang"), *STRICT_C, *flags, "-c", *sources, cwd=tmp_path)
    assert {path.read_bytes()[: len(magic)] for path in tmp_path.iterdir()} == {magic}


def test_sdcc_compiles_for_the_8051(tmp_path):
    sdcc = (require_tool("sdcc"), "-mmcs51", "--std-c99", "--model-large", "-DSTATEC_TRACE")
    for source in (RUNTIME / "statec.c", GENERATED / "tap_race.c"):
        run(*sdcc, f"-I{RUNTIME}", "-c", source, cwd=tmp_path)
        assert (tmp_path / f"{source.stem}.rel").exists()


def test_without_floats_none_is_left_in_the_runtime_or_an_integer_machine(varied, tmp_path):
    sources = [*RUNTIME.glob("*.c"), varied / "stacked.c"]
    sources += [GENERATED / f"{stem}.c" for stem in INTEGER_CLOCKS]
    flags = ("-DSTATEC_NO_FLOAT", "-DSTATEC_TRACE", "-ffreestanding", "-I", RUNTIME, "-I", SPECS)
    text = run(require_tool("gcc"), "-std=c99", *flags, "-E", "-P", *sources).stdout
    assert "statec_checked_ticks" in text
    assert re.findall(r"\b(?:float|double|\d+\.\d*)\b", text) == []
    run("gcc", *STRICT_C, *flags, "-mgeneral-regs-only", "-c", *sources, cwd=tmp_path)


@pytest.mark.parametrize(
    "spec",
    [
        "states: {A: {transitions: {after: 1s, to: A}}}",
        "clock: ms\ninputs: float wait\nstates: {A: {transitions: {after: wait, to: A}}}",
    ],
    ids=["seconds", "real duration"],
)
def test_a_machine_that_needs_floats_does_not_compile_without_them(tmp_path, spec):
    write_files(tmp_path, generate(spec))
    compile_c(("cc",), "-fsyntax-only", tmp_path / "m.c")
    with pytest.raises(AssertionError, match=r"statec_bad_dt|invalid operands"):
        compile_c(("cc",), "-DSTATEC_NO_FLOAT", "-fsyntax-only", tmp_path / "m.c", strict=())
