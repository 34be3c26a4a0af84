"""Backups, enablers, orders by day and third parties (N13 to N15)."""

import pytest

from referee.kits.hidden_role.acts import GmRemovedPlayer
from tests.rulesets.classic.scenario import game, night, only, votes
from tests.table import events_of, refusals

PLURALITY = 'at_deadline = "plurality"'


def test_n13_a_backup_takes_over_when_the_phase_ends_and_keeps_its_side_and_limits():
    played = game("Ann cop; Ben Mafia 1-Shot Backup Cop", "day")
    played.game.act(GmRemovedPlayer(0))
    assert played.card("Ben").role == "mafia-1-shot-backup-cop"
    assert played.play().told("Ben") == ["became cop"]
    assert {power.name: power.left for power in played.card("Ben").powers} == {"check": 1, "team-kill": None}


def test_n13_a_universal_backup_takes_the_first_of_its_own_side():
    played = game("Ann Mafia Doctor; Ben miller tracker; Cat doctor; Dan backup; Eve vig")
    assert played.night("Zed: stab Ann").told("Dan") == []
    assert played.night("Eve: shoot Cat", "Zed: stab Ben").told("Dan") == ["became miller tracker"]


def test_n13_a_universal_backup_of_the_mafia_stays_in_the_team():
    played = game("Ann Traitor Roleblocker; Ben Mafia Universal Backup")
    played.night("Zed: stab Ann")
    assert {power.name for power in played.card("Ben").powers} == {"block", "team-kill"}


@pytest.mark.parametrize(
    ("lost", "role", "left"),
    [
        ("cop", "2-shot cop", "townie"),
        ("cop", "1-shot cop doctor", "doctor"),
        ("cop", "JOAT", "jack-of-all-trades-(doctor,roleblocker,vigilante)"),
        ("cop", "JOAT (2-shot cop, tracker)", "jack-of-all-trades-(tracker)"),
        ("framer", "framer", "goon"),
        ("godfather", "ninja godfather", "ninja-goon"),
        ("bulletproof", "1-shot bulletproof cop", "cop"),
        ("strongman", "Mafia 1-Shot Strongman", "goon"),
        ("ascetic", "activated ascetic doctor", "doctor"),
    ],
)
def test_n13_an_enabler_takes_its_role_or_modifier_with_it(lost, role, left):
    played = game(f"Ann {lost} enabler; Ben {role}")
    assert played.night("Zed: stab Ann").told("Ben") == [f"disabled {lost}"]
    assert played.card("Ben").role == left
    assert played.night().told("Ben") == []


def test_n13_a_jack_that_loses_one_role_keeps_count_of_the_others():
    played = game("Ann cop enabler; Ben JOAT")
    played.night("Zed: stab Ann", "Ben: protect Tom")
    assert {power.name: power.left for power in played.card("Ben").powers} == {"protect": 0, "block": 1, "shoot": 1}


def test_n13_a_backup_encryptor_keeps_the_chat_open_and_other_chats_start_closed():
    played = game("Ann encryptor; Ben backup encryptor; Cat goon; Dan mason")
    assert "only at night" in played.opening_letters["Dan"]
    assert played.night("Zed: stab Ann").told("Cat") == []
    assert played.night("Zed: stab Ben").told("Cat") == ["daytalk-ended"]


def test_n13_a_recruited_lover_is_one_no_longer():
    played = game("Ann lover; Ben lover; Cat lover; Dan cult leader")
    played.night("Dan: recruit Cat")
    assert played.night("Zed: stab Ann").removed == ["Ann", "Ben"]


def test_n14_a_day_kill_names_no_killer_and_can_make_a_majority():
    played = only("Ann dayvig; Ben goon; Cat townie; Dan townie; Eve townie; Fay townie", "day")
    for voter in ("Ann", "Cat", "Dan"):
        played.vote(voter, "Ben")
    played.pm("Ann", "shoot Fay")
    post = played.send()["thread"]
    assert "Fay" in post
    assert "Ann" not in post
    assert played.game.view().board.majority == played.seat("Ben")


def test_n14_a_day_kill_can_end_the_game():
    played = only("Ann desperado; Ben werewolf; Cat townie; Dan townie", "day")
    played.pm("Ann", "shoot Ben")
    assert played.winners == ["Ann", "Cat", "Dan"]


def test_n14_a_desperado_who_shoots_a_serial_killer_dies_instead():
    assert game("Ann desperado", "day").day("Ann: shoot Zed").removed == ["Ann"]


def test_n14_a_day_cop_has_its_result_at_once_past_an_ascetic_and_its_limits_count_days():
    played = game("Ann odd-night day cop; Ben Mafia Ascetic", "day")
    played.pm("Ann", "check Ben")
    assert "Ben is Mafia" in played.send()["Ann"]
    assert refusals(played.pm("Ann", "check Tom")) == ["once-a-day"]
    assert played.night("Ann: check Tom").refused == [("Ann", "day-only")]
    assert played.day("Ann: check Tom").refused == [("Ann", "wrong-night")]


