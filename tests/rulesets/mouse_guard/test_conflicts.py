"""Conflicts, from teams to compromise (M16 to M24)."""

import pytest

from tests.campaign import Campaign
from tests.rulesets.mouse_guard.patrol import ABILITIES, Patrol, hits, pool

PLAYERS = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay")
MICE = ("Ember", "Moss", "Kit", "Sloe", "Tansy", "Yarrow")
QUIET = hits(0, 4) + hits(0, 5)  # Ember and the owl both roll, and nothing comes of it


def six(more=""):
    made = (
        f"/create {mouse} for {player}: {ABILITIES}, fighter 4" for mouse, player in zip(MICE, PLAYERS, strict=True)
    )
    return Patrol(more, gm="\n".join(list(made)[2:]), players=PLAYERS)


def first(game, ours, theirs, dice, then=QUIET * 2):
    """One action that matters, and two Attacks a side that miss."""
    return game.clash(f"{ours}, attack, attack", f"{theirs}, attack, attack", dice + then)


@pytest.mark.parametrize(("players", "allowed"), [(2, [1]), (3, [1, 2]), (4, [2]), (5, [2]), (6, [1, 2, 3])])
def test_m16_the_number_of_players_sets_the_number_of_teams(players, allowed):
    game = six()
    for teams in range(1, min(players, 3) + 1):
        side = " plus ".join(", ".join(MICE[start:players:teams]) for start in range(teams))
        game.gm(f"/conflict fight: {side} vs Owl", refused=None if teams in allowed else "wrong-teams")
        game.gm("/conflict off", refused=None if teams in allowed else "no-conflict")


def test_m16_each_team_sets_a_goal_before_the_scripts():
    game = Patrol(gm="/conflict fight Ember and Moss vs Owl /goal eat them /disposition")
    game.say("Ann", "/disposition")
    assert (game.kind, game.waiting) == ("goals", ("Ember",))
    game.say("Ben", "/goal get away")
    assert (game.kind, game.scene("everyone").conflict.teams["Ember"].goal) == ("scripts", "get away")
    game.say("Ben", "/goal eat the owl", refused="goal-is-set")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("fight: Ember", "two-sides"),
        ("brawl: Ember vs Owl", "unknown"),
        ("fight: Ember vs Ember", "given-twice"),
        ("fight: Ember vs Sloe", "on-both-sides"),
        ("fight: Ember vs Ghost", "unseen"),
    ],
)
def test_a_conflict_that_cannot_be_is_refused(words, reason):
    game = Patrol(gm=f"/create Sloe for Ann: {ABILITIES}")
    game.whisper("Quill", "/npc Ghost: nature 3")
    assert "thread" not in game.whisper("Quill", f"/conflict {words}", refused=reason).letters


def test_m17_mice_add_the_leaders_successes_to_a_base_less_their_conditions():
    game = Patrol(gm="/damage Ember tired /conflict fight: Ember, Moss vs Owl")
    game.say("Ben", "/disposition", refused="leader-rolls")
    reply = game.say("Ann", "/disposition /disposition", hits(3, 4), refused="disposition-rolled")
    assert "Team Ember has disposition 6: 3 successes + Health 4, Tired -1." in reply.text


def test_m17_an_animal_or_a_season_adds_its_nature_to_its_successes():
    game = Patrol(gm="/npc Winter: rating 7 /set Owl pathfinder 1 /conflict journey: Owl vs Winter")
    reply = game.gm("/as Owl /disposition /as Winter /disposition", hits(2, 5) + hits(3, 7))
    assert [each.total for each in reply.all("disposition_set")] == [7, 10]


def test_m17_nature_may_be_the_base_and_the_least_is_one():
    game = Patrol(gm="/set Ember tax 3, hungry, tired /conflict fight: Ember vs Owl")
    made = game.say("Ann", "/disposition base nature", hits(0, 4)).one("disposition_set")
    assert (made.base, made.rating, made.total) == ("nature", 1, 1)


