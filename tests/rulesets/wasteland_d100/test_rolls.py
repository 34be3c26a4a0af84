import pytest

from tests.rulesets.wasteland_d100.wasteland import party, target, verdict


@pytest.mark.parametrize(
    ("typed", "due"),
    [
        ("41 +5", 46),
        ("41 +5%", 43),
        ("10 -50%", 5),
        ("10 +50%", 15),
        ("41 -5%", 38),
        ("40 +10 +10% +15%", 60),
        ("40 +15%+10+10%", 60),
    ],
)
def test_w2_percentages_are_summed_and_applied_before_flat_values(typed, due):
    assert target(party(), f"/check {typed}") == due


def test_w2_a_standing_bonus_applies_where_the_gm_says_and_is_named_in_the_roll():
    game = party()
    game.gm("/set Ember bonus Light step = +10% to Sneak talent, bonus Cider = -2, bonus Grit = +3 saves")
    reply = game.say("Ann", "/check sneak +1", dice=[43])
    assert "rolls 43 against 43 (sneak 40, +1 as typed, +10% Light step, -2 Cider): success." in reply.text
    assert (target(game, "/check guns"), target(game, "/save karma easy")) == (58, 38)
    game.gm("/set Ember bonus Cloak = +5 snaek", refused="bad-scope")
    game.gm("/set Ember bonus Cloak = sneak", refused="bad-bonus")


@pytest.mark.parametrize(("face", "due"), [(39, "success"), (40, "success"), (41, "failure")])
def test_w3_a_roll_at_or_under_the_target_succeeds(face, due):
    assert verdict(party(), "/check sneak", face) == due


def test_w3_a_check_may_be_typed_in_many_ways():
    game = party()
    for typed in ("/check sneak +5", "/Check SNEAK+5.", "/check +5 sneak", "/skill sneak, + 5: past the guard"):
        assert target(game, typed) == 45
    for typed in ("/check Perception Easy", "/check easy per", "/check per, easy for the tracks"):
        assert target(game, typed) == 30


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("/check", "missing"),
        ("/check snaek", "no-such-skill"),
        ("/check sneak quietly", "not-understood"),
        ("/check sneak 5", "not-understood"),
        ("/check sneak easy", "skill-has-no-difficulty"),
        ("/check sneak for the door +5", "lost-in-reason"),
        ("/check 10 degrees 3", "not-understood"),
        ("/check per", "needs-difficulty"),
        ("/check per easy difficult", "one-or-the-other"),
        ("/save sneak", "not-a-save"),
        ("/save will easy str", "bad-lead"),
    ],
)
def test_w3_nothing_is_guessed(typed, reason):
    party().say("Ann", typed, refused=reason)


def test_w4_an_attribute_is_multiplied_by_its_difficulty():
    game, difficulties = party(), ("simple", "easy", "moderate", "difficult", "nearly impossible")
    assert [target(game, f"/check per {each}") for each in difficulties] == [42, 30, 24, 18, 6]


def test_w4_one_who_lacks_the_skill_uses_the_attribute():
    reply = party().gm("/group everyone /check sneak or agi difficult", dice=[50, 50])
    assert [each.working.target for each in reply.all("percentile_rolled")] == [40, 15]
    assert "agi 5 × 3 for want of sneak" in reply.text


def test_w5_a_save_is_one_attribute_and_half_the_other_rounded_once():
    game = party()
    assert target(game, "/save willpower moderate") == 34
    assert target(game, "/save willpower moderate", "Ben") == 41
    assert target(game, "/save will moderate with Charisma") == 32
    assert target(game, "/save fortitude simple", "Ben") == 80
    assert target(game, "/save fort end simple", "Ben") == 77
    assert target(game, "/save reflex difficult") == 31
    assert target(game, "/save karma nearly impossible") == 7
    assert target(party("earth_willpower = 0"), "/save will moderate", "Ben") == 34


def test_w5_a_player_picks_the_lead_in_answer_to_the_gm_and_the_absent_are_rolled_for():
    game = party()
    game.gm("/ask everyone /save willpower moderate for the ghoul's stare")
    assert target(game, "/answer cha +1") == 33
    assert game.deadline(dice=[41]).one("percentile_rolled").verdict == "success"


def test_w6_a_roll_up_to_luck_always_succeeds():
    game = party()
    assert verdict(game, "/check sneak -60", 5, 50) == "success"
    assert verdict(game, "/check sneak -60", 6) == "failure"
    game.gm("/set Ember luck 8")
    for command in ("/check sneak -60", "/check per easy -60", "/save reflex easy -90"):
        assert verdict(game, command, 8, 50) == "success"
    assert verdict(game, "/attack Raider -90", 8, 50, 1, 1) == "success"
    assert verdict(party("lucky_band = false"), "/check sneak -60", 1) == "failure"


