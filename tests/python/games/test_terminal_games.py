"""The terminal games, played through a pseudo-terminal. tests/c has their rules, frame by frame."""

import os
import re
import select
import shutil
import signal
import subprocess

import pytest

from support import GENERATED, ROOT, STRICT_C, build_program, require_tool, run

termios = pytest.importorskip("termios")
fcntl = pytest.importorskip("fcntl")

PATIENCE = 60  # seconds; against hangs only
TAKE_SCREEN = "\x1b[?1049h\x1b[?25l"
GIVE_BACK = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"


def build_game(name, tmp_path_factory):
    shared = ROOT / "samples/terminal"
    sources = [*shared.glob("*.c"), *(ROOT / "samples" / name).glob("*.c"), GENERATED / f"{name}.c"]
    flags = [*STRICT_C, "-D_XOPEN_SOURCE=700", "-D_DARWIN_C_SOURCE", "-I", shared, "-I", GENERATED]
    return build_program(tmp_path_factory.mktemp(name), sources, flags=flags)


@pytest.fixture(scope="module")
def tap_race(tmp_path_factory):
    return build_game("tap_race", tmp_path_factory)


@pytest.fixture(scope="module")
def boss_fight(tmp_path_factory):
    return build_game("boss_fight", tmp_path_factory)


class Terminal:
    """A program on a terminal of its own."""

    def __init__(self, *command):
        self.keyboard, self.device = os.openpty()
        self.first_mode = self.mode()
        self.output = ""
        self.process = subprocess.Popen(
            command,
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            env={"LC_ALL": "C"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),  # noqa: PLW1509
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
        os.close(self.device)

    def mode(self):
        return termios.tcgetattr(self.device)

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def expect(self, text):
        """Reads up to the text, and returns what came before it."""
        while text not in self.output:
            assert select.select([self.keyboard], [], [], PATIENCE)[0], f"no {text!r} came"
            self.output += os.read(self.keyboard, 65536).decode()
        before, _, self.output = self.output.partition(text)
        return before


@pytest.fixture
def terminal(tap_race):
    with Terminal(tap_race) as terminal:
        terminal.expect(TAKE_SCREEN)
        terminal.expect("q: quit")
        assert terminal.mode() != terminal.first_mode
        yield terminal


def assert_ends_sound(terminal, status):
    terminal.expect(GIVE_BACK)
    assert terminal.process.wait(PATIENCE) == status
    assert terminal.mode() == terminal.first_mode


@pytest.mark.parametrize(("key", "status"), [("q", 0), ("\x03", -signal.SIGINT)])
def test_q_and_ctrl_c_leave_the_terminal_sound(terminal, key, status):
    terminal.type(key)
    assert_ends_sound(terminal, status)


def test_being_terminated_leaves_the_terminal_sound(terminal):
    terminal.process.terminate()
    assert_ends_sound(terminal, -signal.SIGTERM)


def test_ctrl_z_gives_the_terminal_back_until_the_game_resumes(terminal):
    terminal.type("\x1a")
    terminal.expect(GIVE_BACK)
    terminal.process.send_signal(signal.SIGCONT)
    terminal.expect(TAKE_SCREEN)
    terminal.expect("Ready?")
    terminal.type("q")
    assert_ends_sound(terminal, 0)


def test_a_suspended_game_can_be_killed_from_the_shell(tap_race):
    require_tool("bash")
    script = '"$0"; p=$(jobs -p); kill %1; while kill -0 $p; do sleep 0.02; done; echo gone'
    with Terminal(shutil.which("bash"), "-m", "-c", script, tap_race) as terminal:
        terminal.expect("q: quit")
        terminal.type("\x1a")
        terminal.expect(GIVE_BACK)
        assert TAKE_SCREEN not in terminal.expect("gone")
        assert terminal.mode() == terminal.first_mode


def test_presses_that_come_in_one_frame_all_count(terminal):
    terminal.type(" " * 201)
    terminal.expect("Taps: 200")


def test_only_the_lines_that_change_are_drawn_again(terminal):
    terminal.type(" ")
    drawn = terminal.expect("Taps: 0")
    terminal.type(" ")
    drawn += terminal.expect("Taps: 1")
    assert "\x1b[2J" not in drawn
    assert "Tap Race" not in drawn
    assert "q: quit" not in drawn


def test_the_boss_fight_plays_by_the_clock_to_its_end(boss_fight):
    with Terminal(boss_fight) as terminal:
        terminal.expect("waking up")
        terminal.expect("Boss HP: 10/10")
        terminal.type(" " * 9)
        terminal.expect("Boss HP: 1/10")
        terminal.type(" ")
        terminal.expect("You won!")
        terminal.type("q")
        assert_ends_sound(terminal, 0)


def script_shows(program, pattern):
    output = run(program, input="").stdout
    assert "\x1b" not in output
    return re.findall(pattern, output)


def test_with_no_terminal_the_tap_race_plays_its_script(tap_race):
    shown = script_shows(tap_race, r"Ready|Taps: \d+|Time is up")
    assert shown == ["Ready", "Taps: 0", "Taps: 3", "Time is up", "Taps: 3", "Ready"]


def test_with_no_terminal_the_boss_fight_plays_its_script(boss_fight):
    shown = script_shows(boss_fight, r"waking|\d+/10|You won")
    assert shown == ["waking", "10/10", "4/10", "You won"]