def test_the_referee_rolls_an_absent_teams_disposition_and_its_player_still_chooses_fate():
    game = Patrol(gm="/award Ember fate /conflict fight: Ember vs Owl")
    assert "Team Ember has not rolled its disposition" in game.deadline([6, 1, 1, 1, *hits(0, 5)]).text
    assert (game.kind, game.waiting) == ("choices", ("Ember",))
    game.say("Ann", "/fate", [4])
    assert (game.kind, game.dispositions) == ("scripts", {"Ember": 6, "Owl": 5})


@pytest.mark.parametrize(
    "row",
    [
        "argument persuader will persuader persuader deceiver deceiver",
        "chase scout nature scout pathfinder pathfinder scout",
        "fight fighter health fighter nature fighter nature",
        "negotiation haggler will haggler haggler deceiver deceiver",
        "journey pathfinder health pathfinder survivalist pathfinder survivalist",
        "speech orator will orator orator deceiver deceiver",
        "war militarist will militarist administrator administrator militarist",
    ],
)
def test_m18_each_type_has_its_skills(row):
    kind, *expected = row.split()
    skills = Patrol().gm(f"/conflict {kind}: Ember vs Owl").one("mouse_conflict_began").skills
    assert [skills.disposition, skills.base, skills.attack, skills.defend, skills.feint, skills.maneuver] == expected


def test_m18_the_gm_picks_two_skills_for_two_actions_each():
    game = Patrol()
    game.gm("/conflict science: Ember vs Owl /conflict other: Ember vs Owl", refused=["skills-missing"] * 2)
    game.gm("/conflict fight attack scout: Ember vs Owl", refused="two-skills")
    game.gm(
        "/conflict other disposition cook base will attack cook defend cook feint scout maneuver scout: Ember vs Moss"
    )
    game.deadline()
    assert "rolling Scout" in game.whisper("Ann", "/script 1 feint").letters["Ann"]


def test_m18_the_table_is_a_house_rule():
    game = Patrol('[house_rules.conflicts.fight]\ndefend = "Scout"\nmaneuver = "scout"')
    assert "Defend Scout, Feint Fighter" in game.gm("/conflict fight: Ember vs Owl").text


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ('conflicts.fight.defend = "scout"', "two skills"),
        ('conflicts.duel.attack = "fighter"', "disposition: this setting is missing"),
        ('conflicts.fight.base = "circles"', "base"),
        ('absent_script = ["attack"]', "three actions"),
        ('will_skills = ["scout"]', "one list"),
        ("published = true", "published_rules"),
    ],
)
def test_a_house_rule_that_makes_no_sense_is_refused(toml, complaint):
    with pytest.raises(Exception, match=complaint) as raised:
        Campaign("mouse-guard", more=f"[house_rules]\n{toml}")
    assert "game.toml: house_rules." in str(raised.value)


def test_m19_scripts_are_resolved_as_soon_as_all_are_in_and_then_written_again():
    game = Patrol().fight()
    assert "It is in" in game.whisper("Ann", "/script attack, attack, attack", []).letters["Ann"]
    assert game.waiting == ("Owl",)
    reply = game.whisper("Quill", "/script attack, attack, attack", QUIET * 3)
    assert [each.number for each in reply.all("script_action_revealed")] == [1, 2, 3]
    assert (game.phase, game.scene().conflict.exchange, game.waiting) == ("scripts 2", 2, ("Ember", "Owl"))


def test_m19_members_take_turns_even_from_one_exchange_to_the_next():
    game = Patrol().fight("Ember, Moss vs Owl")
    game.whisper("Ann", "/script attack by Ember, attack by Ember, attack", refused="take-turns")
    reply = game.clash("AAA", "AAA", QUIET + hits(0, 2) + hits(0, 5) + QUIET)
    assert [each.bouts[0].roller for each in reply.all("script_action_revealed")] == ["Ember", "Moss", "Ember"]
    game.whisper("Ann", "/script 1 attack by Ember", refused="take-turns")
    assert game.scene("Ann").conflict.scripting[0].rollers == ("Moss", "Ember", "Moss")