@pytest.mark.parametrize(("luck", "fails"), [*enumerate([85, 93, 94, 95, 95, 96, 96, 97, 97, 97, 98]), (14, 98)])
def test_w7_the_top_faces_always_fail(luck, fails):
    game = party()
    game.gm(f"/set Ember luck {luck}, hp 20")
    assert verdict(game, "/check 200", fails - 1) == "success"
    assert verdict(game, "/check 200", fails, 50) == "setback"
    assert game.sheet("Ember")["faces"]["fails"] == fails


def test_w7_can_be_switched_off():
    assert verdict(party("fumble_band = false"), "/check 100", 100) == "success"


@pytest.mark.parametrize(
    ("dice", "due"),
    [((3, 40), "critical"), ((3, 41), "success"), ((97, 41, 50), "fumble"), ((97, 40), "setback"), ((95,), "failure")],
)
def test_w8_a_roll_in_either_band_is_confirmed_by_a_second(dice, due):
    assert verdict(party(), "/check sneak", *dice) == due


def test_w8_the_bands_do_not_apply_to_the_second_roll():
    game = party()
    assert verdict(game, "/check 100", 3, 100) == "critical"
    assert verdict(game, "/check 0", 3, 1) == "success"


def test_w8_a_perk_can_modify_the_second_roll_and_a_house_rule_drop_it():
    game = party()
    game.gm("/set Ember bonus Finesse = +10 confirm")
    assert verdict(game, "/check sneak", 41) == "failure"
    assert "50 to confirm, against 50: critical success" in game.say("Ann", "/check sneak", dice=[3, 50]).text
    game = party("confirmation = false")
    assert (verdict(game, "/check 0", 3), verdict(game, "/check 100", 97)) == ("success", "failure")


@pytest.mark.parametrize(
    ("number", "face", "degrees", "due"),
    [(36, 6, 3, "success"), (31, 1, 3, "success"), (30, 1, 2, "short"), (36, 7, 2, "short"), (36, 60, 0, "failure")],
)
def test_w9_degrees_are_the_tens_to_spare(number, face, degrees, due):
    reply = party("lucky_band = false").say("Ann", f"/check {number} needs 3 degrees", dice=[face])
    assert (reply.one("percentile_rolled").degrees, reply.one("percentile_rolled").verdict) == (degrees, due)


def test_w9_can_be_switched_off():
    game = party("degrees = false")
    assert "degree" not in game.say("Ann", "/check sneak", dice=[10]).text
    game.say("Ann", "/check sneak 2 degrees", refused="switched-off")


@pytest.mark.parametrize(("rules", "least"), [("", 10), ("luck_limit = 50", 16)])
def test_w10_luck_makes_up_for_degrees_only_if_confirmed_and_the_target_is_high_enough(rules, least):
    game = party(rules)
    assert verdict(game, f"/check {least} needs 3 degrees", 2, least) == "critical"
    assert verdict(game, f"/check {least} needs 3 degrees", 2, least + 1) == "short"
    assert verdict(game, f"/check {least - 1} needs 3 degrees", 2, 1) == "short"
    assert verdict(game, "/check 1 needs 3 degrees", 2, 1) == "failure"
    assert verdict(game, "/check 40 needs 3 degrees", 2, 90) == "success"


def test_the_roll_that_was_asked_for_answers_in_any_words_but_an_easier_one_does_not():
    game = party()
    game.gm("/ask everyone /check per difficult for the wire")
    assert game.say("Ann", "/check per simple", dice=[50]).all("roll_answered") == []
    assert game.say("Ann", "/skill +5 difficult Perception", dice=[50]).one("roll_answered").character == "Ember"


def test_a_correction_keeps_the_dice():
    game = party()
    game.say("Ann", "/check sneak")
    game.gm("/correct Ann /check sneak +7")
    first, *_, last = (record.event for record in game.log if record.topic == "percentile_rolled")
    assert (last.roll, last.working.target) == (first.roll, 47)


def test_w27_a_player_may_ask_the_gm_to_roll_whether_a_character_would_know_better():
    game = party()
    reply = game.say("Ben", "/hint Ember: would she really drink that?", dice=[])
    assert (reply.one("hint_sought").character, reply.one("gm_alerted").matter) == ("Ember", "hint-sought")
    assert "Ember would know better." in game.gm("/hint Ember wis moderate", dice=[24]).text
    assert "Ember sees nothing amiss." in game.gm("/hint Ember wis moderate", dice=[25]).text
    party("hints = false").say("Ann", "/hint", refused="switched-off")


@pytest.mark.parametrize("change", ["wis 5", "virtue Derp"])
def test_w27_no_hints_go_to_wis_under_6_or_to_derp_and_the_sheet_says_so(change):
    game = party()
    assert "Hints" not in game.say("Ann", "/sheet").text
    assert list(game.sheet("Ember")["feeble"]) == ["str", "end", "cha", "luck"]
    game.gm(f"/set Ember {change}")
    assert "Hints: none" in game.say("Ann", "/sheet").text
    game.say("Ann", "/hint", refused="no-hints")
    game.gm("/hint Ember int easy", refused="no-hints")
