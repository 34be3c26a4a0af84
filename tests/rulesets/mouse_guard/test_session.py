"""The cycle, checks, conditions, rewards, and the GM's word (M11 to M15, M25, M26)."""

import pytest

from tests.rulesets.mouse_guard.patrol import ABILITIES, Patrol, hits, pool

PLAYERS_TURN = "/turn /turn"
REWARDS = "/turn /turn /turn"


def test_m11_a_session_is_setup_the_gms_turn_the_players_turn_and_rewards():
    game, stages = Patrol(), []
    game.gm("/turn players", refused="stage-order")
    game.say("Ann", "/turn", refused="gm-only")
    for words in ("/turn GM's turn", "/turn players", "/turn", "/turn"):
        reply = game.gm(words)
        stages.append(game.scene().stage)
    assert stages == ["gm", "players", "rewards", "setup"]
    assert (reply.one("session_reported").number, game.game.view().board.session) == (1, 2)


def test_m11_one_player_gives_the_prologue_and_never_twice_running():
    game = Patrol(gm="/damage everyone hungry, tired, sick")
    game.say("Ann", "/prologue sick /prologue /prologue angry", refused=["unknown", "missing", "no-change"])
    game.say("Ann", "/prologue tired")
    assert game.conditions("Ember") == ["hungry", "sick"]
    game.say("Ben", "/prologue hungry", refused="no-prologue-now")
    game.gm("/session")
    game.say("Ann", "/prologue hungry", refused="prologue-twice")
    game.say("Ben", "/prologue hungry")
    game.gm("/session")
    game.say("Ann", "/prologue hungry")


def test_m12_everyone_gets_a_free_check_and_leftovers_expire():
    game = Patrol(gm=f"/award Ember 2 checks {PLAYERS_TURN}")
    assert (game.points("Ember", "checks"), game.points("Moss", "checks")) == (3, 1)
    game.gm("/turn")
    assert (game.points("Ember", "checks"), game.points("Moss", "checks")) == (0, 0)


def test_m12_a_test_costs_a_check_in_the_players_turn_only():
    game = Patrol(gm="/turn")
    game.say("Ann", "/test scout ob 1")
    game.gm("/turn")
    game.say("Ann", "/test scout ob 1 /test scout ob 1", refused="no-checks")
    game.gm("/ask Ember /test health ob 1 free")
    assert game.say("Ann", "/answer").all("pool_rolled")


def test_m12_meeting_a_versus_test_costs_no_check():
    game = Patrol(gm=PLAYERS_TURN)
    game.say("Ann", "/test scout vs Moss")
    game.say("Ben", "/test scout vs Ember", hits(1, 3) + hits(0, 2))
    assert (game.points("Ember", "checks"), game.points("Moss", "checks")) == (0, 1)


@pytest.mark.parametrize(("turns", "left"), [("/turn", 3), (PLAYERS_TURN, 5)])
def test_m12_recovery_costs_two_checks_in_the_gms_turn_and_one_in_the_players(turns, left):
    game = Patrol(gm="/damage Ember angry /award Ember 5 checks")
    game.say("Ann", "/recover angry", refused="not-in-a-turn")
    game.gm(turns)
    game.say("Ann", "/recover angry")
    assert game.points("Ember", "checks") == left


def test_m12_recharging_costs_two_checks_at_level_1_and_four_at_level_3():
    game = Patrol(gm="/turn /set Ember trait brave 3, checks 6")
    game.say("Ann", "/recharge bold", refused="trait-not-used")
    game.say("Ann", "/test scout ob 1 trait bold reroll", hits(0, 4) + hits(1, 4))
    game.say("Ann", "/recharge bold")
    assert game.points("Ember", "checks") == 4
    game.say("Ann", "/recharge brave")
    assert (game.points("Ember", "checks"), game.sheet("Ember").get("used")) == (0, None)


