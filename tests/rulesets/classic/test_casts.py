"""Roles as moderators write them (N1 to N5), and set-ups (N16, N17)."""

import random
from collections import Counter

import pytest

from referee.app import RefereeError
from referee.app.rulesets import settings_from
from referee.kits.hidden_role.acts import GmAssignedRole
from referee.reading.tables import Table as Toml
from tests.properties.catalogue import random_role
from tests.rulesets.classic.scenario import game, game_file, night, only, votes
from tests.table import Table


def logged_as(written):
    settings = settings_from(Toml({"ruleset": "classic", "roles": [written]}, "game.toml"), "game")
    return settings.setup["cast"][0]["role"]


@pytest.mark.parametrize(
    ("written", "role"),
    [
        ("Town Cop", "cop"),
        ("COP, town", "cop"),
        ("Sane Sheriff", "cop"),
        ("Vanilla Town", "townie"),
        ("VT", "townie"),
        ("Town Vanilla Cop", "vanilla-cop"),
        ("Mafia", "goon"),
        ("Mafia Godfather", "godfather"),
        ("Ninja", "ninja-goon"),
        ("Bullet Proof", "bulletproof-townie"),
        ("Werewolf", "werewolf-goon"),
        ("Mafia B RoleCop", "mafia-b-role-cop"),
        ("3rd Party SK", "serial-killer"),
        ("Three–Shot Jailor", "3-shot-jailkeeper"),
        ("Cop (2shot)", "cop-2-shot"),
        ("Night 2 3-Shot Doctor", "night-2-3-shot-doctor"),
        ("Neighborizor", "neighbourizer"),
        ("Town Neighbor/Tracker", "neighbour-tracker"),
        ("Nurse", "backup-doctor"),
        ("Watcher Backup", "backup-watcher"),
        ("Backup", "universal-backup"),
        ("Framer", "mafia-framer"),
        ("Town Poisoner", "town-poisoner"),
        ("Encryptor-Enabler", "encryptor-enabler"),
        ("Doublevoter", "double-voting-townie"),
        ("JOAT [Vig / Two-Shot Motion Detector]", "jack-of-all-trades-(vigilante,2-shot-motion-detector)"),
    ],
)
def test_n1_a_role_is_read_however_it_is_spelt(written, role):
    assert logged_as(written) == role


@pytest.mark.parametrize(
    ("written", "named"),
    [
        ("Town Sleepy Old Cop", '"Sleepy Old" is not known'),
        ("Town Docter", 'Did you mean "doctor"'),
        ("town?", r'"town\?" is not known'),
        ("Town Goon", '"town"'),
        ("Third Party Cop", '"third-party"'),
        ("Mafia Friendly Neighbour", '"mafia"'),
        ("Town Mafia Cop", '"town" and "mafia"'),
        ("Survivor Serial Killer", "depends on its own side"),
        ("Vanilla Doctor", '"vanilla"'),
        ("2-Shot Miller", '"2-shot"'),
        ("Town 1-Shot Strongman", '"1-shot"'),
        ("Weak Commuter", '"weak"'),
        ("Personal Cop", '"personal"'),
        ("Day Doctor", '"day"'),
        ("Compulsive Mafia Goon", '"compulsive"'),
        ("Activated Cop", '"activated"'),
        ("Novice Night 1 Cop", "could never act"),
        ("Loyal Disloyal Cop", "could never act"),
        ("Cop Cop", "twice"),
        ("Backup Backup", "twice"),
        ("1-Shot PGO", 'add "activated"'),
        ("Compulsive Governor", '"compulsive"'),
        ("Vigilante Desperado", "could mean either"),
        ("Enabler", '"enabler" must follow'),
        ("Townie Enabler", '"townie"'),
        ("JOAT (Miller)", '"miller"'),
        ("Town JOAT (Ninja)", '"ninjakill"'),
        ("Daytalk Cop", '"daytalk"'),
        ("", "is not a role"),
        ("cop " * 200, "at most 300"),
    ],
)
def test_n1_a_word_that_is_unknown_or_could_change_nothing_is_refused_by_name(written, named):
    with pytest.raises(RefereeError, match=named):
        logged_as(written)


def test_n1_a_word_that_is_like_no_role_gets_no_guess():
    with pytest.raises(RefereeError, match="role of your own") as refusal:
        logged_as("Town Alchemist")
    assert "Did you mean" not in str(refusal.value)


def test_the_name_in_the_log_reads_as_itself():
    chance = random.Random(1)
    for name in (logged_as(random_role(chance)) for _ in range(40)):
        assert logged_as(name) == name


