"""Puts the entries of a sheet, as people really type them, into the kit's one form.

"str 15 dex 14, trained stealth, jump, weapon Bow 1d8 ranged" has entries run together, a list under one word, and no
equals sign.
"""

import re
from collections.abc import Iterator

from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.board import Board
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.house import ABILITY_NAMES, proper_name
from referee.rulesets.pony_d20.scene import rules_of, skills_of

_OF_SKILLS = {
    **dict.fromkeys(("trained", "trained in", "trained skills", "skill", "skills"), s.TRAINED.word),
    **dict.fromkeys(("focus", "skill focus", "feat skill focus"), s.FOCUS.word),
}
_OF_SCORES = {"adjust": s.ADJUSTMENTS.word, "adjustments": s.ADJUSTMENTS.word, "growth": s.GROWTH.word}
_POWER = r"talent|spell|(?:combat|flight|social) maneuver"
_REWRITES = (
    (r"^(combat|flight|social) manoeuvre ", r"\1 maneuver "),
    (r"^(harmonic|discordic)$", r"alignment \1"),
    (r"^(?:(harmony|discord) points?) (\d+)$", r"alignment \1, points \2"),
    (r"^weapon ([^=]+?) \(?((?:(?:melee|ranged|thrown) )?\d*d\d[^=)]*)\)?$", r"weapon \1 = \2"),
    (rf"^({_POWER}) ([^=]+?) \((harmonic|discordic)\)$", r"\1 \2, tag \2 = \3"),
)


def spelled_out(board: Board, entries: Arguments) -> list[str]:
    found: list[str] = []
    word = ""  # under which a list of skills or of signed scores is going on
    for part in entries.parts():
        if run := _skills(board, part.copy(), word) or _scores(part.copy(), word):
            word, listed = run
            found += (f"{word} {each}".strip() for each in listed)
        else:
            word = ""
            found += _rewritten(board, part.raw())
    return found


def _skills(board: Board, part: Arguments, going_on: str) -> tuple[str, list[str]] | None:
    word, names = part.take(_OF_SKILLS, by_first_word=False) or going_on, []
    part.skip(":")
    part.skip("and", "&")
    while name := part.take({each: each for each in skills_of(board)}):
        names.append(name)
        part.skip("and", "&")
    return (word, names) if names and not part and word in _OF_SKILLS.values() else None


def _scores(part: Arguments, going_on: str) -> tuple[str, list[str]] | None:
    """A signed number is never a score: "dex +2" is an adjustment."""
    word, pairs = part.take(_OF_SCORES, by_first_word=False), []
    while name := part.take(ABILITY_NAMES):
        part.skip(":", "=")
        if not re.fullmatch(r"[+-]?[0-9]+", number := part.word()):
            return None
        pairs.append((name, number))
    signs = {number[0] in "+-" for _, number in pairs}
    if part or not pairs or (len(signs) > 1 and not word):
        return None
    if not word and signs == {True}:
        word = going_on if going_on in _OF_SCORES.values() else s.ADJUSTMENTS.word
    return word or "", [f"{name} {number}" for name, number in pairs]


def _rewritten(board: Board, text: str) -> Iterator[str]:
    rules = rules_of(board)
    word, _, rest = text.partition(" ")
    if word.lower() == s.WEAPONS.word and (weapon := proper_name(rest, rules.weapons)):
        yield f"item {weapon}"
    elif species := proper_name(text, rules.species):
        yield f"{s.SPECIES} = {species}"
    elif hero_class := proper_name(text, rules.classes):
        yield f"{s.CLASS} = {hero_class}"
    else:
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
        yield text