@pytest.mark.parametrize(
    "words",
    [
        "attack gear sword, defend by Moss, maneuver persona 1 effect position",
        "1. Attack with sword; 2. Defend by moss; 3. Manoeuvre, 1 Persona, effect position.",
        "Attack at Owl with gear sword then defend then maneuver against owl persona effect position",
        "3: maneuver by Ember persona 1 effect position, 1: attack weapon sword, 2: defend",
        "1 attack gear sword\n/script 2 defend\n/script 3 maneuver persona 1 effect position",
        "\n1. Attack with my sword\n2. Defend\n\n3. Maneuver (persona 1), effect: position\nGood luck, all!",
        "1 attack gear sword\n2 defend\n3 maneuver effect gain position persona 1",
        "exchange 1:\n[list][*]Attack by me gear sword[*]Defend[*]Maneuver +1 Persona effect position[/list]",
        "Action 1: Attack at Team Owl gear sword Action 2: Defend Action 3: Maneuver effect position, spend 1 persona",
        "1) attack gear sword 2) defend 3 - maneuver at the owl persona 1 effect position",
        "attack gear sword / defend -> maneuver persona 1 effect position",
    ],
)
def test_a_script_is_read_however_it_is_typed(words):
    game = Patrol(gm="/award Ember persona").fight("Ember, Moss vs Owl")
    game.whisper("Ann", f"/script {words}")
    script = game.scene("Ben").conflict.teams["Ember"].script
    assert [(step.action, step.plan.roller, step.plan.gear, step.plan.persona) for step in script] == [
        ("attack", "Ember", "sword", 0),
        ("defend", "Moss", "", 0),
        ("maneuver", "Ember", "", 1),
    ]
    assert script[2].effect.kind == "position"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("attack, defend", "bad-script"),
        ("attack, defend, feint, attack", "bad-script"),
        ("attack, defnd, feint", "bad-script"),
        ("1. attack persona 2. defend 3. feint", "bad-script"),
        ("1. attack\n2. Ember defends", "unknown"),
        ("4 attack", "bad-script"),
        ("1 attack, 1 defend", "bad-script"),
        ("Ember attack, defend, feint", "bad-script"),
        ("1 attack by Owl", "unknown"),
        ("1 attack at Ember", "unknown"),
        ("1 attack at Owl fiercely", "not-understood"),
        ("1 attack help Moss", "cannot-help"),
        ("1 attack effect both", "no-maneuver"),
        ("attack persona 1, attack persona 1, attack", "not-enough"),
        ("attack trait bold, attack trait bold, attack", "trait-used"),
    ],
)
def test_a_script_that_is_not_clear_is_refused_and_the_last_one_stands(words, reason):
    game = Patrol(gm="/award Ember persona").fight()
    game.whisper("Ann", "/script feint feint feint")
    assert list(game.whisper("Ann", f"/script {words}", refused=reason).letters) == ["Ann"]
    assert {step.action for step in game.scene().conflict.teams["Ember"].script} == {"feint"}


def test_a_late_script_says_which_exchange_it_counts_for_or_is_refused_if_it_names_another():
    game = Patrol().fight()
    game.clash("AAA", "AAA", QUIET * 3)
    game.whisper("Ann", "/script exchange 1: feint, feint, feint", refused="other-exchange")
    assert "for exchange 2, draft 1" in game.whisper("Ann", "/script exchange 2: 1 feint").letters["Ann"]


def test_an_absent_side_plays_the_stated_default_and_that_is_announced():
    game = Patrol('[house_rules]\nabsent_script = ["defend", "defend", "feint"]').fight()
    assert "plays Defend, Defend, Feint" in game.deadline().text
    game.whisper("Ann", "/script 2 maneuver")
    reply = game.deadline()
    ours = [each.bouts[0] for each in reply.all("script_action_revealed")]
    assert [(each.action, each.by_default) for each in ours[:2]] == [("defend", True), ("maneuver", False)]
    assert "Ember: Defend (by default, as none was sent in time)" in reply.text


