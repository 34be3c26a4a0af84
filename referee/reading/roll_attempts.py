"""Finds dice that seem meant to be rolled, but stand in no command. Their author is told how to roll them."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from referee.reading.command_talk import any_of, sentences
from referee.reading.commands import Said, holds_command
from referee.reading.other_rollers import DICE, TEST_DIE, has_a_die, in_our_notation
from referee.reading.vocabulary import Vocabulary

_A_DIE = re.compile(r"d(?:\d+|%|f\b)", re.IGNORECASE)
_ENTRY = re.compile(rf"^\W*[\w ]{{1,20}}: *\S|\b{DICE}", re.IGNORECASE)
_ENTRIES_OF_A_SHEET = 4
_RESULT = re.compile(r"[=→]|->|\(\d+\)")  # it was rolled elsewhere
_QUOTED = re.compile(r"""["“][^"“”]*["”]|['‘`]/[^'`]*['`]""")  # speech, or a command that is only shown
_LONGEST = 300  # characters of a sentence


class _Patterns(NamedTuple):
    stated: re.Pattern[str]  # its author says that it is a roll
    implied: re.Pattern[str]  # it only stands as a roll would
    talk: re.Pattern[str]
    request: re.Pattern[str]


def attempted_rolls(text: str, words: Vocabulary, commands: Collection[Said]) -> Iterator[str]:
    """`commands` are those that the message does have. On a character's sheet, dice must be called a roll to count."""
    lines = in_our_notation(text, words).replace("’", "'").splitlines() if has_a_die(text) else []
    loose = [line for line in lines if has_a_die(line) and not holds_command(line)]
    is_a_sheet = bool(loose) and sum(bool(_ENTRY.search(line)) for line in lines) >= _ENTRIES_OF_A_SHEET
    for line in loose:
        for sentence in sentences(_QUOTED.sub("_", line)):
            dice = _attempt_in(sentence[-_LONGEST:], _patterns(words), only_stated=is_a_sheet)
            if dice and not any(_may_roll(said, dice) for said in commands):
                yield dice
                break


def _may_roll(said: Said, dice: str) -> bool:
    """It has dice of that kind, or else they are a test's and it may make one by name."""
    kinds = _A_DIE.findall(said.text.lower())
    return _A_DIE.findall(dice.lower())[0] in kinds if kinds else bool(re.search(TEST_DIE, dice, re.IGNORECASE))


def _attempt_in(sentence: str, known: _Patterns, *, only_stated: bool) -> str:
    found = known.stated.search(sentence) or (None if only_stated else known.implied.search(sentence))
    if not found or _RESULT.search(sentence, found.start()):
        return ""
    is_talk = "?" in sentence or known.talk.search(sentence)
    return "" if is_talk and not known.request.search(sentence) else found[found.lastindex or 0].strip(" .)*")


@lru_cache(maxsize=16)
def _patterns(words: Vocabulary) -> _Patterns:
    verb, attempt, label, talk, request = (
        any_of(words, f"command_roll{name}") for name in ("", "_attempts", "_labels", "_talk", "_requests")
    )
    roll, gap = rf"({DICE}[^\[\]]{{0,80}})", r"(?:[ :+(\[]{0,3}| (?:me |for me )?an? | me |:? [\w ]{1,30}[:,(] ?)"
    stated = (
        rf"(?:^\W{{0,3}}(?:{verb}|🎲|:game_die:)|(?<!\w){attempt}){gap}{roll}",  # I roll a d20
        rf"(?:\[\[|\b[a-z]{{2,9}}\]){roll}",  # a broken tag
    )
    implied = (
        rf"\[({TEST_DIE}[^\[\]]{{0,80}})\]",
        rf"^\W{{0,3}}({DICE}[-+\dd% ]{{0,40}})\W{{0,3}}$",  # alone in its line
        rf"^\W{{0,3}}(?:(?:\w{{1,20}}:? ){{1,2}}|[\w ]{{1,30}}: )({TEST_DIE})\W{{0,3}}$",  # Luck: 1d100
        rf"\b({TEST_DIE} ?[-+] ?\d+)",  # Ember lunges (1d20+5)
        rf"^\W{{0,3}}(?:\w+ )?{label}[: (]+{roll}",  # Damage: 2d6+3
        rf"^\W{{0,3}}(?:[a-z]{{1,4}} )?({DICE}\S{{0,20}} (?:for\b|{label}\b)[^\[\]]{{0,80}})",  # 2d6 for the omen
    )
    patterns = ("|".join(stated), "|".join(implied), rf"(?<![\w'])(?:{talk})(?![\w'])", rf"\b{request}\b")
    return _Patterns(*(re.compile(pattern, re.IGNORECASE) for pattern in patterns))
