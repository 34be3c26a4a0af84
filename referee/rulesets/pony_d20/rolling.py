"""The d20 roll that checks and attacks share, and the words that may go with it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Final

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import Arguments, Character, Play, Refusal, Roll
from referee.log.record import GM
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import formulas, points
from referee.rulesets.pony_d20.events import Term
from referee.rulesets.pony_d20.house import SIX, Side
from referee.rulesets.pony_d20.modifiers import level_of, total
from referee.rulesets.pony_d20.scene import place_of, scene_of

AGAINST: Final = (*phrases.AGAINST, "v")
_FILLERS = (",", "with", "using", "and", "a", "an", "the", "my", "spend", "spending", "check", "roll", "at", "on")
_POINTS: dict[str, Side | None] = {"point": None, "harmony point": "harmonic", "discord point": "discordic"}
_NATURES: dict[str, Side] = {"harmonic": "harmonic", "discordic": "discordic"}
# What a roll reads. "A point" and "the point" are more likely talk, unless one is spent.
_COUNTS = (
    rf"{phrases.MODIFIER_OR_TARGET}|vs\.? (?:will|reflex|fortitude)|harmonic|discordic|surprised"
    r"|(?:with|using|spend|spending) a point|(?<!\ba )(?<!\bthe )point"
)


@dataclass
class Declared:
    """What is said along with a roll. It is all shown, so that the GM can correct it."""

    reason: str
    modifier: int
    target: int | None = None
    nature: Side | None = None
    spends: bool = False
    kind_spent: Side | None = None


def declared(words: Arguments, take_own: Callable[[Arguments], bool]) -> Declared:
    """Reads the words in any order. `take_own` takes one of the command's own, and says whether it did."""
    reason = words.reason(_COUNTS)
    words.drop_brackets()
    said = Declared(reason, words.modifier())
    for joined in words.pop(r"(?:vs\.?|dc)([0-9]{1,6})"):
        _aim(said, int(joined[1]))
    says_spend = False
    while words:
        if take_own(words) or _take_common(words, said):
            continue
        says_spend |= words.copy().skip("spend", "spending")
        if not words.skip(*_FILLERS):
            break
    if words.copy().skip("harmony", "discord") or (says_spend and not said.spends):
        raise Refusal("point-or-nature")
    return said


def _take_common(words: Arguments, said: Declared) -> bool:
    if words.skip(*AGAINST):
        words.skip("dc")
        _aim(said, words.number(-999, 999))
    elif name := words.take({each: each for each in _POINTS}, by_first_word=False):
        if said.spends:
            raise Refusal("one-point-a-roll")
        said.spends, said.kind_spent = True, _POINTS[name]
    elif nature := words.take(_NATURES, by_first_word=False):
        if said.nature not in (None, nature):
            raise Refusal("two-natures")
        said.nature = nature
    else:
        return False
    return True


def _aim(said: Declared, target: int) -> None:
    if said.target is not None:
        raise Refusal("two-targets")
    said.target = target


def roll_d20(
    play: Play, character: Character, of_sheet: list[Term], said: Declared, what: str
) -> tuple[Roll, tuple[Term, ...]]:
    """The roll, and its terms as those who see it may know them."""
    terms = [*as_shown(play, character, of_sheet, what), *_shown([Term("situation", said.modifier)])]
    if said.nature and (place := place_of(play.board, character.name)):
        aura = scene_of(play.board).auras[place]
        terms.append(Term("aura", formulas.aura_modifier(aura.kind, aura.rating, said.nature)))
    if said.spends:
        terms.append(_buy_bonus(play, character, said.kind_spent, what))
    return play.draw(with_terms("1d20", terms)), tuple(terms)


def with_terms(dice: str, terms: Iterable[Term]) -> str:
    return f"{dice}{extra:+}" if (extra := total(terms)) else dice


def as_shown(play: Play, character: Character, terms: list[Term], what: str) -> list[Term]:
    """Of a closed sheet, a roll shows only the sum. The GM, who wrote an NPC's, needs no letter about it."""
    terms = _shown(terms)
    if character.is_open_to(play.to):
        return terms
    play.turn.emit(
        e.ModifiersItemised(character.name, what, tuple(terms)), GM if character.is_npc else character.runners
    )
    return _shown([Term("sheet", total(terms))])


def _shown(terms: list[Term]) -> list[Term]:
    return [each for each in terms if each.amount or each.source in SIX]


def _buy_bonus(play: Play, character: Character, kind: Side | None, what: str) -> Term:
    if play.board.in_rounds(character.name):
        if not play.board.is_turn_of(character.name):
            raise Refusal("point-out-of-turn", character=character.name)
        if character.name in scene_of(play.board).boosted:
            raise Refusal("one-point-a-round", character=character.name)
    points.pay(play, e.BonusPointSpent, character, kind, what)
    roll = play.draw(formulas.bonus_dice(level_of(character)), "point")
    play.tell(e.BonusDiceRolled(character.name, roll))
    return Term("point", roll.total)
