"""Orders among chat, second thoughts and slips. What is doubtful is not taken."""

from functools import cache

import pytest

from referee.app import Message, RefereeError
from referee.game.inputs import MessageReceived
from referee.game.settle import trial
from tests.table import START, only

CASTS = {
    "classic": "Ann cop, Ben doctor, Cat vigilante, Dan goon, Eve jack-of-all-trades, Fay bus-driver, Clover townie, "
    "Marigold townie, RedFox townie, Will townie, Glowworm townie, Red_Glow townie",
    "changeling-mafia": "Ann queen, Ben drone, Cat arsonist, Dan background-pony, Eve mayor, Gus deceiver",
    "royal-wedding": "Ann witch, Ben changeling, Cat hunter, Dan cupid, Eve pony, Fay pony",
}
OWN = """
[words]
order_verbs = ["check = prüfe", "check = prüfen", "hex = verfluche"]
order_fillers = ["ich", "heute", "danke"]
order_requests = ["bitte"]
order_negations = ["nicht"]
order_cancels = ["zurück damit"]
[role.hexer]
abilities = ["hex"]
[ability.hex]
like = "block"
verbs = ["hex"]
about = "stop them."
"""


@cache
def game(ruleset, sender, before):
    if ruleset == "own":
        table = only("Ann cop, Ben goon, Cat doctor, Dan hexer", more=OWN, ruleset="classic")
    else:
        table = only(CASTS[ruleset], ruleset=ruleset)
    if before:
        table.pm(sender, before)
    return table


def read(sender, text, before="", ruleset="classic"):
    """The orders taken, like "check Ben"; or else "refused", "question" or "mail"."""
    table = game(ruleset, sender if before else "", before)
    at = table.clock.now if before else START
    events = trial(table.game.read().history, MessageReceived(Message("inbox", sender, text)), at)
    given = [" ".join([x.ability, *table.names(x.targets)]) for x in events if x.topic == "order_given"]
    return " / ".join(given) or next(x.matter for x in events if x.topic == "gm_alerted").removeprefix("order-")


@pytest.mark.parametrize(
    "text",
    [
        "Marigold",
        "Mari please",
        "Target: Marigold",
        "tough call. ok let's go with Marigold",
        "Marigold it is, thanks",
        "Marigold will be my check tonight",
        "Marigold, because her vote came from nowhere",
        "chekc Marigold",
        "investigaet marigld",
        "check gold",
        "peek at Marigold",
        "Let's go with a check on Marigold.",
        "May I check Marigold tonight, please?",
        "Could I get a check on Marigold? Ta x",
        "After rereading it all I'm going to check Marigold",
        "Marigold has been quiet, so I'll check her",
        "I was going to check Ben but he seems fine. Check Marigold.",
        "check Ben. no wait, Marigold",
        "Check Marigold if that's ok\n\nBen is a hoot, isn't he",
        "I'll be nosy and check Marigold",
        "Not sure if this is the right format but I'd like to check Marigold",
        "Dear Quill,\n\nI wish to investigate Marigold.\n\nKind regards,\nAnn",
        "Check Marigold and see if she's scum",
        "Check Marigold. Tomorrow I might check Ben.",
        "Role: Cop\nNight: 1\nTarget: Marigold",
        "> Your order for Night 1 is in: check Ben.\nMarigold\n\nSent from my phone",
    ],
)
def test_a_clear_order_is_taken_in_any_words(text):
    assert read("Ann", text) == "check Marigold"


