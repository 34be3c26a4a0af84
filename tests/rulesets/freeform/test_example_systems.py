"""The four example systems, played through posts."""

import json

import pytest

from referee.app.new_game import example_systems
from tests.audit.forgery import audited, find, rechained
from tests.campaign import Campaign

EXAMPLES = example_systems("freeform")

# Each line is a post. Whatever the dice show, none is refused.
SCENES = {
    "d20-fantasy": """
        Quill: /npc Goblin: hp 7, dex 14
        Quill: /ask Brin /check perception vs 12
        Ann: Brin squints into the dark. /check perception with advantage
        Quill: /order Brin, Goblin
        Quill: /mark Brin blessed
        Ann: /attack str lucky vs 13 for the old road
        Ann: /done
        Quill: /as Goblin /attack dex vs 13
        Quill: /damage Brin 1d4 for the knife /done
        Ann: /save con +1d4 vs 10
        Quill: /stop""",
    "fate-style": """
        Ann: /set aspect Vow = Never lost twice
        Ann: Wren studies the tide. /overcome notice invoke vs +2 for Disgraced mapmaker
        Ann: /attack fight vs 1
        Ann: /defend endure vs 3 /mark 2 stress
        Quill: /award Wren 1 fate points for the ferryman
        Quill: /clear Wren 2 stress""",
    "2d6-moves": """
        Ann: Juno kicks the door. /move bold
        Quill: /table price
        Ann: /mark afraid /mark 1 harm
        Ann: /macro shove = /move bold
        Ann: /roll shove +1
        Ann: /study for the cellar""",
    "d6-pools": """
        Quill: /clock Alarm = 4
        Ann: Vesper tries the skylight. /action creep push
        Quill: /clock Alarm +2 for the broken pane /draw complications
        Ann: /resist body
        Quill: /mark Vesper hurt
        Ann: /action charm""",
}


def playing(name, more="", **options):
    """Ann has copied the example of a character from the first post."""
    game = Campaign(more=f"{more}\n{EXAMPLES[name]}", **options)
    [example] = [line.strip('"') for line in game.opening_letters["thread"].splitlines() if line.startswith('"/create')]
    game.say("Ann", example)
    return game


def made(reply):
    return reply.one("named_roll_made")


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_scene_passes_the_audit_and_fails_it_with_another_outcome(name, tmp_path):
    game = playing(name)
    for line in SCENES[name].strip().splitlines():
        assert game.say(*line.strip().split(": ", 1)).text or "/macro" in line
    shown, helped = game.say("Ben", "/rules").text, game.say("Ben", "/help").text
    assert all(f'"/{verb}' in text for verb in game.game.view().board.system.rolls for text in (shown, helped))
    assert game.gm(shown).letters == {}
    report = game.audited(tmp_path)
    assert (report.verdict, report.doubts) == ("consistent, not anchored", [])

    records = [json.loads(line) for line in game.game.lines()]
    find(records, "named_roll_made")["event"]["outcome"] = "a triumph"
    assert audited(tmp_path, rechained(records)).verdict == "tampered"


def test_d20_numbers_are_worked_out_and_follow_the_sheet():
    game = playing("d20-fantasy")
    sheet = game.sheet("Brin")
    assert (sheet["modifiers"]["charisma"], sheet["skills"]["athletics"], sheet["skills"]["stealth"]) == (-1, 4, 2)
    assert sheet["counters"] == {"level": 1, "hp": 11, "luck": 1, "max hp": 11, "max luck": 3}
    assert "max hp 11 → 39" in game.gm("/set Brin level 5").text
    assert (game.sheet("Brin")["counters"]["hp"], game.sheet("Brin")["skills"]["athletics"]) == (11, 5)
    game.gm("/set Brin level 1, con 8")
    assert game.sheet("Brin")["counters"]["hp"] == 8
    game.gm("/set Brin max hp 50", refused="size-worked-out")
    game.gm("/npc Troll: hp 80, str 20, con 20, dex 20, wis 20\n/set Troll level 9")
    assert game.sheet("Troll")["counters"]["max hp"] == 80


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ("str 20, dex 20", "too-many-points"),
        ("athletics, stealth, lore", "too-many-picks"),
        ("hp 50", "starts-worked-out"),
        ("level 3", "starts-worked-out"),
        ("luck 3", "starts-worked-out"),
        ("str 21", "out-of-range"),
    ],
)
def test_a_new_character_keeps_to_the_limits(entries, reason):
    assert not playing("d20-fantasy").say("Ben", f"/create Odo: {entries}", refused=reason).all("sheet_written")


