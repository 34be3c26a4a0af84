import os
from types import SimpleNamespace

import pytest

from referee.app.rulesets import installed
from tests.forums.conftest import BOARDS
from tests.postgres import scratch_database
from tests.service.campaign import Skirmish
from tests.service.stage import Stage


def _stage(engine, folder):
    with BOARDS[engine]() as board:
        stage = Stage(board, folder / "referee.db")
        with stage.referee, stage.forum:
            yield stage


@pytest.fixture
def skirmish(tmp_path, monkeypatch):
    rules = Skirmish(tmp_path / "skirmish")
    monkeypatch.setitem(installed(), rules.name, SimpleNamespace(load=lambda: rules))


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def database(request, tmp_path):
    if request.param == "sqlite":
        yield tmp_path / "referee.db"
        return
    server = os.environ.get("REFEREE_TEST_POSTGRES") or pytest.skip("Needs a PostgreSQL: see .ci/services.")
    with scratch_database(server) as url:
        yield url


@pytest.fixture
def stage(tmp_path):
    yield from _stage("discourse", tmp_path)


@pytest.fixture(params=["phpbb", *(pytest.param(each, marks=pytest.mark.slow) for each in ("discourse", "xenforo"))])
def any_stage(request, tmp_path):
    yield from _stage(request.param, tmp_path)
