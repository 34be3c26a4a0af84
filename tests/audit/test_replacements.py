"""What a player did stays under their name once they have been replaced."""

import pytest

from referee.app import log_text
from referee.audit.replay import replay
from referee.game.acts import GmDeclaredEnding, GmReplacedPlayer
from tests.audit.test_page import page_of
from tests.table import table


@pytest.fixture
def game():
    """Ben's seat has three holders on day 1, and the second one's vote helps to lynch Uma."""
    game = table("Ann queen, Ben doctor", first="day")
    game.vote("Ben", "Vic")
    game.vote("Vic", "Ben")
    game.game.act(GmReplacedPlayer(1, "Ida"))
    game.vote("Ida", "Uma")
    game.game.act(GmReplacedPlayer(1, "Joy"))
    for voter in ("Ann", "Wes", "Yul"):
        game.vote(voter, "Uma")
    game.close()
    game.send()
    return game


def logged(game):
    return [line.text for entry in log_text.entries(game.game.read()) for line in entry.outcomes]


def test_the_log_and_the_replay_name_whoever_cast_each_vote(game):
    for lines in (logged(game), [each.text for each in replay(game.game.read(), "everyone").story]):
        votes = [line for line in lines if " votes: " in line]
        assert votes[:3] == ["Ben votes: Vic.", "Vic votes: Ben.", "Ida votes: Uma."]


def test_a_replacement_that_waits_on_a_reopened_phase_takes_no_credit_either(game):
    game.game.act(GmReplacedPlayer(0, "Kit"))
    game.game.reopen(anyway=True)
    assert "Ann votes: Uma." in logged(game)


def test_the_page_names_them_in_the_wagons_the_steps_and_the_why(game, tmp_path):
    game.game.act(GmReplacedPlayer(0, "Kit"))
    game.game.act(GmDeclaredEnding((0,)))
    day = page_of(tmp_path, game.game).css_first("section:has(.fall)")
    assert " ".join(day.css_first(".carried > small").text().split()) == "Ida (since replaced), Ann, Wes, Yul"
    assert "Ida votes: Uma." in day.css_first(".fall").text()
    assert "Joy votes" not in day.text()
    assert "Kit" not in day.text()
