from collections import Counter

import pytest

from referee.app import RefereeError, new_game
from referee.game.acts import GmSignedUp
from tests.table import Table


def signed_up(ruleset, players):
    toml = new_game.game_file(ruleset, "Mine", "Quill", [], "UTC", "bbcode")
    table = Table(toml.replace("open_cast = false", "open_cast = true"), start=False)
    table.game.act(*(GmSignedUp(f"Player {number}") for number in range(players)))
    return table


@pytest.mark.parametrize(
    ("ruleset", "players", "side", "size"),
    [
        ("changeling-mafia", 5, "hive", 1),
        ("changeling-mafia", 8, "hive", 2),
        ("changeling-mafia", 20, "hive", 5),
        ("classic", 6, "mafia", 1),
        ("classic", 13, "mafia", 3),
        ("classic", 24, "mafia", 6),
        ("royal-wedding", 6, "changelings", 2),
        ("royal-wedding", 13, "changelings", 4),
    ],
)
def test_the_usual_cast_suits_however_many_have_signed_up(ruleset, players, side, size):
    game = signed_up(ruleset, players).game
    assert game.warnings() == []
    game.start()
    board = game.read().state.board
    assert Counter(board.role(seat).side for seat in board.living)[side] == size


def test_an_open_cast_in_the_opening_post_keeps_up_with_the_sign_ups():
    table = signed_up("classic", 7)
    assert "Doctor" not in table.send()["opening"]
    table.post("Ann", "/in")
    assert "Doctor" in table.send()["opening"]


def test_the_usual_cast_cannot_go_with_roles_that_are_picked():
    with pytest.raises(RefereeError, match="list the others too"):
        Table('ruleset = "classic"\nroles = "usual"\n[players]\nAnn = "goon"\nBen = "random"')
