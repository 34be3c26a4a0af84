"""Making a mouse, its Nature, and its advancement (M2, M8 to M10)."""

import pytest

from referee.errors import RefereeError
from referee.kits.tabletop.tools import campaign
from referee.reading.tables import Table
from tests.rulesets.mouse_guard.patrol import ABILITIES, PUBLISHED, Patrol, hits, pool

SHEET = """
name = "Kit"
player = "Cat"
nature = 4
will = 4
health = 4
resources = 2
circles = 2
belief = "Small paws, long roads"
conditions = ["Hungry/Thirsty"]
inventory = ["sling"]
skills = { scout = 3, "weather watcher" = 2 }
wises = { mud-wise = 3 }
traits = { bold = 2 }
"""


def many_skills(count):
    return ", ".join(f"skill craft {chr(97 + each)}{chr(97 + each)} 2" for each in range(count))


def test_m2_a_sheet_from_a_post_and_from_a_file_are_the_same():
    posted, filed = Patrol(), Patrol()
    posted.say(
        "Cat",
        f'/create Kit: {ABILITIES}, belief = "Small paws, long roads", thirsty, gear sling, scout 3, '
        "skill weather watcher 2, wise mud-wise 3, trait bold 2",
    )
    campaign.enter_sheets(filed.game, Table.parse(SHEET, "kit.toml"))
    assert posted.sheet("Kit") == filed.sheet("Kit")
    assert posted.sheet("Kit")["points"] == {"fate": 0, "persona": 0, "checks": 0}
    assert posted.conditions("Kit") == ["hungry"]


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ("nature 3, will 3", "abilities-missing"),
        (ABILITIES.replace("nature 4", "nature 7"), "bad-rank"),
        (ABILITIES.replace("will 4", "will 7"), "bad-rank"),
        (f"{ABILITIES}, scout 7", "bad-rank"),
        (f"{ABILITIES}, trait bold 4", "out-of-range"),
        (f"{ABILITIES}, skill will 3", "given-twice"),
        (f"{ABILITIES}, {many_skills(25)}", "too-many-skills"),
        (f"{ABILITIES}, fate 1", "not-yet-earned"),
        (f"{ABILITIES}, passes scout 2", "gms-to-set"),
        (f"{ABILITIES}, size 2", "mouse-sized"),
        (f"{ABILITIES}, tax 4", "all-taxed"),
    ],
)
def test_m2_a_mouse_that_breaks_the_rules_is_refused(entries, reason):
    Patrol().say("Cat", f"/create Kit: {entries}", refused=reason)


def test_m2_a_file_is_checked_too():
    game = Patrol()
    with pytest.raises(RefereeError, match="Scout must be 1 to 6, not 9"):
        campaign.enter_sheets(game.game, Table.parse(SHEET.replace("scout = 3", "scout = 9"), "kit.toml"))


def test_m2_a_player_writes_their_drives_and_nothing_that_is_the_gms():
    game = Patrol()
    game.say("Ann", "/set instinct = Draw first /goal Find the ford, and fast")
    assert game.sheet("Ember")["drives"] == {"goal": "Find the ford, and fast", "instinct": "Draw first"}
    game.say("Ann", "/set fate 3 /award Ember 3 fate", refused=["gms-to-set", "gm-only"])
    game.gm("/set Ember will 7", refused="bad-rank")


def test_m2_one_of_24_skills_may_be_forgotten_to_make_room():
    game = Patrol()
    game.say("Ann", "/forget scout", refused="room-to-spare")
    game.say("Cat", f"/create Kit: {ABILITIES.replace('nature 4', 'nature 1')}, {many_skills(24)}")
    assert "has no room" in game.say("Cat", "/test cook ob 1").text
    game.say("Cat", "/forget craft bb")
    assert (len(game.sheet("Kit")["skills"]), game.entry("Kit", "skills", "cook")) == (24, 2)


def test_an_npc_may_have_any_sheet_or_none():
    game = Patrol(gm="/npc Bear: nature 12, size 6\n/npc Nobody\n/npc Bandit: fighter 9, health 4")
    assert pool(game.gm("/test Bear scout ob 2")) == 12
    assert "Nature 12" not in game.say("Ann", "/sheet Bear", refused="sheet-closed").text
    game.gm("/test Nobody scout ob 2 /test Bandit will ob 2", refused=["not-on-sheet", "not-on-sheet"])
    game.gm("/conflict argument: Nobody vs Bandit /next", [])
    assert game.dispositions == {"Nobody": 1, "Bandit": 1}


def test_gear_is_handed_over_and_lost():
    game = Patrol()
    game.say("Ann", "/give Moss rope /drop sword")
    assert pool(game.say("Ben", "/test scout ob 1 gear rope")) == 3
    game.say("Ann", "/test scout ob 1 gear rope", refused="not-on-sheet")


def test_m8_failing_with_nature_against_its_grain_taxes_the_margin():
    game = Patrol()
    game.say("Ann", "/test nature ob 3", hits(1, 4))
    game.say("Ann", "/test cook ob 1 using nature unnatural", hits(1, 4))
    assert game.points("Ember", "tax") == 0
    game.say("Ann", "/test cook ob 3 using nature against the grain", hits(1, 4))
    assert (game.points("Ember", "tax"), game.entry("Ember", "taxed", "current nature")) == (2, 2)
    assert pool(game.say("Ann", "/test nature ob 0")) == 2


