"""The rulebook's other names for things, which the reader puts into the words that the commands take."""

import re
from typing import Final

from referee.rulesets.wasteland_d100.formulas import DIFFICULTIES, SAVE_NAMES
from referee.rulesets.wasteland_d100.sheet import ATTRIBUTES

_HARDEST: Final = min(DIFFICULTIES, key=DIFFICULTIES.__getitem__)
_BY_FACTOR: Final = {str(factor): name for name, factor in DIFFICULTIES.items()}
ANY_DIFFICULTY: Final = "|".join(name.replace(" ", "[ -]") for name in DIFFICULTIES)

_TESTS = ("check", "save")
_MAY_TEST = ("roll", "secret", "hint", "attack")  # here "x3" or "fate" may be something else
_WRITE_SHEETS = ("set", "create", "npc")
_OWN_WORDS = re.compile(r'[:"“]| (?:for|because) |$', re.IGNORECASE)
_NIGH = re.compile(r"\b(?:neigh|nigh|near)[ -]impossible\b", re.IGNORECASE)
_FACTOR = re.compile(r"(?:(?<![^\s(])x|\s*[×*]) ?(\d)(?![^\s,.)])", re.IGNORECASE)
_TESTED = re.compile(rf"\b(?:{'|'.join((*ATTRIBUTES.spellings, *SAVE_NAMES, 'fate'))})(?: save| check)?[ (]*$", re.I)
_FATE = re.compile(r"\bfate\b", re.IGNORECASE)
_SHOWS_A_SAVE = re.compile(rf"\bfate[ ,(]+(?:save|{ANY_DIFFICULTY})\b|\b(?:{ANY_DIFFICULTY}) fate\b", re.IGNORECASE)
_BESIDE_A_RANK = re.compile(r"(?<=[\d%] )beside (?=rank \d)", re.IGNORECASE)
_DICE = re.compile(r"(?<![a-z])d[\d%]", re.IGNORECASE)


def rewritten(verb: str, text: str) -> str:
    """A player's own words are left alone. A skill may be called Fate, and a skill has no difficulty."""
    if verb in _WRITE_SHEETS:
        return _BESIDE_A_RANK.sub("", text)
    cut = next(_OWN_WORDS.finditer(text)).start()
    if verb not in _TESTS and (verb not in _MAY_TEST or _DICE.search(text[:cut])):
        return text
    terms = _NIGH.sub(_HARDEST, text[:cut])
    terms = _FACTOR.sub(lambda hit: _difficulty(hit, is_a_test=verb in _TESTS), terms)
    if verb == "save" or _SHOWS_A_SAVE.search(terms):
        terms = _FATE.sub("karma", terms, count=1)
    return f"{terms}{text[cut:]}"


def _difficulty(hit: re.Match[str], *, is_a_test: bool) -> str:
    before = hit.string[: hit.start()]
    if hit[1] not in _BY_FACTOR or not (is_a_test or _TESTED.search(before)):
        return hit[0]
    return f"{' ' * bool(before[-1:].strip('( '))}{_BY_FACTOR[hit[1]]}"
