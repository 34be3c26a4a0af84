import pytest

from referee.app.demo import play
from tests.audit.forgery import records_of, short_game


@pytest.fixture(scope="session")
def finished():
    """A finished game, which no test may change."""
    return short_game().game


@pytest.fixture
def records(finished):
    return records_of(finished)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo's full export."""
    path = tmp_path_factory.mktemp("demo") / "demo.jsonl"
    list(play(keep=lambda game: path.write_bytes(b"".join(line + b"\n" for line in game.lines()))))
    return path