def test_d20_advantage_and_criticals():
    game = playing("d20-fantasy")
    assert "1d20 (12) - 1 = 11 against 11: success" in game.say("Ann", "/check cha DC 11", [12]).text
    assert made(game.say("Ann", "/check stealth with advantage", [3, 15])).roll.total == 17
    game.say("Ann", "/mark poisoned")
    assert "with disadvantage, counting poisoned" in game.say("Ann", "/check stealth", [3, 15]).text
    assert made(game.say("Ann", "/check stealth adv", [3])).edge == ""
    assert made(game.say("Ann", "/save dex", [3])).helped_or_hindered_by == ()
    game.gm("/clear Brin poisoned")
    outcomes = [made(game.say("Ann", "/attack str vs. AC 14", [face])).outcome[:7] for face in (20, 10, 9)]
    assert outcomes == ["a criti", "a hit", "a miss"]
    assert made(game.say("Ann", "/attack str +20 vs 14", [1])).outcome == "a miss, whatever the total"
    assert made(game.say("Ann", "/attack str", [10])).outcome == ""


@pytest.mark.parametrize(
    ("post", "reason"),
    [
        ("/attack str for a swing with advantage", "would-not-count"),
        ("I have advantage here.\n/attack str", "would-not-count"),
        ("/attack str for glory lucky", "lost-in-reason"),
        ("/attack str lucy", "unknown"),
        ("/attack str lucky lucky", "given-twice"),
        ("/attack stealth", "unknown"),
    ],
)
def test_no_word_that_would_change_a_roll_is_lost(post, reason):
    assert not playing("d20-fantasy").say("Ann", post, refused=reason).all("named_roll_made")


def test_a_condition_wears_off_after_its_characters_turns():
    game = playing("d20-fantasy")
    game.gm("/npc Goblin: hp 7\n/order Goblin, Brin\n/mark Brin poisoned for 2 rounds")
    game.say("Ann", "/attack str", refused="not-your-turn")
    for is_over in (False, True):
        game.gm("/done")
        assert ("poisoned has worn off" in game.say("Ann", "/done").text) == is_over
    assert "conditions" not in game.sheet("Brin")


def test_a_boost_is_paid_for_or_the_roll_is_refused():
    game = playing("fate-style")
    for left in (2, 1, 0):
        roll = made(game.say("Ann", "/overcome notice invoke vs +2", [2, 2, 2, 2]))
        assert (roll.roll.total, roll.outcome) == (5, "a success with flair")
        assert game.sheet("Wren")["counters"]["fate points"] == left
    game.say("Ann", "/overcome notice invoke", refused="not-enough")
    game.say("Ben", "/create Odo: fight 3, move 3", refused="wrong-spread")


def test_players_change_only_what_the_file_lets_them():
    game = playing("fate-style")
    game.say("Ann", "/mark 9 stress\n/mark shaken\n/spend 1 fate points\n/set trouble = Wanted")
    for post in ("/clear stress", "/spend 1 stress", "/clear shaken", "/gain 1 fate points"):
        game.say("Ann", post, refused="gms-to-mark")
    game.say("Ann", "/set fight 4", refused="gms-to-set")
    assert game.sheet("Wren")["counters"] == {"fate points": 2, "stress": 4, "max stress": 4}


def test_bands_of_2d6_and_what_they_change():
    game = playing("2d6-moves")
    outcomes = [made(game.say("Ann", "/move +bold", [face, 2])).outcome for face in (6, 5, 3, 2)]
    assert outcomes == ["you do it", *["you do it, at a price"] * 2, "it goes wrong, and you learn from it"]
    game.say("Ann", "/study", [1, 1])
    assert (game.sheet("Juno")["counters"]["xp"], game.sheet("Juno")["conditions"]) == (2, {"rattled": True})
    game.say("Ann", "/move bold vs 8", refused="takes-no-target")
    game.say("Ann", "/study with advantage", refused="no-such-edge")
    game.whisper("Ann", "/move bold", refused="needs-a-witness")


def test_a_secret_roll_leaves_no_mark_that_would_tell_how_it_went():
    game = playing("2d6-moves")
    reply = game.say("Ann", "/secret /study", [1, 1])
    assert reply.text.strip().startswith("Ann acts in secret")
    assert "left as it was" in reply.letters["gm"]
    assert game.sheet("Juno")["counters"]["xp"] == 0


def test_a_closed_sheets_conditions_are_not_named_in_the_thread():
    game = playing("2d6-moves", 'sheets = "private"')
    game.gm("/secret /mark Juno afraid")
    assert "afraid" not in game.say("Ann", "/move bold", [5, 5]).text


def test_the_size_of_a_dice_pool_is_worked_out():
    game = playing("d6-pools")
    assert made(game.say("Ann", "/action creep push +1d", [6, 1, 6, 2])).outcome == "better than you hoped"
    assert made(game.say("Ann", "/action smash", [6, 6])).outcome == "a clean success"
    game.say("Ann", "/mark hurt")
    assert made(game.say("Ann", "/action watch", [6, 2])).outcome == "it goes badly"
    assert "stress 2 → 7" in game.say("Ann", "/resist body", [1, 1]).text
    game.say("Ann", "/action creep push", refused="no-room")
