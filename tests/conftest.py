import gc
import io
import json
import sys
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from werkzeug.routing import Rule

from referee.cli import run
from tests.stored_games import every_game_is_audited  # noqa: F401 - a fixture

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The collector would otherwise walk every module and every test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def routes_are_compiled_once():
    """Werkzeug compiles two functions for each route of each new console, which would be a tenth of the whole run."""
    compiled, compile_builder = {}, Rule._compile_builder

    def remembered(rule, append_unknown=True):
        if (key := (rule.rule, repr(rule.defaults), append_unknown)) not in compiled:
            compiled[key] = compile_builder(rule, append_unknown)
        return compiled[key]

    with patch.object(Rule, "_compile_builder", remembered):
        yield


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs `referee` in an empty folder. It must succeed, unless `fails` is set: then it must say why in one line."""
    monkeypatch.chdir(tmp_path)
    for name in ("REFEREE_DB", "REFEREE_GAME", "REFEREE_TEMPLATES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("REFEREE_DEBUG", "1")

    def referee(*arguments, stdin=b"", fails=False):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        ran = Ran(run([str(argument) for argument in arguments]), *capsys.readouterr())
        assert bool(ran.code) == fails, ran
        assert not fails or (ran.err.startswith("referee: ") and ran.err.count("\n") == 1), ran
        return ran

    return referee