def test_n2_rival_teams_each_have_a_kill_and_a_traitor_stays_outside():
    played = game("Ann Mafia A Goon; Ben Mafia B Doctor; Cat Werewolf Traitor; Dan Werewolf Godfather; Eve seer")
    result = played.night("Ann: kill Ben", "Ben: kill Tom", "Cat: kill Uma", "Dan: kill Vic", "Eve: scry Dan")
    assert result.removed == ["Ben", "Tom", "Vic"]
    assert result.refused == [("Cat", "not-your-order")]
    assert result.told("Eve") == ["alignment not-werewolf"]
    assert played.names(played.card("Cat").allies) == ["Dan"]
    assert played.night("Eve: check Cat").told("Eve") == ["alignment werewolf"]


def test_n4_each_role_on_a_seat_has_its_own_limits():
    played = game("Ann Odd-Night Tracker 1-Shot Doctor")
    assert played.night("Ann: protect Tom", "Zed: stab Tom").removed == []
    assert [why for _, why in played.night("Ann: protect Tom", "Ann: track Zed").refused] == [
        "no-use-left",
        "odd-nights-only",
    ]
    assert played.night("Ann: track Zed", "Zed: stab Tom").told("Ann") == ["saw Tom"]


def test_n4_a_card_and_a_flip_name_every_part_of_a_role():
    played = game("Ann Weak Town Miller PT Cop; Ben role cop")
    card = played.opening_letters["Ann"]
    assert "Weak Miller PT Cop" in card
    assert all(part in card for part in ("reads you as Mafia", "ptcop NAME", "not of the town, you die"))
    result = played.night("Zed: stab Ann", "Ben: rolecop Ann")
    assert "[b]Weak Miller PT Cop[/b]. Side: [color=green][b]Town[/b][/color]" in result.report
    assert "Miller, PT Cop" in result.letters["Ben"]


def test_n5_a_shared_verb_belongs_to_the_role_whose_card_shows_it():
    played = game("Ann Mafia JOAT (Rolecop, Cop, 2-Shot Bodyguard, Strongman); Ben doctor")
    assert played.night("Ann: check Ben").told("Ann") == ["alignment not-mafia"]
    assert played.night("Ann: strongkill Tom", "Ben: protect Tom").removed == ["Tom"]
    assert {power.name: power.left for power in played.card("Ann").powers} == {
        "check-role": 1,
        "check": 0,
        "guard": 2,
        "strongkill": 0,
        "team-kill": None,
    }


def test_a_gms_own_role_keeps_a_name_that_the_catalogue_also_has():
    own = """
        [role.seer]
        like = "cop"
        [role.survivor]
        title = "Old Hand"
        [role.hexer]
        abilities = ["hide"]
        [ability.hide]
        like = "block"
        verbs = ["hex"]
        about = "hex them."
    """
    played = game("Ann seer; Ben survivor; Cat hexer; Dan goon", more=own)
    result = played.night("Ann: check Dan", "Cat: hex Zed", "Zed: stab Tom")
    assert (result.told("Ann"), result.removed, played.card("Ben").side) == (["alignment mafia"], [], "town")


def test_the_gm_can_assign_a_role_as_it_is_written():
    played = game("Ann townie")
    played.game.act(GmAssignedRole(0, "Poisoner"))
    assert (played.card("Ann").side, played.card("Ann").team) == ("mafia", "mafia")


def test_another_roles_verb_is_only_talk_to_one_who_lacks_it():
    result = night("Ann doctor", "Ann: protect Tom. I will report back, and stop worrying.", "Zed: stab Tom")
    assert (result.refused, result.removed) == ([], [])


@pytest.mark.parametrize(("flips", "announced"), [("none", []), ("alignment", ["side mafia Ann"])])
def test_n16_a_game_can_keep_roles_and_wills_until_the_end(flips, announced):
    result = night("Ann godfather", "Ann: will: Avenge me", "Zed: stab Ann", house=f'flips = "{flips}"')
    assert (result.removed, result.announced) == (["Ann"], announced)
    assert "Godfather" not in result.report
    assert "Avenge me" not in result.report


def test_n16_in_a_nightless_game_day_follows_day_and_quiet_days_make_a_draw():
    played = only("Ann goon; Ben townie; Cat townie; Dan townie", "day", "nightless = true\nstalemate_cycles = 2")
    assert "kill NAME" not in played.opening_letters["Ann"]
    played.play()
    assert (played.phase, played.winners) == ("day 2", None)
    played.play()
    assert played.winners == []


