"""No view or letter changes when a secret that its reader should not know does."""

import random

import pytest
from msgspec.structs import replace

from referee.app import Message
from referee.game.state import put
from referee.game.view import view
from referee.kits.hidden_role.events import OrderGiven
from tests.properties.play import NAMES, ROLES, play, random_order
from tests.table import only

SOLO = [role for role in ROLES if role not in ("queen", "drone", "seducer", "skulk", "assassin", "deceiver", "defiler")]


def scrambled(chance, state, viewer):
    """The same state, with everything changed that this viewer has no right to."""
    board = state.board
    known = board.players[viewer].allies if viewer != "everyone" else {}
    for seat, player in enumerate(board.players):
        other = chance.randrange(len(board.players))
        secrets = {"doused": {other: 0}, "bonds": {**player.bonds, "parent": other}}
        if seat != viewer:
            secrets |= {"texts": {"will": "changed"}, "fuel": "changed", "won": not player.won, "prods": 2}
            secrets |= {"uses": dict.fromkeys(player.uses, 9), "bonds": {"target": other}}
        if seat != viewer and seat not in known:
            secrets |= {"role": chance.choice(SOLO), "dealt": "luna", "team": "", "allies": {}, "marks": ("crazed",)}
        board = replace(board, players=put(board.players, seat, replace(player, **secrets)))
    orders = [order for order in board.orders if order.seat == viewer]
    orders += [OrderGiven(seat, "pass") for seat in board.living if seat != viewer and chance.random() < 0.5]
    setup = replace(board.setup, cast=board.setup.cast[1:])
    return replace(state, board=replace(board, orders=tuple(orders), setup=setup))


@pytest.mark.parametrize("seed", range(200, 212))
def test_a_view_does_not_change_with_what_its_viewer_should_not_know(seed):
    chance = random.Random(seed)

    def check(game):
        history = game.game.desk().history
        rules, state = history.rules, history.state
        if state.ending is None:
            for viewer in ("everyone", *range(len(state.seats))):
                other = scrambled(chance, state, viewer)
                assert view(rules, other, viewer) == view(rules, state, viewer)
                assert view(rules, other, "gm") != view(rules, state, "gm")

    play(seed, after_each_phase=check)


def all_that_is_seen(game, viewer):
    """The view, each letter whole but for its fingerprint, and each event that the viewer may see."""
    letters = game.game.desk().outbox.letters.values()
    texts = [(each.subject, each.body, each.reference) for each in letters if each.to in ("thread", "opening", viewer)]
    audiences = ["everyone"] if viewer == "everyone" else ["everyone", (viewer,)]
    events = [record.event for record in game.log if record.audience in audiences and record.topic != "order_given"]
    return game.game.view(viewer), texts, events


@pytest.mark.parametrize("seed", range(300, 325))
def test_two_games_that_differ_in_one_quiet_seat_look_the_same_to_everyone_else(seed):
    """Ann's role, will and orders differ, but are all unseen. The others do as they like, away from her."""
    chance = random.Random(seed)
    others = [role for role in ROLES if role not in ("hybrid", "executioner", "orphan", "arsonist")]
    cast = ", ".join(f"{name} {chance.choice(others)}" for name in NAMES[1:9])
    versions = {
        "amnesiac": [],
        "luna": ["dreamwalk Ben", "will: I am Luna", "dreamwalk Cat", "nonsense", "dreamwalk Dan"],
    }
    games = [only(f"Ann {role}, {cast}, Kit mad-mare, Lou queen, Meg mayor") for role in versions]
    for _ in range(2):
        orders = [(name, random_order(chance, games[0], name)) for name in games[0].living if name != "Ann"]
        for game, secret_messages in zip(games, versions.values(), strict=True):
            if game.winners is None:
                game.game.feed([game.message("inbox", name, text) for name, text in orders if "Ann" not in text])
                game.game.feed([Message("inbox", "Ann", text) for text in secret_messages], again=True)
                game.night()
            if game.winners is None:
                game.day()
        if games[0].winners is None:
            for viewer in ("everyone", *range(1, 12)):
                assert all_that_is_seen(games[0], viewer) == all_that_is_seen(games[1], viewer)
    assert games[0].game.view(0) != games[1].game.view(0)
