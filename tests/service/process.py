"""`referee serve` as a real process."""

import os
import signal
import subprocess
import sys
import time

from referee.app import Referee
from referee.app.rulesets import settings_from
from referee.reading.tables import Table


class Service:
    def __init__(self, folder, board, database=None, forum="home", options=(), pace="gap = 0\nsettling = 0"):
        self.folder = folder
        self.database = str(database or folder / "referee.db")
        self.output = folder / "service.log"
        self._options = options
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("REFEREE_")}
        self.environment |= {"FORUM_KEY": board.secret, "REFEREE_DB": self.database}
        login = f'engine = "{board.engine}"\nurl = "{board.url}"\naccount = "{board.account}"\nsecret_env = "FORUM_KEY"'
        (folder / "forums.toml").write_text(f'[forums.{forum}]\n{login}\npoll = "1s"\n{pace}')

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def open(self, toml, name="game", start=True):
        return Referee(self.database).open(settings_from(Table.parse(toml, name), name), start=start)

    def start(self):
        with self.output.open("a") as output:
            command = [sys.executable, "-m", "referee", "serve", "--port", "0", "--no-links", *self._options]
            self._process = subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=output, stderr=output
            )

    def kill(self):
        self._process.kill()
        self._process.wait()

    def stop(self):
        self._process.send_signal(signal.SIGTERM)
        return self._process.wait(600)

    def until(self, condition, seconds=600, every=0.05):
        """The limit only ends a test that has already failed."""
        limit = time.monotonic() + seconds
        while not condition():
            assert self._process.poll() is None, self.output.read_text()
            assert time.monotonic() < limit, self.output.read_text()
            time.sleep(every)
