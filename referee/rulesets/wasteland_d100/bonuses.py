"""Standing bonuses and penalties, which the GM writes on a sheet: "Light step = +10 sneak talent"."""

import re
from typing import Final, NamedTuple

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import Arguments, Character, Hint, Refusal, spelling
from referee.rulesets.wasteland_d100 import amounts
from referee.rulesets.wasteland_d100.formulas import SAVE_NAMES
from referee.rulesets.wasteland_d100.sheet import (
    AP,
    ATTRIBUTES,
    BONUSES,
    CONDITIONS,
    FRIENDS,
    MANA,
    RATTLED,
    SATS,
    SKILLS,
)
from referee.rulesets.wasteland_d100.state import Term

ALL, CHECKS, SAVES, ATTACKS, CONFIRM, BESIDE = "all", "checks", "saves", "attacks", "confirm", "beside "
_RANK = re.compile(r"rank \d+")
_SCOPES: Final = {
    **{name: name for name in (ALL, CHECKS, SAVES, ATTACKS, CONFIRM, SATS, AP, MANA)},
    "": ALL,
    "all rolls": ALL,
    "attack": ATTACKS,
    "confirmation": CONFIRM,
    **ATTRIBUTES.spellings,
    **SAVE_NAMES,
}


class Bonus(NamedTuple):
    terms: list[Term]
    scope: str
    lost_if_rattled: bool


def read(name: str, text: str) -> Bonus:
    words = Arguments.of(text)
    terms, lost_if_rattled = amounts.terms(words, "bonus", name), words.flag("talent", "morale")
    phrases.skip_all(words, "to", "on")
    scope = spelling(words.rest())
    return Bonus(terms, _SCOPES.get(scope, scope), lost_if_rattled)


def check(character: Character, name: str) -> None:
    """One that could never apply is a slip."""
    bonus = read(name, character.text(BONUSES, name))
    if not bonus.terms:
        raise Refusal("bad-bonus", entry=name)
    known = [*dict.fromkeys(_SCOPES.values()), *map(spelling, character.entries(SKILLS))]
    if bonus.scope not in known and not bonus.scope.startswith(BESIDE) and not _RANK.fullmatch(bonus.scope):
        raise Refusal("bad-scope", entry=name, written=bonus.scope, hint=Hint(bonus.scope, known))


def rank_of(character: Character, friend: str) -> int | None:
    ranks = {spelling(name): int(rank) for name, rank in character.entries(FRIENDS).items()}
    return next((ranks[name] for name in _names_for(friend) if name in ranks), None)


def scopes_beside(character: Character, friend: str) -> list[str]:
    """A bonus may be for that friend, or for any of their rank."""
    rank = rank_of(character, friend)
    return [*(BESIDE + name for name in _names_for(friend)), *([] if rank is None else [f"rank {rank}"])]


def _names_for(friend: str) -> tuple[str, str]:
    """As in a command, a first name will do."""
    return spelling(friend), spelling(friend).partition(" ")[0]


def terms_for(character: Character, *scopes: str) -> list[Term]:
    # A mishap costs bonuses to rolls: it neither lifts a penalty nor shrinks a pool.
    rattled = character.has(CONDITIONS, RATTLED) and not {AP, MANA} & set(scopes)
    found = (read(name, str(text)) for name, text in character.entries(BONUSES).items())
    return [
        Term("withheld", name=term.name) if rattled and bonus.lost_if_rattled and term.flat + term.percent > 0 else term
        for bonus in found
        if bonus.scope in scopes
        for term in bonus.terms
    ]
