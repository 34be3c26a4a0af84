import pytest

from tests.forums.standins.discourse import Discourse

STANDINS = {"discourse": Discourse}


@pytest.fixture(params=STANDINS)
def board(request):
    with STANDINS[request.param]() as started:
        yield started


@pytest.fixture
def forum(board):
    with board.connect() as connected:
        yield connected
