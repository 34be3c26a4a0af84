"""What saves time in a long campaign changes nothing that is read or decided."""

from collections import Counter
from random import Random
from unittest.mock import patch

import pytest

from referee.app import Message
from referee.kits.tabletop.reader import read
from referee.reading.commands import is_plain_prose
from referee.reading.vocabulary import Vocabulary
from referee.rulesets import freeform, mouse_guard
from tests.campaign import party
from tests.seeds import seeds

WORDS = Vocabulary.adding({"command_roll": ["würfel"], "command_aliases": ["prueba = check"]})
PROSE = (
    "Ember",
    "I",
    "roll",
    "rolls",
    "würfel",
    "check",
    "might",
    "Damage:",
    "script",
    "attack",
    "for",
    "and",
    "3",
    "d",
)
PROSE += (
    "with advantage",
    "ref 0123456789",
    "@bot",
    "🎲",
    "!",
    "?",
    ".",
    "$",
    "{",
    "}",
    "(",
    ")",
    "**",
    "> ",
    "\u200b",
)
SIGNS = ("/", "\\", "\uff0f", "&#47;", "1d20", "D6", "4dF", "d%", "[", "]", "[[", "]]", "<roll>", "</roll>", "<b>", "`")
SIGNS += ("[roll]", "[/roll]", "[quote]", "[/quote]", "[b]", "[/b]", "[hide]", "[s]", "/check", "/prueba", "!check")


def post(lot):
    pieces = [*lot.choices(PROSE, k=lot.randint(1, 5)), *lot.choices(SIGNS, k=lot.randint(0, 3))]
    lot.shuffle(pieces)
    text = "".join(piece + lot.choice(("", " ", " ", "\n")) for piece in pieces)
    return Message("thread", "Ann", text, lot.choice(("bbcode", "markdown", "html", "text", "bare")))


@pytest.mark.parametrize("seed", seeds(range(20), quick=1))
def test_no_post_that_is_passed_over_as_prose_has_a_command(seed):
    lot = Random(seed)
    cases = [(lot.choice((freeform, mouse_guard)).RULESET.system, post(lot), lot.random() < 0.3) for _ in range(500)]

    def readings():
        return [read(system, message, WORDS, from_gm=from_gm).said for system, message, from_gm in cases]

    quickly = readings()
    with (
        patch("referee.kits.tabletop.reader.is_plain_prose", lambda _: False),
        patch("referee.reading.other_rollers.may_roll", lambda _: True),
        patch("referee.reading.roll_attempts.has_a_die", lambda _: True),
    ):
        assert readings() == quickly
    assert sum(map(bool, quickly)) > 30
    assert sum(is_plain_prose(message.text) for _, message, _ in cases) > 100


THREAD = [
    ("Ann", "/roll 1d1000"),
    ("Ben", "/roll 1d1000"),
    ("Quill", "/correct Ann /roll 1d1000+5\n/xp everyone 1"),
    ("Ben", "/check might vs 5"),
    ("Ann", "Well played."),
    ("Quill", "/correct Ben /check stealth vs 5"),
    ("Ann", "/roll 1d1000"),
]


def test_a_paste_with_corrections_comes_out_as_it_would_a_post_at_a_time(tmp_path):
    pasted, followed = party(), party()
    pasted.game.feed([pasted.message("thread", author, text) for author, text in THREAD])
    for author, text in THREAD:
        followed.post(author, text)

    def posts(game):
        return [letter.body for letter in game.game.outbox() if letter.to == "thread"]

    assert sorted(posts(pasted)) == sorted(posts(followed))
    assert "+ 5 = " in posts(pasted)[0]
    report = pasted.audited(tmp_path)
    assert (report.verdict, report.doubts) == ("consistent, not anchored", [])


def test_a_correction_in_a_paste_has_no_later_post_decided_twice():
    game = party()
    receipt = game.game.feed([game.message("thread", author, text) for author, text in THREAD])
    times = Counter(step[0].event.input for step in receipt.steps)
    assert [times[fed.entry] for fed in receipt.fed] == [2, 2, 2, 2, 2, 2, 1]
