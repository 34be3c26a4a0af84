import pytest

from tests.forums.conftest import BOARDS
from tests.service.stage import Stage


def _stage(engine, folder):
    with BOARDS[engine]() as board:
        stage = Stage(board, folder / "referee.db")
        with stage.referee, stage.forum:
            yield stage


@pytest.fixture
def stage(tmp_path):
    yield from _stage("discourse", tmp_path)


@pytest.fixture(params=["discourse", "xenforo", "phpbb"])
def any_stage(request, tmp_path):
    yield from _stage(request.param, tmp_path)