INTERACTIONS = {"attack": "0 V 0 V", "defend": "V 3 - V", "feint": "- 0 V 0", "maneuver": "V V 0 0"}


@pytest.mark.parametrize("ours", INTERACTIONS)
@pytest.mark.parametrize("theirs", INTERACTIONS)
def test_m20_the_two_actions_decide_each_sides_test(ours, theirs):
    game = Patrol().fight()
    game.whisper("Ann", f"/script {ours}, attack, attack")
    reply = game.whisper("Quill", f"/script {theirs}, attack, attack")
    bout = reply.all("script_action_revealed")[0].bouts[0]
    test = {"versus": "V", "none": "-", "independent": str(bout.ob)}[bout.test]
    assert test == INTERACTIONS[ours].split()[list(INTERACTIONS).index(theirs)]
    assert (reply.all("pool_rolled")[0].roller == "Ember") == (test != "-")


def test_m20_attack_4_and_attack_3_deal_4_and_3():
    game = Patrol().fight()
    first(game, "attack", "attack", hits(4, 4) + hits(3, 5))
    assert game.dispositions == {"Ember": 8 - 3, "Owl": 10 - 4}


def test_m20_attack_4_against_defend_3_deals_1_and_the_loser_does_nothing():
    game = Patrol().fight(Owl=6)
    first(game, "attack", "defend", hits(4, 4) + hits(3, 5))
    assert game.dispositions == {"Ember": 8, "Owl": 5}


def test_m20_a_tie_does_nothing():
    game = Patrol().fight(Owl=6)
    assert not first(game, "attack", "defend", hits(3, 4) + hits(3, 5)).all("tiebreak_rolled")
    assert game.dispositions == {"Ember": 8, "Owl": 6}


def test_m21_a_feint_lowers_disposition_and_defend_restores_it_up_to_its_start():
    game = Patrol().fight(Ember=5)
    dice = hits(3, 4) + hits(4, 4) + hits(0, 5) + hits(4, 4) + hits(0, 5)
    reply = game.clash("feint, defend, defend", "defend, defend, attack", dice)
    assert [(each.team, each.now) for each in reply.all("disposition_changed")] == [
        ("Owl", 7),
        ("Ember", 6),
        ("Ember", 8),
    ]


def test_m21_a_maneuver_of_1_impedes_their_next_action_with_no_window():
    reply = first(Patrol().fight(), "maneuver", "attack", hits(1, 4) + hits(0, 5), hits(0, 8) + QUIET)
    assert [pool(reply, place) for place in range(2, 6)] == [4, 4, 4, 5]


@pytest.mark.parametrize(
    ("margin", "words", "pools"),
    [(2, "position", [6, 5]), (2, "impede", [4, 4]), (3, "both", [6, 4]), (4, "impede", [4, 4])],
)
def test_m21_a_greater_maneuver_waits_for_its_players_choice(margin, words, pools):
    game = Patrol().fight()
    first(game, "maneuver", "attack", hits(margin, 4) + hits(0, 5), [])
    assert (game.kind, game.waiting) == ("choices", ("Ember",))
    game.gm("/effect impede", refused="no-such-choice")
    reply = game.say("Ann", f"/effect {words}", hits(0, sum(pools)) + QUIET)
    assert [pool(reply, 0), pool(reply, 1)] == pools


def test_m21_an_effect_needs_its_margin_and_the_strongest_is_the_default():
    game = Patrol().fight()
    first(game, "maneuver", "attack", hits(2, 4) + hits(0, 5), [])
    game.say("Ann", "/effect both /effect disarm talons", refused=["margin-too-small"] * 2)
    assert game.deadline().one("maneuver_took_effect").effect.kind == "position"


@pytest.mark.parametrize(
    ("orders", "step"), [("/orders maneuver both", "maneuver"), ("/orders", "maneuver effect both")]
)
def test_m21_an_order_given_beforehand_opens_no_window(orders, step):
    game = Patrol().fight()
    game.whisper("Ann", orders)
    reply = first(game, step, "attack", hits(2, 4) + hits(0, 5), hits(0, 11) + QUIET)
    assert (reply.one("maneuver_took_effect").effect.kind, game.kind) == ("position", "scripts")


