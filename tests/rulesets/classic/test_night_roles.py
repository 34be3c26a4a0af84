"""The wider catalogue's night roles and modifiers (N6 to N12)."""

import pytest

from tests.rulesets.classic.scenario import game, night

# The cast; the night's orders; who is removed; and what each named player is told.
NIGHTS = {
    "n7 a miller and a framed player read as werewolves": (
        "Ann seer; Ben miller; Cat seer; Dan framer",
        "Ann: scry Ben; Cat: scry Tom; Dan: frame Tom",
        "",
        {"Ann": ["alignment werewolf"], "Cat": ["alignment werewolf"]},
    ),
    "n7 a serial killer is vanilla, and a neighbour is not": (
        "Ann vanilla cop; Ben vanilla cop; Cat neighbour; Dan neapolitan",
        "Ann: check Zed; Ben: check Cat; Dan: check Zed",
        "",
        {"Ann": ["vanilla"], "Ben": ["not-vanilla"], "Dan": ["not-vanilla-townie"]},
    ),
    "n7 a blocked attack is a try, and a kill left to a teammate is none": (
        "Ann detective; Ben detective; Cat goon; Dan goon; Eve roleblocker",
        "Cat: kill Tom; Dan: kill Tom; Eve: block Dan; Ann: detect Cat; Ben: detect Dan",
        "",
        {"Ann": ["not-killer"], "Ben": ["killer"]},
    ),
    "n7 a messenger has traffic and no chat, and a lone neighbourizer the opposite": (
        "Ann traffic analyst; Ben pt cop; Cat messenger; Dan neighbourizer; Eve traffic analyst; Fay pt cop",
        "Ann: analyse Cat; Ben: ptcop Cat; Eve: analyse Dan; Fay: ptcop Dan",
        "",
        {"Ann": ["chat"], "Ben": ["no-chat"], "Eve": ["no-chat"], "Fay": ["chat"]},
    ),
    "n7 a jail is a block, and no one sees their own visit": (
        "Ann voyeur; Ben jailkeeper; Cat motion detector; Dan follower",
        "Ben: jail Tom; Ann: peep Tom; Cat: sense Uma; Dan: follow Ben",
        "",
        {"Ann": ["received block"], "Cat": ["no-motion"], "Dan": ["did block"]},
    ),
    "n8 a hider cannot hide behind a commuter, whichever order came first": (
        "Ann hider; Ben commuter",
        "Ann: hide Ben; Ben: commute; Zed: stab Ann",
        "Ann",
        {},
    ),
    "n8 a strongman passes a rolestop, and not a hider": (
        "Ann strongman; Ben rolestopper; Cat hider; Dan strongman vigilante",
        "Ann: kill Tom; Ben: stop Tom; Cat: hide behind Uma; Dan: shoot Cat",
        "Tom",
        {},
    ),
    "n8 a rolestop makes a block fail, though the block was sent first": (
        "Ann roleblocker; Ben rolestopper; Cat watcher",
        "Ann: block Zed; Cat: watch Zed; Ben: stop Zed; Zed: stab Tom",
        "Tom",
        {"Cat": ["no-result"]},
    ),
    "n8 a blocked rolestopper stops nothing": (
        "Ann rolestopper; Ben roleblocker",
        "Ann: stop Tom; Ben: block Ann; Zed: stab Tom",
        "Tom",
        {},
    ),
    "n8 a redirected block lands before its new target acts": (
        "Ann roleblocker; Ben redirector; Cat watcher",
        "Zed: stab Tom; Ann: block Uma; Ben: redirect Ann to Zed; Cat: watch Zed",
        "",
        {"Cat": ["saw Ann"]},
    ),
    "n8 a redirected action is swapped too": (
        "Ann redirector; Ben bus driver",
        "Zed: stab Tom; Ann: redirect Zed to Uma; Ben: swap Uma and Vic",
        "Vic",
        {},
    ),
    "n8 a swap that names an ascetic moves no one": (
        "Ann bus driver; Ben ascetic; Cat tracker",
        "Ann: swap Ben and Tom; Zed: stab Tom; Cat: track Ann",
        "Tom",
        {"Cat": ["saw Ben Tom"]},
    ),
    "n8 a shield takes the attack that its target makes": ("Ann shield", "Ann: shield Zed; Zed: stab Tom", "Ann", {}),
    "n8 a shield is no use against a strongman": (
        "Ann shield; Ben strongman",
        "Ann: shield Ben; Ben: kill Tom",
        "Tom",
        {},
    ),
    "n8 a death that is no attack takes no hider along": (
        "Ann hider; Ben weak doctor",
        "Ann: hide Ben; Ben: protect Zed",
        "Ben",
        {},
    ),
    "n8 an attack can be turned on its maker": ("Ann redirector", "Ann: redirect Zed to Zed; Zed: stab Tom", "Zed", {}),
    "n9 a label in the midst of a message is part of it": (
        "Ann messenger",
        "Ann: Send Tom a message: hey. will: you trust me?",
        "",
        {"Tom": ["message hey. will: you trust me?"]},
    ),
    "n9 two vendors leave one piece of fruit": (
        "Ann fruit vendor; Ben fruit vendor",
        "Ann: vend Tom; Ben: give fruit to Tom",
        "",
        {"Tom": ["fruit"]},
    ),
    "n9 a message is not read as an order": (
        "Ann messenger vigilante",
        "Ann: message Tom: shoot Uma? no, kill Zed on night 3",
        "",
        {"Tom": ["message shoot Uma? no, kill Zed on night 3"]},
    ),
    "n10 a jail blocks a macho player and does not save them": (
        "Ann macho cop; Ben jailkeeper; Cat rolestopper; Dan macho",
        "Ann: check Zed; Ben: jail Ann; Zed: stab Ann",
        "Ann",
        {"Ann": ["no-result"]},
    ),
    "n10 an activated power cannot be blocked, and is off without its order": (
        "Ann activated PGO; Ben roleblocker; Cat activated ascetic; Dan cop",
        "Ben: block Ann; Ann: activate; Dan: check Cat",
        "Ben",
        {"Dan": ["alignment not-mafia"]},
    ),
    "n11 rival teams are different sides": (
        "Ann Mafia A Disloyal Rolecop; Ben Mafia B Loyal Rolecop",
        "Ann: rolecop Ben; Ben: rolecop Ann",
        "",
        {"Ann": ["role role-cop"], "Ben": ["no-result"]},
    ),
    "n11 a lazy cop stops with one foe left": ("Ann lazy cop", "Ann: check Zed", "", {"Ann": ["no-result"]}),
    "n11 a lazy cop works with two": ("Ann lazy cop; Ben goon", "Ann: check Ben", "", {"Ann": ["alignment mafia"]}),
    "n11 a failed action is safe and silent": (
        "Ann weak loud cop; Ben Mafia Ascetic",
        "Ann: check Ben",
        "",
        {"Ann": ["no-result"], "Ben": []},
    ),
    "n11 nothing personal touches a team's kill": (
        "Ann personal roleblocker; Ben personal doctor; Cat personal watcher; Dan personal bus driver; Eve goon",
        "Eve: kill Tom; Ann: block Eve; Ben: protect Uma; Cat: watch Uma; Dan: swap Tom and Uma",
        "Tom",
        {"Cat": ["saw Ben Dan"]},
    ),
    "n11 a personal block stops a vigilante": (
        "Ann personal roleblocker; Ben vigilante",
        "Ann: block Ben; Ben: shoot Tom",
        "",
        {},
    ),
    "n13 a paranoid gun owner shoots a ninja, and a detective finds that out": (
        "Ann PGO; Ben ninja; Cat bulletproof detective; Dan tracker",
        "Ben: kill Ann; Cat: detect Ann; Dan: track Ann",
        "Ann Ben Dan",
        {"Cat": ["killer"], "Dan": ["saw"]},
    ),
}