def test_m12_three_checks_raise_a_trait_for_the_session_to_at_most_3():
    game = Patrol(gm="/turn /award Ember 9 checks")
    assert pool(game.say("Ann", "/raise bold /test scout ob 0 trait bold")) == 5
    game.say("Ann", "/raise bold /raise bold", refused="trait-at-top")
    assert game.points("Ember", "checks") == 3
    assert game.say("Ann", "/test scout ob 1 trait bold", hits(0, 3) + hits(1, 3)).all("cowards_rerolled")
    game.gm("/session")
    assert pool(game.say("Ann", "/test will ob 0 trait bold")) == 5


def test_m13_injured_and_sick_each_cost_a_die_but_not_to_resources_circles_or_recovery():
    game = Patrol(gm="/damage Ember injured and sick /turn /award Ember 2 checks")
    pools = {name: pool(game.say("Ann", f"/test {name} ob 0")) for name in ("fighter", "nature", "will", "circles")}
    assert pools == {"fighter": 2, "nature": 2, "will": 2, "circles": 2}
    assert pool(game.say("Ann", "/test resources ob 0")) == 2
    assert pool(game.say("Ann", "/recover injured health")) == 4


@pytest.mark.parametrize(("kind", "dice", "total"), [("fight", 4, 2), ("argument", 2, 1)])
def test_m13_conditions_lower_disposition_once_a_team_and_anger_only_on_will(kind, dice, total):
    game = Patrol(gm=f"/damage everyone hungry, angry /damage Moss tired /conflict {kind}: Ember, Moss vs Owl")
    assert game.say("Ann", "/disposition", hits(0, dice)).one("disposition_set").total == total


@pytest.mark.parametrize(
    ("condition", "skill", "ob"),
    [
        *(("hungry", skill, 1) for skill in ("harvester", "cook", "brewer", "baker", "resources")),
        ("angry", "will", 2),
        ("tired", "resources", 2),
        ("tired", "health", 3),
        ("injured", "healer", 3),
        ("injured", "health", 4),
        ("sick", "healer", 3),
        ("sick", "will", 4),
    ],
)
def test_m14_each_condition_has_its_tests(condition, skill, ob):
    game = Patrol(gm=f"/set Ember {condition}, resources 4, skill {skill if skill not in ABILITIES else 'cook'} 4")
    game.gm(PLAYERS_TURN)
    assert game.say("Ann", f"/recover {condition} {skill}", hits(ob, 4)).one("pool_rolled").ob == ob
    assert game.conditions("Ember") == []


def test_m14_conditions_go_in_order_with_one_try_each_a_turn():
    game = Patrol(gm="/damage Ember angry, tired /award Ember 9 checks /turn")
    game.say("Ann", "/recover tired health /recover sick will", refused=["recover-in-order", "no-such-condition"])
    game.say("Ann", "/recover angry", hits(1, 4))
    game.say("Ann", "/recover angry /recover tired health", refused=["already-tried", "recover-in-order"])
    game.gm("/turn")
    game.say("Ann", "/recover angry /recover tired", hits(2, 4), refused="which-remedy")
    assert game.conditions("Ember") == ["tired"]


def test_m14_a_house_rule_lets_a_failed_try_open_the_next():
    game = Patrol(
        '[house_rules]\nrecovery_order = "tried"', gm="/damage Ember angry, tired /award Ember 4 checks /turn"
    )
    game.say("Ann", "/recover angry /recover tired health", hits(0, 4) + hits(3, 4))
    assert game.conditions("Ember") == ["angry"]


def test_m14_a_healer_tends_another_and_recovery_waits_for_the_final_roll():
    game = Patrol(gm=f"/damage Ember injured /award Moss fate {PLAYERS_TURN}")
    game.say("Ben", "/recover Ember injured health", refused="not-understood")
    game.say("Ben", "/recover Ember injured healer", [6, 4, 1])
    assert game.conditions("Ember") == ["injured"]
    game.say("Ben", "/fate", [4])
    assert (game.conditions("Ember"), game.points("Moss", "checks"), game.points("Ember", "checks")) == ([], 0, 1)


