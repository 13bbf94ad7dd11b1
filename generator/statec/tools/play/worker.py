"""Does all the player's work on one thread, where Ctrl-C can interrupt it."""

from __future__ import annotations

import json
import queue
import secrets
from http import HTTPStatus

from statec.tools.play.player import FAILURES, Player, failure_text
from statec.tools.play.requests import PageRequest, carry_out
from statec.tools.play.steps import RefusedError
from statec.tools.play.views import page_view

_IDLE_SECONDS = 0.25  # how often the files are looked at while no page asks for anything
Answer = tuple[HTTPStatus, bytes]


class Worker:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._waiting: queue.SimpleQueue[tuple[PageRequest, queue.SimpleQueue[Answer]]]
        self._waiting = queue.SimpleQueue()
        self._launch = secrets.token_hex(4)  # a page may outlive the tool and meet the next one

    def ask(self, request: PageRequest) -> Answer:
        """Called from other threads. A request without `do` changes nothing."""
        reply: queue.SimpleQueue[Answer] = queue.SimpleQueue()
        self._waiting.put((request, reply))
        return reply.get()

    def work(self) -> None:
        """Goes on until it is interrupted."""
        while True:
            try:
                request, reply = self._waiting.get(timeout=_IDLE_SECONDS)
            except queue.Empty:
                self._player.refresh()
                continue
            self._player.refresh()
            status, said = HTTPStatus.OK, {}
            try:
                said["notice"] = carry_out(self._player, request) if "do" in request else ""
            except (RefusedError, *FAILURES) as error:
                status, said = HTTPStatus.UNPROCESSABLE_ENTITY, {"error": failure_text(error)}
            build = f"{self._launch}-{self._player.builds}-{hash(self._player.folded)}"
            view = page_view(self._player, str(request.get("build")), build)
            reply.put((status, json.dumps({**view, **said}).encode()))
