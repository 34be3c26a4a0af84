"""Fate dice, macros, random tables, decks and progress clocks, which every campaign has."""

import json
from fractions import Fraction

import msgspec
import pytest

from referee.dice.notation import BadDice, parse
from referee.dice.odds import odds
from referee.errors import RefereeError
from tests.audit.forgery import audited, find, rechained
from tests.campaign import Campaign, party

WEATHER = """
[tables.weather]
dice = "2d6"
open = true
rows = { "6-" = "rain", "7–9" = "cloud", "10+" = "[b]sun" }

[tables]
ambush = ["wolves", "bandits"]

[decks]
omens = ["Raven", "Comet", "Tower", "Lantern", "Serpent"]
poker = { cards = "standard with jokers", open = true }
"""


@pytest.fixture
def stocked():
    return party(WEATHER)


def known_to(game, viewer):
    """Every event that they may see, and their view."""
    seen = [each.event for each in game.log if each.audience == "everyone" or viewer in tuple(each.audience)]
    return msgspec.json.encode([seen, game.game.view(viewer)]).decode()


def cards(reply):
    return [each.card for event in reply.all("cards_drawn") for each in event.cards]


@pytest.mark.parametrize("post", ["/roll 4dF+2 leap", "[roll=4df+2]leap[/roll]", "/roll leap: 4dF + 2"])
def test_fate_dice_are_minus_blank_or_plus(game, post):
    assert "“leap”: 4dF (-1, 0, +1, +1) + 2 = 3" in game.say("Ann", post, [1, 2, 3, 3]).text


def test_fate_dice_have_exact_odds_and_take_no_steps():
    chances = odds(parse("4dF"), 1)
    assert (chances.mean, chances.chance(4), chances.chance(0, 0)) == (0, Fraction(1, 81), Fraction(19, 81))
    with pytest.raises(BadDice, match="cannot follow Fate dice"):
        parse("4dFkh2")


def test_fate_dice_can_be_repeated(game):
    reply = game.say("Ann", "/roll 2#4dF", [3] * 4 + [1] * 4)
    assert [each.roll.total for each in reply.all("dice_rolled")] == [4, -4]


def test_fate_dice_are_rolled_at_a_deadline(game):
    game.gm("/ask Ember /roll 4dF")
    assert game.deadline([3] * 4).one("dice_rolled").roll.total == 4
    game.say("Ann", "/default /roll 4dF")
    game.gm("/order Ember")
    assert game.deadline([1] * 4).one("dice_rolled").roll.total == -4


def test_fate_dice_that_an_earlier_reader_did_not_know_are_still_refused(monkeypatch):
    monkeypatch.setattr("referee.kits.tabletop.reader.ALL_WAYS", ())
    game = party()
    game.gm("/group Ember /roll 4dF", refused="bad-dice")
    game.say("Ann", "/default /roll 4dF")
    game.gm("/order Ember")
    game.deadline(refused="bad-dice")


def test_a_macro_is_private_follows_the_sheet_and_takes_a_bonus(game):
    kept = game.whisper("Ann", "/macro long sword = 1d20+{might} to hit")
    assert kept.letters.keys() == {"Ann"}
    game.gm("/set Ember might 4")
    rolled = game.say("Ann", "/roll Long Sword +2", [10]).one("dice_rolled")
    assert (rolled.roll.total, rolled.label) == (16, "to hit")
    game.say("Ben", "/roll long sword", refused="bad-dice")
    assert '"/roll long sword" does' in game.say("Ann", "/macros").letters["Ann"]
    game.say("Ann", "/macro long sword = none")
    game.say("Ann", "/roll long sword", refused="bad-dice")


def test_a_macro_can_hold_a_roll_by_name(game):
    game.say("Ann", "/macro sneak = /check stealth vs 12")
    checked = game.say("Ann", "/roll sneak +1 for the vault", [8]).one("stat_checked")
    assert (checked.roll.total, checked.passed, checked.reason) == (12, True, "the vault")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("loop = /roll loop", "macro-how"),
        ('loop = /roll "loop"', "macro-how"),
        ("end = /done", "macro-how"),
        ("sword 1d20", "macro-how"),
        ("d20 = 1d20+9", "macro-like-dice"),
        ("sword = 1d20+", "bad-dice"),
        ("sneak = /check stelth", "unknown"),
    ],
)
def test_a_macro_that_could_not_be_rolled_is_refused_at_once(game, text, reason):
    assert not game.say("Ann", f"/macro {text}", refused=reason).all("macro_set")


def test_a_table_gives_the_row_of_its_total(stocked):
    results = [
        stocked.say("Ann", f"/table weather {more}", dice).one("random_table_rolled").result
        for more, dice in (("", [3, 3]), ("", [3, 4]), ("+1", [4, 5]))
    ]
    assert results == ["rain", "cloud", "[b]sun"]
    assert "which gives bandits" in stocked.gm("/table ambush +5", [1]).text


def test_a_player_is_not_told_of_the_gms_own_tables_and_decks(stocked):
    stocked.say("Ann", "/table ambus\n/draw omen", refused=["unknown", "unknown"])
    stocked.say("Ann", "/table\n/deck")
    stocked.gm("/table")
    assert [word for word in ("ambush", "omens", "wolves", "rain") if word in known_to(stocked, 0)] == []