def test_m14_injury_or_sickness_may_go_with_a_rank_that_the_gm_names():
    game = Patrol(gm="/damage Ember sick /damage Moss tired")
    game.say("Ann", "/recover sick lose circles", refused="gm-only")
    game.gm("/recover Moss tired lose will", refused="which-remedy")
    game.gm("/recover Ember sick lose health")
    assert (game.conditions("Ember"), game.entry("Ember", "abilities", "health")) == ([], 3)


def test_m15_each_reward_gives_one_fate_or_persona_once():
    game = Patrol()
    game.gm("/reward Ember belief", refused="not-rewards")
    game.gm(f"{REWARDS} /reward Ember progress, belief and instinct /reward Moss for goal, defiance")
    game.gm("/reward everyone embodiment")
    assert [game.points(name, key) for name in ("Ember", "Moss") for key in ("fate", "persona")] == [3, 1, 0, 3]
    game.gm("/reward Ember belief /reward Ember goal /reward Moss progress", refused=["already-rewarded"] * 3)


def test_m15_mvp_and_workhorse_go_to_one_player_each_and_never_the_same():
    game = Patrol(gm=f"/create Sloe for Ann: {ABILITIES}\n{REWARDS} /reward Ember mvp")
    game.gm("/reward Moss mvp /reward Ember workhorse /reward Sloe workhorse", refused=["already-rewarded"] * 3)
    game.gm("/reward Moss workhorse")


def test_m15_the_votes_are_counted_once_all_are_in():
    game = Patrol(gm=f"/create Kit for Cat: {ABILITIES}\n{REWARDS}")
    assert (game.kind, game.waiting) == ("votes", ("Ember", "Moss", "Kit"))
    game.say("Ann", "/vote mvp Ember, Moss", refused="one-mouse")
    game.say("Ann", "/vote mvp Moss, workhorse Moss, embodiment Kit and Ember")
    game.say("Ben", "/vote MVP Moss workhorse Moss embodiment Kit")
    reply = game.say("Cat", "/vote mvp Ember; workhorse Ember; embodiment none")
    assert [(each.character, each.reason) for each in reply.all("mouse_rewarded")] == [
        ("Moss", "mvp"),
        ("Ember", "workhorse"),
        ("Kit", "embodiment"),
    ]
    game.say("Ann", "/vote mvp Ember", refused="no-vote")


def test_m15_at_the_deadline_a_tied_vote_goes_to_the_gm():
    game = Patrol(gm=REWARDS)
    game.say("Ann", "/vote mvp Moss")
    game.say("Ben", "/vote mvp Ember")
    assert "Moss and Ember are tied for MVP" in game.deadline().text
    assert game.gm("/reward Moss mvp").one("mouse_rewarded").name == "persona"


def test_m25_the_mission_its_obstacles_and_each_twist_are_on_record():
    game = Patrol(gm="/mission Carry the mail /turn /obstacle society conflict: the toll")
    shown = game.say("Ann", "/status").text
    assert "Mission: Carry the mail" in shown
    assert "An obstacle of society (a conflict): the toll" in shown
    assert game.gm("/twist partial: half the mail").one("twist_given").text == "half the mail"
    assert game.gm("/twist obstacle destiny tests: an old debt").one("obstacle_set").form == "tests"
    game.gm("/twist condition Ember tired: she swims for it /obstacle over")
    assert (game.conditions("Ember"), game.scene().obstacle) == (["tired"], None)
    game.gm("/twist rain /obstacle weather", refused=["which-twist", "unknown"])


def test_m26_what_is_left_to_the_gm_is_recorded_with_its_reason():
    game = Patrol()
    assert game.gm("/set Ember trait timid 1 because the fire").one("entry_set").reason == "the fire"
    game.gm("/damage Ember hungry")
    assert game.gm("/heal Ember hungry for the feast").one("mouse_relieved").reason == "the feast"
    game.fight()
    changed = game.gm("/damage Owl 2 for the halberd /heal Owl 5").all("disposition_changed")
    assert [(each.now, each.reason) for each in changed] == [(8, "the halberd"), (10, "")]
    game.say("Ann", "/damage Owl 2 /season winter", refused=["gm-only", "gm-only"])