@pytest.mark.parametrize("role", ["cop", "deputy", "Mafia Roleblocker"])
def test_n16_a_nightless_game_refuses_a_role_that_acts_at_night(role):
    with pytest.raises(RefereeError, match="acts at night"):
        only(f"Ann goon; Ben {role}", "day", "nightless = true")


def test_n16_a_block_stops_both_orders_of_one_who_multitasks():
    played = game("Ann Mafia Tracker; Ben roleblocker", house="multitasking = true")
    orders = ("Ann: track Zed", "Ann: kill Tom")
    assert played.night(*orders, "Ben: block Ann").removed == []
    result = played.night(*orders)
    assert (result.removed, result.told("Ann")) == (["Tom"], ["saw"])


def test_n16_the_gm_is_told_of_a_chat_by_day_when_chats_are_for_the_night():
    played = game("Ann goon; Ben goon", "day", "daytalk = false")
    assert "only at night" in played.opening_letters["Ann"]
    assert "only at night" not in played.opening_letters["Tom"]
    played.game.feed([played.message("chat", "Ann", "They suspect nothing.")])
    assert [(each.kind, each.detail) for each in played.game.inbox()] == [("chat-by-day", "Ann")]
    played.play()
    played.game.feed([played.message("chat", "Ben", "Whom tonight?")])
    assert len(played.game.inbox()) == 1


def test_a_team_that_must_kill_has_its_kill_drawn_for_a_member_with_no_other_order():
    played = only(
        "Ann Mafia Doctor; Ben goon; Cat townie; Dan townie; Eve townie; Fay townie", house="must_kill = true"
    )
    result = played.night("Ann: protect Ben", "Ben: pass")
    assert "If your team sends no kill" in played.opening_letters["Ben"]
    assert "If your team sends no kill" in result.letters["Ben"]
    assert len(result.removed) == 1
    assert f"drawn by lot: [b]kill {result.removed[0]}[/b]" in result.letters["Ben"]
    victim = played.living[-1]
    assert played.night(f"Ann: kill {victim}").removed == [victim]


GRID = """
    ruleset = "classic"
    players = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus"]
    roles = ["goon"]
    casts = [["Mafia Roleblocker", "cop"], ["goon", "jailkeeper"]]
"""


def test_n17_one_cast_is_drawn_and_all_are_listed():
    dealt, openings = Counter(), set()
    for secret in "abcdefgh":
        played = Table(f"open_cast = true\n{GRID}", secret=secret)
        dealt[" ".join(sorted(card.role for card in played.game.view("gm").board.cards.values())[:3])] += 1
        openings.add(played.opening_letters["opening"].partition("SHA-256")[0])
    assert dealt.keys() == {"cop goon mafia-roleblocker", "goon goon jailkeeper"}
    [opening] = openings
    assert "Cop, Mafia Roleblocker" in opening
    assert "Goon, Jailkeeper" in opening


def test_n17_every_cast_is_checked_when_the_file_is_read():
    with pytest.raises(RefereeError, match=r"casts.*jalkeeper"):
        Table(GRID.replace("jailkeeper", "jalkeeper"))


def test_n10_an_informed_players_card_has_the_gms_text_and_the_gm_is_warned_without_one(cli, tmp_path):
    played = game("Ann informed townie info=Zed_[b]kills")
    assert "Zed_[" in played.opening_letters["Ann"]
    assert all("Zed_" not in text for to, text in played.opening_letters.items() if to != "Ann")
    (tmp_path / "game.toml").write_text(game_file("Ann informed townie; Ben goon; Cat townie; Dan townie", "day"))
    assert "told nothing" in cli("simulate", tmp_path / "game.toml", "--games", "1").out


def test_n15_werewolves_win_as_a_team_does():
    played = only("Ann werewolf; Ben townie; Cat townie; Dan survivor", "day")
    result = played.day(*votes("Ben", "Ann", "Cat", "Dan"))
    assert played.winners is None
    result = played.night("Ann: kill Cat")
    assert played.winners == ["Ann", "Dan"]
    assert "The werewolves win" in result.report


def test_a_limit_falls_on_bulletproof_when_nothing_else_could_take_it():
    played = game("Ann Bulletproof (1-shot)")
    assert "the first attack" in played.opening_letters["Ann"]
    assert [played.night("Zed: stab Ann").removed for _ in range(2)] == [[], ["Ann"]]


def test_n16_no_one_is_promised_that_a_will_is_read_out_when_it_is_not():
    assert "no will is read out" in night("Ann cop", "Ann: will: Bye", house='flips = "none"').letters["Ann"]
