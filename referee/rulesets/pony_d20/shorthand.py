"""Puts the entries of a sheet, as people really type them, into the kit's one form.

"str 15 dex 14, trained stealth, jump, weapon Bow 1d8 ranged" has entries run together, a list under one word, and no
equals sign.
"""

import re
from contextlib import nullcontext

from referee.kits.tabletop.api import MAX_NAME, Arguments, Board, Faults, Hint, Refusal, proper_name
from referee.kits.tabletop.sheet import INVENTORY
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.house import ABILITY_NAMES
from referee.rulesets.pony_d20.scene import rules_of, skills_of

_OF_SKILLS = {
    **dict.fromkeys(("trained", "trained in", "trained skills", "skill", "skills"), s.TRAINED.word),
    **dict.fromkeys(("focus", "skill focus", "feat skill focus"), s.FOCUS.word),
}
_OF_SCORES = {"adjust": s.ADJUSTMENTS.word, "adjustments": s.ADJUSTMENTS.word, "growth": s.GROWTH.word}
_PLURALS = {f"{each.word}s": each.word for each in (s.FEATS, *s.POWERS, s.LANGUAGES, s.WEAPONS, INVENTORY)}
_MORE_OF_A_WEAPON = re.compile(r"melee|ranged|thrown", re.IGNORECASE)
_POWER = r"talent|spell|(?:combat|flight|social) maneuver"
_REWRITES = (
    (r"^(combat|flight|social) manoeuvre ", r"\1 maneuver "),
    (r"^(harmonic|discordic)$", r"alignment \1"),
    (r"^harmony points? (\d+)$", r"alignment harmonic, points \1"),
    (r"^discord points? (\d+)$", r"alignment discordic, points \1"),
    (r"^(d\d+)(?: hit die)?$", r"hit die \1"),
    (r"^weapon ([^=]+?) \(?((?:(?:melee|ranged|thrown) )?\d*d\d[^=)]*)\)?$", r"weapon \1 = \2"),
    (rf"^({_POWER}) ([^=]+?) \((harmonic|discordic)\)$", r"\1 \2, tag \2 = \3"),
)


def spelled_out(board: Board, entries: Arguments, faults: Faults | None = None) -> list[str]:
    """With `faults`, an entry that is refused is noted there and left out."""
    found: list[str] = []
    word = ""  # under which a list is going on
    for part in entries.parts():
        if run := _skills(board, part.copy(), word) or _scores(part.copy(), word):
            word, listed = run
            found += (f"{word} {each}".strip() for each in listed)
        elif found and found[-1].lower().startswith(s.WEAPONS.word) and _MORE_OF_A_WEAPON.fullmatch(str(part)):
            found[-1] += f" {part}"
        else:
            with faults.noted() if faults else nullcontext():
                word, text = _listed(board, part, word)
                found.append(_rewritten(board, text))
    return found


def is_entry(board: Board, text: str) -> bool:
    """Whether it starts with a section's word, or with a name that needs none."""
    starts = (
        each for section in s.all_sections(skills_of(board)) for each in (section.word, section.key, *section.spellings)
    )
    return bool(Arguments.of(text).take(dict.fromkeys(starts, True), by_first_word=False))


def _listed(board: Board, part: Arguments, going_on: str) -> tuple[str, str]:
    """A word in the plural holds for the names after it, up to the next that is some other entry."""
    if word := part.take(_PLURALS, by_first_word=False):
        part.skip(":")
        return word, f"{word} {part.raw()}"
    text = part.raw()
    if going_on in _PLURALS.values() and not is_entry(board, _rewritten(board, text)):
        return going_on, f"{going_on} {text}"
    return "", text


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


def _rewritten(board: Board, text: str) -> str:
    rules = rules_of(board)
    word, _, rest = text.partition(" ")
    is_weapon = word.lower() == s.WEAPONS.word
    if is_weapon and (weapon := proper_name(rest, rules.weapons)):
        return f"{INVENTORY.word} {weapon}"
    for name, listed in ((s.SPECIES, rules.species), (s.CLASS, rules.classes)):
        if found := proper_name(text, listed):
            return f"{name} {found}"
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    if is_weapon and "=" not in text and not text.lower().endswith(" none"):
        if rules.weapons:
            raise Refusal("not-listed", what="weapon", written=rest[:MAX_NAME], hint=Hint(rest, rules.weapons))
        raise Refusal("bad-weapon", weapon=rest[:MAX_NAME])
    return text