def test_m26_both_sides_must_accept_the_terms_of_a_compromise():
    game = Patrol().fight(Ember=7, Owl=0)
    game.say("Ann", "/accept", refused="no-terms")
    game.say("Ben", "/terms We get cake", refused="no-team")
    game.say("Ann", "/terms It keeps a feather /accept")
    game.gm("/terms It keeps the mail /accept")
    assert game.scene().conflict.accepted == (1,)
    assert game.say("Ann", "/accept").one("compromise_settled").terms == "It keeps the mail"
    assert game.scene().conflict is None


def test_m12_a_free_test_is_only_the_one_that_the_gm_asked_for():
    game = Patrol(gm=f"{PLAYERS_TURN} /ask Ember /test health ob 2 free")
    game.say("Ann", "/test scout ob 1 free\n/secret /test health ob 2 free", [], refused=["gm-only"] * 2)
    game.say("Ann", "/answer")
    assert game.points("Ember", "checks") == 1


def test_m10_a_recovery_has_checks_of_its_own_and_so_counts_beside_the_obstacle():
    game = Patrol(gm="/turn /obstacle nature tests /damage Ember tired /award Ember 2 checks")
    game.say("Ann", "/test health ob 1 /recover from tired with health", hits(4, 4) * 2)
    assert game.entry("Ember", "passes", "health") == 2


def test_m26_to_accept_an_offer_by_its_number_accepts_no_later_one():
    game = Patrol().fight(Ember=7, Owl=0)
    assert '"/accept 1"' in game.gm("/terms It keeps a feather").text
    game.gm("/terms It keeps the mail /accept")
    assert "It keeps the mail" in game.say("Ann", "/accept 1", refused="other-terms").text
    assert game.say("Ann", "/accept 2").one("compromise_settled").terms == "It keeps the mail"


@pytest.mark.parametrize("rewards", ["Ember goal, progress", "Ember, Moss mvp", "Ember belief, belief"])
def test_m15_a_refused_reward_never_says_that_it_was_given(rewards):
    game = Patrol(gm=REWARDS)
    assert "None of its rewards was given" in game.gm(f"/reward {rewards}", refused="rewards-clash").letters["gm"]
    assert [game.points("Ember", key) for key in ("fate", "persona")] == [0, 0]


def test_m10_a_test_that_an_obstacle_leaves_unmarked_is_told_why():
    game = Patrol(gm="/turn /obstacle nature: the ford")
    assert "not marked" not in game.say("Ann", "/test scout ob 1", hits(3, 3)).text
    assert (
        "Scout has already counted for Ember in this obstacle" in game.say("Ann", "/test scout ob 1", hits(3, 3)).text
    )
    game.gm("/obstacle over")
    game.say("Ann", "/test scout ob 1", hits(3, 3))
    assert game.entry("Ember", "passes", "scout") == 2


def test_m10_that_word_does_not_give_away_a_secret_test():
    game = Patrol(gm="/turn /obstacle nature tests")
    game.whisper("Quill", "/test Ember scout ob 1", hits(3, 3))
    reply = game.say("Ann", "/test scout ob 1", hits(3, 3))
    assert ("not marked" in reply.text, "not marked" in reply.letters["gm"]) == (False, True)


def test_m24_to_run_an_animal_off_is_to_drive_it_off():
    game = Patrol(gm="/npc Fox: nature 7, size 3\n/conflict fight: Ember vs Fox")
    for goal in ("run off the fox", "to run the fox off", "chase it away"):
        assert game.say("Ann", f"/goal {goal}").one("team_goal_set").goal == goal
    game.say("Ann", "/goal run away\n/goal kill the fox", refused=["too-big"] * 2)
