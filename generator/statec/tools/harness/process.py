"""The driver's process. A crash or a hang in it becomes a MachineError."""

from __future__ import annotations

import contextlib
import queue
import secrets
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path

_LONGEST_LINE = 1 << 20
_KEPT_OUTPUT = 4000  # bytes: the latest
_EXIT_SECONDS = 1
_LONGEST_WAIT = 0.2  # seconds
# On Windows a crash is an exit status. c/statec_wire.c gives `abort` its own.
_WINDOWS_CRASHES = {
    0x40000015: "SIGABRT",
    0x80000003: "a breakpoint",
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC0000095: "an integer overflow",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000374: "a damaged heap",
    0xC0000409: "a failed runtime check",
}
_WINDOWS_ERRORS = range(0xC0000000, 0xF0000000)  # above these lie the likes of exit(-1)


class MachineError(Exception):
    """The machine crashed, hung or exited, or was given a value that it cannot take."""


class DriverProcess:
    def __init__(self, program: Path, timeout: float, which: int = 0) -> None:
        mark = secrets.token_hex(8)
        self._mark = f"{mark} ".encode()
        self._timeout = timeout
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[list[str] | None] = queue.SimpleQueue()
        self._output = b""
        self._output_lock = threading.Lock()
        self._failure: str | None = None
        try:
            self._process = subprocess.Popen(
                [program, mark, str(which)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
        except OSError as error:
            raise MachineError(f"cannot run the compiled machine: {error.strerror}") from error
        # Pipes have no portable timeout, so a thread waits on each.
        for work in (self._write, self._read):
            threading.Thread(target=work, daemon=True).start()

    def ask(self, request: str, *, is_long: bool = False) -> Iterator[list[str]]:
        """The words of each line of the reply, as they come, through the last: `done`.

        The timeout is for the whole reply, or for each line of a long one.
        """
        if self._failure:
            raise MachineError(self._failure)
        self._requests.put(f"{request}\n".encode())
        deadline = time.monotonic() + self._timeout
        words = [""]
        while words[0] != "done":
            words = self._next_line(deadline)
            yield words
            deadline = time.monotonic() + self._timeout if is_long else deadline

    def take_output(self) -> str:
        """What the user's code has printed since this was last called."""
        with self._output_lock:
            output, self._output = self._output, b""
        return output.decode("utf-8", "replace")

    def close(self) -> None:
        """Ends the process. It may first exit cleanly, which is when coverage tools write."""
        self._requests.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)
        self._process.kill()
        self._process.wait()

    def _next_line(self, deadline: float) -> list[str]:
        while True:
            # The waits are short, since one that begins just as Ctrl-C comes is not interrupted.
            left = max(deadline - time.monotonic(), 0)
            try:
                if words := self._replies.get(timeout=min(left, _LONGEST_WAIT)):
                    return words
                self.close()
                self._failure = exit_text(self._process.returncode)
            except queue.Empty:
                if left > _LONGEST_WAIT:
                    continue
                self._process.kill()
                self._failure = f"the machine hangs: it did not return within {self._timeout:g} s"
            raise MachineError(self._failure)

    def _write(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            while request := self._requests.get():
                pipe.write(request)
                pipe.flush()

    def _read(self) -> None:
        assert self._process.stdout
        held = b""  # a line break that may be the one which the driver puts before each mark
        with self._process.stdout as pipe:
            while line := pipe.readline(_LONGEST_LINE):
                if line.startswith(self._mark):
                    if line.endswith(b"\n"):
                        self._replies.put(line.decode("ascii", "replace").split()[1:])
                    held = b""
                else:
                    text = line.rstrip(b"\r\n")
                    with self._output_lock:
                        self._output = (self._output + held + text)[-_KEPT_OUTPUT:]
                    held = b"\n" if text != line else b""
        self._replies.put(None)


def exit_text(status: int) -> str:
    if status in _WINDOWS_CRASHES or status in _WINDOWS_ERRORS:
        return f"the machine crashed with {_WINDOWS_CRASHES.get(status, f'status 0x{status:X}')}"
    if status >= 0:
        return f"the machine's code ended the program, with exit status {status}"
    names = {int(each): each.name for each in signal.Signals}
    return f"the machine crashed with {names.get(-status, f'signal {-status}')}"
