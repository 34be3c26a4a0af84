"""Conditions and nominations, as people type them."""

from functools import cache

import pytest

from referee.app import Message
from referee.game.inputs import MessageReceived
from referee.game.settle import trial
from tests.table import START, only


@cache
def game(first):
    return only("Ann witch, Ben changeling, Cat pony, Dan pony, Marigold seer", first, ruleset="royal-wedding")


def read(first, channel, text, sender="Ann"):
    table, lines = game(first), []
    for event in trial(table.game.read().history, MessageReceived(Message(channel, sender, text)), START):
        if event.topic == "order_given":
            condition = ["unless" if event.unless else "if", *table.names(event.when)] if event.when else []
            lines.append(" ".join([event.ability, *table.names(event.targets), *condition]))
        elif event.topic == "player_nominated":
            lines += table.names([event.seat])
        elif event.topic == "message_refused":
            lines.append("refused")
    return " / ".join(lines)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("save if it is Cat", "save if Cat"),
        ("Save, but only if it's Cat, Dan or me. Thanks!", "save if Cat Dan Ann"),
        ("save Cat", "save if Cat"),
        ("save myself", "save if Ann"),
        ("save Cat if Cat is attacked", "save if Cat"),
        ("I'll use my save if I am the victim", "save if Ann"),
        ("If the victim is Cat, then save her.", "save if Cat"),
        ("save unless they kill Dan", "save unless Dan"),
        ("save if it is Cat and poison Ben", "save if Cat / poison Ben"),
        ("Poison Ben if it is me. Save if it is Dan.", "poison Ben if Ann / save if Dan"),
        ("save and poison Ben", "save / poison Ben"),
        ("if it is Cat, save and poison Ben", "refused"),
        ("save if it is not Cat", "refused"),
        ("save if Cat is a pony", "refused"),
        ("save if it is the seer", "refused"),
        ("save if it is Zork", "refused"),
        ("save if it is Cat or Zork", "refused"),
        ("save if it is Cat's lover", "refused"),
        ("save Cat if it is Dan", "refused"),
        ("don't save if it is Cat", "refused"),
        ("poison Ben if Ben votes for me", "refused"),
        ("poison Ben. poison Cat", "refused"),
    ],
)
def test_a_condition_on_the_victim_is_read_and_any_other_is_refused(text, meant):
    assert read("night", "inbox", text) == meant


def test_only_an_order_for_the_late_window_takes_a_condition():
    assert read("night", "inbox", "check Ben if it is Cat", "Marigold") == "refused"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Well. [b]Nominate: Ben[/b]", "Ben"),
        ("[b]I nominate @Ben, Cat and myself![/b]", "Ben / Cat / Ann"),
        ("/nominate Mari", "Marigold"),
        ("[b]nominate Ben[/b] and [b]nominate Dan because Cat is fine[/b]", "Ben / Dan"),
        ("[quote][b]Nominate: Ben[/b][/quote] [s][b]Nominate: Cat[/b][/s]", ""),
        ("I might nominate Ben. [b]Don't nominate Cat[/b]", ""),
        ("[b]Nominations close soon[/b]", ""),
        ("Nominating Ben was a mistake", ""),
        ("Should I nominate Ben, or wait?", ""),
        ("Don't nominate Ben, he is fine", ""),
        ("If I nominate Ben he will sulk", ""),
        ("Nominate: Ben", "refused"),
        ("i nominate ben and cat", "refused"),
        ("I nominate Mari because she is quiet", "refused"),
        ("hmm ok I'll nominate Ben. Sorry!", "refused"),
        ("Fine, nominating Ben", "refused"),
        ("[b]Nominate:[/b] Ben", "refused"),
        ("[b]Nominate Ben or Cat[/b]", "refused"),
        ("[b]Nominate Ben and Zork[/b]", "refused"),
    ],
)
def test_a_nomination_is_in_bold_and_one_in_doubt_is_refused_aloud(text, meant):
    assert read("day", "thread", text) == meant