@pytest.mark.parametrize(
    ("sender", "text", "order"),
    [
        ("Ann", "Will", "check Will"),
        ("Ann", "check fox", "check RedFox"),
        ("Ann", "My target will be Ben", "check Ben"),
        ("Cat", "Dan", "shoot Dan"),
        ("Cat", "Shoot Dan. He's been lying all day. Thanks for hosting!", "shoot Dan"),
        ("Cat", "Shoot Dan, I don't trust him", "shoot Dan"),
        ("Cat", "Shoot Dan. Sorry it's so late, the kids wouldn't sleep.", "shoot Dan"),
        ("Cat", "I'll use my bullet on Dan", "shoot Dan"),
        ("Cat", "not shooting anyone", "pass"),
        ("Cat", "nobody tonight", "pass"),
        ("Dan", "We're killing Ann. I'll do it.", "team-kill Ann"),
        ("Fay", "me and Ben please", "swap Fay Ben"),
    ],
)
def test_each_role_is_read_so(sender, text, order):
    assert read(sender, text) == order


@pytest.mark.parametrize(
    "text",
    [
        "Scratch that, Ben instead",
        "Sorry, I meant Ben, not Dan",
        "can I change my target to Ben?",
        "swap Dan for Ben",
        "Disregard previous. Shoot Ben.",
        "Updating my action -> shoot Ben",
        "cancel Dan and shoot Ben",
        "Spare Dan, shoot Ben",
        "Never mind Dan, go with Ben",
        "Can we make it Ben instead?",
    ],
)
def test_a_change_of_mind_replaces_the_order(text):
    assert read("Cat", text, before="shoot Dan") == "shoot Ben"


def test_a_player_with_several_abilities_needs_a_verb_except_to_change_a_target():
    assert read("Eve", "Ben") == "mail"
    assert read("Eve", "make that Ben", before="protect Dan") == "protect Ben"


@pytest.mark.parametrize(
    "text",
    [
        "Undo: shoot Dan",
        "Ignore this: shoot Dan",
        "unshoot",
        "take my shot off Dan",
        "I no longer want to shoot Dan",
        "actually, don't shoot Dan",
        "I'm calling it off",
        "I panicked. Cancel that.",
        "Cold feet. Holstering.",
    ],
)
def test_a_cancellation_takes_the_order_back(text):
    assert read("Cat", text, before="shoot Dan") == "pass"


@pytest.mark.parametrize(
    "text",
    [
        "Undo: shoot Ben",
        "Plan B: shoot Ben",
        "Test - shoot Ben",
        "Shoot Ben. On second thought, he can live.",
        "Shoot Ben. He has earned a reprieve.",
        "Shoot Ben. That was the wine talking.",
        "Shoot Ben. Ann is the better shot.",
        "Shoot Ben, he deserves it. But I'll give it a day.",
        "Shoot Ben. I trust him now.",
        "Shoot Ben. He's not scum.",
        "Shoot Ben. I lied.",
        "Shoot Ben. Ann is scummier.",
        "Shoot Ben. We can just vote him out.",
        "Shoot Ben. Thoughts?",
        "Previous order: shoot Ben",
        "Shoot Ben once he claims",
        "Do not act on the following. Shoot Ben.",
        "Don't. Shoot. Ben.",
        "better not shoot Ben",
        "They will find me and shoot Ben",
        "Shoot, Ben is town",
        "Nice shot, Ben",
        "I shot Ben",
        "shoot anyone but Ben",
        "shoot glow",
        "Ben is lying. Shoot him.",
        "Shoot Ben?",
        "Spare Ben",
        "Ben lol",
        "Guess who lied. Ben.",
        "Ben, Ann and Eve are lying",
        "clever",
        "cancel my holiday",
        "don't cancel my shot",
        "nvm",
    ],
)
def test_no_one_dies_of_a_doubt(text):
    assert read("Cat", text, before="shoot Dan") in ("refused", "mail", "question")


