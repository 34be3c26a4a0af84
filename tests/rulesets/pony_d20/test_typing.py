"""Commands as players really type them, and what the Stablemaster is told of."""

import pytest

from tests.rulesets.pony_d20.stable import Stable, stable, terms


@pytest.mark.parametrize(
    "late", ["vs 15", "DC15", "+2", "+2 point", ", with a point", "harmony point", "harmonic", "(vs 15)"]
)
def test_what_a_roll_reads_is_not_lost_at_the_end_of_the_reason(late):
    stable().ann(f"/check stealth for the guard {late}", refused="lost-in-reason")


@pytest.mark.parametrize("reason", ["proving a point", "the 15 guards", '"the vantage point"', "my +1 sword"])
def test_talk_that_only_looks_like_it_is_kept(reason):
    assert stable().ann(f"/check stealth for {reason}").one("pony_check_rolled").reason == reason.strip('"')


def test_brackets_change_nothing():
    check = stable().ann("/check stealth (+2) (DC 15)", dice=[13]).one("pony_check_rolled")
    assert (terms(check)["situation"], check.target, check.passed) == (2, 15, True)


@pytest.mark.parametrize("text", ["/create Moss str 10", "/create Moss str 10, dex 12, hit die: d8"])
def test_a_missing_colon_is_named(text):
    Stable().ann(text, refused="missing-colon")


@pytest.mark.parametrize("typed", ["/check perception", "/roll perception", "/check perception -5 vs 2"])
def test_d23_a_player_cannot_shed_the_stablemasters_numbers(typed):
    game = stable()
    game.gm("/ask everypony /check perception -5 vs 15")
    game.ann(typed, refused="answer-as-asked")


@pytest.mark.parametrize(("weapon", "matter"), [("with 9d20", "improvised-weapon"), ("unarmed", "damage-due")])
def test_d10_the_stablemaster_is_told_of_damage_that_no_sheet_gives(weapon, matter):
    game = stable()
    game.gm("/npc Wolf: hp 20, reflex 0")
    assert game.ann(f"/attack Wolf {weapon} +1").one("gm_alerted").matter == matter


def test_a_private_sheet_says_which_roll_each_modifier_went_to():
    game = stable("weapon Hooves 1d6", more='sheets = "private"')
    game.gm("/npc Wolf: hp 20, reflex 5")
    reply = game.ann("/attack Wolf", dice=[10, 3])
    assert "adds to the attack: Str +0" in reply.letters["Ann"]
    assert "adds to the damage: Str +0" in reply.letters["Ann"]
    assert "sheet +0" not in reply.text


def test_a_new_zero_is_told_as_new():
    assert "the bonus to will none → 0" in stable().gm("/set Clover bonus will 0").text


def test_an_armor_class_is_pointed_to_the_defenses():
    assert '"reflex 12"' in stable().gm("/npc Wolf: hp 9, ac 12", refused="what-entry").letters["gm"]


@pytest.mark.parametrize("verb", ["level", "levelup"])
def test_talk_after_a_level_is_told_where_to_go(verb):
    assert "own words on another line" in stable().ann(f"/{verb} yay", refused="unknown").text