def test_m21_a_modifier_lapses_if_that_action_is_not_rolled():
    game = Patrol().fight()
    dice = hits(2, 4) + hits(0, 5) + hits(0, 5) + QUIET
    reply = game.clash("maneuver effect position, feint, attack", "attack, attack, attack", dice)
    assert pool(reply, 3) == 4


def test_m21_a_modifier_carries_into_the_next_exchange():
    game = Patrol().fight()
    game.clash("attack, attack, maneuver effect position", "AAA", QUIET * 2 + hits(2, 4) + hits(0, 5))
    assert pool(game.clash("AAA", "AAA", hits(0, 11) + QUIET * 2)) == 6


def test_m21_a_disarmed_weapon_is_out_for_the_conflict_and_its_owner_may_take_another():
    game = Patrol().fight()
    game.clash("attack, attack gear sword, attack", "maneuver, attack, attack", hits(0, 4) + hits(3, 5))
    game.gm("/effect disarm axe", refused="nothing-to-disarm")
    game.gm("/effect disarm sword", [])
    game.say("Ann", "/weapon sword", refused="disarmed")
    assert "(Fighter 4, rope +1)" in game.say("Ann", "/weapon rope", hits(0, 10) + QUIET).text
    game.whisper("Ann", "/script 1 attack gear sword", refused="disarmed")
    game.gm("/conflict off")
    assert pool(game.say("Ann", "/test fighter ob 0 gear sword")) == 5


def test_m21_a_disarmed_trait_is_left_out_of_what_was_scripted():
    game = Patrol().fight()
    dice = hits(0, 4) + hits(3, 5) + QUIET * 2
    reply = game.clash("attack, attack trait keen, attack", "maneuver effect disarm Ember keen, attack, attack", dice)
    assert "Ember goes without the trait" in reply.text


def test_fate_in_a_conflict_holds_up_the_next_action_until_it_is_chosen():
    game = Patrol(gm="/award Ember fate").fight()
    reply = first(game, "attack", "defend", [6, 1, 1, 1, *hits(2, 5)], [])
    assert (len(reply.all("script_action_revealed")), game.kind) == (1, "choices")
    game.say("Ann", "/fate", [6, 4, *QUIET * 2])
    assert game.dispositions["Owl"] == 9


def test_hurt_counts_in_a_versus_action_and_lapses_in_any_other():
    game = Patrol().fight()
    reply = game.clash("attack hurt bold, attack hurt bold, attack", "defend, attack, attack", hits(0, 11) + QUIET * 2)
    assert (pool(reply, 1), game.points("Ember", "checks")) == (7, 2)


def two_teams(ours, theirs, owls, dice):
    """The first action, after which the teams' Feints meet the owl's Attack, and only the owl rolls."""
    game = six().fight("Ember, Moss plus Kit vs Owl")
    game.whisper("Ann", f"/script {ours}, feint, feint")
    game.whisper("Cat", f"/script {theirs}, feint, feint")
    game.whisper("Quill", "/script attack, attack, attack", refused="which-target")
    reply = game.whisper("Quill", f"/script {owls}, attack at Kit, attack at Kit", dice + hits(0, 10))
    return game, reply


def test_m22_of_two_versus_tests_the_team_that_is_faced_rolls_and_the_other_adds_one_die():
    game, reply = two_teams("attack", "maneuver", "defend at Moss", hits(5, 5) + hits(1, 5))
    assert "Kit: Maneuver at Team Owl, helping Team Ember" in reply.text
    assert game.dispositions == {"Ember": 8, "Kit": 8, "Owl": 6}


def test_m22_two_independent_tests_are_joined_too():
    game, reply = two_teams("attack", "attack", "attack at Kit", hits(2, 5) + hits(3, 5))
    assert reply.all("pool_rolled")[0].roller == "Kit"
    assert game.dispositions == {"Ember": 8, "Kit": 5, "Owl": 8}


