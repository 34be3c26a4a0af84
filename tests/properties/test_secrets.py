"""No view or letter changes when a secret that its reader should not know does."""

import random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from referee.app import Message
from referee.app.rulesets import ruleset
from referee.game.state import put
from referee.game.view import view
from referee.kits.hidden_role.events import OrderGiven
from referee.kits.hidden_role.tools import available_orders
from tests.properties.play import NAMES, RULESETS, play, random_order
from tests.seeds import seeds
from tests.table import only


def scrambled(chance, state, viewer):
    """The same state, with everything changed that this viewer has no right to."""
    board = state.board
    solo = [name for name, role in board.setup.roles.items() if not role.team]
    known = board.players[viewer].allies if viewer != "everyone" else {}
    for seat, player in enumerate(board.players):
        other = chance.randrange(len(board.players))
        secret_bonds = {name: other for name, bond in board.setup.bonds.items() if bond.secret}
        secrets = {"doused": {other: 0}, "bonds": {**player.bonds, **secret_bonds}}
        secrets |= {"poisons": {other: 1}, "has_attacked": not player.has_attacked}
        if seat != viewer:
            secrets |= {"texts": {"will": "changed"}, "fuel": "changed", "won": not player.won, "prods": 2}
            secrets |= {"uses": dict.fromkeys(player.uses, 9), "bonds": dict.fromkeys(board.setup.bonds, other)}
            secrets |= {"lovers": (other,), "victims": (other,), "circle": (other,), "learned": tuple(solo)}
            secrets |= {"info": "changed", "used": {}, "known_lovers": (other,)}
        else:
            hidden = [name for name, ability in board.abilities(seat).items() if ability.hides_uses]
            secrets |= {"uses": player.uses | {name: int(not player.uses[name]) for name in hidden}}
        if seat != viewer and seat not in known:
            circle = board.role(seat).circle if viewer != "everyone" and seat in board.players[viewer].circle else None
            alike = [name for name in solo if circle in (None, board.setup.roles[name].circle)] or [player.role]
            secrets |= {"role": chance.choice(alike), "dealt": solo[-1], "team": "", "allies": {}, "marks": ("crazed",)}
        board = replace(board, players=put(board.players, seat, replace(player, **secrets)))
    orders = [order for order in board.orders if order.seat == viewer]
    orders += [OrderGiven(seat, "pass") for seat in board.living if seat != viewer and chance.random() < 0.5]
    setup = replace(board.setup, cast=board.setup.cast[1:])
    return replace(state, board=replace(board, orders=tuple(orders), setup=setup))


def forms_on_the_page(game, state, viewer):
    model = SimpleNamespace(state=state, rules=game.game.read().rules, now=game.clock.now)
    return viewer != "everyone" and (
        available_orders.available(model, viewer),
        available_orders.may_pass(model, viewer),
    )


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", seeds(range(200, 208), quick=1))
def test_a_view_does_not_change_with_what_its_viewer_should_not_know(seed, rules):
    chance = random.Random(seed)

    def check(game):
        history = game.game.read().history
        state = history.state
        if state.ending is None:
            for viewer in ("everyone", *range(len(state.seats))):
                other = scrambled(chance, state, viewer)
                assert view(history.rules, other, viewer) == view(history.rules, state, viewer)
                assert view(history.rules, other, "gm") != view(history.rules, state, "gm")
                assert forms_on_the_page(game, other, viewer) == forms_on_the_page(game, state, viewer)

    play(seed, after_each_phase=check, rules=rules)


def all_that_is_seen(game, viewer):
    """The view, each letter whole but for its fingerprint, and each event that the viewer may see."""
    letters = game.game.read().outbox.letters.values()
    texts = [(each.subject, each.body, each.reference) for each in letters if each.to in ("thread", "opening", viewer)]
    audiences = ["everyone"] if viewer == "everyone" else ["everyone", (viewer,)]
    events = [record.event for record in game.log if record.audience in audiences and record.topic != "order_given"]
    return game.game.view(viewer), texts, events, forms_on_the_page(game, game.game.read().state, viewer)


# For each ruleset: two roles for Ann, the second's unseen order, and roles that keep the game going.
QUIET_SEATS = {
    "changeling-mafia": ("amnesiac", "luna", "dreamwalk", "Kit mad-mare, Lou queen, Meg mayor"),
    "classic": ("miller", "ninja-cop", "check", "Kit serial-killer, Lou goon, Meg townie"),
    "royal-wedding": ("pony", "seer", "check", "Kit witch, Lou changeling, Meg pony"),
}
DRAWN_AT_THE_DEAL = ("hybrid", "executioner", "orphan", "arsonist", "appeased-executioner")


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", seeds(range(300, 312), quick=1))
def test_two_games_that_differ_in_one_quiet_seat_look_the_same_to_everyone_else(seed, rules):
    """Ann's role, will and orders differ, but are all unseen. The others do as they like, away from her."""
    chance = random.Random(seed)
    others = [role for role in ruleset(rules).setup.roles if role not in DRAWN_AT_THE_DEAL]
    cast = ", ".join(f"{name} {chance.choice(others)}" for name in NAMES[1:9])
    idle, busy, verb, rest = QUIET_SEATS[rules]
    versions = {idle: [], busy: [f"{verb} Ben", "will: I am busy", f"{verb} Cat", "nonsense", f"{verb} Dan"]}
    games = [only(f"Ann {role}, {cast}, {rest}", ruleset=rules) for role in versions]
    while games[0].winners is None and games[0].phase != "night 3":
        for viewer in ("everyone", *range(1, 12)):
            assert all_that_is_seen(games[0], viewer) == all_that_is_seen(games[1], viewer)
        orders = [(name, random_order(chance, games[0], name)) for name in games[0].living if name != "Ann"]
        for game, secret_messages in zip(games, versions.values(), strict=True):
            game.game.feed([game.message("inbox", name, text) for name, text in orders if "Ann" not in text])
            game.game.feed([Message("inbox", "Ann", text) for text in secret_messages], again=True)
            game.play()
    assert games[0].game.view(0) != games[1].game.view(0)