@pytest.mark.parametrize(
    "text",
    [
        "Check Ben too",
        "Check Ben. Don't lock that in yet.",
        "Check Ben. That was last night's order.",
        "Check Ben. Hm, on balance I think not.",
        "Check Ben. Eve would be smarter, do her.",
        "Here's what Eve sent me. Check Ben.",
        "My fake claim will be: check Ben",
        "Could you check Ben? His vote is missing from the count.",
        "Oh, Ben",
        "I reckon they go for Ben tonight",
        "Who's the best player here? I'd pick Ben.",
        "Thanks for the invitation. I'll pass.",
        "I asked to be replaced. Cancel that.",
        "I'd like to withdraw",
        "Nothing from me",
    ],
)
def test_what_may_be_about_something_else_leaves_the_order_standing_and_reaches_the_gm(text):
    assert read("Ann", text, before="check Dan") in ("refused", "mail", "question")


@pytest.mark.parametrize(
    "text",
    [
        "thanks!",
        "Will do",
        "I think Ben is the cop",
        "Mafia will go for Ben tonight",
        "Please check on Ben, he needs a prod",
        "I'll check with Ben and get back to you",
        "please pass this on to the co-mod",
        "I don't get my ability",
        "Quill wrote: Your order for Night 1 is in: check Ben.\nthanks",
    ],
)
def test_talk_is_not_refused_as_a_faulty_order(text):
    assert read("Ann", text, before="check Dan") == "mail"


@pytest.mark.parametrize(
    ("ruleset", "sender", "before", "text", "result"),
    [
        ("changeling-mafia", "Ben", "", "Dan", "hive-kill Dan"),
        ("changeling-mafia", "Ben", "", "Gus", "mail"),
        ("changeling-mafia", "Ben", "", "Kill Dan, everyone trusts him", "hive-kill Dan"),
        ("changeling-mafia", "Cat", "", "Dan", "mail"),
        ("changeling-mafia", "Cat", "douse Dan", "Eve instead", "douse Eve"),
        ("changeling-mafia", "Eve", "", "nice reveal", "refused"),
        ("changeling-mafia", "Gus", "", "Dan and Eve", "mail"),
        ("royal-wedding", "Ann", "", "no save, poison Ben", "poison Ben"),
        ("royal-wedding", "Ann", "save", "no save, poison Ben", "refused"),
        ("royal-wedding", "Ann", "", "I'll save it", "mail"),
        ("royal-wedding", "Ann", "save", "no poison tonight", "refused"),
        ("royal-wedding", "Ben", "kill Eve", "remove my order on Eve", "pass"),
        ("royal-wedding", "Ben", "", "Take care Eve", "mail"),
        ("royal-wedding", "Cat", "", "Ben", "mail"),
        ("royal-wedding", "Dan", "", "Eve and Fay", "bond Eve Fay"),
        ("own", "Dan", "", "Ben", "hex Ben"),
        ("own", "Dan", "", "verfluche Ben", "hex Ben"),
        ("own", "Dan", "hex Ben", "unhex", "pass"),
        ("own", "Ann", "", "Ich prüfe heute Ben. Danke!", "check Ben"),
        ("own", "Ann", "", "Ben prüfen bitte", "check Ben"),
        ("own", "Ann", "", "ich prüfe Ben nicht", "refused"),
        ("own", "Ann", "check Ben", "Zurück damit!", "pass"),
        ("own", "Cat", "", "prüfe Ben", "mail"),
    ],
)
def test_every_ruleset_and_a_games_own_roles_and_words_are_read_alike(ruleset, sender, before, text, result):
    assert read(sender, text, before, ruleset) == result


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("prüfe", "the verb on the card"), ("chek = prüfe", 'Did you mean "check"'), ("check = pass", "already means")],
)
def test_a_verb_that_could_never_be_read_is_refused_in_the_game_file(entry, cause):
    with pytest.raises(RefereeError, match=f"words.order_verbs: .*{cause}"):
        only("Ann cop, Ben goon", more=f'[words]\norder_verbs = ["{entry}"]', ruleset="classic")


def test_a_thing_with_a_name_like_a_players_is_no_target():
    table = only("Ann watcher, Gale townie, Ben goon, Cat townie", ruleset="classic")
    table.pm("Ann", "Going to watch the game with my dad")
    assert table.card("Ann").orders == ()
