"""Phrases that commands of any system share, such as modifiers and targets. Most are found wherever they stand."""

import re
from collections.abc import Mapping
from typing import Final

from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.refusal import Hint, Refusal
from referee.kits.tabletop.sheet import Character, Section

COUNT: Final = r"([0-9]{1,4})"
DECIMAL: Final = r"([0-9]{1,6}(?:\.[0-9]{1,3})?)"
MODIFIER: Final = r"([+-][0-9]{1,4}) ?(%?)"
AGAINST: Final = ("vs", "vs.", "dc", "against")  # before the number that a roll must reach
TARGET: Final = r"(?:(?:vs?\.?|versus|against|dc|ob\.?|obstacle) ?)+[0-9]+"
MODIFIER_OR_TARGET: Final = r"[+-][0-9]+|(?:vs\.?|dc) ?[0-9]+"  # at the end of a reason, these were meant to count


def modifiers(words: Arguments) -> list[tuple[int, int]]:
    """Each as a flat amount and a percentage, of which one is 0."""
    found = (each for run in words.pop_phrases(f"(?:{MODIFIER})+") for each in re.findall(MODIFIER, run[0]))
    return [(0, int(size)) if percent else (int(size), 0) for size, percent in found]


def target(words: Arguments) -> int | None:
    """The "vs 12" that comes next."""
    return words.number() if words.skip(*AGAINST) else None


def once(words: Arguments, pattern: str) -> re.Match[str] | None:
    found = words.pop_phrases(pattern)
    if len(found) > 1:
        raise Refusal("one-or-the-other", first=found[0][0], second=found[1][0])
    return found[0] if found else None


def keyword(words: Arguments, spellings: Mapping[str, str]) -> str:
    """The proper name of the one that is there, if any."""
    found = once(words, "|".join(map(re.escape, spellings)))
    return spellings[found[0].casefold()] if found and found[0].casefold() in spellings else ""


def counted(words: Arguments, unit: str) -> int | None:
    """Such as "3 ap", or else "ap 3"."""
    found = once(words, rf"{COUNT} ?(?:{unit})") or once(words, rf"(?:{unit}) {COUNT}")
    return int(found[1]) if found else None


def entry(character: Character, section: Section, words: Arguments, what: str) -> str:
    """The name that comes next, which must be on the sheet."""
    if found := words.take({name: name for name in character.entries(section)}):
        return found
    if not words:
        raise Refusal("missing", what=what)
    written = words.word()
    hint = Hint(written, character.entries(section))
    raise Refusal("not-on-sheet", character=character.name, what=what, written=written, hint=hint)


def skip_all(words: Arguments, *fillers: str) -> None:
    while words.skip(",", *fillers):
        pass
