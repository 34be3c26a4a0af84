"""One contract runs against a stand-in for each engine, which enforces what is known of its limits and errors.

REFEREE_TEST_MISAGO, which `.ci/services start` sets, adds a real Misago. REFEREE_TEST_OPENAPI adds the check of
requests, and names a folder with `discourse-openapi.json` and `xenforo-openapi.json`.
"""

from functools import partial

import pytest

from tests.forums.standins.discourse import Discourse
from tests.forums.standins.misago import Misago
from tests.forums.standins.phpbb import PhpBB
from tests.forums.standins.xenforo import XenForo

BOARDS = {"discourse": Discourse, "xenforo": XenForo, "phpbb": PhpBB, "misago": partial(Misago, "connector")}


@pytest.fixture(params=[pytest.param(name, marks=pytest.mark.slow if name == "misago" else ()) for name in BOARDS])
def board(request):
    with BOARDS[request.param]() as started:
        started.join("Ann", "Ben", "Cat")
        yield started


@pytest.fixture
def forum(board):
    with board.connect() as connected:
        yield connected


@pytest.fixture
def thread(board):
    return board.new_thread()