@pytest.mark.parametrize(
    ("grain", "successes", "usual", "published"),
    [("natural", 3, 0, 0), ("unnatural", 3, 1, 1), ("natural", 1, 2, 2), ("unnatural", 1, 3, 2)],
)
def test_m8_tapping_taxes_one_against_the_grain_and_the_margin_of_a_failure(grain, successes, usual, published):
    for more, tax in (("", usual), (PUBLISHED, published)):
        game = Patrol(more, gm="/award Ember persona")
        game.say("Ann", f"/test scout ob 3 tap {grain}", hits(successes, 7))
        assert game.points("Ember", "tax") == tax


def test_m8_advancement_ignores_tax():
    game = Patrol(gm="/set Ember tax 3, passes nature 2, failures nature 3")
    game.say("Ann", "/test nature ob 0")
    assert game.entry("Ember", "abilities", "nature") == 4
    game.say("Ann", "/test nature ob 0")
    assert game.entry("Ember", "abilities", "nature") == 5


def test_tax_waits_until_the_test_is_final():
    game = Patrol(gm="/award Ember fate")
    game.say("Ann", "/test nature ob 2 unnatural", [6, 1, 1, 1])
    assert game.points("Ember", "tax") == 0
    game.say("Ann", "/fate", [5])
    assert game.points("Ember", "tax") == 0


def test_m9_the_end_of_winter_clears_all_tax():
    game = Patrol(gm="/set Ember tax 3\n/season fall\n/season winter")
    assert game.points("Ember", "tax") == 3
    game.gm("/season spring")
    assert game.points("Ember", "tax") == 0


def test_m9_a_prologue_a_missed_session_and_a_rank_each_clear_one():
    game = Patrol(gm="/set Ember tax 3")
    game.say("Ann", "/prologue tax")
    game.gm("/missed Ember /missed Ember", refused="no-change")
    assert game.points("Ember", "tax") == 1
    game.say("Ann", "/deplete /deplete", refused="no-tax")
    assert (game.points("Ember", "tax"), game.entry("Ember", "abilities", "nature")) == (0, 3)


def test_m9_no_nature_left_costs_a_rank_clears_the_tax_and_owes_a_trait():
    game = Patrol()
    reply = game.say("Ann", "/test cook ob 9 using nature unnatural", hits(0, 4))
    assert (game.points("Ember", "tax"), game.entry("Ember", "abilities", "nature")) == (0, 3)
    assert (reply.one("negative_trait_owed").skill, reply.one("gm_alerted").matter) == ("cook", "trait-owed")


def test_m9_at_rank_0_a_mouse_wanders_off_and_at_7_it_settles_down():
    game = Patrol(gm="/set Ember nature 1\n/set Moss nature 6, passes nature 5, failures nature 5")
    assert "wanders off" in game.say("Ann", "/test nature ob 1 unnatural", [1]).text
    assert "settles down" in game.say("Ben", "/test nature ob 0").text
    assert [each.name for each in game.game.view().board.characters.values() if each.retired] == ["Ember", "Moss"]


def test_m10_rank_3_rises_at_once_on_three_passes_and_two_failures():
    game = Patrol()
    for successes in (1, 1, 1, 1, 0):
        game.say("Ann", "/test scout ob 1", hits(successes, 3))
    assert game.entry("Ember", "skills", "scout") == 3
    assert "Ember advances in Scout (3 → 4)" in game.say("Ann", "/test scout ob 1", hits(0, 3)).text
    assert {"passes", "failures"} & set(game.sheet("Ember")) == set()


def test_m10_a_skill_opens_at_2_after_as_many_tests_as_natures_rank():
    game = Patrol(gm="/set Moss tax 2")
    game.say("Ben", "/test cook ob 0 /test cook ob 9")
    assert game.entry("Moss", "skills", "cook") == 0
    game.say("Ben", "/test cook ob 1")
    assert (game.entry("Moss", "skills", "cook"), game.entry("Moss", "learning", "cook")) == (2, 0)


def test_m10_a_skill_counts_once_in_an_obstacle_and_once_for_each_check():
    game = Patrol(gm="/turn\n/obstacle nature tests: the ford")
    game.say("Ann", "/test fighter ob 0 /test fighter ob 0 /test scout ob 0")
    assert game.sheet("Ember")["passes"] == {"fighter": 1, "scout": 1}
    game.gm("/obstacle society: the toll")
    game.say("Ann", "/test fighter ob 0")
    game.gm("/turn /award Ember 1 check")
    game.say("Ann", "/test fighter ob 0 /test fighter ob 0")
    assert game.entry("Ember", "passes", "fighter") == 4


def test_m10_a_conflict_is_one_obstacle():
    game = Patrol().fight()
    game.clash("attack attack attack", "attack attack attack", (hits(1, 4) + hits(1, 5)) * 3)
    assert game.sheet("Ember")["passes"] == {"fighter": 1}


@pytest.mark.parametrize(("section", "name"), [("skills", "scout"), ("abilities", "will"), ("abilities", "health")])
def test_m10_skills_will_and_health_stop_at_6(section, name):
    game = Patrol(gm=f"/set Ember {name} 6, passes {name} 6, failures {name} 5")
    game.say("Ann", f"/test {name} ob 0")
    assert game.entry("Ember", section, name) == 6


def test_the_history_of_a_sheet_names_each_change_and_its_rule():
    game = Patrol(gm="/award Ember persona for a song")
    game.say("Ann", "/test scout ob 3 tap unnatural", hits(3, 7))
    lines = campaign.history(game.game.read(), "Ember", "everyone")
    assert [(line.topic, line.rule) for line in lines[1:]] == [
        ("points_awarded", ""),
        ("nature_tapped", "M4"),
        ("nature_taxed", "M8"),
        ("tally_marked", "M10"),
    ]
