import re
from collections import Counter
from pathlib import Path

import pytest

from referee.app import RefereeError
from referee.rulesets.changeling_mafia import RULESET
from tests.table import Table, only, table

GAME = """
ruleset = "changeling-mafia"
players = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay"]
roles = ["queen", "doctor", "orphan", "executioner"]
"""


def roles(game):
    return [card.role for card in game.game.view("gm").board.cards.values()]


def test_c1_everyone_left_over_is_a_background_pony_and_the_order_is_kept():
    game = Table(GAME)
    assert Counter(roles(game)) == {"queen": 1, "doctor": 1, "orphan": 1, "executioner": 1, "background-pony": 2}
    assert game.living == ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay"]


@pytest.mark.slow
def test_c1_the_queen_can_land_in_any_seat():
    assert {roles(Table(GAME, secret=str(n))).index("queen") for n in range(40)} == set(range(6))


def test_c2_a_card_names_its_own_brood_and_no_rival():
    cards = table("Ann queen, Ben skulk, Cat queen hive=ember, Dan drone hive=ember").opening_letters
    assert "Ben: Changeling Skulk" in cards["Ann"]
    assert "Cat" not in cards["Ann"]
    assert "Cat: Changeling Queen" in cards["Dan"]
    assert "Ember hive" in cards["Dan"]


def test_c2_no_hive_can_drain_a_changeling():
    game = table("Ann queen, Ben drone, Cat queen hive=ember, Dan drone hive=ember")
    assert game.night("Ann: kill Ben", "Cat: kill Ben").removed == []


def test_c3_cards_name_what_the_gm_picked_but_never_the_parent():
    game = table(
        "Ann hybrid townspony=Uma changeling=Dan, Ben executioner target=Dan, Cat orphan parent=Vic, Dan queen"
    )
    cards = game.opening_letters
    assert "Uma is a townspony" in cards["Ann"]
    assert "Dan is a changeling" in cards["Ann"]
    assert "Your target is Dan" in cards["Ben"]
    assert "Vic" not in cards["Cat"]
    assert game.game.view(game.seat("Cat")).board.cards[2].bonds == {}


@pytest.mark.parametrize("secret", "abcdefgh")
def test_c3_a_parent_left_to_the_deal_is_a_townspony(secret):
    game = only("Ann orphan, Ben queen, Cat luna, Dan doctor, Eve hybrid", secret=secret)
    assert game.card("Ann").bonds == {"parent": game.seat("Dan")}


def test_c3_the_gm_cannot_pick_a_parent_from_outside_the_town():
    with pytest.raises(RefereeError, match=r"players\.Ann\.parent: Ben must be"):
        table("Ann orphan parent=Ben, Ben queen")


def every_role():
    setup = only("Ann queen, Ben doctor").game.read().state.board.setup
    return [role for role in setup.roles if role != "appeased-executioner"]


def test_there_are_twenty_four_roles():
    assert len(every_role()) == 24


@pytest.mark.slow
@pytest.mark.parametrize("role", every_role())
def test_whatever_a_card_says_to_type_is_taken(role):
    game = table(f"Ann {role}, Ben queen, Cat drone, Dan doctor", first="day")
    game.day(*(f"{name}: vote Yul" for name in ("Ben", "Cat", "Dan", "Uma", "Vic")))
    card = game.opening_letters["Ann"]
    orders = re.findall(r"\[\*\]\[b\](.*?)\[/b\]", card)
    assert "How you win" in card
    assert "will: TEXT" in orders
    for order in orders:
        typed = order.replace("NAME", "Yul" if "remember" in order else "Cat").replace("OTHER", "Dan")
        game.pm("Ann", typed)
        assert re.search("is in|is saved|Understood", game.send()["Ann"]), typed


def test_every_numbered_rule_has_a_test():
    root = Path(__file__).parents[3]
    tests = " ".join(path.read_text("utf-8") for path in (root / "tests").rglob("test_*.py"))
    numbered = [*(f"C{n}" for n in range(1, 47)), *(f"V{n}" for n in range(1, 16))]
    assert [rule for rule in numbered if f"def test_{rule.lower()}_" not in tests] == []
    assert set(RULESET.citations.values()) <= set(numbered)
