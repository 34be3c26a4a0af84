"""Starts the service, and kills it at a random moment of its work."""

import multiprocessing
import os
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from benchmarks.figures import require
from benchmarks.soak import watched
from benchmarks.soak.forum import Forum
from tests.service.process import Service

IDLE = "idle, or between two jobs"
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["benchmarks.soak.warm"])
_PACE = "gap = 0\ntimeout = 0.4\nsettling = 0"  # a letter's lease is then 3 seconds
_PATIENCE = 6  # seconds to wait for the work that a kill is aimed at
# What a kill is aimed at: the work, the most times that it may begin first, and the most seconds into it.
_AIMS = [(b"C", 8, 0.002), (b"C", 8, 0.002), (b"S", 3, 0.02), (b"S", 3, 0.02), (b"D", 4, 0.01), (b"R", 6, 0.05)]


class KilledService(Service):
    def __init__(self, folder: Path, forum: Forum, database: str | None) -> None:
        super().__init__(folder, forum, database, pace=_PACE)
        self._forum = forum
        self.found = 0  # letters that had arrived, though the service was killed before it could record that

    def start(self) -> None:
        self._pipe, writer = _FORKS.Pipe(duplex=False)
        self._signs = b""
        self._process = _FORKS.Process(target=watched.serve, args=(self.folder, self.environment, self.output, writer))
        self._process.start()
        writer.close()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self._process.close()
        while signs := os.read(self._pipe.fileno(), 65_536):
            self._signs += signs
        self._pipe.close()
        self.found += self._signs.count(watched.FOUND)

    def live_and_die(self, chance: Random) -> list[str]:
        """Says what the kill cut short. That may be several things, since the games are run side by side."""
        sign, most, longest = chance.choice(_AIMS)
        times = chance.randint(1, most)
        with self:
            self._listen(lambda: self._signs.count(sign) >= times, _PATIENCE)
            time.sleep(chance.uniform(0, longest))
        return [name for sign, (name, _) in watched.WORK.items() if self._is_amid(sign)] or [IDLE]

    def run_until(self, condition: Callable[[], bool], seconds: float) -> bool:
        """Says whether the condition came true in time."""
        limit = time.monotonic() + seconds
        while not (is_met := condition()) and time.monotonic() < limit:
            require(not self._forum.crashes, f"The stand-in forum failed: {self._forum.crashes}")
            self._listen(lambda: False, 0.3)
        return is_met

    def _listen(self, is_enough: Callable[[], bool], seconds: float) -> None:
        limit = time.monotonic() + seconds
        while not is_enough() and (left := limit - time.monotonic()) > 0 and self._pipe.poll(left):
            signs = os.read(self._pipe.fileno(), 65_536)
            require(bool(signs), f"The service stopped by itself: {'' if signs else self.output.read_text()}")
            self._signs += signs

    def _is_amid(self, sign: bytes) -> bool:
        return self._signs.count(sign) > self._signs.count(sign.lower())