def test_m22_tests_of_different_kinds_are_both_rolled():
    game, _ = two_teams("attack", "maneuver", "attack at Ember", hits(2, 4) + hits(1, 4) + hits(3, 5))
    assert game.dispositions == {"Ember": 5, "Kit": 8, "Owl": 8}


def test_m22_a_team_with_no_test_still_rolls_to_meet_the_other_teams_versus_test():
    game, _ = two_teams("attack", "feint", "feint at Ember", hits(1, 4) + hits(4, 4) + hits(2, 5))
    assert game.dispositions == {"Ember": 8, "Kit": 8, "Owl": 10 - 1 - 2}


def test_m22_a_side_fights_on_while_one_team_stands():
    game = six().fight("Ember, Moss plus Kit vs Owl", Kit=1)
    game.whisper("Ann", "/script feint, feint, feint")
    game.whisper("Cat", "/script feint, feint, feint")
    game.whisper("Quill", "/script attack at Kit, attack at Kit, attack at Kit", hits(1, 5) * 3)
    assert (game.dispositions, game.waiting) == ({"Ember": 6, "Kit": 0, "Owl": 10}, ("Ember", "Moss", "Owl"))
    game.whisper("Cat", "/script AAA", refused="team-is-out")


@pytest.mark.parametrize(
    ("missing", "size"), [(0, "none"), (3, "minor"), (4, "middling"), (6, "middling"), (7, "major")]
)
def test_m23_the_winners_missing_disposition_sets_the_compromise(missing, size):
    game = Patrol(gm="/set Owl nature 7").fight(Owl=1)
    ended = game.clash("AAA", "AAA", hits(1, 4) + hits(missing, 7)).one("mouse_conflict_ended")
    assert (ended.winners, ended.start, ended.missing, ended.compromise) == (("Ember",), 8, missing, size)
    assert (game.kind, game.scene().conflict is None) == ("play", size == "none")


def test_m23_both_at_0_is_a_tie_and_both_goals_happen():
    game = Patrol().fight(Ember=1, Owl=1)
    ended = game.clash("AAA", "AAA", hits(1, 4) + hits(1, 5)).one("mouse_conflict_ended")
    assert (ended.winners, list(ended.goals)) == ((), ["Ember", "Owl"])


def test_a_member_who_leaves_play_is_stood_in_for_and_an_empty_team_is_out():
    game = Patrol().fight("Ember, Moss vs Owl")
    game.whisper("Ann", "/script AAA")
    game.say("Ben", "/retire Moss")
    game.whisper("Quill", "/script AAA", QUIET * 3)
    assert game.say("Ann", "/retire Ember").one("mouse_conflict_ended").winners == ("Owl",)


def test_the_session_waits_for_a_conflict():
    game = Patrol().fight()
    game.gm("/turn /session /conflict chase: Moss vs Owl", refused=["conflict-under-way"] * 3)
    game.gm("/order Ember, Moss", refused="not-now")


@pytest.mark.parametrize(("size", "allowed"), [(1, 4), (2, 3), (3, 1), (6, 1)])
def test_m24_an_animals_size_limits_the_goals_of_a_fight(size, allowed):
    game = Patrol(gm=f"/set Owl size {size} /conflict fight: Ember vs Owl /goal kill them all")
    for place, aim in enumerate(("drive off", "injure", "capture", "kill")):
        game.say("Ann", f"/goal {aim} the owl", refused=None if place < allowed else "too-big")


@pytest.mark.parametrize(("size", "times", "ob"), [(2, 20, 4), (3, 25, 6), (4, 50, 8), (5, 500, 10), (6, 5000, 12)])
def test_m24_war_and_science_lift_the_limits_given_resources_and_a_test(size, times, ob):
    game = Patrol(gm=f"/set Owl size {size} /conflict war: Ember vs Owl")
    game.say("Ann", "/goal kill the owl", refused="too-big")
    needs = game.gm("/conflict off /muster Owl: mice under arms").one("muster_required")
    assert (needs.times, needs.ob, needs.resources) == (times, ob, "mice under arms")
    assert not game.say("Ann", "/test fighter muster Owl +8D", hits(ob - 1, 12)).all("muster_raised")
    game.say("Ann", "/test fighter muster Owl +8D", hits(ob, 12))
    assert game.gm("/conflict fight: Ember vs Owl /conflict off").all("team_aims_limited")
    game.gm("/conflict war: Ember vs Owl")
    game.say("Ann", "/goal kill the owl")


