"""Runs referee as its users do, and measures the process alone. It needs Linux."""

import ctypes
import os
import re
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Self

from benchmarks.figures import require

REFEREE = str(Path(sys.executable).with_name("referee"))
# A stray REFEREE_DB must not point a benchmark at real games.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("REFEREE_")}
# A child's peak memory starts from its parent's, so a small parent stands in between.
_LAUNCHER = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - began, usage.ru_maxrss, file=sys.stderr)
sys.exit(bool(status))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(folder: Path, *command: str) -> Run:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    done = subprocess.run(launch, cwd=folder, env=_ENVIRONMENT, capture_output=True, encoding="utf-8")
    require(done.returncode == 0, f"{' '.join(command)} failed: {done.stderr}")
    seconds, kibibytes = map(float, done.stderr.split()[-2:])
    return Run(seconds, _megabytes(kibibytes), done.stdout)


def front_page(folder: Path) -> Run:
    """From `referee serve` until its front page has arrived."""
    began, command = time.perf_counter(), [REFEREE, "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=folder, env=_ENVIRONMENT, text=True, **pipes) as service:
        try:
            addresses = (found[1] for line in service.stdout if (found := re.search(r"(http\S+)/link/", line)))
            require(address := next(addresses, None), "The service stopped.")
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as answer:
                page = answer.read().decode()
            return Run(time.perf_counter() - began, _peak_megabytes(service.pid), page)
        finally:
            service.kill()


class Service:
    """`referee serve`, on the games in a folder and a stand-in forum that has no rate limit."""

    def __init__(self, folder: Path, forum, poll: str, database: str = "referee.db") -> None:
        login = f'engine = "{forum.engine}"\nurl = "{forum.url}"\naccount = "{forum.account}"\nsecret_env = "FORUM_KEY"'
        (folder / "forums.toml").write_text(f'[forums.home]\n{login}\npoll = "{poll}"\ngap = 0\n')
        self._log = folder / "service.log"
        with self._log.open("w") as log:
            environment = _ENVIRONMENT | {"FORUM_KEY": forum.secret, "REFEREE_DB": database}
            command = [REFEREE, "serve", "--port", "0", "--no-links"]
            self._process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def wait_until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Says whether the condition came true in time."""
        limit = time.monotonic() + seconds
        while not condition():
            require(self._process.poll() is None, f"The service stopped: {self._log.read_text()}")
            if time.monotonic() > limit:
                return False
            time.sleep(0.25)
        return True

    def is_serving(self) -> bool:
        return " INFO serving " in self._log.read_text()

    def complaints(self) -> list[str]:
        return [line for line in self._log.read_text().splitlines() if " INFO " not in line]

    def cpu_seconds(self) -> float:
        clock = ctypes.c_int()
        require(ctypes.CDLL(None).clock_getcpuclockid(self._process.pid, ctypes.byref(clock)) == 0, "It has no clock.")
        return time.clock_gettime(clock.value)

    def peak_megabytes(self) -> float:
        return _peak_megabytes(self._process.pid)


def _peak_megabytes(process: int) -> float:
    return _megabytes(int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]))


def _megabytes(kibibytes: float) -> float:
    return kibibytes * 1024 / 1e6