def test_the_gm_makes_a_table_in_play(game):
    game.say("Ann", "/table loot = a crown", refused="gm-only")
    assert "thread" not in game.whisper("Quill", '/table open loot = a key, "rope, frayed",\na map').letters
    assert game.say("Ann", "/table loot", [2]).one("random_table_rolled").result == "rope, frayed"


def test_no_card_comes_twice_until_the_deck_is_shuffled(stocked):
    drawn = cards(stocked.gm("/draw 3 omens")) + cards(stocked.gm("/draw 2 cards from omens"))
    assert sorted(drawn) == ["Comet", "Lantern", "Raven", "Serpent", "Tower"]
    stocked.gm("/draw omens", refused="too-few-cards")
    stocked.gm("/shuffle omens")
    assert sorted(cards(stocked.gm("/draw omens 5"))) == sorted(drawn)


def test_a_hand_is_known_only_to_its_holder_until_it_is_laid_down(stocked):
    dealt = stocked.gm("/draw 2 omens to Ember, Moss")
    embers, mosses = cards(dealt)[:2], cards(dealt)[2:]
    assert "2 cards from omens go face down to each of Ember and Moss Thornback" in dealt.text
    assert all(card in dealt.letters["Ann"] for card in embers)
    stocked.gm("/shuffle omens")
    assert f"Ember holds {embers[0]} and {embers[1]}" in stocked.say("Ann", "/deck").letters["Ann"]
    assert [card for card in mosses if card in known_to(stocked, 0)] == []
    assert "has 1 left" in stocked.gm("/deck omens").letters["gm"]

    stocked.say("Ann", f"/discard {mosses[0]}", refused="not-in-hand")
    assert f"Ember lays down {embers[0]}" in stocked.say("Ann", f"/discard {embers[0]}").text
    assert embers[1] not in known_to(stocked, 1)


def test_a_player_cannot_go_through_a_deck_by_pm(stocked):
    stocked.whisper("Ann", "/draw 54 poker", refused="needs-a-witness")
    assert len(set(cards(stocked.say("Ann", "/draw 54")))) == 54


def test_the_audit_checks_every_card_and_table(stocked, tmp_path):
    stocked.gm("/draw 2 poker to Ember\n/table weather\n/roll 4dF\n/chapter Next")
    assert stocked.audited(tmp_path).verdict == "consistent, not anchored"
    for topic, forge in (
        ("lot_drawn", lambda event: event.update(number=(event["number"] + 1) % event["sides"])),
        ("cards_drawn", lambda event: event["cards"][0].update(card=event["cards"][1]["card"])),
        ("random_table_rolled", lambda event: event.update(result="snow")),
    ):
        records = [json.loads(line) for line in stocked.game.lines()]
        forge(find(records, topic)["event"])
        assert audited(tmp_path, rechained(records)).verdict == "tampered"


def test_a_clock_fills_and_stops_at_its_size(game):
    game.gm("/clock The Alarm = 4")
    assert "●●●○ 3 of 4, for the broken window." in game.gm("/clock the alarm +3 for the broken window").text
    assert "It is full" in game.gm("/clock The Alarm +3").text
    game.say("Ann", "/clock The Alarm -1", refused="gm-only")
    assert "Clocks: The Alarm ●●●● 4 of 4" in game.say("Ann", "/status").text
    game.gm("/clock The Alarm = none")
    assert "no clock" in game.say("Ann", "/clocks").text


def test_a_hidden_clock_leaves_no_trace_until_it_is_revealed(game):
    game.whisper("Quill", "/clock Betrayal = 6")
    assert game.whisper("Quill", "/clock Betrayal +2 for the bribe").letters.keys() == {"gm"}
    assert "Betrayal" not in game.gm("/clock\n/status").text + game.game.count()
    game.say("Ann", "/clock Betrayel", refused="gm-only")
    assert "Betrayal" not in known_to(game, 0)
    assert game.gm("/clock Betrayal +1", refused="hidden-clock").letters.keys() == {"gm"}
    assert "Betrayal (hidden)" in game.whisper("Quill", "/clocks").letters["gm"]
    assert "Betrayal, stands at ●●○○○○ 2 of 6." in game.whisper("Quill", "/clock Betrayal reveal").text
    assert "bribe" not in game.whisper("Quill", "/clock Betrayal +1 for the second bribe").text


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ('[tables.x]\ndice = "1d6"\nrows = { "1-3" = "a", "3-6" = "b" }', 'tables.x.rows.3-6: this overlaps "1-3"'),
        ('[tables.x]\ndice = "1d6"\nrows = { "1-3" = "a", "5-6" = "b" }', "tables.x.rows.5-6: nothing holds 4"),
        ('[tables.x]\ndice = "1d6"\nrows = { low = "a" }', "tables.x.rows.low: expected the totals"),
        ('[tables.x]\nrow = ["a"]', 'tables.x.row: there is no such setting here. Did you mean "rows"'),
        ("[decks]\nx = []", "decks.x.cards: give from 1 to 200"),
        ('[decks]\nx = ["say /retire Ember"]', "decks.x.cards: a slash before a word"),
    ],
)
def test_a_mistake_in_a_table_or_deck_names_its_key(toml, said):
    with pytest.raises(RefereeError, match=said):
        Campaign(more=toml)