def test_n14_a_bare_name_never_fires_a_day_shot():
    played = game("Ann dayvig", "day")
    assert "player_fell" not in [event.topic for event in events_of(played.pm("Ann", "Tom"))]


def test_n14_a_vengeful_player_has_a_window_only_after_the_vote():
    assert night("Ann vengeful", "Ann: avenge Tom", "Zed: stab Ann").removed == ["Ann"]
    played = game("Ann vengeful", "day", f'{PLURALITY}\nflips = "none"')
    played.day("Tom: vote Ann")
    assert played.phase == "vengeance 1"
    assert played.play("Ann: avenge Tom").removed == ["Tom"]
    assert played.phase == "night 1"


def test_n14_a_pardon_can_be_taken_back_and_cannot_follow_the_majority():
    played = only("Ann governor; Ben goon; Cat townie; Dan townie; Eve townie", "day")
    result = played.day("Ann: pardon Cat", "Ann: pass", *votes("Cat", "Ben", "Dan", "Eve"))
    assert result.removed == ["Cat"]
    assert played.night("Ann: pardon Dan").refused == [("Ann", "day-only")]


def test_n10_an_activated_innocent_child_is_announced_when_it_says():
    played = game("Ann activated innocent child", "day")
    assert "is innocent" not in played.opening_letters["thread"]
    assert played.day("Ann: activate").announced == ["innocent Ann"]


def test_n15_a_lyncher_whose_target_is_killed_joins_the_town():
    played = game("Ann lyncher target=Tom")
    assert "Your target is Tom" in played.opening_letters["Ann"]
    assert played.night("Zed: stab Tom").told("Ann") == ["became townie"]


def test_n15_a_commuter_stays_marked_for_the_next_fire():
    played = game("Ann arsonist; Ben commuter")
    played.night("Ann: douse Ben")
    assert played.night("Ann: ignite", "Ben: commute").removed == []
    assert played.night("Ann: ignite").removed == ["Ben"]


@pytest.mark.parametrize("other", ["Ben: block Ann", "Zed: stab Tom"])
def test_n15_a_recruitment_that_is_blocked_or_comes_too_late_fails(other):
    assert night("Ann cult leader; Ben roleblocker", "Ann: recruit Tom", other).told("Ann") == ["recruit-failed"]


def test_n15_the_cult_outlives_its_leader_and_wins_as_a_team():
    played = only("Ann cult leader; Ben vigilante; Cat townie; Dan mason")
    result = played.night("Ann: recruit Cat", "Ben: shoot Ann")
    assert (result.told("Cat"), played.winners) == (["became cultist"], None)
    played.night("Ben: shoot Dan")
    assert played.winners == ["Ann", "Cat"]


OWN = """
    [role.warden]
    abilities = ["rolestop", "peep"]
    modifiers = ["novice"]
    [role.heir]
    backup_of = "{seer}"
    [role.hermit]
    modifiers = ["ascetic"]
    [role.duellist]
    abilities = ["duel"]
    [ability.duel]
    like = "gamble"
    verbs = ["duel"]
    about = "duel them."
"""


@pytest.mark.parametrize(
    ("ruleset", "foe", "seer", "filler"),
    [("royal-wedding", "changeling", "seer", "pony"), ("changeling-mafia", "queen", "doctor", "background-pony")],
)
def test_a_gms_own_roles_can_use_the_catalogue_in_any_ruleset(ruleset, foe, seer, filler):
    cast = f"Ann {foe}; Ben warden; Cat heir; Dan {seer}; Eve duellist; Fay hermit; Gus {filler}; Hal {filler}"
    played = only(cast, more=OWN.format(seer=seer), ruleset=ruleset)
    assert "You cannot use it on the first night" in played.opening_letters["Ben"]
    result = played.night("Ben: stop Dan", "Ann: kill Dan")
    assert (result.refused, result.removed) == ([("Ben", "wrong-night")], ["Dan"])
    assert played.card("Cat").role == seer
    played.play()
    assert played.play("Ben: stop Gus", "Ann: kill Gus").removed == []
    played.pm("Eve", "duel Ann")
    assert "Ann" not in played.living


@pytest.mark.parametrize("when", ["tonight", "at the end of the day", "at deadline", "on Day 2", "on N1"])
def test_n14_a_day_shot_that_is_meant_for_later_is_not_fired(when):
    played = game("Ann dayvig", "day")
    assert refusals(played.pm("Ann", f"I'll shoot Tom {when}"))
    assert "Tom" in played.living
    played.pm("Ann", "Day 1: shoot Tom")
    assert "Tom" not in played.living


@pytest.mark.parametrize("order", ["If I'm voted out, avenge Tom", "take Tom with me"])
def test_n14_a_vengeful_player_is_told_what_to_send_and_understood(order):
    played = game("Ann vengeful", "day", PLURALITY)
    assert "avenge NAME" in played.day("Tom: vote Ann").letters["Ann"]
    assert played.play(f"Ann: {order}").removed == ["Tom"]