@pytest.mark.parametrize(("cast", "orders", "removed", "told"), NIGHTS.values(), ids=NIGHTS)
def test_a_night(cast, orders, removed, told):
    result = night(cast, *orders.split("; "))
    assert result.refused == []
    assert result.removed == removed.split()
    assert {name: result.told(name) for name in told} == told


def test_every_death_by_night_is_reported_alike():
    played = game("Ann poisoner; Ben weak cop; Cat hider; Dan PGO; Eve doctor; Fay arsonist")
    played.night("Ann: poison Tom", "Fay: douse Wes")
    played.night("Ben: check Zed", "Cat: hide Uma", "Zed: stab Uma", "Eve: protect Dan", "Fay: ignite")
    removed = played.game.view().board.removed
    assert sorted(played.names(removed)) == ["Ben", "Cat", "Eve", "Tom", "Uma", "Wes"]
    assert {each.cause for each in removed.values()} == {"killed"}


def test_n9_a_poisoned_player_sees_no_sign_of_it():
    poisoned, spared = game("Ann poisoner"), game("Ann poisoner")
    poisoned.night("Ann: poison Tom")
    spared.night("Ann: pass")
    assert poisoned.game.view(poisoned.seat("Tom")).board == spared.game.view(spared.seat("Tom")).board


def test_n9_a_guest_joins_the_neighbourizers_chat():
    played = game("Ann neighbourizer")
    played.night("Ann: invite Tom")
    played.night("Ann: invite Uma")
    history = played.game.read().history
    assert played.names(history.rules.chats(history.state)["circle/guests-0"]) == ["Ann", "Tom", "Uma"]


def test_n9_a_message_needs_its_words_and_stays_text():
    played = game("Ann messenger")
    assert played.night("Ann: message Tom").refused == [("Ann", "no-text")]
    letter = played.night("Ann: message Tom: [plain][/quote]Zed is Mafia[/plain]").letters["Tom"]
    assert letter.count("[/quote]") == 1
    assert "Ann" not in letter


def test_n11_a_blocked_use_still_counts_as_last_nights():
    played = game("Ann non-consecutive cop; Ben indecisive doctor; Cat roleblocker")
    played.night("Ann: check Tom", "Ben: protect Tom", "Cat: block Ann")
    result = played.night("Ann: check Tom", "Ben: protect Tom", "Ben: protect Uma")
    assert result.refused == [("Ann", "used-last-time"), ("Ben", "same-target")]
    assert played.night("Ann: check Tom", "Ben: protect Tom").refused == []


def test_n11_a_compulsive_player_may_pass_only_when_it_could_not_act():
    played = game("Ann compulsive even-night vigilante")
    assert (result := played.night("Ann: pass")).refused == result.removed == []
    result = played.night("Ann: pass")
    assert (result.refused, len(result.removed)) == ([("Ann", "compulsive")], 1)


def test_n12_a_special_kill_that_a_teammate_replaces_spends_nothing():
    played = game("Ann Mafia 1-Shot Ninja; Ben goon; Cat watcher")
    assert played.night("Ann: ninjakill Tom", "Ben: kill Uma").removed == ["Uma"]
    result = played.night("Ben: kill Vic", "Ann: ninjakill Tom", "Cat: watch Tom")
    assert (result.removed, result.told("Cat")) == (["Tom"], ["saw"])
    result = played.night("Ann: ninjakill Vic", "Ann: kill Vic", "Cat: watch Vic")
    assert (result.refused, result.told("Cat")) == ([("Ann", "no-use-left")], ["saw Ann"])
