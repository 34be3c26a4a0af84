"""Standing bonuses and penalties, which the GM writes on a sheet: "Light step = +10 sneak talent"."""

from typing import Final, NamedTuple

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import Arguments, Character, Refusal, nearest, spelling
from referee.rulesets.wasteland_d100 import amounts
from referee.rulesets.wasteland_d100.formulas import SAVE_NAMES
from referee.rulesets.wasteland_d100.sheet import AP, ATTRIBUTES, BONUSES, CONDITIONS, MANA, RATTLED, SATS, SKILLS
from referee.rulesets.wasteland_d100.state import Term

ALL, CHECKS, SAVES, ATTACKS, CONFIRM, BESIDE = "all", "checks", "saves", "attacks", "confirm", "beside "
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
    if bonus.scope not in known and not bonus.scope.startswith(BESIDE):
        raise Refusal("bad-scope", entry=name, written=bonus.scope, hint=nearest(bonus.scope, known))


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