@pytest.mark.parametrize(
    "words",
    [
        "disarm talons gear sword",
        "disarm the owl's talons with sword",
        "disarm weapon talons, gear sword",
        "disarm Owl of its talons gear sword",
    ],
)
def test_what_is_to_be_disarmed_swallows_no_other_words(words):
    game = Patrol().fight()
    game.whisper("Ann", f"/script 1 maneuver effect {words}")
    step = game.scene("Ann").conflict.teams["Ember"].script[0]
    assert (step.effect.thing, step.plan.gear) == ("talons", "sword")


def test_the_effect_impede_is_not_a_trait_against_yourself():
    game = Patrol().fight()
    game.whisper("Ann", "/script 1 maneuver effect impede impede bold")
    step = game.scene("Ann").conflict.teams["Ember"].script[0]
    assert (step.effect.kind, step.plan.impede) == ("impede", "bold")


def test_m17_help_that_is_offered_goes_to_the_disposition_and_none_is_offered_in_vain():
    game = Patrol(gm="/conflict fight: Ember and Moss vs. the Owl")
    game.gm("/as Owl /assist Ember with nature", refused="cannot-help")
    game.say("Ann", "/assist Moss with fighter", refused="help-in-script")
    game.say("Ben", "/assist Ember with fighter")
    game.say("Ann", "/disposition for the Guard, gear sword", [], refused="lost-in-reason")
    assert "for the Guard" in game.say("Ann", "/disposition for the Guard", hits(2, 5)).text
    game.say("Ben", "/assist Ember with fighter", refused="help-in-script")
    assert pool(game.say("Ann", "/test fighter ob 1")) == 4


def test_m23_a_mouse_that_leaves_the_guard_by_its_winning_blow_has_still_won():
    game = Patrol(gm="/set Ember nature 1, persona 1").fight(Owl=1)
    reply = game.clash("attack tap unnatural, attack, attack", "AAA", hits(2, 5) + hits(0, 5))
    assert (reply.one("mouse_left_guard").character, reply.one("mouse_conflict_ended").winners) == ("Ember", ("Ember",))


def test_scripts_are_resolved_however_many_dice_the_last_message_has_rolled():
    game = Patrol().fight()
    game.whisper("Quill", "/script AAA")
    assert game.whisper("Ann", "/roll 1000d6 " * 3 + "/roll 9d6 /script AAA").all("script_action_judged")


def test_no_choice_waits_for_a_mouse_that_has_left_play():
    game = Patrol().fight("Ember, Moss vs Owl")
    game.clash("maneuver, attack, attack", "FAA", hits(2, 4) + hits(0, 5))
    assert game.waiting == ("Ember",)
    assert game.gm("/retire Ember").one("maneuver_took_effect").effect.kind == "position"


def test_no_script_waits_for_the_word_of_a_mouse_that_has_left_play():
    game = Patrol(gm="/award Moss persona").fight("Ember, Moss vs Owl")
    game.clash("attack by Moss persona 1, attack, attack", "AAA")
    assert game.gm("/retire Moss").all("script_action_revealed")[0].bouts[0].roller == "Ember"
    assert game.points("Moss", "persona") == 1


def test_a_further_window_after_time_is_up_says_why():
    game = Patrol(gm="/set Ember fate 1, trait brave 3").fight()
    game.clash("AAA", "AAA", [6, 1, 1, 1, *hits(0, 5)])
    game.say("Ann", "/reroll", [1, 1, 1])
    assert "has not had its full time" in game.deadline([]).text
